format: 1
product: karmada
release: v1.11
rules:
  - id: karmada-admission-flags
    title: The API extensions lose admission, egress and tracing flags
    why: >-
      The aggregated API server and search drop five flags together with the features behind them,
      and exit on each.
    action: Decide whether you can do without the feature, and delete the flag.
    evidence:
      - v1.10.0:vendor/k8s.io/apiserver/pkg/server/options/recommended.go
      - v1.11.0:cmd/aggregated-apiserver/app/options/options.go
      - v1.11.0:cmd/karmada-search/app/options/options.go
    shape: command-line
    with:
      programs: karmada-api-extensions
      when:
        - flag: [enable-admission-plugins, disable-admission-plugins, admission-control-config-file,
                 egress-selector-config-file, tracing-config-file]
      report: manual
      message: this flag and its feature are gone in v1.11
    example:
      file: run.sh
      before: |
        karmada-search --tracing-config-file=/t.yaml
      keeps: |
        kube-apiserver --tracing-config-file=/etc/karmada/t.yaml

  - id: karmada-ctl-get-scope
    title: get reads the control plane by default
    why: >-
      get read the member clusters. It now does so only with a scope, and without one ignores
      --clusters.
    action: Add --operation-scope=members.
    evidence:
      - v1.10.0:pkg/karmadactl/get/get.go
      - v1.11.0:pkg/karmadactl/get/get.go
    since: v1.11
    timing: default
    shape: command-line
    with:
      programs: karmadactl
      subcommands: get
      unless: [{flag: [operation-scope, s]}]
      add: operation-scope=members
    example:
      file: run.sh
      before: |
        karmadactl get pods
      after: |
        karmadactl get pods --operation-scope=members
      keeps: |
        karmadactl get pods --operation-scope=all

  - id: karmada-ctl-member-scope
    title: describe and exec need a scope to reach a member
    why: Without --operation-scope=members they ignore --cluster and act on the control plane.
    action: Add --operation-scope=members.
    evidence:
      - v1.11.0:pkg/karmadactl/describe/describe.go
      - v1.11.0:pkg/karmadactl/exec/exec.go
    since: v1.11
    timing: default
    shape: command-line
    with:
      programs: karmadactl
      unless: [{flag: [operation-scope, s]}]
      add: operation-scope=members
      cases:
        - {subcommands: describe, when: [{flag: [cluster, C]}]}
        # karmada-ctl-exec-cluster adds the scope together with the long flag.
        - {subcommands: exec, when: [{flag: cluster}], unless: [{flag: C}]}
    example:
      file: run.sh
      before: |
        karmadactl describe pod web-0 -C oslo
      after: |
        karmadactl describe pod web-0 -C oslo --operation-scope=members
      keeps: |
        karmadactl logs web-0 -C oslo

  - id: karmada-ctl-exec-cluster
    title: exec loses -C
    why: exec fails on the short form, and heeds --cluster only with --operation-scope=members.
    action: Write --cluster NAME --operation-scope=members.
    evidence: [v1.11.0:pkg/karmadactl/exec/exec.go]
    since: v1.11
    shape: command-line
    with:
      programs: karmadactl
      subcommands: exec
      when: [{flag: C}]
      cases:
        - when: [{flag: [operation-scope, s]}]
          rename: {C: cluster}
        - from: ..v1.11
          rename: {C: cluster}
          add: operation-scope=members
        - report: manual
          message: exec loses -C in v1.11, and --cluster alone would be ignored
    example:
      file: run.sh
      before: |
        karmadactl exec web-0 -C oslo -- ls
      after: |
        karmadactl exec web-0 --cluster oslo --operation-scope=members -- ls
      keeps: |
        karmadactl exec web-0 -- tar -C /data -c .

  - id: karmada-locked-gates-v1-11
    title: Kubernetes gates that are locked in v1.11
    why: >-
      The aggregated API server and search exit when a locked gate is set the other way, and on any
      value once a later release drops the gate.
    action: Delete the gate, and check that you can live with its locked value.
    evidence: [v1.11.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go]
    since: v1.11
    shape: command-line
    with:
      programs: karmada-api-extensions
      items:
        flag: feature-gates
        locked:
          AggregatedDiscoveryEndpoint: true
          AdmissionWebhookMatchConditions: true
          ValidatingAdmissionPolicy: true
          ZeroLimitedNominalConcurrencyShares: true
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=AggregatedDiscoveryEndpoint=true --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=AggregatedDiscoveryEndpoint=true
