format: 1
product: karmada
release: v1.12
rules:
  - id: karmada-metric-controller-names
    title: Four controllers have new names in metrics
    why: A query for the old name of a controller or its work queue finds nothing.
    action: Match the new name.
    evidence:
      - v1.11.0:pkg/controllers/status/rb_status_controller.go
      - v1.12.0:pkg/controllers/status/rb_status_controller.go
      - v1.12.0:pkg/controllers/federatedhpa/federatedhpa_controller.go
    since: v1.12
    shape: map-metric-value
    with:
      series:
        - {labels: [controller], metrics: [controller_runtime_*]}
        - {labels: [name], metrics: [workqueue_*]}
      values:
        resourceBinding_status_controller: resource-binding-status-controller
        clusterResourceBinding_status_controller: cluster-resource-binding-status-controller
        federatedhpa: federatedHPA-controller
        cronfederatedhpa: cronfederatedhpa-controller
      rewrite: ["=", "!="]
    example:
      file: rule.yaml
      before: |
        expr: workqueue_depth{name="federatedhpa"}
      after: |
        expr: workqueue_depth{name="federatedHPA-controller"}
      keeps: |
        expr: up{name="federatedhpa"}

  - id: karmada-metric-shared-controller-names
    title: Controllers that were named after their kind have new names in metrics
    why: >-
      A query for the old name finds nothing of Karmada's. Other software uses the same names, so the
      query may not be about Karmada at all.
    action: Match the new name if the query is about Karmada's controller.
    evidence: ["v1.12.0:pkg/controllers/namespace/namespace_sync_controller.go"]
    shape: map-metric-value
    with:
      series:
        - {labels: [controller], metrics: [controller_runtime_*]}
        - {labels: [name], metrics: [workqueue_*]}
      values:
        namespace: namespace-sync-controller
        multiclusterservice: multiclusterservice-controller
        serviceimport: service-import-controller
        karmada: karmada-operator-controller
      common: [namespace, multiclusterservice, serviceimport, karmada]
    example:
      file: rule.yaml
      before: |
        expr: workqueue_depth{job="karmada-controller-manager", name="namespace"}
      keeps: |
        expr: workqueue_depth{job="kube-controller-manager", name="namespace"}

  - id: karmada-metric-split-controller-names
    title: Controllers that shared a name in metrics now have one each
    why: >-
      Each old name covered several controllers, such as execution-controller and
      work-status-controller under work. A query for it finds nothing.
    action: Match the controllers that you want to watch, by their own names.
    evidence: ["v1.12.0:pkg/controllers/execution/execution_controller.go"]
    shape: map-metric-value
    with:
      series:
        - {labels: [controller], metrics: [controller_runtime_*]}
        - {labels: [name], metrics: [workqueue_*]}
      values:
        cluster: null
        work: null
        resourcebinding: null
        clusterresourcebinding: null
        federatedresourcequota: null
      common: [cluster, work]
    example:
      file: rule.yaml
      before: |
        expr: workqueue_depth{job="karmada-controller-manager", name="work"}
      keeps: |
        expr: workqueue_depth{job="capi-controller-manager", name="cluster"}
