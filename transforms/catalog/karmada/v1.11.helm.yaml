format: 1
product: karmada
release: v1.11
rules:
  - id: karmada-unknown-purge-mode
    title: purgeMode must be one of the known modes
    why: The schema rejects any other value.
    action: Choose Directly, Gracefully or Never; before v1.15, Immediately, Graciously or Never.
    evidence: [v1.11.0:pkg/apis/policy/v1alpha1/propagation_types.go]
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [PropagationPolicy, ClusterPropagationPolicy]
      steps:
        - at: spec.failover.application
          when: {purgeMode: {not: [Immediately, Graciously, Directly, Gracefully, Never]}}
          report: purgeMode
          message: this is not a purge mode
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {failover: {application: {purgeMode: never}}}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {failover: {application: {purgeMode: Never}}}
