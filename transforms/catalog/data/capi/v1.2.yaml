format: 1
product: capi
release: v1.2

rules:
  - id: capi-clusterctl-provider-aws-eks
    title: clusterctl no longer knows aws-eks
    why: The name is not built in from v1.2, so clusterctl cannot find the provider's releases.
    action: Define the provider, with its URL, in clusterctl.yaml and pass that with --config, or stop installing it.
    evidence: [v1.2.0:cmd/clusterctl/client/config/providers_client.go]
    shape: command-line
    with:
      programs: clusterctl
      when: [{flag: [bootstrap, b, control-plane, c], is: ["aws-eks*", "*,aws-eks*"]}]
      unless: [{flag: config}]
      report: manual
      message: clusterctl v1.2 does not know aws-eks; add a providers entry to clusterctl.yaml
    example:
      file: init.sh
      before: |
        clusterctl init --control-plane aws-eks
      keeps: |
        clusterctl init --control-plane aws-eks --config clusterctl.yaml

  - id: capi-image-registry
    title: Cluster API's images move to registry.k8s.io
    why: Mirrors, kustomize images and allow-lists that name k8s.gcr.io stop matching.
    action: Write registry.k8s.io/cluster-api/ when you raise the version.
    evidence: [v1.2.4:Makefile, v1.2.5:Makefile]
    breaks: v1.2.5
    since: v1.2.5
    with-pins: true
    shape: word
    with:
      words: k8s.gcr.io/cluster-api/
      becomes: registry.k8s.io/cluster-api/
      say: "{} becomes registry.k8s.io/cluster-api/"
    example:
      file: images.yaml
      before: |
        image: k8s.gcr.io/cluster-api/clusterctl
      after: |
        image: registry.k8s.io/cluster-api/clusterctl
      keeps: |
        image: k8s.gcr.io/cluster-api-aws/manager

  - id: capi-go-moves-v1.2
    title: Two Go helpers for annotations get shorter names
    why: The old names are gone in v1.2.
    action: Run with --pins, which edits the code and go.mod together, and then run `go mod tidy`.
    evidence: [v1.1.6:util/annotations/helpers.go, v1.2.0:util/annotations/helpers.go]
    since: v1.2
    with-pins: true
    shape: go-upgrade
    with:
      module: sigs.k8s.io/cluster-api
      symbols:
        - {from: util/annotations.HasPausedAnnotation, to: util/annotations.HasPaused}
        - {from: util/annotations.HasSkipRemediationAnnotation, to: util/annotations.HasSkipRemediation}
      require: {sigs.k8s.io/cluster-api: v1.2.12, sigs.k8s.io/cluster-api/test: v1.2.12}
      companions: {sigs.k8s.io/controller-runtime: v0.12.3}
      unchecked: [sigs.k8s.io/controller-runtime, sigs.k8s.io/cluster-api/test/, sigs.k8s.io/cluster-api/cmd/clusterctl/client]
      go: "1.17"
    example:
      file: use.go
      before: |
        import "sigs.k8s.io/cluster-api/util/annotations"; var f = annotations.HasPausedAnnotation
      after: |
        import "sigs.k8s.io/cluster-api/util/annotations"; var f = annotations.HasPaused
      keeps: |
        import "sigs.k8s.io/cluster-api/util/annotations"; var f = annotations.IsPaused

  - id: capi-go-removed-v1.2
    title: Go code uses something that changes in v1.2
    why: The package or helper is gone in v1.2 or has another signature, so the code no longer compiles.
    action: Change the code as the finding says, when you raise Cluster API in go.mod.
    evidence: [v1.2.0:util/util.go]
    shape: go-use
    with:
      module: sigs.k8s.io/cluster-api
      uses:
        - package: util
          code: ["$.ClusterToInfrastructureMapFunc(_)", "$.ClusterToInfrastructureMapFunc(_._.WithKind("]
          say: ClusterToInfrastructureMapFunc takes a context, the kind, a client and an object of that kind from v1.2
    example:
      file: use.go
      before: |
        import "sigs.k8s.io/cluster-api/util"; var f = util.ClusterToInfrastructureMapFunc(gvk)
      keeps: |
        import "sigs.k8s.io/cluster-api/util"; var f = util.ClusterToInfrastructureMapFunc(ctx, gvk, c, object)
