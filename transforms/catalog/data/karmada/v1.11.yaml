format: 1
product: karmada
release: v1.11

rules:
  - id: karmada-admission-flags
    title: >-
      karmada-aggregated-apiserver and karmada-search lose their admission, egress and tracing flags
    why: >-
      The aggregated API server and search drop five flags together with the features behind them,
      and exit on each.
    action: Decide whether you can do without the feature, and delete the flag.
    evidence:
      - v1.10.0:vendor/k8s.io/apiserver/pkg/server/options/recommended.go
      - v1.11.0:cmd/aggregated-apiserver/app/options/options.go
      - v1.11.0:cmd/karmada-search/app/options/options.go
    since: v1.11
    shape: command-line
    with:
      programs: karmada-api-extensions
      when:
        - flag: [enable-admission-plugins, disable-admission-plugins, admission-control-config-file,
                 egress-selector-config-file, tracing-config-file]
      report: manual
      message: >-
        from v1.11 on, this server exits on flags for admission plugins, the egress selector and
        tracing
    example:
      file: run.sh
      before: |
        karmada-search --tracing-config-file=/t.yaml
      keeps: |
        kube-apiserver --tracing-config-file=/etc/karmada/t.yaml

  - id: karmada-ctl-get-scope
    title: karmadactl get reads the control plane by default
    why: >-
      karmadactl get used to read the member clusters. It now does so only with
      --operation-scope=members, and otherwise ignores --clusters.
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
    title: karmadactl describe and exec need --operation-scope to reach a member cluster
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
    title: karmadactl exec loses -C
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
          message: karmadactl exec loses -C in v1.11, and ignores --cluster without a scope
    example:
      file: run.sh
      before: |
        karmadactl exec web-0 -C oslo -- ls
      after: |
        karmadactl exec web-0 --cluster oslo --operation-scope=members -- ls
      keeps: |
        karmadactl exec web-0 -- tar -C /data -c .

  - id: karmada-locked-gates-v1-11
    title: Kubernetes feature gates that can no longer be changed in v1.11
    why: >-
      karmada-aggregated-apiserver and karmada-search exit if one of these gates has the other
      value. Once a later release drops the gate, they exit on any value.
    action: >-
      Delete the gate from --feature-gates. If you had set it to the other value, first check that
      you can do without that.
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

  - id: karmada-unknown-purge-mode
    title: purgeMode must be one of the known modes
    why: The schema rejects any other value.
    action: Choose Directly, Gracefully or Never; before v1.15, Immediately, Graciously or Never.
    evidence: [v1.11.0:pkg/apis/policy/v1alpha1/propagation_types.go]
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [PropagationPolicy, ClusterPropagationPolicy]
      steps:
        - at: spec.failover.application
          when: {purgeMode: {not: [Immediately, Graciously, Directly, Gracefully, Never]}}
          report: purgeMode
          message: >-
            spec.failover.application.purgeMode is not one of the modes that the API server accepts
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {failover: {application: {purgeMode: never}}}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {failover: {application: {purgeMode: Never}}}

  - id: karmada-policy-name-labels
    title: A policy's name and namespace are annotations, no longer labels
    why: A selector on them matches nothing.
    action: Select on the policy's `/permanent-id` label, or filter on the annotation of the same key.
    evidence: [v1.10.0:pkg/apis/policy/v1alpha1/well_known_constants.go, v1.11.0:pkg/detector/detector.go]
    deprecated: v1.8
    since: v1.8
    shape: word
    with:
      words: [propagationpolicy.karmada.io/name, propagationpolicy.karmada.io/namespace, clusterpropagationpolicy.karmada.io/name]
      used_as: selector
      say: >-
        {} is now only an annotation, so a label selector no longer matches it
    example:
      file: list.sh
      before: |
        kubectl get deployments -l propagationpolicy.karmada.io/name=web
      keeps: |
        kubectl get deployment web -o jsonpath='{.metadata.annotations.propagationpolicy\.karmada\.io/name}'

  - id: karmada-system-label
    title: Karmada's own credentials and roles carry karmada.io/system
    why: Only propagated resources keep `karmada.io/managed`, so a selector on it misses what `join` and `register` create.
    action: If the selector is meant for those, select on `karmada.io/system`.
    evidence: [v1.10.0:pkg/util/credential.go, v1.11.0:pkg/util/credential.go]
    timing: upgrade
    since: v1.11
    shape: word
    with:
      words: karmada.io/managed
      used_as: selector
      beside: [secret, serviceaccount, " sa ", " sa,", clusterrole, karmada-cluster]
      level: note
      say: Karmada's own credentials and roles carry the label karmada.io/system instead of {}
    example:
      file: list.sh
      before: |
        kubectl get secrets -n karmada-cluster -l karmada.io/managed=true
      keeps: |
        kubectl get deployments -l karmada.io/managed=true
