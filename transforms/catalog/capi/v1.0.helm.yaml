format: 1
product: capi
release: v1.0
tables:
  pins:
    - product: capi
      what: clusterctl
      after:
        - kubernetes-sigs/cluster-api/releases/download/
        - cluster-api/cmd/clusterctl@
        - "cluster-api/clusterctl:"
        - CLUSTERCTL_VERSION
        - CLUSTERCTL_VER
    - product: capi
      what: clusterctl
      file: .tool-versions
      after: [clusterctl]
    - product: capi
      what: image *
      after:
        - "cluster-api-controller:"
        - "kubeadm-bootstrap-controller:"
        - "kubeadm-control-plane-controller:"
    - product: capi
      what: core provider
      after: ["core cluster-api:", "core=cluster-api:", "capi-system/cluster-api:"]
    - product: capi
      what: core provider
      group: operator.cluster.x-k8s.io
      kind: CoreProvider
      paths: [spec.version]
    - product: capi
      what: variable *
      after: [CAPI_VERSION, CLUSTER_API_VERSION]
    - product: capi
      what: module *
      file: go.mod
      after: [sigs.k8s.io/cluster-api]
  upgrades:
    capi:
      minors-per-stop: 3
      releases: [v0.3.25, v0.4.8, v1.0.5, v1.1.6, v1.2.12, v1.3.10, v1.4.9, v1.5.8, v1.6.8, v1.7.9,
                 v1.8.12, v1.9.11, v1.10.10, v1.11.11, v1.12.11, v1.13.5, v1.14.0]
rules:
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
