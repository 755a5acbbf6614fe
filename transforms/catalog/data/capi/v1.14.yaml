format: 1
product: capi
release: v1.14

rules:
  - id: capi-config-folder
    title: Cluster API's config folder moves to core/config
    why: Remote kustomize bases and raw URLs under config/ are not found at v1.14 or on main. The two kubeadm folders stay.
    action: Write core/config/ when the address names v1.14 or later.
    evidence: [v1.13.0:config, v1.14.0:core/config]
    since: v1.14
    shape: word
    with:
      words: /config/
      near: kubernetes-sigs/cluster-api
      token: ["*kubernetes-sigs/cluster-api/*config/*", "*kubernetes-sigs/cluster-api.git/*config/*"]
      not_token: ["*/core/config/*", "*/kubeadm/*", "*/test/*", "*/cmd/*", "*/docs/*", "*/hack/*"]
      say: config/ is core/config/ in Cluster API v1.14 and on main; change it together with the tag
    example:
      file: kustomization.yaml
      before: |
        resources: [https://github.com/kubernetes-sigs/cluster-api/config/default?ref=main]
      keeps: |
        resources: [https://github.com/kubernetes-sigs/cluster-api/bootstrap/kubeadm/config/default?ref=main]

  - id: capi-metrics-v1.14
    title: Metrics leave upstream's kube-state-metrics configuration
    why: The configuration of v1.14 no longer has them, so queries on them return nothing once you take it.
    action: Use the counts of ready and available replicas, or keep the old entries in your own configuration.
    evidence: [v1.14.0:core/config/metrics/crd-metrics-config.yaml]
    ends: v1.14, if you take its kube-state-metrics configuration
    shape: report-metric-use
    with:
      metrics:
        - capi_kubeadmcontrolplane_status_replicas_unavailable
        - capi_machinedeployment_status_replicas_unavailable
        - capi_machinepool_status_replicas_unavailable
        - capi_machineset_status_replicas_fully_labeled
        - capi_kubeadmcontrolplane_owner
        - capi_kubeadmconfig_owner
        - capi_machine_owner
        - capi_machinedeployment_owner
        - capi_machinehealthcheck_owner
        - capi_machinepool_owner
        - capi_machineset_owner
      message: v1.14's kube-state-metrics configuration no longer has this metric; keep its entry in your own, or change the query
    example:
      file: rules.yaml
      before: |
        groups: [{name: capi, rules: [{alert: Short, expr: capi_machinedeployment_status_replicas_unavailable > 0}]}]
      keeps: |
        groups: [{name: capi, rules: [{alert: Short, expr: capi_machinedeployment_status_replicas_ready < 1}]}]

  - id: capi-metric-labels-v1.14
    title: Labels leave upstream's kube-state-metrics configuration
    why: In v1.14's configuration maxUnhealthy is remediation_triggerif_unhealthylessthanorequalto, and node_uid is gone.
    action: Change the query when you take that configuration.
    evidence: [v1.14.0:core/config/metrics/crd-metrics-config.yaml]
    ends: v1.14, if you take its kube-state-metrics configuration
    shape: report-metric-use
    with: {metrics: [capi_machinehealthcheck_info, capi_machine_status_noderef], labels: [maxUnhealthy, node_uid]}
    example:
      file: rules.yaml
      before: |
        groups: [{name: capi, rules: [{record: a, expr: count by (node_uid) (capi_machine_status_noderef)}]}]
      keeps: |
        groups: [{name: capi, rules: [{record: a, expr: count by (node_name) (capi_machine_status_noderef)}]}]

  - id: capi-go-moves-v1.14
    title: Two Go packages move into the new api module
    why: From v1.14 api/ is a module of its own, which go.mod has to require beside the main one.
    action: Run with --pins, which edits the code and go.mod together, and then run `go mod tidy`.
    evidence: [v1.14.0:go.mod, v1.14.0:api/deprecated/errors, v1.14.0:api/runtime/catalog]
    since: v1.14
    with-pins: true
    shape: go-upgrade
    with:
      module: sigs.k8s.io/cluster-api
      packages: {errors: api/deprecated/errors, exp/runtime/catalog: api/runtime/catalog}
      split-off: {sigs.k8s.io/cluster-api/api: v1.14.0}
      require: {sigs.k8s.io/cluster-api: v1.14.0, sigs.k8s.io/cluster-api/test: v1.14.0}
      companions: {sigs.k8s.io/controller-runtime: v0.24.1}
      unchecked: [sigs.k8s.io/controller-runtime, sigs.k8s.io/cluster-api/test/, sigs.k8s.io/cluster-api/cmd/clusterctl/client]
      go: "1.26.0"
    example:
      file: use.go
      before: |
        import "sigs.k8s.io/cluster-api/errors"
      after: |
        import "sigs.k8s.io/cluster-api/api/deprecated/errors"
      keeps: |
        import "sigs.k8s.io/cluster-api/feature"

  - id: capi-go-removed-v1.14
    title: Go code uses something that changes in v1.14
    why: The package or helper is gone in v1.14 or has another signature, so the code no longer compiles.
    action: Change the code as the finding says, when you raise Cluster API in go.mod.
    evidence: [v1.14.0:core]
    shape: go-use
    with:
      module: sigs.k8s.io/cluster-api
      uses:
        - {package: [errors, api/deprecated/errors], symbol: "*StatusErrorPtr", say: this helper is gone in v1.14; use ptr.To}
        - {package: [exp/runtime/catalog, api/runtime/catalog], member: [OpenAPI, AddOpenAPIDefinitions], say: the catalog generates no OpenAPI from v1.14}
        - {package: api/core/v1beta2/index, say: this package becomes util/index in v1.14}
        - package: bootstrap/util
          say: this package is gone in v1.14; GetConfigOwner is in bootstrap/kubeadm/reconcilers/kubeadmconfig
        - package: [controllers, webhooks]
          say: this package is split in v1.14; import what you need from core/reconcilers or core/webhooks
        - package: ["*/kubeadm/controllers", bootstrap/kubeadm/types, bootstrap/kubeadm/types/upstream*, bootstrap/kubeadm/defaulting]
          say: this package moves in v1.14, to reconcilers or pkg in the same kubeadm folder
        - package: "*/kubeadm/webhooks"
          say: this package is split in v1.14; import what you need from the folders below it
        - {package: api/*/v1beta1, member: [ConvertTo, ConvertFrom], say: the conversions move to the packages webhooks/conversion in v1.14}
        - {package: api/*/v1beta1, symbol: SetAPIVersionGetter, say: SetAPIVersionGetter moves to the packages webhooks/conversion in v1.14}
    example:
      file: use.go
      before: |
        import "sigs.k8s.io/cluster-api/bootstrap/util"; var f = util.GetConfigOwner
      keeps: |
        import "sigs.k8s.io/cluster-api/util"; var f = util.GetOwnerCluster
