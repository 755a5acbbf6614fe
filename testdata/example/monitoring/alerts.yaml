groups:
  - name: karmada
    rules:
      - alert: MemberClusterDown
        expr: cluster_ready_state{cluster_name!="staging"} == 0
        for: 10m
        annotations:
          summary: "{{ $labels.cluster_name }} has not been ready for ten minutes"
