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
          message: config provider is gone, and its output format cannot be seen here
          cases:
            - when: [{line: open}]
            - when: [{operand: true}]
            - when: [{flag: [output, o]}]
              unless: [{flag: [output, o], is: [yaml, text]}]
            - when: [{flag: watching-namespace}]
              message: config provider is gone, and generate provider has no --watching-namespace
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
      message: this template belongs to a release from before v1beta1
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
      message: clusterctl {version} is too old for the generate commands
    example:
      file: Makefile
      before: |
        CLUSTERCTL_VERSION ?= v0.3.25
      keeps: |
        CLUSTERCTL_VERSION ?= v1.0.5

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
      say: the label {} is no longer set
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
    shape: word
    with:
      words: [.v1alpha3., .v1alpha4.]
      token: "*.v1alpha?.*cluster.x-k8s.io*"
      not_token: [talos*, metalcluster*, metalmachine*, serverbinding*, openstack*, "*.clusterctl.*", "*multicluster.*"]
      beside: [kubectl, karmadactl, " get ", " describe ", " wait ", " patch ", " delete "]
      say: this resource name pins an old API version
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
      say: KubeadmControlPlane has no {} from v1alpha4 on
    example:
      file: roll.sh
      before: |
        kubectl patch kcp shop --type merge -p '{"spec":{"upgradeAfter":"2021-10-06T00:00:00Z"}}'
      keeps: |
        kubectl get kcp shop
        kubectl get taloscontrolplane shop -o jsonpath='{.spec.infrastructureTemplate.name}'
