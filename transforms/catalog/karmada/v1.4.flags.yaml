format: 1
product: karmada
release: v1.4
rules:
  - id: karmada-gates-on-by-default
    title: Four feature gates turn on
    why: >-
      Failover, GracefulEviction, PropagateDeps and CustomizedClusterResourceModeling are on by
      default from v1.4 on. Failover is off again from v1.12 on, and the chart keeps PropagateDeps
      off.
    action: Set each of them to the value you want.
    evidence: [v1.4.0:pkg/features/features.go]
    timing: default
    shape: command-line
    with:
      programs:
        [karmada-controller-manager, karmada-agent, karmada-scheduler, karmada-aggregated-apiserver]
      report: manual
      message: gates that were off by default, and are not set here, turn on in v1.4
      cases:
        - unless: [{flag: feature-gates, item: Failover}]
        - unless: [{flag: feature-gates, item: GracefulEviction}]
        - unless: [{flag: feature-gates, item: PropagateDeps}]
        - unless: [{flag: feature-gates, item: CustomizedClusterResourceModeling}]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --v=2
      keeps: |
        karmada-webhook --v=2
