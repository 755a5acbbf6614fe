format: 1
product: karmada
release: v1.7
rules:
  - id: karmada-metric-policy-labels
    title: Policy timings no longer name the resource
    why: >-
      The labels apiVersion, kind, name and namespace are gone. A matcher on one finds nothing, and a
      grouping by one merges all resources.
    action: Drop the label from the query. Keep namespace only if it is the one your scraper adds.
    evidence: ["v1.7.0:pkg/metrics/resource.go"]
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
