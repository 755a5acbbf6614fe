format: 1
product: karmada
release: v1.17
rules:
  - id: karmada-metric-sync-conflicts
    title: Conflicts are retried before they count as sync errors
    why: >-
      A 409 conflict is now tried five times within one sync. Fewer syncs have result="error", and
      they can take slightly longer.
    action: Nothing has to change. Review thresholds that were tuned to the old error rate.
    evidence: ["v1.17.0:pkg/controllers/execution/execution_controller.go"]
    timing: upgrade
    shape: report-metric-use
    with:
      histograms: [work_sync_workload_duration_seconds]
      prefix: karmada_
      level: note
      message: work_sync_workload_duration_seconds counts fewer errors, since 409 conflicts are retried
    example:
      file: rule.yaml
      before: |
        expr: rate(work_sync_workload_duration_seconds_count{result="error"}[5m]) > 1
      keeps: |
        expr: rate(binding_sync_work_duration_seconds_count{result="error"}[5m]) > 1
