format: 1
product: karmada
release: v1.10
rules:
  - id: karmada-hpa-replicas-syncer
    title: hpaReplicasSyncer is split in two
    why: >-
      --controllers ignores the old name. Its successors, hpaScaleTargetMarker and
      deploymentReplicasSyncer, are off by default, and the second handles Deployments only.
    action: Name both successors in --controllers instead.
    evidence: [v1.10.0:cmd/controller-manager/app/controllermanager.go]
    timing: silent
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, item: hpaReplicasSyncer}]
      report: manual
      message: the hpaReplicasSyncer controller no longer exists
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers="*,hpaReplicasSyncer"
      keeps: |
        karmada-controller-manager --controllers="*,deploymentReplicasSyncer"

  - id: karmada-ctl-cluster-zones
    title: join takes a list of zones
    why: >-
      --cluster-zones replaces --cluster-zone, on which join fails from v1.10 on.
    action: Pass the same value as --cluster-zones.
    evidence:
      - v1.9.0:pkg/karmadactl/join/join.go
      - v1.10.0:pkg/karmadactl/join/join.go
    deprecated: v1.7
    since: v1.7
    shape: command-line
    with:
      programs: karmadactl
      subcommands: join
      rename: {cluster-zone: cluster-zones}
    example:
      file: run.sh
      before: |
        karmadactl join oslo --cluster-zone=a
      after: |
        karmadactl join oslo --cluster-zones=a
      keeps: |
        karmadactl join oslo --cluster-region=north

  - id: karmada-priority-and-fairness-gate
    title: The APIPriorityAndFairness gate can no longer be turned off
    why: >-
      Every installer up to v1.9 set APIPriorityAndFairness=false on the aggregated API server and
      search. They exit on it from v1.10 on, and keep the feature off by themselves.
    action: Delete the gate, and the flag once it is empty.
    evidence:
      - v1.9.0:artifacts/deploy/karmada-aggregated-apiserver.yaml
      - v1.10.0:cmd/aggregated-apiserver/app/options/options.go
    since: v1.10
    shape: command-line
    with:
      programs: karmada-api-extensions
      items: {flag: feature-gates, remove: APIPriorityAndFairness}
      mentions_after_program: APIPriorityAndFairness
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=APIPriorityAndFairness=false --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=APIPriorityAndFairness=false

  - id: karmada-controllers-v1-10
    title: An explicit --controllers list misses the controllers of v1.10
    why: v1.10 adds workloadRebalancer. A list without * runs only what it names.
    action: Add the new names, each with a minus if it should stay off.
    evidence: [v1.10.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: this list leaves out a controller that v1.10 adds
      cases:
        - unless: [{flag: controllers, item: [workloadRebalancer, -workloadRebalancer]}]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster
      keeps: |
        karmada-controller-manager --controllers="*,-cluster"

  - id: karmada-locked-gates-v1-10
    title: Kubernetes gates that are locked in v1.10
    why: >-
      The aggregated API server and search exit when a locked gate is set the other way, and on any
      value once a later release drops the gate.
    action: Delete the gate, and check that you can live with its locked value.
    evidence: [v1.10.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go]
    since: v1.10
    shape: command-line
    with:
      programs: karmada-api-extensions
      items:
        flag: feature-gates
        locked:
          APIListChunking: true
          CustomResourceValidationExpressions: true
          KMSv2: true
          KMSv2KDF: true
          RemainingItemCount: true
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=APIListChunking=true --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=APIListChunking=true
