format: 1
product: capi
release: v1.0

rules:
  - id: capi-clusterctl-config-cluster
    title: >-
      `clusterctl config cluster` becomes `generate cluster`
    why: The old command is gone in v1.0. The new one takes the same flags.
    action: Run `clusterctl generate cluster`.
    evidence:
      - v0.4.0:cmd/clusterctl/cmd/config_cluster.go
      - v1.0.0:cmd/clusterctl/cmd/generate_cluster.go
    deprecated: v0.4
    since: v0.4
    shape: command-line
    with:
      programs: clusterctl
      subcommands: config cluster
      becomes: generate cluster
      mentions: clusterctl config cluster
      cases:
        - when: [{flag: list-variables}, {line: piped}]
          note: >-
            another command reads this output, which now has one section for required variables and
            one for optional ones
        - {}
    example:
      file: run.sh
      before: |
        clusterctl config cluster demo --flavor development
      after: |
        clusterctl generate cluster demo --flavor development
      keeps: |
        clusterctl config repositories

  - id: capi-clusterctl-config-provider
    title: >-
      `clusterctl config provider` becomes `generate provider`
    why: >-
      The old command is gone in v1.0. The new one has no -o, and without --raw it writes the values
      of variables, credentials included, into its output.
    action: >-
      Run `clusterctl generate provider` with --describe --raw for the summary, or --raw for the
      YAML.
    evidence:
      - v0.4.0:cmd/clusterctl/cmd/config_provider.go
      - v1.0.0:cmd/clusterctl/cmd/generate_provider.go
    deprecated: v0.4
    since: v0.4
    shape: command-line
    with:
      programs: clusterctl
      subcommands: config provider
      mentions: clusterctl config provider
      cases:
        - report: manual
          message: clusterctl config provider is gone; write generate provider with --raw for YAML, or with --describe --raw for the summary
          cases:
            - when: [{line: open}]
            - when: [{operand: true}]
            - when: [{flag: [output, o]}]
              unless: [{flag: [output, o], is: [yaml, text]}]
            - when: [{flag: watching-namespace}]
              message: clusterctl config provider is gone; write generate provider, and delete --watching-namespace
        - becomes: generate provider
          message: config provider becomes generate provider, with flags that keep its output
          cases:
            - when: [{flag: [output, o], is: yaml}]
              remove: [output, o]
              add: [raw]
            - when: [{flag: [output, o]}]
              remove: [output, o]
              add: [describe, raw]
            - add: [describe, raw]
    example:
      file: run.sh
      before: |
        clusterctl config provider -i aws -o yaml
      after: |
        clusterctl generate provider -i aws --raw
      keeps: |
        clusterctl config repositories -o yaml

  - id: capi-clusterctl-old-template
    title: A cluster template comes from an old release
    why: >-
      --from names a branch, tag or folder from before v1beta1, so the result still has the old API
      versions.
    action: Point --from at the template of the release that you upgrade to.
    evidence: [v1.0.0:cmd/clusterctl/cmd/generate_cluster.go]
    shape: command-line
    with:
      programs: clusterctl
      report: manual
      message: --from names a template from before v1beta1; point it at the release that you upgrade to
      cases:
        - subcommands: [config cluster, generate cluster]
          when:
            - flag: from
              is: ["http*/cluster-api/*release-0.*", "http*/cluster-api/*/v0.*", "http*v1alpha[34]*"]
        # Providers number their releases in their own way, so the old command is part of the evidence.
        - subcommands: config cluster
          when: [{flag: from, is: ["http*/release-0.*", "http*/v0.*"]}]
    example:
      file: run.sh
      before: |
        clusterctl generate cluster a --from https://git.test/cluster-api/release-0.3/t.yml
      keeps: |
        clusterctl generate cluster a --from https://git.test/cluster-api/release-1.0/t.yml

  - id: capi-old-clusterctl
    title: The pinned clusterctl has no generate cluster
    why: >-
      clusterctl generate cluster and generate provider exist from v0.4.0 on, and a v0.3 clusterctl
      cannot work with a newer management cluster.
    action: Raise the pin to the release that the management cluster runs.
    evidence: [v0.4.0:cmd/clusterctl/cmd/generate_cluster.go]
    deprecated: v0.4
    shape: old-pin
    with:
      trigger: clusterctl
      what: clusterctl
      below: v0.4
      message: clusterctl {version} has no generate command; raise it to the release of the management cluster
    example:
      file: Makefile
      before: |
        CLUSTERCTL_VERSION ?= v0.3.25
      keeps: |
        CLUSTERCTL_VERSION ?= v1.0.5

  - id: capi-old-core-provider
    title: clusterctl is asked for a core provider from before v1.0
    why: clusterctl v1.0 installs only providers of the v1beta1 contract.
    action: Raise the core provider, and the kubeadm providers with it, to the release of clusterctl.
    evidence: [v1.0.5:cmd/clusterctl/client/cluster/installer.go]
    shape: old-pin
    with:
      trigger: clusterctl
      what: core provider
      below: v1.0
      message: clusterctl v1.0 refuses to install cluster-api {version}; raise it to v1.0 or later
    example:
      file: init.sh
      before: |
        clusterctl init --core cluster-api:v0.4.8
      keeps: |
        clusterctl init --core cluster-api:v1.0.5

  - id: capi-clusterctl-old-contract
    title: clusterctl is asked to upgrade to an alpha contract
    why: Each clusterctl upgrades only to its own contract.
    action: Pass the contract of the clusterctl that runs, or name each provider's version.
    evidence: [v1.0.5:cmd/clusterctl/client/upgrade.go]
    shape: command-line
    with:
      programs: clusterctl
      subcommands: upgrade apply
      when: [{flag: contract, is: [v1alpha3, v1alpha4]}]
      report: manual
      message: --contract must be v1beta1 for clusterctl v1.0 to v1.10, and v1beta2 from v1.11
    example:
      file: upgrade.sh
      before: |
        clusterctl upgrade apply --contract v1alpha4
      keeps: |
        clusterctl upgrade apply --contract v1beta1

  - id: capi-exp-resource-name
    title: A command names a resource in an experimental API group
    why: Machine pools left the `exp.` groups in v0.4, so the command fails.
    action: Delete `exp.` from the group, once the objects have moved to the new one.
    evidence: [v1.0.5:config/crd/bases/cluster.x-k8s.io_machinepools.yaml]
    breaks: v0.4
    shape: word
    with:
      words: [.exp.cluster.x-k8s.io, .exp.infrastructure.cluster.x-k8s.io]
      token: ["*machinepool*", "*azuremanaged*", "mp.*", "amp.*"]
      not_token: ["*.yaml", "*.yml", default.*, validation.*]
      beside: [kubectl, karmadactl, " get ", " describe ", " wait ", " patch ", " delete "]
      say: the group in this resource name is gone; write {} without exp.
    example:
      file: pools.sh
      before: |
        kubectl get machinepools.exp.cluster.x-k8s.io
      keeps: |
        kubectl get machinepools.cluster.x-k8s.io

  - id: capi-old-template-url
    title: A cluster template is fetched from an old branch
    why: The template on that branch or tag is written for an old API version.
    action: Point --from at the branch or tag of the provider release that you run.
    evidence: [v1.0.0:cmd/clusterctl/cmd/generate_cluster.go]
    shape: old-url
    with:
      program: clusterctl
      flag: from
      old-folders: [v1alpha3, v1alpha4]
      repositories:
        - {name: cluster-api, since: v1.0}
        - {name: cluster-api-provider-aws, since: v1.0}
        - {name: cluster-api-provider-azure, since: v1.0}
        - {name: cluster-api-provider-digitalocean, since: v1.0}
        - {name: cluster-api-provider-gcp, since: v1.0}
        - {name: cluster-api-provider-ibmcloud, since: v0.2}
        - {name: cluster-api-provider-metal3, since: v1.1}
        - {name: cluster-api-provider-openstack, since: v0.5}
        - {name: cluster-api-provider-packet, since: v0.5}
        - {name: cluster-api-provider-vsphere, since: v1.0}
    example:
      file: new.sh
      before: |
        clusterctl generate cluster a --from https://github.com/kubernetes-sigs/cluster-api/blob/release-0.3/t.yaml
      keeps: |
        clusterctl generate cluster a --from https://github.com/kubernetes-sigs/cluster-api/blob/release-1.0/t.yaml

  - id: capi-topology-label
    title: The label of topology-owned objects has a new key
    why: From v1.0 such objects carry `topology.cluster.x-k8s.io/owned`, so a selector on the old key misses them.
    action: Select on `topology.cluster.x-k8s.io/owned`.
    evidence: [v0.4.8:api/v1alpha4/common_types.go, v1.0.5:api/v1beta1/common_types.go]
    shape: word
    with:
      words: cluster.x-k8s.io/topology
      used_as: selector
      say: the label {} is no longer set; select on topology.cluster.x-k8s.io/owned
    example:
      file: list.sh
      before: |
        kubectl get machines -l cluster.x-k8s.io/topology
      keeps: |
        kubectl get machines -l topology.cluster.x-k8s.io/owned

  - id: capi-versioned-resource-name
    title: A command asks for a resource at an old API version
    why: v1alpha3 is not served from Cluster API v1.5, nor v1alpha4 from v1.6, and fields differ between versions.
    action: Ask for v1beta1 or leave the version out, and check the fields that the script reads.
    evidence: [v1.6.0:config/crd/bases/cluster.x-k8s.io_clusters.yaml]
    ends: v1.5 for v1alpha3, and in v1.6 for v1alpha4
    shape: word
    with:
      words: [.v1alpha3., .v1alpha4.]
      token: "*.v1alpha?.*cluster.x-k8s.io*"
      not_token: [talos*, metalcluster*, metalmachine*, serverbinding*, openstack*, "*.clusterctl.*", "*multicluster.*"]
      beside: [kubectl, karmadactl, " get ", " describe ", " wait ", " patch ", " delete "]
      say: this resource name asks for an old API version; write .v1beta1. in place of {}
    example:
      file: list.sh
      before: |
        kubectl get machines.v1alpha3.cluster.x-k8s.io
      keeps: |
        kubectl get providers.v1alpha3.clusterctl.cluster.x-k8s.io

  - id: capi-command-control-plane-fields
    title: A command reads or patches a KubeadmControlPlane field that has moved
    why: Without a version kubectl uses the newest one, where the old field reads as empty and a patch of it is dropped.
    action: Use `machineTemplate.infrastructureRef` for `infrastructureTemplate`, and `rolloutAfter` for `upgradeAfter`.
    evidence: [v1.0.0:controlplane/kubeadm/api/v1alpha3/conversion.go]
    shape: word
    with:
      words: [infrastructureTemplate, upgradeAfter]
      near: &control-plane-commands
        - get kcp
        - patch kcp
        - get kubeadmcontrolplane
        - patch kubeadmcontrolplane
        - get KubeadmControlPlane
        - patch KubeadmControlPlane
      beside: *control-plane-commands
      # capi-v1beta1 reports JSON pointers.
      not_token: ["*/spec/*"]
      say: a KubeadmControlPlane has no {} from v1alpha4 on; infrastructureTemplate is machineTemplate.infrastructureRef, and upgradeAfter is rolloutAfter
    example:
      file: roll.sh
      before: |
        kubectl patch kcp shop --type merge -p '{"spec":{"upgradeAfter":"2021-10-06T00:00:00Z"}}'
      keeps: |
        kubectl get kcp shop
        kubectl get taloscontrolplane shop -o jsonpath='{.spec.infrastructureTemplate.name}'
