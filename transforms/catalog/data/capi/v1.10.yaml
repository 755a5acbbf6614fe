format: 1
product: capi
release: v1.10

rules:
  - id: capi-infra-machine-naming
    title: The managers lose --use-deprecated-infra-machine-naming
    why: From v1.10 an infrastructure machine always has its Machine's name.
    action: Delete the flag. If it was true, first check what relies on the old names.
    evidence: [v1.9.0:main.go, v1.10.0:main.go]
    shape: command-line
    with:
      programs: capi-managers
      when: [{flag: use-deprecated-infra-machine-naming}]
      cases:
        - {when: [{flag: use-deprecated-infra-machine-naming, is: false}], remove: use-deprecated-infra-machine-naming}
        - report: manual
          message: --use-deprecated-infra-machine-naming is gone in v1.10, so new infrastructure machines get their Machine's name; delete it
    example:
      file: manager.yaml
      before: |
        kind: Pod
        spec: {containers: [{image: cluster-api-controller, args: [--v=2, --use-deprecated-infra-machine-naming=false]}]}
      after: |
        kind: Pod
        spec: {containers: [{image: cluster-api-controller, args: [--v=2]}]}
      keeps: |
        kind: Pod
        spec: {containers: [{image: cluster-api-aws-controller, args: [--v=2, --use-deprecated-infra-machine-naming=false]}]}

  - id: capi-infra-machine-naming-setting
    title: A setting asks for the old names of infrastructure machines
    why: From v1.10 an infrastructure machine always has its Machine's name. The variable is unread, and the operator's argument stops the manager.
    action: Check what relies on the old names, and delete the setting.
    evidence: [v1.10.0:config/manager/manager.yaml]
    shape: word
    with:
      words:
        - CAPI_USE_DEPRECATED_INFRA_MACHINE_NAMING=true
        - CAPI_USE_DEPRECATED_INFRA_MACHINE_NAMING="true"
        - "CAPI_USE_DEPRECATED_INFRA_MACHINE_NAMING: true"
        - 'CAPI_USE_DEPRECATED_INFRA_MACHINE_NAMING: "true"'
        - "--use-deprecated-infra-machine-naming:"
        - '--use-deprecated-infra-machine-naming":'
      say: this setting is gone in v1.10, so new infrastructure machines get their Machine's name; delete it
    example:
      file: env.sh
      before: |
        export CAPI_USE_DEPRECATED_INFRA_MACHINE_NAMING=true
      keeps: |
        export CAPI_USE_DEPRECATED_INFRA_MACHINE_NAMING=false

  - id: capi-clusterctl-provider-in-memory-ocne
    title: clusterctl no longer knows in-memory or ocne
    why: The name is not built in from v1.10, so clusterctl cannot find the provider's releases.
    action: Define the provider, with its URL, in clusterctl.yaml and pass that with --config, or stop installing it.
    evidence: [v1.10.0:cmd/clusterctl/client/config/providers_client.go]
    shape: command-line
    with:
      programs: clusterctl
      when: [{flag: [infrastructure, i, bootstrap, b, control-plane, c], is: ["*in-memory*", "ocne*", "*,ocne*"]}]
      unless: [{flag: config}]
      report: manual
      message: clusterctl v1.10 does not know in-memory or ocne; add a providers entry to clusterctl.yaml
    example:
      file: init.sh
      before: |
        clusterctl init --bootstrap ocne
      keeps: |
        clusterctl init --bootstrap ocne --config clusterctl.yaml

  - id: capi-condition-metrics
    title: A query selects a condition that the metrics no longer have
    why: From v1.10 upstream's kube-state-metrics configuration reads the new conditions, and only Machines keep Ready.
    action: When you take that configuration, select on type="Available".
    evidence: [v1.10.0:config/metrics/crd-metrics-config.yaml]
    ends: v1.10, if you take its kube-state-metrics configuration
    shape: word
    with:
      words:
        - capi_cluster_status_condition
        - capi_kubeadmcontrolplane_status_condition
        - capi_machinedeployment_status_condition
        - capi_machineset_status_condition
        - capi_machinepool_status_condition
      beside: ['type="Ready', 'type=\"Ready', "type='Ready", 'type=~"Ready', ControlPlaneReady]
      say: with v1.10's configuration {} has no type Ready or ControlPlaneReady; select Available, or for a MachineSet MachinesReady
    example:
      file: query.promql
      before: |
        capi_cluster_status_condition{type="Ready"}
      keeps: |
        capi_machine_status_condition{type="Ready"}

  - id: capi-go-moves-v1.10
    title: The Go package for add-ons moves
    why: exp/addons/api/v1beta1 is gone in v1.10. Its successor has every name.
    action: Run with --pins, which edits the code and go.mod together, and then run `go mod tidy`.
    evidence: [v1.10.0:api/addons/v1beta1]
    since: v1.10
    with-pins: true
    shape: go-upgrade
    with:
      module: sigs.k8s.io/cluster-api
      packages: {exp/addons/api/v1beta1: api/addons/v1beta1}
      require: {sigs.k8s.io/cluster-api: v1.10.10, sigs.k8s.io/cluster-api/test: v1.10.10}
      companions: {sigs.k8s.io/controller-runtime: v0.20.4}
      unchecked: [sigs.k8s.io/controller-runtime, sigs.k8s.io/cluster-api/test/, sigs.k8s.io/cluster-api/cmd/clusterctl/client]
      go: "1.23.0"
    example:
      file: use.go
      before: |
        import "sigs.k8s.io/cluster-api/exp/addons/api/v1beta1"
      after: |
        import "sigs.k8s.io/cluster-api/api/addons/v1beta1"
      keeps: |
        import "sigs.k8s.io/cluster-api/api/v1beta1"
