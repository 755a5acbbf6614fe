format: 1
product: karmada
release: v1.10
rules:
  - id: karmada-volume-claims
    title: The resources of etcd's volume claim lose claims
    why: >-
      The field left the Kubernetes type that the operator embeds, so strict validation rejects it.
    action: Delete the field.
    evidence: [v1.10.0:operator/config/crds/operator.karmada.io_karmadas.yaml]
    shape: fields
    with:
      group: operator.karmada.io
      kinds: [Karmada]
      steps:
        - report: spec.components.etcd.local.volumeData.volumeClaim.spec.resources.claims
          message: resources.claims no longer exists in a volume claim
    example:
      file: karmada.yaml
      before: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {etcd: {local: {volumeData: {volumeClaim: {spec: {resources: {claims: []}}}}}}}}
      keeps: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {etcd: {local: {resources: {claims: []}}}}}

  - id: karmada-binding-webhooks
    title: Bindings get their permanent IDs from the webhook
    why: >-
      Without the two mutating entries, ResourceBindings and ClusterResourceBindings have no ID for
      their Works to carry.
    action: >-
      Copy both entries from the target release's artifacts/deploy/webhook-configuration.yaml, with
      your own address and CA.
    evidence: [v1.10.0:artifacts/deploy/webhook-configuration.yaml]
    shape: webhooks
    with:
      owner: karmada
      landmarks: [/mutate-propagationpolicy, /validate-propagationpolicy]
      require:
        - {path: /mutate-resourcebinding, since: v1.10}
        - {path: /mutate-clusterresourcebinding, since: v1.10}
    example:
      file: webhooks.yaml
      before: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: MutatingWebhookConfiguration
        webhooks:
          - clientConfig: {url: "https://karmada-webhook/mutate-propagationpolicy"}
      keeps: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: MutatingWebhookConfiguration
        webhooks:
          - clientConfig: {url: "https://karmada-webhook/mutate-propagationpolicy"}
          - clientConfig: {url: "https://karmada-webhook/mutate-resourcebinding"}
          - clientConfig: {url: "https://karmada-webhook/mutate-clusterresourcebinding"}
