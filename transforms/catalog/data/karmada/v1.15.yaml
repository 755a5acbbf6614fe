format: 1
product: karmada
release: v1.15

rules:
  - id: karmada-failover-eviction-timeout
    title: The controller manager loses --failover-eviction-timeout
    why: >-
      The flag does nothing in v1.14, which stopped tainting failed clusters by itself, and v1.15
      exits on it.
    action: Delete the flag. If you rely on failover, express the delay in a ClusterTaintPolicy.
    evidence:
      - v1.13.0:pkg/controllers/cluster/cluster_controller.go
      - v1.14.0:cmd/controller-manager/app/options/options.go
    deprecated: v1.14
    since: v1.14
    shape: command-line
    with:
      programs: karmada-controller-manager
      mentions: failover-eviction-timeout
      cases:
        - when: [{flag: failover-eviction-timeout}]
          remove: failover-eviction-timeout
          risk: >-
            with Failover on, releases before v1.14 still use it to decide when a failed cluster is
            evicted
          message: karmada-controller-manager loses --failover-eviction-timeout in v1.15
          cases:
            - from: [unknown, ..v1.14]
              when: [{flag: feature-gates, item: Failover, is: "true"}]
            - from: [v1.4..v1.9.10, v1.10..v1.10.8, v1.11..v1.11.4]
              unless: [{flag: feature-gates, item: Failover}]
        - remove: failover-eviction-timeout
    example:
      file: run.sh
      before: |
        karmada-controller-manager --failover-eviction-timeout=30s --v=2
      after: |
        karmada-controller-manager --v=2
      keeps: |
        karmada-controller-manager --graceful-eviction-timeout=10m

  - id: karmada-default-tolerations
    title: The webhook no longer adds default tolerations
    why: >-
      It exits on its two toleration flags, and policies no longer get tolerations for the not-ready
      and unreachable taints.
    action: >-
      Where those taints evict, write the tolerations into spec.placement.clusterTolerations. Then
      delete the flag, by hand or with --unsafe.
    evidence:
      - v1.14.0:pkg/webhook/propagationpolicy/mutating.go
      - v1.15.0:cmd/webhook/app/options/options.go
    deprecated: v1.14
    since: v1.14
    shape: command-line
    with:
      programs: karmada-webhook
      remove: [default-not-ready-toleration-seconds, default-unreachable-toleration-seconds]
      risk: policies would lose the toleration that delays eviction from a failed cluster
      message: >-
        karmada-webhook loses --default-not-ready-toleration-seconds and
        --default-unreachable-toleration-seconds in v1.15
      mentions_after_program:
        [default-not-ready-toleration-seconds, default-unreachable-toleration-seconds]
    example:
      file: run.sh
      before: |
        karmada-webhook --default-not-ready-toleration-seconds=30 --v=2
      after: |
        karmada-webhook --v=2
      keeps: |
        kube-apiserver --default-not-ready-toleration-seconds=30

  - id: karmada-log-files
    title: Components no longer write log files
    why: The flags still parse, but all output goes to standard error.
    action: Collect standard error instead, and delete --logtostderr, --log_file and --log_dir.
    evidence:
      - v1.15.0:cmd/controller-manager/app/controllermanager.go
      - v1.15.0:vendor/k8s.io/component-base/logs/api/v1/text.go
    timing: silent
    since: v1.15
    shape: command-line
    with:
      programs: karmada-servers
      when: [{flag: logtostderr, is: "false"}, {flag: [log-file, log-dir]}]
      report: manual
      message: from v1.15 on, --logtostderr=false with --log_file or --log_dir writes no log file
    example:
      file: run.sh
      before: |
        karmada-agent --logtostderr=false --log_dir=/var/log
      keeps: |
        karmada-agent --logtostderr=true --log_dir=/var/log

  - id: karmada-locked-gates-v1-15
    title: Kubernetes feature gates that can no longer be changed in v1.15
    why: >-
      karmada-aggregated-apiserver and karmada-search exit if one of these gates has the other
      value. Once a later release drops the gate, they exit on any value.
    action: >-
      Delete the gate from --feature-gates. If you had set it to the other value, first check that
      you can do without that.
    evidence: [v1.15.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go]
    since: v1.15
    shape: command-line
    with:
      programs: karmada-api-extensions
      items:
        flag: feature-gates
        locked:
          BtreeWatchCache: true
          WatchFromStorageWithoutResourceVersion: false
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=BtreeWatchCache=true --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=BtreeWatchCache=true

  - id: karmada-crd-tarball-url
    title: crdTarball.httpSource needs a url
    why: The schema rejects an httpSource without one.
    action: Give the URL, or delete httpSource to get the default.
    evidence: [v1.15.0:operator/config/crds/operator.karmada.io_karmadas.yaml]
    shape: fields
    with:
      group: operator.karmada.io
      kinds: [Karmada]
      steps:
        - at: spec.crdTarball.httpSource
          require: url
          message: this httpSource has no url
    example:
      file: karmada.yaml
      before: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {crdTarball: {httpSource: {}}}
      keeps: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {crdTarball: {downloadPolicy: Always}}

  - id: karmada-work-suppressed
    title: suspendDispatching holds a Work back
    why: >-
      Karmada no longer reads the label propagation.karmada.io/instruction, so a suppressed Work
      gets dispatched.
    action: >-
      Replace the label with spec.suspendDispatching: true.
    evidence:
      - v1.14.0:pkg/util/helper/predicate.go
      - v1.14.0:pkg/controllers/execution/execution_controller.go
    timing: silent
    deprecated: v1.14
    since: v1.11
    shape: fields
    with:
      group: work.karmada.io
      kinds: [Work]
      steps:
        - when: {"metadata.labels.'propagation.karmada.io/instruction'": suppressed}
          steps:
            - remove: metadata.labels.'propagation.karmada.io/instruction'
              message: >-
                the label propagation.karmada.io/instruction no longer holds the Work back;
                spec.suspendDispatching does
            - set: spec.suspendDispatching
              value: true
    example:
      file: work.yaml
      before: |
        apiVersion: work.karmada.io/v1alpha1
        kind: Work
        metadata: {labels: {propagation.karmada.io/instruction: suppressed}}
        spec: {workload: {}}
      after: |
        apiVersion: work.karmada.io/v1alpha1
        kind: Work
        metadata: {labels: {}}
        spec: {workload: {}, suspendDispatching: true}
      keeps: |
        apiVersion: work.karmada.io/v1alpha1
        kind: Work
        metadata: {labels: {example.com/instruction: suppressed}}

  - id: karmada-instruction-label-selectors
    title: The label that held a Work back is no longer set or read
    why: Karmada uses `spec.suspendDispatching` instead, so a selector on the label misses suspended Works, and setting it holds nothing back.
    action: Read and set `spec.suspendDispatching`.
    evidence: [v1.14.0:pkg/util/helper/predicate.go]
    deprecated: v1.14
    since: v1.11
    timing: silent
    shape: word
    with:
      words: propagation.karmada.io/instruction
      used_as: selector
      say: the label {} is no longer set or read
    example:
      file: list.sh
      before: |
        kubectl get works -A -l propagation.karmada.io/instruction=suppressed
      keeps: |
        kubectl get works -A -l propagation.karmada.io/instruction-set=b
