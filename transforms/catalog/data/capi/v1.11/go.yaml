format: 1
product: capi
release: v1.11

rules:
  - id: capi-go-moves-v1.11
    title: Cluster API's Go packages move under api/
    why: The old paths are gone in v1.11, or now hold code for v1beta2. The new ones have the same v1beta1 types.
    action: Run with --pins, and then `go mod tidy`. Port a module that uses the other helpers to the v1beta2 types by hand.
    evidence: [v1.11.0:api, v1.11.0:util/deprecated/v1beta1]
    since: v1.11
    with-pins: true
    shape: go-upgrade
    with:
      module: sigs.k8s.io/cluster-api
      packages:
        api/v1beta1: api/core/v1beta1
        exp/api/v1beta1: api/core/v1beta1
        bootstrap/kubeadm/api/v1beta1: api/bootstrap/kubeadm/v1beta1
        controlplane/kubeadm/api/v1beta1: api/controlplane/kubeadm/v1beta1
        exp/ipam/api/v1alpha1: api/ipam/v1alpha1
        exp/ipam/api/v1beta1: api/ipam/v1beta1
        exp/runtime/api/v1alpha1: api/runtime/v1alpha1
        exp/runtime/hooks/api/v1alpha1: api/runtime/hooks/v1alpha1
        util/conditions: util/deprecated/v1beta1/conditions
        util/conditions/v1beta2: util/deprecated/v1beta1/conditions/v1beta2
        util/patch: util/deprecated/v1beta1/patch
      reused: [util/conditions, util/patch]
      compatible: [api/*/v1*, util/deprecated/*, errors, feature, version, util/version, util/record, exp/runtime/catalog, cmd/clusterctl/api/v1alpha3]
      aliases: {api/core/v1beta1: clusterv1}
      require: {sigs.k8s.io/cluster-api: v1.11.11, sigs.k8s.io/cluster-api/test: v1.11.11}
      companions: {sigs.k8s.io/controller-runtime: v0.21.0}
      unchecked: [sigs.k8s.io/controller-runtime, sigs.k8s.io/cluster-api/test/, sigs.k8s.io/cluster-api/cmd/clusterctl/client]
      go: "1.24.0"
    example:
      file: use.go
      before: |
        import "sigs.k8s.io/cluster-api/api/v1beta1"
      after: |
        import "sigs.k8s.io/cluster-api/api/core/v1beta1"
      keeps: |
        import "sigs.k8s.io/cluster-api/api/core/v1beta2"

  - id: capi-go-v1beta2
    title: Go code uses something that takes v1beta2 types from v1.11
    why: The helpers of v1.11 take v1beta2 types, whose fields differ as much as the manifests do.
    action: Import the new package and adapt the code to its fields.
    evidence: [v1.11.0:docs/book/src/developer/providers/migrations/v1.10-to-v1.11.md]
    shape: go-use
    with:
      module: sigs.k8s.io/cluster-api
      uses:
        - package: ["api/v1alpha[34]", "exp/*api/v1alpha[34]", "*/kubeadm/api/v1alpha[34]"]
          say: v1.11 has no such package; port the code to the v1beta1 or v1beta2 types under api/
        - package: api/v1*/index
          say: this package becomes api/core/v1beta2/index, and in v1.14 util/index; both take v1beta2 types
        - package: util/predicates
          symbol: [ClusterCreateInfraReady, ClusterUpdateInfraReady, ClusterUnpausedAndInfrastructureReady, ClusterPausedTransitionsOrInfrastructureReady]
          say: Ready becomes Provisioned in this predicate's name, and it takes a v1beta2 Cluster
        - package: controllers/remote
          symbol: [ClusterCacheTracker*, NewClusterCacheTracker, NewTestClusterCacheTracker, ClusterCacheReconciler]
          say: the ClusterCacheTracker is gone in v1.11; use controllers/clustercache
        - package: util/conversion
          symbol: [UpdateReferenceAPIContract, ConvertReferenceAPIContract]
          say: this helper is now internal; `external.GetObjectFromContractVersionedRef` resolves a reference
        - package: [util, controllers/external]
          symbol: [GetGVKMetadata, GetObjectReference, IsInitialized]
          say: this helper is gone in v1.11, and nothing replaces it; copy it from v1.10
        - package: [exp/ipam/api/v1alpha1, api/ipam/v1alpha1]
          symbol: Convert_v1beta1_IPAddressClaimS*
          say: this conversion function is gone in v1.11
    example:
      file: use.go
      before: |
        import "sigs.k8s.io/cluster-api/api/v1beta1/index"
      keeps: |
        import "sigs.k8s.io/cluster-api/api/core/v1beta2/index"

  - id: capi-go-test-fixtures-v1beta2
    title: A Go test expects a manifest at v1beta1
    why: The manifest moves to v1beta2. Strings in tests are never edited, so the test then fails.
    action: Change the test's expected text to what the manifest now says.
    evidence: [v1.11.0:config/crd/bases/cluster.x-k8s.io_clusters.yaml]
    since: v1.11
    ends: v1.16, as upstream plans it
    shape: go-test-fixtures
    with:
      api-versions: [cluster.x-k8s.io/v1beta1, addons.cluster.x-k8s.io/v1beta1, bootstrap.cluster.x-k8s.io/v1beta1, controlplane.cluster.x-k8s.io/v1beta1]
    example:
      file: health_test.go
      before: |
        const want = "apiVersion: cluster.x-k8s.io/v1beta1"
      keeps: |
        const want = "apiVersion: cluster.x-k8s.io/v1beta2"
