format: 1
product: capi
release: v1.6

rules:
  - id: capi-metrics-port
    title: The managers serve metrics over HTTPS on port 8443
    why: Until v1.5 the released manifests serve plain HTTP on port 8080. From v1.6 a scraper needs a token that may get /metrics.
    action: Scrape the port named metrics with HTTPS and a token, or set CAPI_DIAGNOSTICS_ADDRESS and CAPI_INSECURE_DIAGNOSTICS.
    evidence: [v1.5.0:config/manager/manager.yaml, v1.6.0:config/manager/manager.yaml]
    shape: word
    with:
      words: [":8080", "port: 8080", "targetPort: 8080", 'prometheus.io/port: "8080"']
      near: [capi-controller-manager, capi-kubeadm-bootstrap-, capi-kubeadm-control-plane-, capi-system, "provider: cluster-api"]
      beside: [metrics, prometheus, upstream]
      not_near: [metrics-bind-addr, insecure-diagnostics, insecure_diagnostics, "bindAddress:"]
      say: from v1.6 Cluster API's managers serve metrics on port 8443, with HTTPS and a token, and nothing on 8080
    example:
      file: scrape.yaml
      before: |
        {job_name: capi-metrics, static_configs: [{targets: ["capi-controller-manager:8080"]}]}
      keeps: |
        {job_name: capa-metrics, static_configs: [{targets: ["capa-controller-manager:8080"]}]}

  - id: capi-go-removed-v1.6
    title: Go code uses something that changes in v1.6
    why: The package or helper is gone in v1.6 or has another signature, so the code no longer compiles.
    action: Change the code as the finding says, when you raise Cluster API in go.mod.
    evidence: [v1.6.0:util/util.go]
    shape: go-use
    with:
      module: sigs.k8s.io/cluster-api
      uses:
        - {package: ["*api/v1beta1", api/*/v1beta1], symbol: SchemeBuilder, say: SchemeBuilder is private from v1.6; call AddToScheme}
        - {package: util, symbol: ClusterToObjectsMapper, say: ClusterToObjectsMapper is gone in v1.6; use ClusterToTypedObjectsMapper}
        - {package: util, symbol: [Poll, PollImmediate], say: this helper is gone in v1.6; use k8s.io/apimachinery/pkg/util/wait}
        - {package: controllers/noderefutil, symbol: [ProviderID, NewProviderID], say: ProviderID is gone in v1.6; compare the strings}
        - {package: controllers/remote, symbol: DefaultIndexes, say: DefaultIndexes is gone in v1.6; list the indexes that you need}
    example:
      file: use.go
      before: |
        import "sigs.k8s.io/cluster-api/util"; var f = util.ClusterToObjectsMapper
      keeps: |
        import "sigs.k8s.io/cluster-api/util"; var f = util.ClusterToTypedObjectsMapper
