format: 1
product: karmada
release: v1.7

rules:
  - id: karmada-hpa-controller
    title: The hpa controller is gone
    why: >-
      --controllers ignores names that it does not know. Autoscaling across clusters is done by
      FederatedHPA objects, a different API.
    action: >-
      Replace HorizontalPodAutoscalers that relied on it with FederatedHPA objects, and delete the
      name.
    evidence: [v1.7.0:cmd/controller-manager/app/controllermanager.go]
    timing: silent
    since: v1.7
    shape: command-line
    with:
      programs: karmada-controller-manager
      cases:
        - when: [{flag: controllers, item: hpa}]
          report: manual
          message: the list of controllers names hpa, which no longer exists from v1.7 on
        - when: [{flag: controllers, item: -hpa}]
          report: note
          message: the hpa controller no longer exists, so -hpa can be deleted
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers="*,hpa"
      keeps: |
        karmada-controller-manager --controllers="*"

  - id: karmada-controllers-v1-7
    title: An explicit --controllers list misses the controllers of v1.7
    why: v1.7 adds cronFederatedHorizontalPodAutoscaler. A list without * runs only what it names.
    action: >-
      Add cronFederatedHorizontalPodAutoscaler to the list. Write a minus before a name to keep that
      controller off.
    evidence: [v1.7.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: >-
        the list of controllers must also name cronFederatedHorizontalPodAutoscaler, which v1.7 adds
      cases:
        - unless:
            - flag: controllers
              item: [cronFederatedHorizontalPodAutoscaler, -cronFederatedHorizontalPodAutoscaler]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster
      keeps: |
        karmada-controller-manager --controllers="*,-cluster"

  - id: karmada-locked-gates-v1-7
    title: Kubernetes feature gates that can no longer be changed in v1.7
    why: >-
      karmada-aggregated-apiserver and karmada-search exit if one of these gates has the other
      value. Once a later release drops the gate, they exit on any value.
    action: >-
      Delete the gate from --feature-gates. If you had set it to the other value, first check that
      you can do without that.
    evidence: [v1.7.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go]
    since: v1.7
    shape: command-line
    with:
      programs: karmada-api-extensions
      items:
        flag: feature-gates
        locked:
          AdvancedAuditing: true
          OpenAPIV3: true
          ServerSideFieldValidation: true
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=AdvancedAuditing=true --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=AdvancedAuditing=true

  - id: karmada-descheduler-key
    title: KarmadaDescheduler is spelled karmadaDescheduler
    why: The operator drops the capitalised key, and with it the descheduler.
    action: Rename spec.components.KarmadaDescheduler to karmadaDescheduler.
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
          # Without resourceSelectors it is an excerpt, and no whole policy.
          when: {resourceSelectors: {exists: true}}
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
        spec: {resourceSelectors: [{kind: Deployment}], failover: {application: {}}}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {resourceSelectors: [{kind: Deployment}], failover: {application: {}}, propagateDeps: true}

  - id: karmada-role-aggregation-controller
    title: Karmada's kube-controller-manager has to aggregate roles
    why: >-
      The chart's default list gains clusterrole-aggregation, which fills the admin, edit and view
      roles. A list of your own misses it.
    action: Add clusterrole-aggregation to kubeControllerManager.controllers.
    evidence: [v1.7.0:charts/karmada/values.yaml]
    timing: upgrade
    since: v1.7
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

  - id: karmada-metric-policy-labels
    title: Policy timings no longer name the resource
    why: >-
      The labels apiVersion, kind, name and namespace are gone. A matcher on one finds nothing, and a
      grouping by one merges all resources.
    action: Drop the label from the query. Keep namespace only if it is the one your scraper adds.
    evidence: ["v1.7.0:pkg/metrics/resource.go"]
    since: v1.7
    shape: report-metric-use
    with:
      histograms: [resource_match_policy_duration_seconds, resource_apply_policy_duration_seconds]
      labels: [apiVersion, kind, name]
      common: [namespace]
    example:
      file: rule.yaml
      before: |
        expr: sum by (kind) (resource_apply_policy_duration_seconds_count)
      keeps: |
        expr: sum by (result) (resource_apply_policy_duration_seconds_count)

  - id: karmada-metric-sync-labels
    title: Apply and sync metrics no longer name the object
    why: >-
      The labels name and namespace are gone. A matcher on one finds nothing, and a grouping by one
      merges all objects.
    action: Drop the label from the query. Keep namespace only if it is the one your scraper adds.
    evidence: ["v1.7.0:pkg/metrics/resource.go"]
    since: v1.7
    shape: report-metric-use
    with:
      metrics: [policy_apply_attempts_total]
      histograms: [binding_sync_work_duration_seconds, work_sync_workload_duration_seconds]
      labels: [name]
      common: [namespace]
    example:
      file: rule.yaml
      before: |
        expr: sum by (name) (policy_apply_attempts_total)
      keeps: |
        expr: sum by (result) (policy_apply_attempts_total)

  - id: karmada-taint-events
    title: Two event reasons became TaintClusterFailed
    why: An alert on a reason that is no longer emitted never fires.
    action: Match `TaintClusterFailed`.
    evidence: [v1.6.0:pkg/events/events.go, v1.7.0:pkg/events/events.go]
    since: v1.7
    shape: word
    with:
      words: [TaintClusterByConditionFailed, RemoveTargetClusterFailed]
      say: the event reason {} becomes TaintClusterFailed
    example:
      file: events.sh
      before: |
        kubectl get events --field-selector reason=RemoveTargetClusterFailed
      keeps: |
        kubectl get events --field-selector reason=TaintClusterFailed

  - id: karmada-crd-paths
    title: Karmada's CRD files moved into one folder for each group
    why: The flat paths exist only up to v1.6.
    action: Add the group's folder, as in `_crds/bases/policy/policy.karmada.io_overridepolicies.yaml`.
    evidence: [v1.7.0:charts/karmada/_crds/kustomization.yaml]
    since: v1.7
    shape: word
    with:
      words: _crds/bases/
      token: ["*karmada*_crds/bases/*.*_*.yaml", "*_crds/bases/*.karmada.io_*.yaml"]
      not_token: "*_crds/bases/*/*"
      say: the files of {} are now in a folder for each group
    example:
      file: install.sh
      before: |
        kubectl apply -f charts/karmada/_crds/bases/work.karmada.io_works.yaml
      keeps: |
        kubectl apply -f charts/karmada/_crds/bases/work/work.karmada.io_works.yaml

  - id: karmada-role-aggregation-flag
    title: A manifest of Karmada's kube-controller-manager has to aggregate roles
    why: >-
      From v1.7 on, Karmada adds its kinds to the roles admin, edit and view. They reach those roles
      only if the controller clusterrole-aggregation runs.
    action: Add clusterrole-aggregation to --controllers.
    evidence: [v1.7.0:artifacts/deploy/kube-controller-manager.yaml]
    since: v1.7
    timing: default
    shape: command-line
    with:
      programs: kube-controller-manager
      when: [{flag: controllers, literal: true}]
      unless:
        - {line: installer}
        - {flag: controllers, item: ["*", clusterrole-aggregation, -clusterrole-aggregation]}
      report: manual
      message: --controllers lacks clusterrole-aggregation, which Karmada's roles need from v1.7 on
    example:
      file: run.sh
      before: |
        kube-controller-manager --kubeconfig=/etc/karmada.conf --controllers=namespace
      keeps: |
        kube-controller-manager --kubeconfig=/etc/admin.conf --controllers=namespace
