format: 1
product: capi
release: v1.9

rules:
  - id: capi-metrics-bind-addr
    title: The managers lose --metrics-bind-addr
    why: The flag is gone in v1.9. Its successor serves HTTPS and wants a token, unless --insecure-diagnostics is given too.
    action: Pass --diagnostics-address with the same value, and --insecure-diagnostics.
    evidence: [v1.8.12:util/flags/manager.go, v1.9.0:util/flags/manager.go]
    deprecated: v1.6
    since: v1.6
    shape: command-line
    with:
      programs: capi-managers
      when: [{flag: metrics-bind-addr}]
      cases:
        - when: [{flag: insecure-diagnostics, is: "?*"}]
          unless: [{flag: insecure-diagnostics, is: true}]
          report: manual
          message: --metrics-bind-addr is gone in v1.9; give its value to --diagnostics-address, and set --insecure-diagnostics=true
        - {when: [{flag: insecure-diagnostics}], rename: {metrics-bind-addr: diagnostics-address}}
        - rename: {metrics-bind-addr: diagnostics-address}
          add: insecure-diagnostics
          message: --metrics-bind-addr is gone in v1.9, and becomes --diagnostics-address with --insecure-diagnostics
    example:
      file: manager.yaml
      before: |
        kind: Pod
        spec: {containers: [{image: cluster-api-controller, args: ["--metrics-bind-addr=:8080"]}]}
      after: |
        kind: Pod
        spec: {containers: [{image: cluster-api-controller, args: ["--diagnostics-address=:8080", "--insecure-diagnostics"]}]}
      keeps: |
        kind: Pod
        spec: {containers: [{image: cluster-api-aws-controller, args: ["--metrics-bind-addr=:8080"]}]}

  - id: capi-cluster-cache-flags
    title: The managers' cluster cache has new flags
    why: v1.9 replaces the ClusterCacheTracker, and drains nodes without a client of their own. No release takes both spellings.
    action: Write --clustercache- for --clustercachetracker-, and delete --node-drain-client-timeout-duration.
    evidence: [v1.8.12:main.go, v1.9.0:main.go, v1.9.0:bootstrap/kubeadm/main.go, v1.9.0:controlplane/kubeadm/main.go]
    since: v1.9
    shape: command-line
    with:
      programs: capi-managers
      rename:
        clustercachetracker-concurrency: clustercache-concurrency
        clustercachetracker-client-qps: clustercache-client-qps
        clustercachetracker-client-burst: clustercache-client-burst
      remove: node-drain-client-timeout-duration
    example:
      file: manager.yaml
      before: |
        kind: Pod
        spec: {containers: [{image: cluster-api-controller, args: [--clustercachetracker-client-qps=40]}]}
      after: |
        kind: Pod
        spec: {containers: [{image: cluster-api-controller, args: [--clustercache-client-qps=40]}]}
      keeps: |
        kind: Pod
        spec: {containers: [{image: cluster-api-aws-controller, args: [--clustercachetracker-client-qps=40]}]}

  - id: capi-operator-flags-v1.9
    title: The operator passes flags that the managers lose in v1.9
    why: A manager exits on a flag that it does not know. The operator turns spec.manager.metrics.bindAddress into --metrics-bind-addr.
    action: Use --diagnostics-address with --insecure-diagnostics, and write --clustercache- for --clustercachetracker-.
    evidence: [v1.9.0:main.go, "cluster-api-operator v0.28.0:internal/controller/component_customizer.go"]
    since: v1.9
    shape: fields
    with:
      group: operator.cluster.x-k8s.io
      kinds: [CoreProvider, BootstrapProvider, ControlPlaneProvider]
      chart: cluster-api-operator
      steps:
        - when: {metadata.name: [cluster-api, kubeadm]}
          steps:
            - report: spec.manager.metrics.bindAddress
              message: >-
                metrics.bindAddress becomes --metrics-bind-addr, which is gone in v1.9; delete it, and set
                --diagnostics-address and --insecure-diagnostics in the args of the container manager
            - at: [spec.manager.additionalArgs, "spec.deployment.containers[].args"]
              steps:
                - report: --metrics-bind-addr
                  message: &metrics "{key} is gone in v1.9; give its value to --diagnostics-address in the args of the container manager, and set --insecure-diagnostics to \"true\" there"
                - move:
                    --clustercachetracker-concurrency: --clustercache-concurrency
                    --clustercachetracker-client-qps: --clustercache-client-qps
                    --clustercachetracker-client-burst: --clustercache-client-burst
                - {remove: --node-drain-client-timeout-duration, prune: true, keep: spec}
        # The same in the values of the operator's chart, where deleting a key can drop the provider.
        - at: [core.cluster-api, bootstrap.kubeadm, controlPlane.kubeadm]
          steps:
            - at: deployment.containers[].args
              steps:
                - {report: --metrics-bind-addr, message: *metrics}
                - report: "--clustercachetracker-{concurrency,client-qps,client-burst}"
                  message: "{key} is gone in v1.9; write --clustercache- for --clustercachetracker-"
                - {report: --node-drain-client-timeout-duration, message: "{key} is gone in v1.9; delete it"}
    example:
      file: provider.yaml
      before: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha2
        kind: CoreProvider
        metadata: {name: cluster-api}
        spec: {manager: {additionalArgs: {--clustercachetracker-client-qps: "40"}}}
      after: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha2
        kind: CoreProvider
        metadata: {name: cluster-api}
        spec: {manager: {additionalArgs: {--clustercache-client-qps: "40"}}}
      keeps: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha2
        kind: BootstrapProvider
        metadata: {name: talos}
        spec: {manager: {additionalArgs: {--clustercachetracker-client-qps: "40"}}}

  - id: capi-go-removed-v1.9
    title: Go code uses something that changes in v1.9
    why: The package or helper is gone in v1.9 or has another signature, so the code no longer compiles.
    action: Change the code as the finding says, when you raise Cluster API in go.mod.
    evidence: [v1.9.0:util/predicates]
    shape: go-use
    with:
      module: sigs.k8s.io/cluster-api
      uses:
        - package: util/predicates
          code:
            - $.ClusterUnpaused(_)
            - $.ClusterUnpaused(_.LoggerFrom(
            - $.ResourceHasFilterLabel(_, _._)
            - $.ResourceHasFilterLabel(_.LoggerFrom(
            - $.ResourceNotPausedAndHasFilterLabel(_, _._)
            - $.ResourceNotPausedAndHasFilterLabel(_.LoggerFrom(
          say: this predicate takes a scheme first from v1.9; pass mgr.GetScheme()
        - package: controllers/external
          code: ["$.Get(...Namespace)", "$.Get(...namespace)", "$.Get(...GetNamespace())"]
          say: external.Get takes the namespace from the reference from v1.9; delete the last argument
    example:
      file: use.go
      before: |
        import "sigs.k8s.io/cluster-api/util/predicates"; var f = predicates.ClusterUnpaused(log)
      keeps: |
        import "sigs.k8s.io/cluster-api/util/predicates"; var f = predicates.ClusterUnpaused(scheme, log)
