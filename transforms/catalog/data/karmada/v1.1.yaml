format: 1
product: karmada
release: v1.1

rules:
  - id: karmada-controllers-v1-1
    title: An explicit --controllers list misses the controllers of v1.1
    why: >-
      v1.1 adds federatedResourceQuotaSync and federatedResourceQuotaStatus. A list without * runs
      only what it names.
    action: >-
      Add federatedResourceQuotaSync and federatedResourceQuotaStatus to the list. Write a minus
      before a name to keep that controller off.
    evidence: [v1.1.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: >-
        the list of controllers must also name federatedResourceQuotaSync and
        federatedResourceQuotaStatus, which v1.1 adds
      cases:
        - unless:
            - flag: controllers
              item: [federatedResourceQuotaSync, -federatedResourceQuotaSync]
        - unless:
            - flag: controllers
              item: [federatedResourceQuotaStatus, -federatedResourceQuotaStatus]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster
      keeps: |
        karmada-controller-manager --controllers="*,-cluster"

  - id: karmada-override-rules
    title: overrideRules replaces targetCluster and overriders
    why: >-
      The old pair still works, and the controller turns it into the same single rule. The two forms
      cannot be mixed, and the new one is validated more strictly.
    action: Move both fields into one item of spec.overrideRules.
    evidence: [v1.19.0-rc.0:pkg/util/overridemanager/overridemanager.go]
    timing: optional
    since: v1.0
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [OverridePolicy, ClusterOverridePolicy]
      whole-only: true
      steps:
        - at: spec
          when: {overriders: {exists: true}}
          steps:
            - at: overriders.fieldOverrider[]
              when: {json: {empty: true}, yaml: {empty: true}}
              refuse: .
              message: under overrideRules, a fieldOverrider with neither json nor yaml is rejected
            - wrap: [targetCluster, overriders]
              into: overrideRules
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        spec:
          overriders: {plaintext: []}
      after: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        spec:
          overrideRules:
            - overriders: {plaintext: []}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        spec:
          overrideRules: [{overriders: {plaintext: []}}]

  - id: karmada-cluster-webhook
    title: The webhook no longer validates Clusters
    why: >-
      karmada-aggregated-apiserver validates them instead. While an entry still calls
      /validate-cluster, every write of a Cluster fails.
    action: Delete the entry that calls /validate-cluster from the ValidatingWebhookConfiguration.
    evidence:
      - v1.0.0:artifacts/deploy/webhook-configuration.yaml
      - v1.1.0:cmd/webhook/app/webhook.go
    since: v1.1
    shape: webhooks
    with:
      owner: karmada
      remove: /validate-cluster
    example:
      file: webhooks.yaml
      before: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        webhooks:
          - name: cluster.karmada.io
            clientConfig: {url: "https://karmada-webhook/validate-cluster"}
          - name: overridepolicy.karmada.io
            clientConfig: {url: "https://karmada-webhook/validate-overridepolicy"}
      after: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        webhooks:
          - name: overridepolicy.karmada.io
            clientConfig: {url: "https://karmada-webhook/validate-overridepolicy"}
      keeps: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        webhooks:
          - name: clusteroverridepolicy.karmada.io
            clientConfig: {url: "https://karmada-webhook/validate-clusteroverridepolicy"}
