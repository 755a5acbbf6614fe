apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: karmada
spec:
  groups:
    - name: members
      rules:
        - alert: MemberNotReady
          expr: cluster_ready_state{cluster_name="oslo"} == 0
          for: 5m
