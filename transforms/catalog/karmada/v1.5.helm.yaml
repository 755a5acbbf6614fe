format: 1
product: karmada
release: v1.5
rules:
  - id: karmada-scheduler-name
    title: schedulerName takes effect
    why: >-
      Every scheduler used to ignore the field. A name that no scheduler runs under now leaves the
      workload unscheduled.
    action: Run a scheduler with this --scheduler-name, or delete the field.
    evidence: [v1.5.0:pkg/scheduler/event_handler.go]
    timing: default
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [PropagationPolicy, ClusterPropagationPolicy]
      steps:
        - when: {spec.schedulerName: {not: [default-scheduler, ""]}}
          report: spec.schedulerName
          message: only a scheduler with this name will schedule the policy's workloads
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {schedulerName: batch}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {schedulerName: default-scheduler}

  - id: karmada-override-order
    title: Override policies apply from the least to the most specific
    why: >-
      They used to apply in the order of their names. Where two of them write one field, another may
      now have the last word.
    action: Check whether the two policies write the same field of one resource.
    evidence: [v1.5.0:pkg/util/overridemanager/overridemanager.go]
    timing: default
    shape: override-order
    with:
      group: policy.karmada.io
      kinds: [OverridePolicy, ClusterOverridePolicy]
    example:
      file: policies.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        metadata: {name: a}
        spec: {resourceSelectors: [{kind: Service, name: web}]}
        ---
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        metadata: {name: b}
        spec: {resourceSelectors: [{kind: Service}]}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        metadata: {name: b}
        spec: {resourceSelectors: [{kind: Service, name: web}]}
        ---
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        metadata: {name: a}
        spec: {resourceSelectors: [{kind: Service}]}
