format: 1
product: karmada
release: v1.5
rules:
  - id: karmada-ctl-join-context
    title: join uses the current context by default
    why: >-
      Without --cluster-context, join used the context named after the cluster. It now takes the
      kubeconfig's current one, which may be another cluster.
    action: Pass the cluster's name as --cluster-context.
    evidence:
      - v1.4.0:pkg/karmadactl/join/join.go
      - v1.5.0:pkg/karmadactl/join/join.go
    timing: default
    shape: command-line
    with:
      programs: karmadactl
      subcommands: join
      when: [{operand: true}]
      unless: [{flag: cluster-context}]
      add: ["cluster-context={operand}"]
    example:
      file: run.sh
      before: |
        karmadactl join oslo
      after: |
        karmadactl join oslo --cluster-context=oslo
      keeps: |
        karmadactl unjoin oslo

  - id: karmada-locked-gates-v1-5
    title: Kubernetes gates that are locked in v1.5
    why: >-
      The aggregated API server and search exit when a locked gate is set the other way, and on any
      value once a later release drops the gate.
    action: Delete the gate, and check that you can live with its locked value.
    evidence: [v1.5.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go]
    since: v1.5
    shape: command-line
    with:
      programs: karmada-api-extensions
      items:
        flag: feature-gates
        locked:
          DryRun: true
          ServerSideApply: true
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=DryRun=true --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=DryRun=true
