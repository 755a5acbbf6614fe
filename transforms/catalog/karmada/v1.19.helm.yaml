format: 1
product: karmada
release: v1.19
rules:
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
