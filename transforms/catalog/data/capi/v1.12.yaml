format: 1
product: capi
release: v1.12

rules:
  - id: capi-gate-cluster-resource-set
    title: The feature gate ClusterResourceSet is removed
    why: ClusterResourceSets are always on from v1.10. A manager exits on a gate that it does not know.
    action: Delete the gate from --feature-gates.
    evidence: [v1.12.0:feature/feature.go]
    shape: command-line
    with:
      programs: capi-managers
      cases:
        - when: [{flag: feature-gates, item: ClusterResourceSet, is: false}]
          report: manual
          message: the gate ClusterResourceSet is gone in v1.12 and cannot be turned off; check that no ClusterResourceSet exists, and delete it
        - items: {flag: feature-gates, remove: ClusterResourceSet}
    example:
      file: manager.yaml
      before: |
        kind: Pod
        spec: {containers: [{image: cluster-api-controller, args: ["--feature-gates=MachinePool=true,ClusterResourceSet=true"]}]}
      after: |
        kind: Pod
        spec: {containers: [{image: cluster-api-controller, args: ["--feature-gates=MachinePool=true"]}]}
      keeps: |
        kind: Pod
        spec: {containers: [{image: cluster-api-aws-controller, args: ["--feature-gates=MachinePool=true,ClusterResourceSet=true"]}]}

  - id: capi-operator-gate-cluster-resource-set
    title: The operator sets the feature gate ClusterResourceSet
    why: ClusterResourceSets are always on from v1.10. A manager exits on a gate that it does not know.
    action: Delete the gate from spec.manager.featureGates.
    evidence: [v1.12.0:feature/feature.go]
    shape: fields
    with:
      group: operator.cluster.x-k8s.io
      kinds: [CoreProvider, BootstrapProvider, ControlPlaneProvider]
      chart: cluster-api-operator
      steps:
        - when: {metadata.name: [cluster-api, kubeadm]}
          steps:
            - at: spec.manager.featureGates.ClusterResourceSet
              when: {.: "false"}
              report: .
              message: the gate ClusterResourceSet is gone in v1.12 and cannot be turned off; check that no ClusterResourceSet exists, and delete it
            - {remove: spec.manager.featureGates.ClusterResourceSet, unless: {spec.manager.featureGates.ClusterResourceSet: "false"}, prune: true, keep: spec}
            - at: [spec.manager.additionalArgs, "spec.deployment.containers[].args"]
              when: {--feature-gates: {contains: ClusterResourceSet}}
              report: --feature-gates
              message: the gate ClusterResourceSet is gone in v1.12; delete it from --feature-gates
        # The same in the values of the operator's chart, where deleting a key can drop the provider.
        - at: [core.cluster-api, bootstrap.kubeadm, controlPlane.kubeadm]
          steps:
            - {report: manager.featureGates.ClusterResourceSet, message: &gone "the gate ClusterResourceSet is gone in v1.12 and cannot be turned off; delete it"}
            - {at: "deployment.containers[].args", when: {--feature-gates: {contains: ClusterResourceSet}}, report: --feature-gates, message: *gone}
        - {report: "manager.featureGates.{core,kubeadm}.ClusterResourceSet", message: *gone}
    example:
      file: provider.yaml
      before: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha2
        kind: CoreProvider
        metadata: {name: cluster-api}
        spec: {manager: {featureGates: {MachinePool: true, ClusterResourceSet: true}}}
      after: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha2
        kind: CoreProvider
        metadata: {name: cluster-api}
        spec: {manager: {featureGates: {MachinePool: true}}}
      keeps: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha2
        kind: BootstrapProvider
        metadata: {name: talos}
        spec: {manager: {featureGates: {MachinePool: true, ClusterResourceSet: true}}}

  - id: capi-cluster-resource-set-variable
    title: A variable turns ClusterResourceSets off
    why: From v1.12 nothing reads it, and they are always on.
    action: Check that no ClusterResourceSet exists by mistake, and delete the variable.
    evidence: [v1.12.0:config/manager/manager.yaml]
    shape: word
    with:
      words: [EXP_CLUSTER_RESOURCE_SET=false, EXP_CLUSTER_RESOURCE_SET="false", "EXP_CLUSTER_RESOURCE_SET: false", 'EXP_CLUSTER_RESOURCE_SET: "false"']
      say: EXP_CLUSTER_RESOURCE_SET has no effect from v1.12, where ClusterResourceSets are always on; delete it
    example:
      file: env.sh
      before: |
        export EXP_CLUSTER_RESOURCE_SET=false
      keeps: |
        export EXP_CLUSTER_RESOURCE_SET=true

  - id: capi-kubeadm-cluster-configuration
    title: The annotation kubeadm-cluster-configuration is no longer written
    why: The control plane no longer copies its cluster configuration to each Machine.
    action: Stop reading the annotation.
    evidence: [v1.12.0:controlplane/kubeadm/internal/desiredstate/desired_state.go]
    shape: word
    with:
      words: controlplane.cluster.x-k8s.io/kubeadm-cluster-configuration
      used_as: [annotation, selector, other]
      not_under: ["annotations:"]
      say: Cluster API v1.12 no longer writes the annotation {}; stop reading it
    example:
      file: read.sh
      before: |
        jq '.metadata.annotations["controlplane.cluster.x-k8s.io/kubeadm-cluster-configuration"]'
      keeps: |
        jq '.metadata.annotations["cluster.x-k8s.io/paused"]'

  - id: capi-metrics-v1.12
    title: Metrics of upstream's kube-state-metrics configuration are renamed
    why: The configuration of v1.12 reads v1beta2, so queries on the old names return nothing once you take it.
    action: Change the query when you take that configuration.
    evidence: [v1.12.0:config/metrics/crd-metrics-config.yaml]
    ends: v1.12, if you take its kube-state-metrics configuration
    shape: word
    with:
      words: [capi_kubeadmcontrolplane_status_replicas_updated, capi_machinedeployment_status_replicas_updated, topology_class]
      near: [capi_kubeadmcontrolplane_, capi_machinedeployment_, capi_cluster_info]
      say: v1.12's configuration has no {}; replicas_updated becomes replicas_uptodate, and the label topology_class becomes topology_classref_name
    example:
      file: query.promql
      before: |
        sum(capi_machinedeployment_status_replicas_updated)
      keeps: |
        sum(capi_machinedeployment_status_replicas_ready)

  - id: capi-go-moves-v1.12
    title: The Go helpers for machine pools move to util
    why: exp/util is gone in v1.12, and util has every name.
    action: Run with --pins, which edits the code and go.mod together, and then run `go mod tidy`.
    evidence: [v1.11.11:exp/util/util.go, v1.12.0:util/util.go]
    since: v1.12
    with-pins: true
    shape: go-upgrade
    with:
      module: sigs.k8s.io/cluster-api
      packages: {exp/util: util}
      aliases: {util: capiutil}
      require: {sigs.k8s.io/cluster-api: v1.12.11, sigs.k8s.io/cluster-api/test: v1.12.11}
      companions: {sigs.k8s.io/controller-runtime: v0.22.5}
      unchecked: [sigs.k8s.io/controller-runtime, sigs.k8s.io/cluster-api/test/, sigs.k8s.io/cluster-api/cmd/clusterctl/client]
      go: "1.24.0"
    example:
      file: use.go
      before: |
        import pools "sigs.k8s.io/cluster-api/exp/util"
      after: |
        import pools "sigs.k8s.io/cluster-api/util"
      keeps: |
        import "sigs.k8s.io/cluster-api/util/secret"

  - id: capi-go-removed-v1.12
    title: Go code uses something that changes in v1.12
    why: The package or helper is gone in v1.12 or has another signature, so the code no longer compiles.
    action: Change the code as the finding says, when you raise Cluster API in go.mod.
    evidence: [v1.12.0:util/util.go]
    shape: go-use
    with:
      module: sigs.k8s.io/cluster-api
      uses:
        - package: [exp/controllers, exp/runtime/controllers, exp/webhooks, exp/ipam/webhooks, test/infrastructure/docker/exp/*]
          say: this package is gone in v1.12; its contents joined the package of the same name outside exp/
        - package: util
          code: ["$.IsOwnedByObject(_, _)", "$.IsControlledBy(_, _)", "$.IsOwnedByObject(&_, _)", "$.IsControlledBy(&_, _)"]
          say: this helper takes the owner's GroupKind as a third argument from v1.12
    example:
      file: use.go
      before: |
        import "sigs.k8s.io/cluster-api/util"; var f = util.IsControlledBy(a, b)
      keeps: |
        import "sigs.k8s.io/cluster-api/util"; var f = util.IsControlledBy(a, b, kind)
