format: 1
product: karmada
release: v1.16

rules:
  - id: karmada-locked-gates-v1-16
    title: Kubernetes feature gates that can no longer be changed in v1.16
    why: >-
      karmada-aggregated-apiserver and karmada-search exit if one of these gates has the other
      value. Once a later release drops the gate, they exit on any value.
    action: >-
      Delete the gate from --feature-gates. If you had set it to the other value, first check that
      you can do without that.
    evidence: [v1.16.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go]
    since: v1.16
    shape: command-line
    with:
      programs: karmada-api-extensions
      items:
        flag: feature-gates
        locked:
          APIServerTracing: true
          AnonymousAuthConfigurableEndpoints: true
          AuthorizeWithSelectors: true
          ConsistentListFromCache: true
          ResilientWatchCacheInitialization: true
          StreamingCollectionEncodingToJSON: true
          StreamingCollectionEncodingToProtobuf: true
          StructuredAuthenticationConfiguration: true
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=APIServerTracing=true --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=APIServerTracing=true

  - id: karmada-etcd-inline-credentials
    title: An external etcd's credentials are no longer inline
    why: >-
      caData, certData and keyData leave the schema. The operator has read the Secret in secretRef
      instead since v1.12.
    action: Make sure that the Secret holds all three, then delete them here.
    evidence: [v1.16.0:operator/pkg/apis/operator/v1alpha1/type.go]
    deprecated: v1.12
    since: v1.12
    shape: fields
    with:
      group: operator.karmada.io
      kinds: [Karmada]
      steps:
        - at: spec.components.etcd.external
          when: {secretRef: {empty: false}}
          remove: [caData, certData, keyData]
          risk: it deletes key material, of which this may be the only copy
        - at: spec.components.etcd.external
          report: [caData, certData, keyData]
          message: >-
            caData, certData and keyData are removed in v1.16; move them to a Secret and name it in
            secretRef
    example:
      file: karmada.yaml
      before: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {etcd: {external: {secretRef: {name: a}, keyData: a2V5}}}}
      after: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {etcd: {external: {secretRef: {name: a}}}}}
      keeps: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {etcd: {external: {secretRef: {name: a}}}}}

  - id: karmada-kubectl-image
    title: The charts' hook jobs run bitnamisecure/kubectl
    why: Both charts changed their default image, so a mirror, an allow-list or a pinned tag may no longer fit.
    action: Check that the image and tag which the hooks will use can be pulled.
    evidence: [v1.16.0:charts/karmada/values.yaml, v1.15.9:charts/karmada-operator/values.yaml]
    timing: upgrade
    breaks: v1.15.1
    backports: [v1.13.8, v1.14.5]
    shape: word
    with:
      words: bitnami/kubectl
      near: [docker.io/karmada, karmada/karmada-, karmada-apiserver, karmada-system, karmadactl, kubectl karmada, operator.karmada.io]
      charts: [karmada, karmada-operator]
      level: note
      say: the default image moves from {} to bitnamisecure/kubectl
    example:
      file: images.txt
      before: |
        docker.io/karmada/karmada-agent:v1.15.0
        docker.io/bitnami/kubectl:1.31
      keeps: |
        docker.io/bitnami/kubectl:1.31
