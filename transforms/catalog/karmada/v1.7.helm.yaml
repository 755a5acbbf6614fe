format: 1
product: karmada
release: v1.7
rules:
  - id: karmada-descheduler-key
    title: KarmadaDescheduler is spelled karmadaDescheduler
    why: The operator drops the capitalised key, and with it the descheduler.
    action: Rename the key.
    evidence: [v1.7.0:operator/pkg/apis/operator/v1alpha1/type.go]
    timing: silent
    since: v1.7
    shape: fields
    with:
      group: operator.karmada.io
      kinds: [Karmada]
      steps:
        - at: spec.components
          move: {KarmadaDescheduler: karmadaDescheduler}
    example:
      file: karmada.yaml
      before: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {KarmadaDescheduler: {}}}
      after: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {karmadaDescheduler: {}}}
      keeps: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {karmadaScheduler: {}}}

  - id: karmada-cluster-zones
    title: A Cluster's zone is a list of zones
    why: >-
      spec.zone still works, and the server makes the same move. Both fields together are rejected.
    action: Move the value to spec.zones.
    evidence: [v1.7.0:pkg/apis/cluster/mutation/mutation.go]
    timing: optional
    since: v1.7
    shape: fields
    with:
      group: cluster.karmada.io
      kinds: [Cluster]
      steps:
        - at: spec
          when: {zone: {empty: false}}
          wrap: zone
          into: zones
          as: list
    example:
      file: cluster.yaml
      before: |
        apiVersion: cluster.karmada.io/v1alpha1
        kind: Cluster
        spec: {zone: north}
      after: |
        apiVersion: cluster.karmada.io/v1alpha1
        kind: Cluster
        spec: {zones: [north]}
      keeps: |
        apiVersion: cluster.karmada.io/v1alpha1
        kind: Cluster
        spec: {region: north}

  - id: karmada-failover-needs-deps
    title: Application failover needs propagateDeps
    why: >-
      The webhook rejects failover.application unless propagateDeps is true. Setting it starts to
      propagate the dependencies of the workloads.
    action: Set spec.propagateDeps to true if that is wanted, or delete failover.application.
    evidence: [v1.7.0:pkg/util/validation/validation.go]
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [PropagationPolicy, ClusterPropagationPolicy]
      whole-only: true
      steps:
        - at: spec
          # The webhook sets propagateDeps itself for a ServiceImport.
          unless: {"resourceSelectors[].kind": ServiceImport}
          steps:
            - when: {propagateDeps: {empty: true}}
              report: failover.application
              message: application failover is set, but propagateDeps is not
            - when: {propagateDeps: "false"}
              report: failover.application
              message: application failover is set, but propagateDeps is false
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {failover: {application: {}}}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {failover: {application: {}}, propagateDeps: true}

  - id: karmada-role-aggregation-controller
    title: Karmada's kube-controller-manager has to aggregate roles
    why: >-
      The chart's default list gains clusterrole-aggregation, which fills the admin, edit and view
      roles. A list of your own misses it.
    action: Add clusterrole-aggregation to kubeControllerManager.controllers.
    evidence: [v1.7.0:charts/karmada/values.yaml]
    timing: upgrade
    shape: chart-value
    with:
      chart: karmada
      paths: kubeControllerManager.controllers
      except: ["*clusterrole-aggregation*", "*[*]*"]
      message: "{path} lacks clusterrole-aggregation"
    example:
      file: values.yaml
      before: |
        installMode: host
        kubeControllerManager: {controllers: "namespace,csrsigning"}
      keeps: |
        installMode: host
        kubeControllerManager: {controllers: "namespace,clusterrole-aggregation"}
