format: 1
product: karmada
release: v1.17

rules:
  - id: karmada-etcd-init-image
    title: >-
      `karmadactl init` loses --etcd-init-image
    why: The flag does nothing in v1.16, and from v1.17 on init stops at it with "unknown flag".
    action: Delete --etcd-init-image and its value.
    evidence:
      - v1.16.8:pkg/karmadactl/cmdinit/cmdinit.go
      - v1.17.0:pkg/karmadactl/cmdinit/cmdinit.go
    deprecated: v1.16
    since: v1.16
    shape: command-line
    with:
      programs: karmadactl
      subcommands: init
      remove: etcd-init-image
      mentions: etcd-init-image
    example:
      file: run.sh
      before: |
        karmadactl init --etcd-init-image=alpine:3.21 --etcd-replicas=3
      after: |
        karmadactl init --etcd-replicas=3
      keeps: |
        karmadactl init --etcd-image=etcd:3.6.6-0

  - id: karmada-lease-fraction
    title: The agent's lease renewal fraction must be below 1
    why: >-
      karmada-agent refuses to start with a --cluster-lease-renew-interval-fraction of 1 or more,
      which would let the lease expire before it is renewed.
    action: Choose a fraction between 0 and 1. The default is 0.25.
    evidence: [v1.18.2:cmd/agent/app/options/validation.go]
    shape: command-line
    with:
      programs: karmada-agent
      when: [{flag: cluster-lease-renew-interval-fraction, at_least: 1}]
      report: manual
      message: >-
        karmada-agent does not start with a --cluster-lease-renew-interval-fraction of 1 or more
    example:
      file: run.sh
      before: |
        karmada-agent --cluster-lease-renew-interval-fraction=1
      keeps: |
        karmada-agent --cluster-lease-renew-interval-fraction=0.5

  - id: karmada-priority-queue
    title: ControllerPriorityQueue is on by default
    why: >-
      The gate is beta from v1.17 on, so controllers handle fresh changes before the backlog of a
      restart. Both explicit values stay valid.
    action: Nothing. Set ControllerPriorityQueue=false to keep the old order.
    evidence: [v1.17.0:pkg/features/features.go]
    timing: upgrade
    shape: command-line
    with:
      programs: [karmada-controller-manager, karmada-agent]
      report: note
      cases:
        - when: [{flag: feature-gates, item: ControllerPriorityQueue}]
          message: ControllerPriorityQueue is now on by default; the value set here still holds
        - from: ..v1.17
          unless: [{flag: feature-gates, item: ControllerPriorityQueue}]
          message: >-
            the upgrade turns on the feature gate ControllerPriorityQueue; set it to false to keep
            the old order of work
    example:
      file: run.sh
      before: |
        karmada-controller-manager --feature-gates=ControllerPriorityQueue=true
      keeps: |
        karmada-scheduler --feature-gates=Failover=true

  - id: karmada-etcd-shell-probe
    title: The new etcd image has no shell for probes
    why: >-
      Karmada's default etcd image is 3.6.6-0, in which a probe that runs /bin/sh always fails, so
      the pod is restarted again and again.
    action: >-
      Start etcd with --listen-metrics-urls=http://0.0.0.0:2381 and probe /livez and /readyz there.
    evidence: [v1.17.3:artifacts/deploy/karmada-etcd.yaml]
    shape: command-line
    with:
      programs: etcd
      when:
        - field:
            [livenessProbe.exec.command, readinessProbe.exec.command, startupProbe.exec.command]
          is: [sh, bash, "*/sh", "*/bash"]
      cases:
        - when: [{field: image, version: v3.6.6.., is: ["registry.k8s.io/*", "*/etcd:*-0*"]}]
          report: manual
          message: >-
            this probe runs a shell, which the etcd image does not have; probe /livez and /readyz
            over HTTP instead
        - report: note
          message: >-
            this probe runs a shell, and will fail once the image is etcd 3.6.6-0 or later; probe
            /livez and /readyz over HTTP instead
    example:
      file: etcd.yaml
      before: |
        kind: Pod
        metadata: {name: karmada-etcd}
        spec:
          containers:
            - image: registry.k8s.io/etcd:3.6.6-0
              command: [etcd]
              livenessProbe: {exec: {command: [/bin/sh, -c, etcdctl endpoint health]}}
      keeps: |
        kind: Pod
        metadata: {name: karmada-etcd}
        spec:
          containers:
            - image: registry.k8s.io/etcd:3.6.6-0
              command: [etcd]
              livenessProbe: {httpGet: {path: /livez, port: 2381}}

  - id: karmada-etcd-health-endpoints
    title: The new etcd probes need etcd 3.5.11
    why: >-
      From v1.17.3 on, Karmada's installers probe etcd at /livez and /readyz, which older etcd
      releases do not serve.
    action: Move to etcd 3.5.11 or later before you upgrade Karmada.
    evidence: [v1.17.3:artifacts/deploy/karmada-etcd.yaml]
    breaks: v1.17.3
    shape: command-line
    with:
      report: manual
      message: this etcd release does not serve /livez and /readyz, which the probes use
      cases:
        - programs: etcd
          when: [{flag: image-tag, version: v3.0..v3.5.11}]
        - programs: etcd
          when:
            - {field: image, version: v3.0..v3.5.11}
            - field: [livenessProbe.httpGet.path, readinessProbe.httpGet.path]
              is: [/livez*, /readyz*]
        - programs: karmadactl
          subcommands: init
          when: [{flag: etcd-image, version: v3.0..v3.5.11}]
    example:
      file: run.sh
      before: |
        karmadactl init --etcd-image=registry.k8s.io/etcd:3.5.9-0
      keeps: |
        karmadactl init --etcd-image=registry.k8s.io/etcd:3.5.16-0

  - id: karmada-locked-gates-v1-17
    title: Kubernetes feature gates that can no longer be changed in v1.17
    why: >-
      karmada-aggregated-apiserver and karmada-search exit if one of these gates has the other
      value. Once a later release drops the gate, they exit on any value.
    action: >-
      Delete the gate from --feature-gates. If you had set it to the other value, first check that
      you can do without that.
    evidence: [v1.17.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go]
    since: v1.17
    shape: command-line
    with:
      programs: karmada-api-extensions
      items:
        flag: feature-gates
        locked:
          AggregatedDiscoveryRemoveBetaType: true
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=AggregatedDiscoveryRemoveBetaType=true --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=AggregatedDiscoveryRemoveBetaType=true

  - id: karmada-selector-namespace
    title: A namespaced policy selects only in its own namespace
    why: >-
      Such a selector never matched, and the webhook now rejects it. Correcting or dropping the
      namespace would make it match, and an OverridePolicy without selectors matches everything.
    action: >-
      Delete the selector if another remains, else the policy; or move the policy to that namespace
      if it is meant to match.
    evidence: [v1.17.5:pkg/util/validation/validation.go]
    shape: selector-namespace
    with:
      group: policy.karmada.io
      kinds: [PropagationPolicy, OverridePolicy]
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        metadata: {namespace: shop}
        spec: {resourceSelectors: [{namespace: payments}]}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        metadata: {namespace: shop}
        spec: {resourceSelectors: [{namespace: shop}]}

  - id: karmada-operator-crd-size
    title: The operator's CRD is too large for a client-side apply
    why: >-
      kubectl keeps a copy of what it applies in an annotation of at most 256 KiB, and the CRD has
      grown to more than twice that.
    action: Add --server-side to kubectl apply.
    evidence: [v1.17.0:operator/config/crds/operator.karmada.io_karmadas.yaml]
    shape: large-crd
    with:
      paths: [operator.karmada.io_karmadas.yaml, operator/config/crds, karmada-operator/crds]
    example:
      file: install.sh
      before: |
        kubectl apply -f operator/config/crds/operator.karmada.io_karmadas.yaml
      keeps: |
        kubectl apply --server-side -f operator/config/crds/operator.karmada.io_karmadas.yaml

  - id: karmada-default-kubernetes-image
    title: The default Kubernetes image is newer than the pinned one
    why: Karmada's installers move from Kubernetes v1.34.1 to v1.35.2. A pinned tag stays as it is.
    action: Nothing is needed. Raise the tag when it suits you.
    evidence: [v1.17.0:charts/karmada/values.yaml, v1.17.0:operator/pkg/constants/constants.go]
    timing: upgrade
    shape: old-pin
    with:
      trigger: karmada
      places:
        - chart: karmada
          paths: [apiServer.image.tag, kubeControllerManager.image.tag]
        - group: operator.karmada.io
          kind: Karmada
          paths: [spec.components.karmadaAPIServer.imageTag, spec.components.kubeControllerManager.imageTag]
        - group: config.karmada.io
          kind: KarmadaInitConfig
          paths: [spec.images.kubeImageTag, spec.components.karmadaAPIServer.tag]
        - after: ["/kube-apiserver:", kube-image-tag]
      below: v1.35.2
      level: note
      message: Kubernetes is pinned at {version}, and the default becomes v1.35.2
    example:
      file: values.yaml
      before: |
        installMode: host
        apiServer: {image: {tag: v1.34.1}}
      keeps: |
        installMode: host
        apiServer: {image: {tag: v1.35.2}}

  - id: karmada-default-etcd-image
    title: The default etcd image is newer than the pinned one
    why: Karmada's installers move from etcd 3.6.0-0 to 3.6.6-0. A pinned tag stays as it is.
    action: Nothing is needed. Raise the tag when it suits you.
    evidence: [v1.17.0:charts/karmada/values.yaml, v1.17.0:operator/pkg/constants/constants.go]
    timing: upgrade
    shape: old-pin
    with:
      trigger: karmada
      places:
        - chart: karmada
          paths: etcd.internal.image.tag
        - group: operator.karmada.io
          kind: Karmada
          paths: spec.components.etcd.local.imageTag
        - group: config.karmada.io
          kind: KarmadaInitConfig
          paths: spec.etcd.local.tag
        - after: "/etcd:"
      below: 3.6.6
      level: note
      message: etcd is pinned at {version}, and the default becomes 3.6.6-0
    example:
      file: values.yaml
      before: |
        installMode: host
        etcd: {internal: {image: {tag: 3.6.0-0}}}
      keeps: |
        installMode: host
        etcd: {internal: {image: {tag: 3.6.6-0}}}

  - id: karmada-metric-sync-conflicts
    title: Conflicts are retried before they count as sync errors
    why: >-
      A 409 conflict is now tried five times within one sync. Fewer syncs have result="error", and
      they can take slightly longer.
    action: Nothing has to change. Review thresholds that were tuned to the old error rate.
    evidence: ["v1.17.0:pkg/controllers/execution/execution_controller.go"]
    timing: upgrade
    since: v1.17
    shape: report-metric-use
    with:
      histograms: [work_sync_workload_duration_seconds]
      prefix: karmada_
      level: note
      message: work_sync_workload_duration_seconds counts fewer errors, since 409 conflicts are retried
    example:
      file: rule.yaml
      before: |
        expr: rate(work_sync_workload_duration_seconds_count{result="error"}[5m]) > 1
      keeps: |
        expr: rate(binding_sync_work_duration_seconds_count{result="error"}[5m]) > 1
