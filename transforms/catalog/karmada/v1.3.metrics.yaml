format: 1
product: karmada
release: v1.3
rules:
  - id: karmada-metric-failover-values
    title: The scheduler no longer counts failovers
    why: >-
      The schedule type FailoverSchedule and the queue event ClusterNotReady are no longer exposed,
      so an alert on them never fires.
    action: Delete the query, or alert on the clusters' readiness instead.
    evidence: ["v1.2.0:pkg/scheduler/scheduler.go", "v1.3.0:pkg/scheduler/metrics/metrics.go"]
    shape: map-metric-value
    with:
      series:
        - labels: [schedule_type, scheduleType]
          metrics: [karmada_scheduler_schedule_attempts_total]
          histograms: [karmada_scheduler_e2e_scheduling_duration_seconds]
        - labels: [event]
          metrics: [karmada_scheduler_queue_incoming_bindings_total]
      values: {FailoverSchedule: null, ClusterNotReady: null}
    example:
      file: rule.yaml
      before: |
        expr: karmada_scheduler_schedule_attempts_total{schedule_type="FailoverSchedule"}
      keeps: |
        expr: karmada_scheduler_schedule_attempts_total{schedule_type="ReconcileSchedule"}
