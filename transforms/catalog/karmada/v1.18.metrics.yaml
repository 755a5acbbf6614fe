format: 1
product: karmada
release: v1.18
rules:
  - id: karmada-metric-cluster-name-label
    title: The cluster_name label of cluster metrics is now member_cluster
    why: >-
      A query that names the old label gives no error. Its matchers find nothing, its groupings merge
      all clusters, and its alerts no longer say which cluster they are about.
    action: Use member_cluster for these metrics, in the query and in whatever reads its result.
    evidence: ["v1.16.0:pkg/metrics/cluster.go", "v1.18.2:pkg/metrics/cluster.go"]
    deprecated: v1.16
    since: v1.16
    shape: rename-metric-label
    with:
      metrics:
        - cluster_ready_state
        - cluster_node_number
        - cluster_ready_node_number
        - cluster_memory_allocatable_bytes
        - cluster_cpu_allocatable_number
        - cluster_pod_allocatable_number
        - cluster_memory_allocated_bytes
        - cluster_cpu_allocated_number
        - cluster_pod_allocated_number
        - eviction_kind_total
      histograms: [cluster_sync_status_duration_seconds]
      prefix: karmada_
      label: cluster_name
      to: member_cluster
      note: stored samples and agents from before v1.16 have no member_cluster label
    example:
      file: rule.yaml
      before: |
        expr: min by (cluster_name) (cluster_ready_state) == 0
        annotations: {summary: "{{ $labels.cluster_name }} is down"}
      after: |
        expr: min by (member_cluster) (cluster_ready_state) == 0
        annotations: {summary: "{{ $labels.member_cluster }} is down"}
      keeps: |
        expr: min by (cluster_name) (elasticsearch_cluster_health_up) == 0

  - id: karmada-metric-cluster-label
    title: The cluster label of the resource counters is now member_cluster
    why: >-
      A query that names the old label gives no error. It finds nothing, merges all clusters, or
      picks up a cluster label that your Prometheus adds.
    action: >-
      Use member_cluster where the member cluster is meant, in the query and in whatever reads its
      result. Keep cluster where it is your own label.
    evidence: ["v1.16.0:pkg/metrics/resource.go", "v1.18.2:pkg/metrics/resource.go"]
    deprecated: v1.16
    since: v1.16
    shape: rename-metric-label
    with:
      metrics: [create_resource_to_cluster, update_resource_to_cluster, delete_resource_from_cluster]
      prefix: karmada_
      label: cluster
      to: member_cluster
      common: true
      note: stored samples from before v1.16 have no member_cluster label
    example:
      file: rule.yaml
      before: |
        expr: sum by (cluster) (rate(create_resource_to_cluster[5m]))
      after: |
        expr: sum by (member_cluster) (rate(create_resource_to_cluster[5m]))
      keeps: |
        expr: sum by (cluster) (cluster_ready_state)

  - id: karmada-metric-estimator-value
    title: The estimator's extension point Estimator is now estimate_replicas
    why: >-
      v1.16 and v1.17 record each replica estimate under both values, and later releases only under
      the new one. A matcher on the old value finds nothing, and a sum over both falls.
    action: >-
      Match estimate_replicas. Delete a matcher that only excluded the copies, and review the
      thresholds of sums.
    evidence:
      - v1.17.5:pkg/estimator/server/framework/runtime/framework.go
      - v1.18.2:pkg/estimator/server/framework/runtime/framework.go
    deprecated: v1.16
    since: v1.16
    shape: map-metric-value
    with:
      series:
        - labels: [estimating_plugin_extension_point]
          histograms:
            - karmada_scheduler_estimator_estimating_plugin_execution_duration_seconds
            - karmada_scheduler_estimator_estimating_plugin_extension_point_duration_seconds
      values: {Estimator: estimate_replicas}
      rewrite: ["=", "=~"]
    example:
      file: rule.yaml
      before: |
        expr: |
          karmada_scheduler_estimator_estimating_plugin_execution_duration_seconds_sum{
            estimating_plugin_extension_point="Estimator"}
      after: |
        expr: |
          karmada_scheduler_estimator_estimating_plugin_execution_duration_seconds_sum{
            estimating_plugin_extension_point="estimate_replicas"}
      keeps: |
        expr: up{component="Estimator"}
