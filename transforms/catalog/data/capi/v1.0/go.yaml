# Go code, and what a provider's own repository needs.
format: 1
product: capi
release: v1.0

tables:
  provider-contract:
    product: capi
    module: sigs.k8s.io/cluster-api
    label_prefix: cluster.x-k8s.io/
    metadata_group: clusterctl.cluster.x-k8s.io
    old: [v1alpha3, v1alpha4]
    current: [v1beta1, v1beta2]
    old_packages:
      - sigs.k8s.io/cluster-api/api/v1alpha[34]
      - sigs.k8s.io/cluster-api/exp/*api/v1alpha[34]
      - sigs.k8s.io/cluster-api/*/kubeadm/api/v1alpha[34]

rules:
  - id: capi-go-api
    title: Go code moves to Cluster API v1.0
    why: >-
      The helpers of v1.0 take v1beta1 types, and several moved to other packages. A module's
      imports, symbols and go.mod compile only together, so they are one change.
    action: Use the v1beta1 packages and each symbol's successor, then run `go mod tidy`.
    evidence: [v1.0.5:go.mod, v0.4.8:util/deprecated.go, v1.0.5:util/conversion/conversion.go]
    since: v1.0
    shape: go-upgrade
    with:
      module: sigs.k8s.io/cluster-api
      packages:
        api/v1alpha3: api/v1beta1
        api/v1alpha4: api/v1beta1
        api/v1alpha4/index: api/v1beta1/index
        bootstrap/kubeadm/api/v1alpha3: bootstrap/kubeadm/api/v1beta1
        bootstrap/kubeadm/api/v1alpha4: bootstrap/kubeadm/api/v1beta1
        cmd/version: version
        controlplane/kubeadm/api/v1alpha3: controlplane/kubeadm/api/v1beta1
        controlplane/kubeadm/api/v1alpha4: controlplane/kubeadm/api/v1beta1
        exp/addons/api/v1alpha3: exp/addons/api/v1beta1
        exp/addons/api/v1alpha4: exp/addons/api/v1beta1
        exp/api/v1alpha3: exp/api/v1beta1
        exp/api/v1alpha4: exp/api/v1beta1
        test/infrastructure/docker/api/v1alpha3: test/infrastructure/docker/api/v1beta1
        test/infrastructure/docker/api/v1alpha4: test/infrastructure/docker/api/v1beta1
        test/infrastructure/docker/exp/api/v1alpha3: test/infrastructure/docker/exp/api/v1beta1
        test/infrastructure/docker/exp/api/v1alpha4: test/infrastructure/docker/exp/api/v1beta1
      retained: >-
        this file converts between versions. v1alpha3 cannot be imported after Cluster API v1.5,
        nor v1alpha4 after v1.6
      aliases:
        api/v1beta1: clusterv1
        api/v1beta1/index: capiindex
        bootstrap/kubeadm/api/v1beta1: bootstrapv1
        controlplane/kubeadm/api/v1beta1: controlplanev1
        exp/addons/api/v1beta1: addonsv1
        exp/api/v1beta1: expv1
        test/infrastructure/docker/api/v1beta1: dockerv1
        test/infrastructure/docker/exp/api/v1beta1: dockerexpv1
        util/annotations: capiannotations
        util/container: capicontainer
        util/version: capiversion
      symbols:
        - from: api/v1*.ClusterTopologyLabelName
          to: api/v1beta1.ClusterTopologyOwnedLabel
          note: the label's key changes too, from cluster.x-k8s.io/topology to topology.cluster.x-k8s.io/owned
        - {from: api/v1*.MachineNodeNameIndex, to: api/v1beta1/index.MachineNodeNameField}
        - {from: api/v1*.MachineProviderIDIndex, to: api/v1beta1/index.MachineProviderIDField}
        - {from: controllers/external.TemplateSuffix, to: api/v1beta1.TemplateSuffix}
        - {from: controllers/noderefutil.AddMachineNodeIndex, to: api/v1beta1/index.ByMachineNode}
        - {from: util.HasPausedAnnotation, to: util/annotations.HasPausedAnnotation}
        - {from: util.ImageTagIsValid, to: util/container.ImageTagIsValid}
        - {from: util.IsPaused, to: util/annotations.IsPaused}
        - {from: util.ModifyImageRepository, to: util/container.ModifyImageRepository}
        - {from: util.ModifyImageTag, to: util/container.ModifyImageTag}
        - {from: util.ParseMajorMinorPatch, to: util/version.ParseMajorMinorPatchTolerant}
        - {from: util.SemverToOCIImageTag, to: util/container.SemverToOCIImageTag}
        - from: util/conversion.ConvertReferenceAPIContract
          to: util/conversion.UpdateReferenceAPIContract
          drop_arguments: {4: [3], 5: [2, 4]}
      require:
        sigs.k8s.io/cluster-api: v1.0.5
        sigs.k8s.io/cluster-api/test: v1.0.5
      companions: {sigs.k8s.io/controller-runtime: v0.10.3}
      tools: {sigs.k8s.io/controller-tools: v0.7.0}
      go: "1.16"
    example:
      file: paused.go
      before: |
        package fleet

        import "sigs.k8s.io/cluster-api/api/v1alpha4"

        const paused = v1alpha4.PausedAnnotation
      after: |
        package fleet

        import "sigs.k8s.io/cluster-api/api/v1beta1"

        const paused = v1beta1.PausedAnnotation
      keeps: |
        package fleet

        import "sigs.k8s.io/cluster-api/cmd/clusterctl/api/v1alpha3"

        var provider v1alpha3.Provider

  - id: capi-go-removed
    title: Go code uses something that has no drop-in successor
    why: The package, helper or field is gone in v1.0, and what replaces it has another type.
    action: Change the code as the finding says.
    evidence:
      - v0.4.8:util/deprecated.go
      - v1.0.5:util/collections/machine_collection.go
      - v1.0.5:controlplane/kubeadm/api/v1alpha3/conversion.go
    shape: go-use
    with:
      module: sigs.k8s.io/cluster-api
      uses:
        - package: bootstrap/kubeadm/types/v1beta[123]
          say: >-
            this package is now bootstrap/kubeadm/types/upstreamv1betaN, but the structs of a
            KubeadmConfigSpec come from bootstrap/kubeadm/api/v1beta1
        - package: controllers/mdutil
          say: controllers/mdutil is now internal; copy the helpers that you need
        - package: [test/helpers, test/helpers/*, test/framework/generators, test/framework/management/kind, test/framework/options]
          say: this test package is gone; use controller-runtime's envtest, or the module sigs.k8s.io/cluster-api/test
        - package: controllers/external
          symbol: TestGeneric*CRD
          say: the generic test CRDs are now internal; define your own
        - package: controllers/noderefutil
          symbol: GetMachineFromNode
          say: "GetMachineFromNode is now private; use `c.List(ctx, machines, client.MatchingFields{index.MachineNodeNameField: nodeName})`"
        - package: util
          symbol: GetMachinesForCluster
          say: >-
            GetMachinesForCluster is gone; `collections.GetFilteredMachinesForCluster(ctx, c,
            cluster)` returns a map, without Items
        - package: util
          symbol: GetControlPlaneMachines
          say: >-
            GetControlPlaneMachines is gone;
            `collections.FromMachines(machines...).Filter(collections.ControlPlaneMachines(clusterName))`
            returns an unordered map, of one cluster's machines
        - package: util
          symbol: GetControlPlaneMachinesFromList
          say: >-
            GetControlPlaneMachinesFromList is gone;
            `collections.FromMachineList(list).Filter(collections.ControlPlaneMachines(clusterName))`
            returns an unordered map, of one cluster's machines
        - package: util
          symbol: GetCRDMetadataFromGVK
          say: GetCRDMetadataFromGVK is gone; `util.GetGVKMetadata(ctx, c, gvk)` takes a client instead of a REST config
        - package: util
          symbol: PointsTo
          say: PointsTo is gone; `util.IsOwnedByObject(object, owner)` compares group, kind and name instead of the UID
        - package: util
          symbol: WatchOnClusterPaused
          say: WatchOnClusterPaused is gone; watch Clusters with `predicates.ClusterUnpaused(log)`
        - package: util
          symbol: [ManagerDelegatingClientFunc, DelegatingClientFuncWithUncached]
          say: this client constructor is gone; set `ClientDisableCacheFor` in the manager's options
        - package: errors
          symbol: [RequeueAfterError, HasRequeueAfterError, IsRequeueAfter]
          say: "requeue errors are gone; return `ctrl.Result{RequeueAfter: delay}`"
        # These name the newer packages too, because the field is still missing once the import has moved.
        - package: &control-plane [controlplane/kubeadm/api/v1*, api/controlplane/kubeadm/v1beta1]
          member: InfrastructureTemplate
          say: InfrastructureTemplate becomes MachineTemplate.InfrastructureRef
        - package: *control-plane
          member: Spec.NodeDrainTimeout
          say: Spec.NodeDrainTimeout becomes Spec.MachineTemplate.NodeDrainTimeout
        - package: *control-plane
          member: UpgradeAfter
          say: UpgradeAfter becomes RolloutAfter
        - package: ["*/kubeadm/api/v1*", api/*/kubeadm/v1beta1, bootstrap/kubeadm/types/v1beta1]
          member: [UseHyperKubeImage, DNS.Type, Status.BootstrapData]
          say: UseHyperKubeImage, DNS.Type and Status.BootstrapData are gone in v1beta1; delete this use
        - package: &core ["api/v1alpha[34]", api/v1beta1, exp/api/v1*, api/core/v1beta1]
          member: Bootstrap.Data
          say: Bootstrap.Data is gone; read the Secret that DataSecretName names
        - package: *core
          member: Status.ControlPlaneInitialized
          say: ControlPlaneInitialized is gone; use `conditions.IsTrue(cluster, clusterv1.ControlPlaneInitializedCondition)`
        - package: *core
          member: [Template.Name, Template.GenerateName, Template.Namespace, Template.OwnerReferences]
          unless_line: RemediationTemplate
          say: a machine template's metadata keeps only Labels and Annotations; delete this use
        - package: exp/api/v1*
          member: Spec.Strategy
          say: a MachinePool has no Spec.Strategy in v1beta1; delete this use
    example:
      file: count.go
      before: |
        package fleet

        import "sigs.k8s.io/cluster-api/util"

        var list = util.GetMachinesForCluster
      keeps: |
        package fleet

        import "sigs.k8s.io/cluster-api/util"

        var list, owner = inventory.GetMachinesForCluster, util.GetOwnerCluster

  - id: capi-go-provider-api
    title: Go code imports a provider's old API
    why: A provider's release for Cluster API v1.0 stores v1beta1, whose fields differ as they do in manifests.
    action: Raise the provider in go.mod, import its v1beta1 package, and change the fields that no longer compile.
    evidence: [v1.0.5:docs/book/src/reference/providers.md]
    ends: the provider's release that drops the old version
    shape: go-use
    with:
      beside: /cluster-api-provider-
      uses:
        - package:
            - sigs.k8s.io/cluster-api-provider-aws/*api/v1alpha[234]
            - sigs.k8s.io/cluster-api-provider-azure/*api/v1alpha[234]
            - sigs.k8s.io/cluster-api-provider-digitalocean/api/v1alpha[234]
            - sigs.k8s.io/cluster-api-provider-gcp/api/v1alpha[234]
            - sigs.k8s.io/cluster-api-provider-ibmcloud/api/v1alpha[34]
            - sigs.k8s.io/cluster-api-provider-openstack/api/v1alpha[23]
            - sigs.k8s.io/cluster-api-provider-packet/api/v1alpha3
            - sigs.k8s.io/cluster-api-provider-vsphere/api*/v1alpha[234]
            - github.com/metal3-io/cluster-api-provider-metal3/api/v1alpha[2345]
          say: this provider API is from before Cluster API v1.0; import the provider's current version and adapt the code to it
    example:
      file: zone.go
      before: |
        import infrav1 "sigs.k8s.io/cluster-api-provider-aws/api/v1alpha3"
      keeps: |
        import infrav1 "sigs.k8s.io/cluster-api-provider-aws/api/v1beta1"

  - id: capi-split-api-version
    title: Code asks for an old API version apart from its group
    why: A dynamic client compiles whatever the version is, and gets 404 once that is no longer served.
    action: Ask for v1beta1, and check the fields that the code reads.
    evidence: [v1.6.0:config/crd/bases/cluster.x-k8s.io_clusters.yaml]
    ends: v1.5 for v1alpha3, and in v1.6 for v1alpha4
    shape: word
    with:
      words: ['"v1alpha3"', '"v1alpha4"', "'v1alpha3'", "'v1alpha4'"]
      files: ["*.go", "*.py", "*.js", "*.ts", "*.java", "*.rs", "*.rb"]
      near: ['cluster.x-k8s.io"', "cluster.x-k8s.io'"]
      not_near: [talos, sidero, openstack, clusterctl.cluster.x-k8s.io, multicluster.x-k8s.io, '"testing"']
      not_beside: [contract, istio]
      say: the version {} of a Cluster API group becomes "v1beta1"
    example:
      file: list.go
      before: |
        var machines = schema.GroupVersion{Group: "cluster.x-k8s.io", Version: "v1alpha3"}
      keeps: |
        var providers = schema.GroupVersion{Group: "clusterctl.cluster.x-k8s.io", Version: "v1alpha3"}

  - id: capi-go-test-fixtures
    title: A Go test expects the old version of a manifest
    why: The manifest moves to v1beta1. Strings in tests are never edited, so the test then fails.
    action: Change the test's expected text to what the manifest now says.
    evidence: [v1.0.5:config/crd/bases/cluster.x-k8s.io_clusters.yaml]
    shape: go-test-fixtures
    with:
      api-versions:
        - cluster.x-k8s.io/v1alpha3
        - cluster.x-k8s.io/v1alpha4
        - addons.cluster.x-k8s.io/v1alpha3
        - addons.cluster.x-k8s.io/v1alpha4
        - bootstrap.cluster.x-k8s.io/v1alpha3
        - bootstrap.cluster.x-k8s.io/v1alpha4
        - controlplane.cluster.x-k8s.io/v1alpha3
        - controlplane.cluster.x-k8s.io/v1alpha4
        - infrastructure.cluster.x-k8s.io/v1alpha3
        - infrastructure.cluster.x-k8s.io/v1alpha4
    example:
      file: health_test.go
      before: |
        const want = "apiVersion: cluster.x-k8s.io/v1alpha4"
      keeps: |
        const want = "apiVersion: cluster.x-k8s.io/v1beta1"

  - id: capi-go-controller-runtime
    title: A controller is written for controller-runtime v0.5
    why: Cluster API v1.0 needs controller-runtime v0.10, whose reconcilers and handlers have other signatures.
    action: Change the code as the finding says.
    evidence: [v0.3.25:controllers/machine_controller.go, v1.0.5:controllers/machine_controller.go]
    shape: go-use
    with:
      module: sigs.k8s.io/controller-runtime
      beside: sigs.k8s.io/cluster-api/
      uses:
        - package: [., pkg/reconcile]
          code: ") Reconcile(_ $.Request)"
          say: "Reconcile takes a context first: `Reconcile(ctx context.Context, req ctrl.Request)`"
        - package: pkg/handler
          symbol: MapObject
          say: MapObject is gone; a map function takes a client.Object
        - package: pkg/handler
          symbol: [ToRequestsFunc, Mapper]
          say: pass the map function itself, as in `handler.EnqueueRequestsFromMapFunc(f)`
        - package: pkg/event
          member: [Meta, MetaOld, MetaNew]
          say: events have no Meta fields any more; Object, ObjectOld and ObjectNew carry the metadata
    example:
      file: controller.go
      before: |
        package fleet

        import (
        	_ "sigs.k8s.io/cluster-api/util"
        	ctrl "sigs.k8s.io/controller-runtime"
        )

        func (r *Sites) Reconcile(req ctrl.Request) (ctrl.Result, error)
      keeps: |
        package fleet

        import (
        	_ "sigs.k8s.io/cluster-api/util"
        	ctrl "sigs.k8s.io/controller-runtime"
        )

        func (r *Sites) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error)

  - id: capi-go-rbac-markers
    title: An RBAC marker names an experimental API group
    why: Machine pools left the `exp.` groups, so the generated role no longer covers them.
    action: Name the new group, and regenerate the role.
    evidence: [v0.3.25:exp/controllers/machinepool_controller.go, v1.0.5:exp/controllers/machinepool_controller.go]
    since: v0.4
    shape: go-rbac-marker
    with:
      risk: the generated role loses its access to objects that are still in the old group
      groups:
        - {from: exp.cluster.x-k8s.io, to: cluster.x-k8s.io, resources: [machinepools]}
        - from: exp.infrastructure.cluster.x-k8s.io
          to: infrastructure.cluster.x-k8s.io
          resources: [azuremachinepools, azuremanagedclusters, azuremanagedcontrolplanes, azuremanagedmachinepools, dockermachinepools]
    example:
      file: pools.go
      before: |
        // +kubebuilder:rbac:groups=exp.cluster.x-k8s.io,resources=machinepools,verbs=get
      after: |
        // +kubebuilder:rbac:groups=cluster.x-k8s.io,resources=machinepools,verbs=get
      keeps: |
        // Pools were once in groups=exp.cluster.x-k8s.io,resources=machinepools.

  - id: capi-provider-contract-label
    title: A provider's CRDs do not declare the v1beta1 contract
    why: Cluster API reads this label to learn which of a provider's API versions to use, and fails without it.
    action: >-
      Add the label `cluster.x-k8s.io/v1beta1`, with the provider's own API version as its value,
      and keep the old labels. Replace a released bundle with a newer one.
    evidence: [v1.0.5:util/conversion/conversion.go]
    shape: provider-check
    with: {check: contract-label}
    example:
      file: kustomization.yaml
      before: |
        commonLabels:
          cluster.x-k8s.io/v1alpha4: v1alpha4
      keeps: |
        commonLabels:
          cluster.x-k8s.io/v1alpha4: v1alpha4
          cluster.x-k8s.io/v1beta1: v1alpha4

  - id: capi-provider-release-series
    title: A provider's metadata.yaml has no v1beta1 release
    why: clusterctl v1.0 installs only releases whose series declares the v1beta1 contract.
    action: "Add an entry with `contract: v1beta1` for a new minor release. Keep the old entries and the file's apiVersion."
    evidence: [v1.0.5:metadata.yaml]
    shape: provider-check
    with: {check: release-series}
    example:
      file: metadata.yaml
      before: |
        apiVersion: clusterctl.cluster.x-k8s.io/v1alpha3
        releaseSeries:
          - {major: 0, minor: 4, contract: v1alpha4}
      keeps: |
        apiVersion: clusterctl.cluster.x-k8s.io/v1alpha3
        releaseSeries:
          - {major: 0, minor: 4, contract: v1alpha4}
          - {major: 0, minor: 5, contract: v1beta1}

  - id: capi-provider-leader-election
    title: The leader-election lock changes
    why: >-
      Controllers of the v0.3 era lock a ConfigMap, those of v0.4 a ConfigMap and a Lease, and
      Cluster API v1.0 only a Lease. Two releases that share no lock both lead during a rollout.
    action: >-
      Roll out one release with `LeaderElectionResourceLock: "configmapsleases"`, which is
      controller-runtime v0.10's default, before you set it to `"leases"`.
    evidence: [v1.0.5:main.go]
    shape: provider-check
    with: {check: leader-election-lock, words: [LeaderElection]}
    example:
      file: main.go
      before: |
        package main

        import (
        	_ "sigs.k8s.io/cluster-api/api/v1alpha4"
        	ctrl "sigs.k8s.io/controller-runtime"
        )

        var options = ctrl.Options{LeaderElection: true, LeaderElectionResourceLock: "configmaps"}
      keeps: |
        package main

        import (
        	_ "sigs.k8s.io/cluster-api/api/v1alpha4"
        	ctrl "sigs.k8s.io/controller-runtime"
        )

        var options = ctrl.Options{LeaderElection: true, LeaderElectionResourceLock: "leases"}

  - id: capi-provider-leader-election-role
    title: The leader-election role cannot take a Lease
    why: With controller-runtime v0.10 a manager takes a Lease, and never starts its controllers if it may not.
    action: Grant get, list, watch, create, update, patch and delete on `leases` in `coordination.k8s.io`.
    evidence: [v1.0.5:config/rbac/leader_election_role.yaml]
    shape: provider-check
    with: {check: leader-election-role, words: [leader-elect]}
    example:
      file: provider.yaml
      before: |
        commonLabels: {cluster.x-k8s.io/v1alpha3: v1alpha3}
        ---
        apiVersion: rbac.authorization.k8s.io/v1
        kind: Role
        metadata: {name: leader-election-role}
        rules: [{apiGroups: [""], resources: [configmaps], verbs: ["*"]}]
      keeps: |
        commonLabels: {cluster.x-k8s.io/v1alpha3: v1alpha3}
        ---
        apiVersion: rbac.authorization.k8s.io/v1
        kind: Role
        metadata: {name: leader-election-role}
        rules: [{apiGroups: [coordination.k8s.io], resources: [leases], verbs: ["*"]}]

  - id: capi-provider-template-metadata
    title: A provider's template kind can carry metadata
    why: Cluster API copies `spec.template.metadata` to the objects that it makes from a template. The field is optional.
    action: Add an ObjectMeta field, of type clusterv1.ObjectMeta, to the template's resource struct.
    evidence: [v1.0.5:test/infrastructure/docker/api/v1beta1/dockermachinetemplate_types.go]
    shape: provider-check
    with: {check: template-metadata, words: [TemplateResource, MachineTemplateList, ClusterTemplateList]}
    example:
      file: crd.yaml
      before: |
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {labels: {cluster.x-k8s.io/v1alpha4: v1alpha4}}
        spec:
          names: {kind: RackMachineTemplate, listKind: RackMachineTemplateList}
          versions:
            - storage: true
              schema: {openAPIV3Schema: {properties: {spec: {properties: {template: {properties: {spec: {}}}}}}}}
      keeps: |
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {labels: {cluster.x-k8s.io/v1alpha4: v1alpha4}}
        spec:
          names: {kind: RackMachineTemplate, listKind: RackMachineTemplateList}
          versions:
            - storage: true
              schema: {openAPIV3Schema: {properties: {spec: {properties: {template: {properties: {metadata: {}}}}}}}}

  - id: capi-provider-controller-tools
    title: controller-gen is older than Cluster API v1.0's
    why: CRDs that embed Cluster API's types are generated from its markers, which are written for controller-tools v0.7.
    action: Pin controller-gen v0.7.0 or later, and regenerate. It no longer takes `trivialVersions` or `preserveUnknownFields`.
    evidence: [v1.0.5:hack/tools/go.mod]
    shape: provider-check
    with: {check: tool-version, words: [controller-gen, controller-tools], version: v0.7.0}
    example:
      file: provider.yaml
      before: |
        commonLabels: {cluster.x-k8s.io/v1alpha4: v1alpha4}
        ---
        run: go install sigs.k8s.io/controller-tools/cmd/controller-gen@v0.6.2
      keeps: |
        commonLabels: {cluster.x-k8s.io/v1alpha4: v1alpha4}
        ---
        run: go install sigs.k8s.io/controller-tools/cmd/controller-gen@v0.7.0
