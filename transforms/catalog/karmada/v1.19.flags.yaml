format: 1
product: karmada
release: v1.19
rules:
  - id: karmada-priority-scheduling-default
    title: PriorityBasedScheduling may turn on
    why: >-
      The gate is off in v1.19.0-rc.0 and on in the main branch after it. Its default in v1.19.0 is
      unconfirmed.
    action: Set PriorityBasedScheduling on the scheduler to the value you want.
    evidence: [v1.19.0-rc.0:pkg/features/features.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-scheduler
      unless: [{flag: feature-gates, item: PriorityBasedScheduling}]
      report: note
      message: PriorityBasedScheduling is not set, and may be on by default in v1.19
    example:
      file: run.sh
      before: |
        karmada-scheduler --v=2
      keeps: |
        karmada-scheduler --feature-gates=PriorityBasedScheduling=false

  - id: karmada-locked-gates-v1-19
    title: Kubernetes gates that are locked in v1.19
    why: >-
      The aggregated API server and search exit when a locked gate is set the other way, and on any
      value once a later release drops the gate.
    action: Delete the gate, and check that you can live with its locked value.
    evidence: [v1.19.0-rc.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go]
    since: v1.19
    shape: command-line
    with:
      programs: karmada-api-extensions
      items:
        flag: feature-gates
        locked:
          DeclarativeValidation: true
          SeparateCacheWatchRPC: false
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=DeclarativeValidation=true --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=DeclarativeValidation=true
