format: 1
product: karmada
release: v1.15
rules:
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
              message: this label no longer holds the Work back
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
