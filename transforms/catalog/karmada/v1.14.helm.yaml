format: 1
product: karmada
release: v1.14
rules:
  - id: karmada-quota-name
    title: A FederatedResourceQuota's name has at most 63 characters
    why: The name becomes a label value, so the webhook rejects a longer one.
    action: Create the quota again under a shorter name.
    evidence: [v1.14.0:pkg/webhook/federatedresourcequota/validating.go]
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [FederatedResourceQuota]
      steps:
        - when: {metadata.name: {longer-than: 63}}
          report: metadata.name
          message: this name is longer than 63 characters
    example:
      file: quota.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: FederatedResourceQuota
        metadata: {name: quota-for-the-checkout-team-in-the-northern-production-clusters-1}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: FederatedResourceQuota
        metadata: {name: quota-for-the-checkout-team}
