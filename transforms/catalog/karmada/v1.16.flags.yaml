format: 1
product: karmada
release: v1.16
rules:
  - id: karmada-locked-gates-v1-16
    title: Kubernetes gates that are locked in v1.16
    why: >-
      The aggregated API server and search exit when a locked gate is set the other way, and on any
      value once a later release drops the gate.
    action: Delete the gate, and check that you can live with its locked value.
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
