format: 1
product: capi
release: v1.11

rules:
  - id: capi-clusterctl-alpha-commands
    title: clusterctl loses alpha rollout undo and alpha topology plan
    why: Both are gone in v1.11, and nothing replaces them.
    action: To undo a rollout, revert the change in Git. To check a topology, use `kubectl apply --dry-run=server`.
    evidence: [v1.11.0:cmd/clusterctl/cmd/rollout, v1.11.0:cmd/clusterctl/cmd]
    shape: command-line
    with:
      programs: clusterctl
      report: manual
      mentions: [clusterctl alpha rollout undo, clusterctl alpha topology plan]
      cases:
        - {subcommands: alpha rollout undo, message: clusterctl alpha rollout undo is gone in v1.11; apply the earlier manifest instead}
        - {subcommands: alpha topology plan, message: clusterctl alpha topology plan is gone in v1.11; delete this step}
    example:
      file: run.sh
      before: |
        clusterctl alpha rollout undo machinedeployment/edge
      keeps: |
        clusterctl alpha rollout restart machinedeployment/edge

  - id: capi-clusterctl-contract
    title: clusterctl upgrades only to the v1beta2 contract
    why: Each clusterctl accepts only its own contract.
    action: Pass --contract v1beta2 when you raise clusterctl.
    evidence: [v1.14.0:cmd/clusterctl/client/upgrade.go]
    since: v1.11
    with-pins: true
    shape: command-line
    with:
      programs: clusterctl
      subcommands: upgrade apply
      when: [{flag: contract, is: v1beta1}]
      remove: contract
      add: contract=v1beta2
      message: --contract v1beta1 becomes v1beta2 with clusterctl v1.11
      note: --contract goes to the newest release, which may be more than the three minor releases that one upgrade may pass
    example:
      file: run.sh
      before: |
        clusterctl upgrade apply --contract=v1beta1
      after: |
        clusterctl upgrade apply --contract=v1beta2
      keeps: |
        clusterctl upgrade apply --core cluster-api:v1.11.11

  - id: capi-clusterctl-describe-output
    title: A script reads the output of clusterctl describe
    why: From v1.11 it has other columns, and shows the v1beta2 conditions.
    action: Read the conditions with `kubectl get -o jsonpath` instead.
    evidence: [v1.11.0:cmd/clusterctl/cmd/describe_cluster.go]
    shape: command-line
    with:
      programs: clusterctl
      subcommands: describe cluster
      when: [{line: piped}]
      report: manual
      message: clusterctl describe prints other columns and conditions from v1.11; check the command that reads its output
    example:
      file: run.sh
      before: |
        clusterctl describe cluster edge | grep True
      keeps: |
        clusterctl describe cluster edge

  - id: capi-clusterctl-v1beta2
    title: The pinned clusterctl cannot work with v1beta2
    why: move, describe and get kubeconfig refuse a management cluster of another contract, in either direction.
    action: Raise the pin together with the management cluster, and not before.
    evidence: [v1.10.10:cmd/clusterctl/client/cluster/inventory.go, v1.14.0:cmd/clusterctl/client/cluster/inventory.go]
    shape: old-pin
    with:
      trigger: clusterctl
      what: clusterctl
      below: v1.11
      level: note
      message: clusterctl {version} refuses move, describe and get kubeconfig on Cluster API v1.11; raise it together with the management cluster
    example:
      file: Makefile
      before: |
        CLUSTERCTL_VERSION ?= v1.10.10
      keeps: |
        CLUSTERCTL_VERSION ?= v1.11.11

  - id: capi-clusterctl-provider-packet
    title: clusterctl no longer knows packet
    why: The name is not built in from v1.11, so clusterctl cannot find the provider's releases.
    action: Define the provider, with its URL, in clusterctl.yaml and pass that with --config, or stop installing it.
    evidence: [v1.11.0:cmd/clusterctl/client/config/providers_client.go]
    shape: command-line
    with:
      programs: clusterctl
      when: [{flag: [infrastructure, i], is: [packet, "packet[:,]*", "*,packet*"]}]
      unless: [{flag: config}]
      report: manual
      message: clusterctl v1.11 does not know packet; add a providers entry to clusterctl.yaml
    example:
      file: init.sh
      before: |
        clusterctl init --infrastructure packet
      keeps: |
        clusterctl init --infrastructure packet --config clusterctl.yaml

  - id: capi-provider-metadata
    title: A provider's metadata.yaml lacks its kind
    why: "From v1.11 clusterctl refuses the file without apiVersion clusterctl.cluster.x-k8s.io/v1alpha3 and `kind: Metadata`."
    action: Add both lines.
    evidence: [v1.11.0:cmd/clusterctl/client/repository/metadata_client.go]
    shape: word
    with:
      words: "releaseSeries:"
      files: metadata.yaml
      not_near: ["kind: Metadata", 'kind: "Metadata"']
      say: "clusterctl v1.11 refuses this file; add `kind: Metadata`, beside `apiVersion: clusterctl.cluster.x-k8s.io/v1alpha3`"
    example:
      file: metadata.yaml
      before: |
        {releaseSeries: [{major: 1, minor: 0, contract: v1beta1}]}
      keeps: |
        {kind: Metadata, releaseSeries: [{major: 1, minor: 0, contract: v1beta1}]}

  - id: capi-old-kubernetes
    title: A control plane runs Kubernetes from before 1.22
    why: From v1.11 kubeadm's configuration is generated only for Kubernetes 1.22 and newer, so no new machine can join.
    action: Upgrade the workload cluster before Cluster API.
    evidence: [v1.11.0:bootstrap/kubeadm/types/utils.go]
    shape: fields
    with:
      group: controlplane.cluster.x-k8s.io
      kinds: KubeadmControlPlane
      steps:
        - when: {spec.version: {matches: ["v1.1?.*", "v1.2[01].*"]}}
          warn: spec.version
          message: Cluster API v1.11 cannot create machines for Kubernetes older than 1.22; upgrade this cluster first
    example:
      file: plane.yaml
      before: |
        {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, spec: {version: v1.21.14}}
      keeps: |
        {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, spec: {version: v1.30.1}}

  - id: capi-autoscaler
    title: cluster-autoscaler reads the preferred API version
    why: From v1.11 that is v1beta2. Release 1.33.0 cannot follow its infrastructureRef, and stops scaling from zero.
    action: Upgrade the autoscaler to a release that supports v1beta2, or set CAPI_VERSION to v1beta1 in its environment.
    evidence: ["kubernetes/autoscaler cluster-autoscaler-1.33.0:cluster-autoscaler/cloudprovider/clusterapi/clusterapi_controller.go"]
    shape: word
    with:
      words: [--cloud-provider=clusterapi, --cloud-provider clusterapi, "cloudProvider: clusterapi", 'cloudProvider: "clusterapi"', cloudProvider=clusterapi]
      not_near: [CAPI_VERSION, v1.34., v1.35., v1.36., v1.37.]
      say: cluster-autoscaler gets v1beta2 from Cluster API v1.11; use a release that supports it, or set CAPI_VERSION=v1beta1 in its environment
    example:
      file: run.sh
      before: |
        cluster-autoscaler --cloud-provider=clusterapi
      keeps: |
        CAPI_VERSION=v1beta1 cluster-autoscaler --cloud-provider=clusterapi

  - id: capi-revision-history
    title: The annotation revision-history is no longer written
    why: MachineDeployments keep no history of revisions.
    action: Stop reading the annotation.
    evidence: [v1.11.0:api/core/v1beta2/machinedeployment_types.go]
    shape: word
    with:
      words: machinedeployment.clusters.x-k8s.io/revision-history
      used_as: [annotation, selector, other]
      not_under: ["annotations:"]
      say: Cluster API v1.11 no longer writes the annotation {}; stop reading it
    example:
      file: read.sh
      before: |
        jq '.metadata.annotations["machinedeployment.clusters.x-k8s.io/revision-history"]'
      keeps: |
        jq '.metadata.annotations["cluster.x-k8s.io/paused"]'
