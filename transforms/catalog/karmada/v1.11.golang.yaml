format: 1
product: karmada
release: v1.11
rules:
  - id: karmada-policy-name-labels
    title: A policy's name and namespace are annotations, no longer labels
    why: A selector on them matches nothing.
    action: Select on the policy's `/permanent-id` label, or filter on the annotation of the same key.
    evidence: [v1.10.0:pkg/apis/policy/v1alpha1/well_known_constants.go, v1.11.0:pkg/detector/detector.go]
    deprecated: v1.8
    since: v1.8
    shape: word
    with:
      words: [propagationpolicy.karmada.io/name, propagationpolicy.karmada.io/namespace, clusterpropagationpolicy.karmada.io/name]
      used_as: selector
      say: "{} is now only an annotation"
    example:
      file: list.sh
      before: |
        kubectl get deployments -l propagationpolicy.karmada.io/name=web
      keeps: |
        kubectl get deployment web -o jsonpath='{.metadata.annotations.propagationpolicy\.karmada\.io/name}'

  - id: karmada-system-label
    title: Karmada's own credentials and roles carry karmada.io/system
    why: Only propagated resources keep `karmada.io/managed`, so a selector on it misses what `join` and `register` create.
    action: If the selector is meant for those, select on `karmada.io/system`.
    evidence: [v1.10.0:pkg/util/credential.go, v1.11.0:pkg/util/credential.go]
    timing: upgrade
    shape: word
    with:
      words: karmada.io/managed
      used_as: selector
      beside: [secret, serviceaccount, " sa ", " sa,", clusterrole, karmada-cluster]
      level: note
      say: Karmada's own credentials and roles no longer have the label {}
    example:
      file: list.sh
      before: |
        kubectl get secrets -n karmada-cluster -l karmada.io/managed=true
      keeps: |
        kubectl get deployments -l karmada.io/managed=true
