format: 1
product: capi
release: v1.13

rules:
  - id: capi-clusterctl-grouping
    title: clusterctl describe loses --disable-grouping
    why: The flag is gone in v1.13, and --grouping=false does the same.
    action: Pass --grouping=false.
    evidence: [v1.12.0:cmd/clusterctl/cmd/describe_cluster.go, v1.13.0:cmd/clusterctl/cmd/describe_cluster.go]
    since: v1.1
    shape: command-line
    with:
      programs: clusterctl
      mentions: disable-grouping
      when: [{flag: disable-grouping}]
      cases:
        - {when: [{flag: disable-grouping, is: false}], remove: disable-grouping}
        - report: manual
          message: clusterctl loses --disable-grouping in v1.13; give --grouping the opposite value
          cases: [{when: [{flag: grouping}]}, {when: [{flag: disable-grouping, is: "?*"}], unless: [{flag: disable-grouping, is: true}]}]
        - {remove: disable-grouping, add: grouping=false, message: --disable-grouping is gone in v1.13 and becomes --grouping=false}
    example:
      file: run.sh
      before: |
        clusterctl describe cluster --disable-grouping edge
      after: |
        clusterctl describe cluster --grouping=false edge
      keeps: |
        clusterctl describe cluster edge

  - id: capi-clusterctl-storage-migration
    title: clusterctl no longer migrates stored versions
    why: From v1.13 each provider has to migrate its own CRDs.
    action: Check that every provider does so, and delete the flag.
    evidence: [v1.13.0:cmd/clusterctl/cmd/upgrade_apply.go]
    shape: command-line
    with:
      programs: clusterctl
      mentions: enable-crd-storage-version-migration
      when: [{flag: enable-crd-storage-version-migration}]
      cases:
        - {when: [{flag: enable-crd-storage-version-migration, is: false}], remove: enable-crd-storage-version-migration}
        - report: manual
          message: --enable-crd-storage-version-migration is gone in v1.13; check that each provider migrates its own CRDs, and delete it
    example:
      file: run.sh
      before: |
        clusterctl upgrade apply -i aws:v2.9.0 --enable-crd-storage-version-migration
      keeps: |
        clusterctl upgrade apply -i aws:v2.9.0

  - id: capi-bootstrap-cluster-concurrency
    title: The kubeadm bootstrap manager loses --cluster-concurrency
    why: The flag is gone in v1.13. The core manager keeps its flag of this name.
    action: Delete the flag.
    evidence: [v1.12.0:bootstrap/kubeadm/main.go, v1.13.0:bootstrap/kubeadm/main.go]
    shape: command-line
    with: {programs: capi-kubeadm-bootstrap-controller-manager, remove: cluster-concurrency}
    example:
      file: manager.yaml
      before: |
        kind: Pod
        spec: {containers: [{image: kubeadm-bootstrap-controller, args: [--v=2, --cluster-concurrency=5]}]}
      after: |
        kind: Pod
        spec: {containers: [{image: kubeadm-bootstrap-controller, args: [--v=2]}]}
      keeps: |
        kind: Pod
        spec: {containers: [{image: cluster-api-controller, args: [--v=2, --cluster-concurrency=5]}]}

  - id: capi-gates-v1.13
    title: A feature gate can no longer be turned off alone
    why: >-
      From v1.13 ReconcilerRateLimiting is on, and is an error without PriorityQueue.
      MachineWaitForVolumeDetachConsiderVolumeAttachments is stable, and due to go in v1.15.
    action: Turn ReconcilerRateLimiting off together with PriorityQueue, and delete the other gate.
    evidence: [v1.13.0:feature/feature.go, v1.13.0:util/controller/builder.go]
    shape: command-line
    with:
      programs: capi-managers
      cases:
        - when: [{flag: feature-gates, item: PriorityQueue, is: false}]
          unless: [{flag: feature-gates, item: ReconcilerRateLimiting, is: false}]
          report: manual
          message: PriorityQueue=false stops the manager from v1.13; delete it, or add ReconcilerRateLimiting=false
        - when: [{flag: feature-gates, item: MachineWaitForVolumeDetachConsiderVolumeAttachments}]
          report: note
          message: the gate MachineWaitForVolumeDetachConsiderVolumeAttachments is due to go in v1.15; delete it before then
    example:
      file: manager.yaml
      before: |
        kind: Pod
        spec: {containers: [{image: cluster-api-controller, args: [--feature-gates=PriorityQueue=false]}]}
      keeps: |
        kind: Pod
        spec: {containers: [{image: cluster-api-aws-controller, args: [--feature-gates=PriorityQueue=false]}]}

  - id: capi-priority-queue-variable
    title: A variable turns the priority queue off alone
    why: From v1.13 ReconcilerRateLimiting is on, and is an error without PriorityQueue.
    action: Delete the variable, or set EXP_RECONCILER_RATE_LIMITING to false as well.
    evidence: [v1.13.0:config/manager/manager.yaml, v1.13.0:util/controller/builder.go]
    shape: word
    with:
      words: [EXP_PRIORITY_QUEUE=false, EXP_PRIORITY_QUEUE="false", "EXP_PRIORITY_QUEUE: false", 'EXP_PRIORITY_QUEUE: "false"']
      not_near: [LIMITING=false, LIMITING="false", "LIMITING: false", 'LIMITING: "false"']
      say: EXP_PRIORITY_QUEUE=false stops the managers from v1.13; delete it, or set EXP_RECONCILER_RATE_LIMITING=false too
    example:
      file: env.sh
      before: |
        export EXP_PRIORITY_QUEUE=false
      keeps: |
        export EXP_PRIORITY_QUEUE=false EXP_RECONCILER_RATE_LIMITING=false

  - id: capi-operator-flags-v1.13
    title: The operator passes settings that stop a manager in v1.13
    why: The bootstrap manager loses --cluster-concurrency, and PriorityQueue cannot be turned off alone.
    action: Delete the flag, and turn ReconcilerRateLimiting off together with PriorityQueue.
    evidence: [v1.13.0:bootstrap/kubeadm/main.go, v1.13.0:feature/feature.go]
    shape: fields
    with:
      group: operator.cluster.x-k8s.io
      kinds: [CoreProvider, BootstrapProvider, ControlPlaneProvider]
      chart: cluster-api-operator
      steps:
        - when: {kind: BootstrapProvider, metadata.name: kubeadm}
          remove: [spec.manager.additionalArgs.--cluster-concurrency, "spec.deployment.containers[].args.--cluster-concurrency"]
          prune: true
          keep: spec
        - when: {metadata.name: [cluster-api, kubeadm], spec.manager.featureGates.PriorityQueue: "false"}
          unless: {spec.manager.featureGates.ReconcilerRateLimiting: "false"}
          report: spec.manager.featureGates.PriorityQueue
          message: &stops "PriorityQueue: false stops the manager from v1.13; delete it, or set ReconcilerRateLimiting to false too"
        # The same in the values of the operator's chart, where deleting a key can drop the provider.
        - report: "bootstrap.kubeadm.deployment.containers[].args.--cluster-concurrency"
          message: the bootstrap manager loses {key} in v1.13; delete it
        - at: [core.cluster-api.manager.featureGates, "{bootstrap,controlPlane}.kubeadm.manager.featureGates", "manager.featureGates.{core,kubeadm}"]
          when: {PriorityQueue: "false"}
          unless: {ReconcilerRateLimiting: "false"}
          report: PriorityQueue
          message: *stops
    example:
      file: provider.yaml
      before: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha2
        kind: CoreProvider
        metadata: {name: cluster-api}
        spec: {manager: {featureGates: {PriorityQueue: false}}}
      keeps: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha2
        kind: BootstrapProvider
        metadata: {name: talos}
        spec: {manager: {featureGates: {PriorityQueue: false}}}

  - id: capi-go-removed-v1.13
    title: Go code uses something that changes in v1.13
    why: The package or helper is gone in v1.13 or has another signature, so the code no longer compiles.
    action: Change the code as the finding says, when you raise Cluster API in go.mod.
    evidence: [v1.13.0:util/version/version.go]
    shape: go-use
    with:
      module: sigs.k8s.io/cluster-api
      uses:
        - package: util/version
          symbol: [ParseMajorMinorPatch, ParseMajorMinorPatchTolerant]
          say: this helper is gone in v1.13; use semver.Parse or semver.ParseTolerant
        - {package: util/topology, symbol: ShouldSkipImmutabilityChecks, say: ShouldSkipImmutabilityChecks is gone in v1.13; use IsDryRunRequest}
    example:
      file: use.go
      before: |
        import "sigs.k8s.io/cluster-api/util/version"; var f = version.ParseMajorMinorPatch
      keeps: |
        import "sigs.k8s.io/cluster-api/util/version"; var f = version.Compare
