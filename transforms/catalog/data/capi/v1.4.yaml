format: 1
product: capi
release: v1.4

rules:
  - id: capi-clusterctl-backup
    title: clusterctl backup and restore become move
    why: Both commands are gone in v1.4. For a restore, move's --kubeconfig-context would name the source and not the destination.
    action: Run `clusterctl move` with --to-directory, or with --from-directory and --to-kubeconfig.
    evidence: [v1.3.10:cmd/clusterctl/cmd/backup.go, v1.3.10:cmd/clusterctl/cmd/restore.go, v1.3.10:cmd/clusterctl/cmd/move.go]
    deprecated: v1.3
    since: v1.3
    shape: command-line
    with:
      programs: clusterctl
      mentions: [clusterctl backup, clusterctl restore]
      cases:
        - subcommands: [backup, restore]
          report: manual
          message: >-
            clusterctl backup becomes move --to-directory, and restore becomes move --from-directory
            --to-kubeconfig; some of this command's flags are hidden, so change it by hand
          cases: [{when: [{line: open}]}, {unless: [{flag: [directory, help, h]}]}]
        - {subcommands: backup, becomes: move, rename: {directory: to-directory}}
        - subcommands: restore
          becomes: move
          rename: {directory: from-directory, kubeconfig: to-kubeconfig, kubeconfig-context: to-kubeconfig-context}
    example:
      file: run.sh
      before: |
        clusterctl restore --directory saved --kubeconfig new
      after: |
        clusterctl move --from-directory saved --to-kubeconfig new
      keeps: |
        clusterctl move --to-directory saved --kubeconfig old

  - id: capi-clusterctl-list-images
    title: clusterctl init --list-images becomes a subcommand
    why: The flag is gone in v1.4, and the subcommand takes none of the flags about installing.
    action: Run `clusterctl init list-images`.
    evidence: [v1.3.10:cmd/clusterctl/cmd/init.go, v1.3.10:cmd/clusterctl/cmd/init_list_images.go]
    deprecated: v1.3
    since: v1.3
    shape: command-line
    with:
      programs: clusterctl
      subcommands: init
      when: [{flag: list-images}]
      cases:
        - report: manual
          message: clusterctl init loses --list-images in v1.4; run init list-images to list them, and init alone to install
          cases: [{when: [{line: open}]}, {when: [{flag: list-images, is: "?*"}], unless: [{flag: list-images, is: true}]}]
        - becomes: init list-images
          remove: [list-images, target-namespace, n, wait-providers, wait-provider-timeout, validate]
          message: init --list-images becomes init list-images, which takes no flags about installing
    example:
      file: run.sh
      before: |
        clusterctl init --list-images -i aws -n capa
      after: |
        clusterctl init list-images -i aws
      keeps: |
        clusterctl init -i aws -n capa

  - id: capi-clusterctl-echo
    title: clusterctl describe loses --disable-no-echo
    why: The flag is gone in v1.4, and --echo does the same.
    action: Pass --echo.
    evidence: [v1.3.10:cmd/clusterctl/cmd/describe_cluster.go]
    deprecated: v1.1
    since: v1.1
    shape: command-line
    with: {programs: clusterctl, rename: {disable-no-echo: echo}, mentions: disable-no-echo}
    example:
      file: run.sh
      before: |
        clusterctl describe cluster edge --disable-no-echo
      after: |
        clusterctl describe cluster edge --echo
      keeps: |
        clusterctl describe cluster edge --show-templates

  - id: capi-klog-flags
    title: The managers lose klog's flags
    why: From v1.4 they log only to standard error, and exit on a flag that they do not know.
    action: Delete the flag, and collect the container's output in place of any log file.
    evidence: [v1.4.0:main.go, v1.4.0:docs/book/src/developer/providers/migrations/v1.3-to-v1.4.md]
    shape: command-line
    with:
      programs: capi-managers
      when: [{flag: [logtostderr, alsologtostderr, add-dir-header, log-backtrace-at, log-dir, log-file, log-file-max-size, one-output, skip-headers, skip-log-headers, stderrthreshold]}]
      report: manual
      message: Cluster API's managers lose this logging flag in v1.4; delete it
    example:
      file: manager.yaml
      before: |
        kind: Pod
        spec: {containers: [{image: cluster-api-controller, args: [--logtostderr]}]}
      keeps: |
        kind: Pod
        spec: {containers: [{image: cluster-api-aws-controller, args: [--logtostderr]}]}

  - id: capi-operator-klog-flags
    title: The operator passes klog's flags to a manager
    why: From v1.4 the managers log only to standard error, and exit on a flag that they do not know.
    action: Delete the flag.
    evidence: [v1.4.0:main.go]
    shape: fields
    with:
      group: operator.cluster.x-k8s.io
      kinds: [CoreProvider, BootstrapProvider, ControlPlaneProvider]
      chart: cluster-api-operator
      steps:
        - when: {metadata.name: [cluster-api, kubeadm]}
          steps:
            - at: [spec.manager.additionalArgs, "spec.deployment.containers[].args"]
              report: &klog "{--logtostderr,--alsologtostderr,--add-dir-header,--log-backtrace-at,--log-dir,--log-file,--log-file-max-size,--one-output,--skip-headers,--skip-log-headers,--stderrthreshold}"
              message: &lost Cluster API's managers lose {key} in v1.4; delete it
        # The same in the values of the operator's chart, where deleting a key can drop the provider.
        - at: [core.cluster-api, bootstrap.kubeadm, controlPlane.kubeadm]
          steps: [{at: "deployment.containers[].args", report: *klog, message: *lost}]
    example:
      file: provider.yaml
      before: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha2
        kind: CoreProvider
        metadata: {name: cluster-api}
        spec: {manager: {additionalArgs: {--logtostderr: "true"}}}
      keeps: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha2
        kind: BootstrapProvider
        metadata: {name: talos}
        spec: {manager: {additionalArgs: {--logtostderr: "true"}}}

  - id: capi-managed-field-paths
    title: The annotation managed-field-paths is no longer written
    why: The topology controller uses server-side apply, which keeps the same facts in managedFields.
    action: Stop reading the annotation.
    evidence: [v1.4.0:api/v1beta1/common_types.go]
    shape: word
    with:
      words: topology.cluster.x-k8s.io/managed-field-paths
      used_as: [annotation, selector, other]
      not_under: ["annotations:"]
      say: Cluster API v1.4 no longer writes the annotation {}; stop reading it
    example:
      file: read.sh
      before: |
        jq '.metadata.annotations["topology.cluster.x-k8s.io/managed-field-paths"]'
      keeps: |
        jq '.metadata.annotations["cluster.x-k8s.io/paused"]'

  - id: capi-go-moves-v1.4
    title: Go constants for labels and conditions are renamed
    why: The old names are gone in v1.4. Their values stay.
    action: Run with --pins, which edits the code and go.mod together, and then run `go mod tidy`.
    evidence: [v1.3.10:api/v1beta1, v1.4.0:api/v1beta1]
    since: v1.4
    with-pins: true
    shape: go-upgrade
    with:
      module: sigs.k8s.io/cluster-api
      symbols:
        - {from: api/v1*.ClusterLabelName, to: api/v1beta1.ClusterNameLabel}
        - {from: api/v1*.ProviderLabelName, to: api/v1beta1.ProviderNameLabel}
        - {from: api/v1*.MachineSetLabelName, to: api/v1beta1.MachineSetNameLabel}
        - {from: api/v1*.MachineDeploymentLabelName, to: api/v1beta1.MachineDeploymentNameLabel}
        - {from: api/v1*.ClusterTopologyMachineDeploymentLabelName, to: api/v1beta1.ClusterTopologyMachineDeploymentNameLabel}
        - {from: api/v1*.MachineControlPlaneLabelName, to: api/v1beta1.MachineControlPlaneLabel}
        - {from: api/v1*.DisableMachineCreate, to: api/v1beta1.DisableMachineCreateAnnotation}
        - {from: api/v1*.ExternalRemediationTemplateAvailable, to: api/v1beta1.ExternalRemediationTemplateAvailableCondition}
        - {from: api/v1*.ExternalRemediationRequestAvailable, to: api/v1beta1.ExternalRemediationRequestAvailableCondition}
        - {from: api/v1*.ExternalRemediationTemplateNotFound, to: api/v1beta1.ExternalRemediationTemplateNotFoundReason}
        - {from: api/v1*.ExternalRemediationRequestCreationFailed, to: api/v1beta1.ExternalRemediationRequestCreationFailedReason}
        - {from: api/v1*.MachineHealthCheckSuccededCondition, to: api/v1beta1.MachineHealthCheckSucceededCondition}
      require: {sigs.k8s.io/cluster-api: v1.4.9, sigs.k8s.io/cluster-api/test: v1.4.9}
      companions: {sigs.k8s.io/controller-runtime: v0.14.7}
      unchecked: [sigs.k8s.io/controller-runtime, sigs.k8s.io/cluster-api/test/, sigs.k8s.io/cluster-api/cmd/clusterctl/client]
      go: "1.19"
    example:
      file: use.go
      before: |
        import "sigs.k8s.io/cluster-api/api/v1beta1"; const key = v1beta1.ClusterLabelName
      after: |
        import "sigs.k8s.io/cluster-api/api/v1beta1"; const key = v1beta1.ClusterNameLabel
      keeps: |
        import "sigs.k8s.io/cluster-api/api/v1beta1"; const key = v1beta1.MachineControlPlaneNameLabel

  - id: capi-go-removed-v1.4
    title: Go code uses something that changes in v1.4
    why: The package or helper is gone in v1.4 or has another signature, so the code no longer compiles.
    action: Change the code as the finding says, when you raise Cluster API in go.mod.
    evidence: [v1.4.0:controllers/external/util.go]
    shape: go-use
    with:
      module: sigs.k8s.io/cluster-api
      uses:
        - package: controllers/external
          symbol: [CloneTemplate, CloneTemplateInput]
          say: CloneTemplate becomes CreateFromTemplate in v1.4, and takes a CreateFromTemplateInput
    example:
      file: use.go
      before: |
        import "sigs.k8s.io/cluster-api/controllers/external"; var f = external.CloneTemplate
      keeps: |
        import "sigs.k8s.io/cluster-api/controllers/external"; var f = external.CreateFromTemplate
