format: 1
product: karmada
release: v1.15
rules:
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
      say: the label {} gives way to spec.suspendDispatching
    example:
      file: list.sh
      before: |
        kubectl get works -A -l propagation.karmada.io/instruction=suppressed
      keeps: |
        kubectl get works -A -l propagation.karmada.io/instruction-set=b
