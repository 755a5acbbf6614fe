format: 1
product: karmada
release: v1.19

rules:
  - id: karmada-priority-scheduling-default
    title: PriorityBasedScheduling may turn on
    why: >-
      The gate is off in v1.19.0-rc.0 and on in the main branch after it. Its default in v1.19.0 is
      unconfirmed.
    action: Set PriorityBasedScheduling on the scheduler to the value you want.
    evidence: [v1.19.0-rc.0:pkg/features/features.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-scheduler
      unless: [{flag: feature-gates, item: PriorityBasedScheduling}]
      report: note
      message: >-
        the feature gate PriorityBasedScheduling is not set, and may be on by default in v1.19
    example:
      file: run.sh
      before: |
        karmada-scheduler --v=2
      keeps: |
        karmada-scheduler --feature-gates=PriorityBasedScheduling=false

  - id: karmada-locked-gates-v1-19
    title: Kubernetes feature gates that can no longer be changed in v1.19
    why: >-
      karmada-aggregated-apiserver and karmada-search exit if one of these gates has the other
      value. Once a later release drops the gate, they exit on any value.
    action: >-
      Delete the gate from --feature-gates. If you had set it to the other value, first check that
      you can do without that.
    evidence: [v1.19.0-rc.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go]
    since: v1.19
    shape: command-line
    with:
      programs: karmada-api-extensions
      items:
        flag: feature-gates
        locked:
          DeclarativeValidation: true
          SeparateCacheWatchRPC: false
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=DeclarativeValidation=true --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=DeclarativeValidation=true

  - id: karmada-purge-mode
    title: The purge modes are Directly and Gracefully
    why: >-
      Immediately and Graciously leave the schema. Graciously was the default up to v1.14, so stored
      objects can hold it even where no file does.
    action: Write Directly for Immediately, and Gracefully for Graciously.
    evidence:
      - v1.15.0:pkg/controllers/applicationfailover/common.go
      - v1.19.0-rc.0:pkg/apis/policy/v1alpha1/propagation_types.go
    deprecated: v1.15
    since: v1.15
    shape: fields
    with:
      group: [policy.karmada.io, work.karmada.io]
      kinds: [PropagationPolicy, ClusterPropagationPolicy, ResourceBinding, ClusterResourceBinding]
      mentions: [{word: purgeMode, holding: [Immediately, Graciously]}]
      steps:
        - map: [spec.failover.application.purgeMode, "spec.gracefulEvictionTasks[].purgeMode"]
          values: {Immediately: Directly, Graciously: Gracefully}
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {failover: {application: {purgeMode: Graciously}}}
      after: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {failover: {application: {purgeMode: Gracefully}}}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {failover: {application: {purgeMode: Never}}}

  - id: karmada-estimator-secret
    title: A separate estimator no longer takes its Secret's name from the release
    why: >-
      With installMode: component it mounts schedulerEstimator.certs, which is karmada-cert by
      default.
    action: Set schedulerEstimator.certs to the release's name followed by -cert.
    evidence: [v1.19.0-rc.0:charts/karmada/templates/_helpers.tpl]
    timing: default
    shape: chart-default
    with:
      chart: karmada
      path: schedulerEstimator.certs
      value: "{release}-cert"
      new-default: karmada-cert
      when: {installMode: [component], components: ["*schedulerEstimator*"]}
    example:
      file: install.sh
      before: |
        helm upgrade edge charts/karmada --set installMode=component,components={schedulerEstimator}
      after: |
        helm upgrade edge charts/karmada --set installMode=component,components={schedulerEstimator} --set schedulerEstimator.certs=edge-cert
      keeps: |
        helm upgrade karmada charts/karmada --set installMode=component,components={schedulerEstimator}
