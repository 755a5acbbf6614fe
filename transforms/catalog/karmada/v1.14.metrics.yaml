format: 1
product: karmada
release: v1.14
rules:
  - id: karmada-metric-recreate-removed
    title: recreate_resource_to_cluster is gone
    why: >-
      An alert on it never fires. Its successor is close but not equal, because the old counter also
      rose when nothing was created.
    action: Use create_resource_to_cluster{recreate="true"} and check the thresholds.
    evidence: ["v1.13.0:pkg/controllers/status/work_status_controller.go", "v1.14.0:pkg/metrics/resource.go"]
    shape: report-metric-use
    with:
      metrics: [recreate_resource_to_cluster]
      prefix: karmada_
      message: recreate_resource_to_cluster is no longer exposed
    example:
      file: rule.yaml
      before: |
        expr: rate(recreate_resource_to_cluster[5m]) > 1
      keeps: |
        expr: rate(create_resource_to_cluster{recreate="true"}[5m]) > 1

  - id: karmada-metric-update-counts-more
    title: update_resource_to_cluster counts every update
    why: It used to count only repairs of drift. It now rises with ordinary updates too.
    action: Review the thresholds. The new label operationResult tells updates that changed nothing.
    evidence: ["v1.14.0:pkg/controllers/execution/execution_controller.go"]
    timing: default
    shape: report-metric-use
    with:
      metrics: [update_resource_to_cluster]
      prefix: karmada_
      message: update_resource_to_cluster will also count ordinary updates
    example:
      file: rule.yaml
      before: |
        expr: rate(update_resource_to_cluster[5m]) > 1
      keeps: |
        expr: rate(delete_resource_from_cluster[5m]) > 1
