format: 1
product: karmada
release: v1.17
rules:
  - id: karmada-selector-namespace
    title: A namespaced policy selects only in its own namespace
    why: >-
      Such a selector never matched, and the webhook now rejects it. Correcting or dropping the
      namespace would make it match, and an OverridePolicy without selectors matches everything.
    action: >-
      Delete the selector if another remains, else the policy; or move the policy to that namespace
      if it is meant to match.
    evidence: [v1.17.5:pkg/util/validation/validation.go]
    shape: selector-namespace
    with:
      group: policy.karmada.io
      kinds: [PropagationPolicy, OverridePolicy]
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        metadata: {namespace: shop}
        spec: {resourceSelectors: [{namespace: payments}]}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        metadata: {namespace: shop}
        spec: {resourceSelectors: [{namespace: shop}]}

  - id: karmada-operator-crd-size
    title: The operator's CRD is too large for a client-side apply
    why: >-
      kubectl keeps a copy of what it applies in an annotation of at most 256 KiB, and the CRD has
      grown to more than twice that.
    action: Add --server-side.
    evidence: [v1.17.0:operator/config/crds/operator.karmada.io_karmadas.yaml]
    shape: large-crd
    with:
      paths: [operator.karmada.io_karmadas.yaml, operator/config/crds, karmada-operator/crds]
    example:
      file: install.sh
      before: |
        kubectl apply -f operator/config/crds/operator.karmada.io_karmadas.yaml
      keeps: |
        kubectl apply --server-side -f operator/config/crds/operator.karmada.io_karmadas.yaml

  - id: karmada-default-kubernetes-image
    title: The default Kubernetes image is newer than the pinned one
    why: Karmada's installers move from Kubernetes v1.34.1 to v1.35.2. A pinned tag stays as it is.
    action: Nothing is needed. Raise the tag when it suits you.
    evidence: [v1.17.0:charts/karmada/values.yaml, v1.17.0:operator/pkg/constants/constants.go]
    timing: upgrade
    shape: old-pin
    with:
      trigger: karmada
      places:
        - chart: karmada
          paths: [apiServer.image.tag, kubeControllerManager.image.tag]
        - group: operator.karmada.io
          kind: Karmada
          paths: [spec.components.karmadaAPIServer.imageTag, spec.components.kubeControllerManager.imageTag]
        - group: config.karmada.io
          kind: KarmadaInitConfig
          paths: [spec.images.kubeImageTag, spec.components.karmadaAPIServer.tag]
        - after: ["/kube-apiserver:", kube-image-tag]
      below: v1.35.2
      level: note
      message: Kubernetes is pinned at {version}, and the default becomes v1.35.2
    example:
      file: values.yaml
      before: |
        installMode: host
        apiServer: {image: {tag: v1.34.1}}
      keeps: |
        installMode: host
        apiServer: {image: {tag: v1.35.2}}

  - id: karmada-default-etcd-image
    title: The default etcd image is newer than the pinned one
    why: Karmada's installers move from etcd 3.6.0-0 to 3.6.6-0. A pinned tag stays as it is.
    action: Nothing is needed. Raise the tag when it suits you.
    evidence: [v1.17.0:charts/karmada/values.yaml, v1.17.0:operator/pkg/constants/constants.go]
    timing: upgrade
    shape: old-pin
    with:
      trigger: karmada
      places:
        - chart: karmada
          paths: etcd.internal.image.tag
        - group: operator.karmada.io
          kind: Karmada
          paths: spec.components.etcd.local.imageTag
        - group: config.karmada.io
          kind: KarmadaInitConfig
          paths: spec.etcd.local.tag
        - after: "/etcd:"
      below: 3.6.6
      level: note
      message: etcd is pinned at {version}, and the default becomes 3.6.6-0
    example:
      file: values.yaml
      before: |
        installMode: host
        etcd: {internal: {image: {tag: 3.6.0-0}}}
      keeps: |
        installMode: host
        etcd: {internal: {image: {tag: 3.6.6-0}}}
