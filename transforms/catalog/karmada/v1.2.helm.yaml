format: 1
product: karmada
release: v1.2
rules:
  - id: karmada-spread-needs-cluster
    title: Spreading by a field needs a constraint for clusters
    why: >-
      The webhook rejects spread constraints by region, zone or provider unless another one says how
      many clusters to pick.
    action: >-
      Add a constraint with spreadByField: cluster and the group counts you want.
    evidence: [v1.2.0:pkg/util/helper/policy.go]
    shape: spread
    with:
      group: policy.karmada.io
      kinds: [PropagationPolicy, ClusterPropagationPolicy]
      check: includes-cluster
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {placement: {spreadConstraints: [{spreadByField: region}]}}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {placement: {spreadConstraints: [{spreadByField: region}, {maxGroups: 2}]}}

  - id: karmada-missing-webhooks
    title: A webhook configuration lacks newer entries
    why: >-
      Karmada adds admission paths along with new kinds. Without their entries, those objects are
      neither defaulted nor validated.
    action: >-
      Copy the entries from the target release's artifacts/deploy/webhook-configuration.yaml, with
      your own address and CA.
    evidence: [v1.14.0:artifacts/deploy/webhook-configuration.yaml]
    shape: webhooks
    with:
      owner: karmada
      landmarks: [/mutate-propagationpolicy, /validate-propagationpolicy]
      require:
        - {path: /validate-federatedresourcequota, since: v1.2}
        - {path: /validate-resourceinterpretercustomization, since: v1.4}
        - {path: /validate-federatedhpa, since: v1.6}
        - {path: /validate-multiclusteringress, since: v1.6}
        - {path: /mutate-federatedhpa, since: v1.6}
        - {path: /validate-cronfederatedhpa, since: v1.7}
        - {path: /validate-multiclusterservice, since: v1.7}
        - {path: /validate-resourcedeletionprotection, since: v1.8}
        - {path: /mutate-multiclusterservice, since: v1.8}
        - {path: /validate-clustertaintpolicy, since: v1.14}
        - {path: /validate-resourcebinding, since: v1.14}
    example:
      file: webhooks.yaml
      before: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        webhooks:
          - clientConfig: {url: "https://karmada-webhook/validate-propagationpolicy"}
      keeps: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        webhooks:
          - clientConfig: {url: "https://karmada-webhook/validate-pods"}
