format: 1
product: karmada
release: v1.3
rules:
  - id: karmada-dummy-server-flags
    title: Two flags without effect leave the API extensions
    why: >-
      The aggregated API server and search ignored --deserialization-cache-size and
      --enable-swagger-ui, and now exit on them.
    action: Delete them.
    evidence:
      - v1.2.0:vendor/k8s.io/apiserver/pkg/server/options/etcd.go
      - v1.2.0:vendor/k8s.io/apiserver/pkg/server/options/feature.go
    deprecated: v1.0
    shape: command-line
    with:
      programs: karmada-api-extensions
      remove: [deserialization-cache-size, enable-swagger-ui]
    example:
      file: run.sh
      before: |
        karmada-search --enable-swagger-ui --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --enable-swagger-ui

  - id: karmada-encryption-config-flag
    title: The encryption flag drops its "experimental" prefix
    why: The aggregated API server and search exit on --experimental-encryption-provider-config.
    action: Pass the same file as --encryption-provider-config.
    evidence: [v1.2.0:vendor/k8s.io/apiserver/pkg/server/options/etcd.go]
    deprecated: v1.0
    shape: command-line
    with:
      programs: karmada-api-extensions
      rename: {experimental-encryption-provider-config: encryption-provider-config}
    example:
      file: run.sh
      before: |
        karmada-search --experimental-encryption-provider-config=/e.yaml
      after: |
        karmada-search --encryption-provider-config=/e.yaml
      keeps: |
        karmada-search --encryption-provider-config=/e.yaml

  - id: karmada-ctl-cluster-namespace
    title: get and promote lose --cluster-namespace
    why: >-
      They reach member clusters through the cluster proxy since v1.2, and fail on the flag from
      v1.3 on. join, unjoin and register keep it.
    action: Delete the flag.
    evidence:
      - v1.2.0:pkg/karmadactl/get.go
      - v1.3.0:pkg/karmadactl/promote.go
    since: v1.2
    shape: command-line
    with:
      programs: karmadactl
      subcommands: [get, promote]
      remove: cluster-namespace
    example:
      file: run.sh
      before: |
        karmadactl get pods --cluster-namespace=members
      after: |
        karmadactl get pods
      keeps: |
        karmadactl unjoin oslo --cluster-namespace=members

  - id: karmada-ctl-promote-cluster
    title: promote takes the cluster as -C
    why: The short form of --cluster changes from -c to -C.
    action: Write -C or --cluster.
    evidence: [v1.3.0:pkg/karmadactl/promote.go]
    since: v1.3
    shape: command-line
    with:
      programs: karmadactl
      subcommands: promote
      rename: {c: C}
    example:
      file: run.sh
      before: |
        karmadactl promote deployment web -c oslo
      after: |
        karmadactl promote deployment web -C oslo
      keeps: |
        karmadactl logs web-0 -c app

  - id: karmada-ctl-etcd-storage
    title: init stores etcd on the host by default
    why: >-
      The default of --etcd-storage-mode changes from emptyDir to hostPath, so etcd's data outlives
      its pod.
    action: Set --etcd-storage-mode to the mode you want.
    evidence: [v1.3.0:pkg/karmadactl/cmdinit/cmdinit.go]
    timing: default
    shape: command-line
    with:
      programs: karmadactl
      subcommands: init
      unless: [{flag: etcd-storage-mode}]
      report: manual
      message: without --etcd-storage-mode, init now uses hostPath instead of emptyDir
    example:
      file: run.sh
      before: |
        karmadactl init --etcd-replicas=1
      keeps: |
        karmadactl init --etcd-storage-mode=emptyDir

  - id: karmada-failover-gate-moved
    title: The Failover gate moves to the controller manager
    why: >-
      Failover works through taints from v1.3 on. The scheduler accepts the gate and no longer reads
      it.
    action: Move Failover=true from the scheduler to karmada-controller-manager.
    evidence:
      - v1.2.0:pkg/scheduler/event_handler.go
      - v1.3.0:pkg/controllers/cluster/cluster_controller.go
    timing: default
    shape: command-line
    with:
      programs: karmada-scheduler
      when: [{flag: feature-gates, item: Failover, is: "true"}]
      report: manual
      message: Failover=true no longer does anything on the scheduler
    example:
      file: run.sh
      before: |
        karmada-scheduler --feature-gates=Failover=true
      keeps: |
        karmada-controller-manager --feature-gates=Failover=true

  - id: karmada-controllers-v1-3
    title: An explicit --controllers list misses the controllers of v1.3
    why: v1.3 adds gracefulEviction. A list without * runs only what it names.
    action: Add the new names, each with a minus if it should stay off.
    evidence: [v1.3.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: this list leaves out a controller that v1.3 adds
      cases:
        - unless: [{flag: controllers, item: [gracefulEviction, -gracefulEviction]}]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster
      keeps: |
        karmada-controller-manager --controllers="*,-cluster"

  - id: karmada-locked-gates-v1-3
    title: Kubernetes gates that are locked in v1.3
    why: >-
      The aggregated API server and search exit when a locked gate is set the other way, and on any
      value once a later release drops the gate.
    action: Delete the gate, and check that you can live with its locked value.
    evidence: [v1.3.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go]
    since: v1.3
    shape: command-line
    with:
      programs: karmada-api-extensions
      items:
        flag: feature-gates
        locked:
          RemoveSelfLink: true
          EfficientWatchResumption: true
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=RemoveSelfLink=true --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=RemoveSelfLink=true

  - id: karmada-dropped-gates-v1-3
    title: Kubernetes gates that v1.3 drops
    why: >-
      The aggregated API server and search no longer know StreamingProxyRedirects and
      ValidateProxyRedirects, and exit on an unknown gate.
    action: Check that you can do without the gate, and delete it.
    evidence:
      - v1.2.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go
      - v1.3.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go
    shape: command-line
    with:
      programs: karmada-api-extensions
      when: [{flag: feature-gates, item: [StreamingProxyRedirects, ValidateProxyRedirects]}]
      report: manual
      message: this gate is unknown from v1.3 on
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=StreamingProxyRedirects=true
      keeps: |
        kube-apiserver --feature-gates=StreamingProxyRedirects=true
