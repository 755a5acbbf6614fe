format: 1
product: karmada
release: v1.2
rules:
  - id: karmada-metric-schedule-type-label
    title: The scheduler's scheduleType label is now schedule_type
    why: A query that names the old label gives no error. It matches nothing, or merges all types.
    action: Use schedule_type in the query and in whatever reads its result.
    evidence: ["v1.2.0:pkg/scheduler/metrics/metrics.go"]
    since: v1.2
    shape: rename-metric-label
    with:
      metrics: [karmada_scheduler_schedule_attempts_total]
      histograms: [karmada_scheduler_e2e_scheduling_duration_seconds]
      label: scheduleType
      to: schedule_type
    example:
      file: rule.yaml
      before: |
        expr: sum by (scheduleType) (karmada_scheduler_schedule_attempts_total)
      after: |
        expr: sum by (schedule_type) (karmada_scheduler_schedule_attempts_total)
      keeps: |
        expr: sum by (scheduleType) (batch_schedule_attempts_total)

  - id: karmada-metric-schedule-step-label
    title: The scheduler's scheduleStep label is now schedule_step
    why: A query that names the old label gives no error. It matches nothing, or merges all steps.
    action: Use schedule_step in the query and in whatever reads its result.
    evidence: ["v1.2.0:pkg/scheduler/metrics/metrics.go"]
    since: v1.2
    shape: rename-metric-label
    with:
      histograms: [karmada_scheduler_scheduling_algorithm_duration_seconds]
      label: scheduleStep
      to: schedule_step
    example:
      file: rule.yaml
      before: |
        expr: karmada_scheduler_scheduling_algorithm_duration_seconds_sum{scheduleStep="Score"}
      after: |
        expr: karmada_scheduler_scheduling_algorithm_duration_seconds_sum{schedule_step="Score"}
      keeps: |
        expr: batch_duration_seconds_sum{scheduleStep="Score"}
