format: 1
product: karmada
release: v1.4
rules:
  - id: karmada-empty-selectors
    title: A propagation policy needs a resource selector
    why: The schema rejects an empty spec.resourceSelectors.
    action: List what the policy is to propagate, or delete the policy.
    evidence: [v1.4.0:charts/karmada/_crds/bases/policy.karmada.io_propagationpolicies.yaml]
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [PropagationPolicy, ClusterPropagationPolicy]
      whole-only: true
      steps:
        - when: {spec.resourceSelectors: {empty: true}}
          report: spec.resourceSelectors
          message: this policy has no resource selector
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {resourceSelectors: []}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        spec: {resourceSelectors: []}
