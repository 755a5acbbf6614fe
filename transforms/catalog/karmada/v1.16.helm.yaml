format: 1
product: karmada
release: v1.16
rules:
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
          message: without a secretRef, this may be the only copy of the credential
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
