format: 1
product: capi
release: v1.5

rules:
  - id: capi-gate-lazy-restmapper
    title: The feature gate LazyRestmapper is removed
    why: It existed only in v1.4. A manager exits on a gate that it does not know.
    action: Delete the gate from --feature-gates.
    evidence: [v1.5.0:feature/feature.go]
    shape: command-line
    with:
      programs: capi-managers
      items: {flag: feature-gates, remove: LazyRestmapper}
    example:
      file: manager.yaml
      before: |
        kind: Pod
        spec: {containers: [{image: cluster-api-controller, args: ["--feature-gates=MachinePool=true,LazyRestmapper=true"]}]}
      after: |
        kind: Pod
        spec: {containers: [{image: cluster-api-controller, args: ["--feature-gates=MachinePool=true"]}]}
      keeps: |
        kind: Pod
        spec: {containers: [{image: cluster-api-aws-controller, args: ["--feature-gates=MachinePool=true,LazyRestmapper=true"]}]}

  - id: capi-operator-gate-lazy-restmapper
    title: The operator sets the feature gate LazyRestmapper
    why: It existed only in v1.4. A manager exits on a gate that it does not know.
    action: Delete the gate from spec.manager.featureGates.
    evidence: [v1.5.0:feature/feature.go]
    shape: fields
    with:
      group: operator.cluster.x-k8s.io
      kinds: [CoreProvider, BootstrapProvider, ControlPlaneProvider]
      chart: cluster-api-operator
      steps:
        - when: {metadata.name: [cluster-api, kubeadm]}
          steps:
            - {remove: spec.manager.featureGates.LazyRestmapper, prune: true, keep: spec}
            - at: [spec.manager.additionalArgs, "spec.deployment.containers[].args"]
              when: {--feature-gates: {contains: LazyRestmapper}}
              report: --feature-gates
              message: the gate LazyRestmapper is gone in v1.5; delete it from --feature-gates
        # The same in the values of the operator's chart, where deleting a key can drop the provider.
        - at: [core.cluster-api, bootstrap.kubeadm, controlPlane.kubeadm]
          steps:
            - {report: manager.featureGates.LazyRestmapper, message: &gone "the gate LazyRestmapper is gone in v1.5; delete it"}
            - {at: "deployment.containers[].args", when: {--feature-gates: {contains: LazyRestmapper}}, report: --feature-gates, message: *gone}
        - {report: "manager.featureGates.{core,kubeadm}.LazyRestmapper", message: *gone}
    example:
      file: provider.yaml
      before: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha2
        kind: CoreProvider
        metadata: {name: cluster-api}
        spec: {manager: {featureGates: {MachinePool: true, LazyRestmapper: true}}}
      after: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha2
        kind: CoreProvider
        metadata: {name: cluster-api}
        spec: {manager: {featureGates: {MachinePool: true}}}
      keeps: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha2
        kind: BootstrapProvider
        metadata: {name: talos}
        spec: {manager: {featureGates: {MachinePool: true, LazyRestmapper: true}}}

  - id: capi-clusterctl-overrides
    title: clusterctl ignores ~/.cluster-api/overrides
    why: From v1.5 to v1.9 it looks only in $XDG_CONFIG_HOME/cluster-api/overrides, and silently takes the published release instead.
    action: Set overridesFolder in clusterctl.yaml, which every release obeys.
    evidence: [v1.5.0:cmd/clusterctl/client/repository/overrides.go]
    until: v1.9
    shape: word
    with:
      words: /.cluster-api/overrides
      not_near: overridesFolder
      say: clusterctl v1.5 to v1.9 ignores this folder; name it as overridesFolder in clusterctl.yaml
    example:
      file: run.sh
      before: |
        cp -r aws ~/.cluster-api/overrides
      keeps: |
        cp -r aws ~/.config/cluster-api/overrides

  - id: capi-kubeconfig-secret-label
    title: A cluster's kubeconfig Secret needs the cluster's label
    why: From v1.5 the managers see only Secrets that have the label cluster.x-k8s.io/cluster-name.
    action: Add the label, with the cluster's name as its value.
    evidence: [v1.5.0:main.go]
    shape: fields
    with:
      group: ""
      kinds: Secret
      whole-only: true
      triggers: cluster.x-k8s.io/secret
      steps:
        - when: {type: cluster.x-k8s.io/secret, metadata.name: {matches: "*-kubeconfig"}}
          require: "metadata.labels.'cluster.x-k8s.io/cluster-name'"
          message: Cluster API v1.5 does not see this Secret; add the label cluster.x-k8s.io/cluster-name
    example:
      file: secret.yaml
      before: |
        {apiVersion: v1, kind: Secret, type: cluster.x-k8s.io/secret, metadata: {name: edge-kubeconfig}}
      keeps: |
        {apiVersion: v1, kind: Secret, type: cluster.x-k8s.io/secret, metadata: {name: edge-ca}}
