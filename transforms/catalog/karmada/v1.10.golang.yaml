format: 1
product: karmada
release: v1.10
rules:
  - id: karmada-uid-labels
    title: The uid labels gave way to permanent IDs
    why: A selector on them matches nothing. The new value is generated, and is not the UID.
    action: Select on the `/permanent-id` label of the same prefix, with the value from the owner's own label.
    evidence: [v1.9.0:pkg/apis/work/v1alpha2/well_known_constants.go, v1.9.0:pkg/apis/policy/v1alpha1/well_known_constants.go]
    deprecated: v1.8
    since: v1.8
    shape: word
    with:
      words:
        - propagationpolicy.karmada.io/uid
        - clusterpropagationpolicy.karmada.io/uid
        - resourcebinding.karmada.io/uid
        - clusterresourcebinding.karmada.io/uid
        - work.karmada.io/uid
      used_as: [selector, other]
      say: the label {} is no longer set
    example:
      file: list.sh
      before: |
        kubectl get works -A -l "resourcebinding.karmada.io/uid=$1"
      keeps: |
        kubectl get works -A -l "resourcebinding.karmada.io/permanent-id=$1"

  - id: karmada-binding-key-labels
    title: The key labels of bindings are gone
    why: A selector on them matches nothing, and the value that replaces them cannot be computed offline.
    action: Select on the binding's `/permanent-id` label instead of `/key`. `/depended-id` has no successor.
    evidence: [v1.9.0:pkg/apis/work/v1alpha2/well_known_constants.go, v1.9.0:pkg/dependenciesdistributor/dependencies_distributor.go]
    shape: word
    with:
      words: [resourcebinding.karmada.io/key, clusterresourcebinding.karmada.io/key, resourcebinding.karmada.io/depended-id]
      used_as: [selector, other]
      say: the label {} is no longer set
    example:
      file: list.sh
      before: |
        kubectl get works -A -l "resourcebinding.karmada.io/key=$1"
      keeps: |
        kubectl get works -A -l "resourcebinding.karmada.io/permanent-id=$1"

  - id: karmada-work-name-labels
    title: A Work's name and namespace are annotations, no longer labels
    why: A selector on them matches nothing.
    action: Select on `work.karmada.io/permanent-id`, or filter on the annotation of the same key.
    evidence: [v1.10.0:pkg/util/helper/work.go]
    shape: word
    with:
      words: [work.karmada.io/name, work.karmada.io/namespace]
      used_as: selector
      say: "{} is now only an annotation"
    example:
      file: list.sh
      before: |
        kubectl get deployments -l work.karmada.io/namespace=karmada-es-oslo
      keeps: |
        kubectl get deployment web -o jsonpath='{.metadata.annotations.work\.karmada\.io/namespace}'
