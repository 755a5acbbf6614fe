format: 1
product: karmada
release: v1.2

rules:
  - id: karmada-aggregated-apiserver-config
    title: The aggregated API server loses --karmada-config
    why: The flag does nothing in v1.1, where --kubeconfig alone counts, and v1.2 exits on it.
    action: Pass the file as --kubeconfig and delete the flag.
    evidence: [v1.1.0:cmd/aggregated-apiserver/app/options/options.go]
    deprecated: v1.1
    since: v1.1
    shape: command-line
    with:
      programs: karmada-aggregated-apiserver
      cases:
        - from: ..v1.1
          when: [{flag: karmada-config}]
          unless: [{flag: karmada-config, same_as: kubeconfig}]
          report: manual
          message: v1.0 reads the file in --karmada-config; pass it as --kubeconfig instead
        - remove: karmada-config
    example:
      file: run.sh
      before: |
        karmada-aggregated-apiserver --kubeconfig=/a --karmada-config=/a
      after: |
        karmada-aggregated-apiserver --kubeconfig=/a
      keeps: |
        karmada-aggregated-apiserver --kubeconfig=/a

  - id: karmada-aggregated-apiserver-master
    title: The aggregated API server loses --master
    why: >-
      The flag does nothing in v1.1, and v1.2 exits on it. The scheduler, the descheduler and the
      estimator keep theirs.
    action: Put the server's address in the kubeconfig and delete the flag.
    evidence: [v1.1.0:cmd/aggregated-apiserver/app/options/options.go]
    deprecated: v1.1
    since: v1.1
    shape: command-line
    with:
      programs: karmada-aggregated-apiserver
      cases:
        - from: ..v1.1
          when: [{flag: master}]
          report: manual
          message: >-
            in v1.0, --master overrides the address in the kubeconfig; put the address there instead
        - remove: master
    example:
      file: run.sh
      before: |
        karmada-aggregated-apiserver --master=https://hub --v=2
      after: |
        karmada-aggregated-apiserver --v=2
      keeps: |
        karmada-scheduler --master=https://hub

  - id: karmada-hpa-controller-default
    title: >-
      `*` in --controllers no longer includes hpa
    why: From v1.2 on, the hpa controller runs only when it is named. v1.7 removes it.
    action: Add hpa to --controllers.
    evidence: [v1.2.0:cmd/controller-manager/app/controllermanager.go]
    until: v1.6
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      cases:
        - when: [{flag: controllers, item: "*"}]
          unless: [{flag: controllers, item: [hpa, -hpa]}]
          items: {flag: controllers, add: hpa}
        - unless: [{flag: controllers}]
          add: ["controllers=*,hpa"]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers="*"
      after: |
        karmada-controller-manager --controllers="*,hpa"
      keeps: |
        karmada-controller-manager --controllers="*,-hpa"

  - id: karmada-ctl-dry-run
    title: karmadactl's get, describe, exec and logs lose --dry-run
    why: get, describe, exec and logs never looked at the flag, and fail on it from v1.2.1 on.
    action: Delete --dry-run from the command.
    evidence:
      - v1.2.0:pkg/karmadactl/options/global.go
      - v1.2.1:pkg/karmadactl/options/global.go
    breaks: v1.2.1
    shape: command-line
    with:
      programs: karmadactl
      subcommands: [get, describe, exec, logs]
      remove: dry-run
    example:
      file: run.sh
      before: |
        karmadactl logs web-0 --dry-run
      after: |
        karmadactl logs web-0
      keeps: |
        karmadactl cordon oslo --dry-run

  - id: karmada-spread-needs-cluster
    title: Spreading by a field needs a constraint for clusters
    why: >-
      The webhook rejects spread constraints by region, zone or provider unless another one says how
      many clusters to pick.
    action: >-
      Add a constraint with spreadByField: cluster and the group counts you want.
    evidence: [v1.2.0:pkg/util/helper/policy.go]
    shape: spread
    with:
      group: policy.karmada.io
      kinds: [PropagationPolicy, ClusterPropagationPolicy]
      check: includes-cluster
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {placement: {spreadConstraints: [{spreadByField: region}]}}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {placement: {spreadConstraints: [{spreadByField: region}, {maxGroups: 2}]}}

  - id: karmada-missing-webhooks
    title: A webhook configuration lacks newer entries
    why: >-
      Karmada adds admission paths along with new kinds. Without their entries, those objects are
      neither defaulted nor validated.
    action: >-
      Copy the missing entries from artifacts/deploy/webhook-configuration.yaml of the target
      release, with your own address and CA. Add each together with the release that serves it.
    evidence: [v1.14.0:artifacts/deploy/webhook-configuration.yaml]
    with-pins: true
    shape: webhooks
    with:
      owner: karmada
      landmarks: [/mutate-propagationpolicy, /validate-propagationpolicy]
      # Karmada's own chart runs without the optional entries.
      require:
        - {path: /validate-federatedresourcequota, since: v1.2}
        - {path: /validate-resourceinterpretercustomization, since: v1.4}
        - {path: /validate-federatedhpa, since: v1.6, optional: true}
        - {path: /validate-multiclusteringress, since: v1.6}
        - {path: /mutate-federatedhpa, since: v1.6}
        - {path: /validate-cronfederatedhpa, since: v1.7, optional: true}
        - {path: /validate-multiclusterservice, since: v1.7}
        - {path: /validate-resourcedeletionprotection, since: v1.8}
        - {path: /mutate-multiclusterservice, since: v1.8}
        - {path: /validate-clustertaintpolicy, since: v1.14, optional: true}
        - {path: /validate-resourcebinding, since: v1.14}
    example:
      file: webhooks.yaml
      before: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        webhooks:
          - clientConfig: {url: "https://karmada-webhook/validate-propagationpolicy"}
      keeps: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        webhooks:
          - clientConfig: {url: "https://karmada-webhook/validate-pods"}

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

  - id: karmada-manifest-paths-v1-2
    title: Two of Karmada's shipped manifests were renamed
    why: The old paths exist only up to v1.1.
    action: Use karmada-aggregated-apiserver-apiservice.yaml and karmada-controller-manager.yaml in the same folder.
    evidence: [v1.2.0:artifacts/deploy/karmada-controller-manager.yaml]
    since: v1.2
    shape: word
    with:
      words: [artifacts/deploy/apiservice.yaml, artifacts/deploy/controller-manager.yaml]
      token: "*karmada*"
      say: Karmada's repository no longer has {}
    example:
      file: install.sh
      before: |
        kubectl apply -f karmada/artifacts/deploy/controller-manager.yaml
      keeps: |
        kubectl apply -f karmada/artifacts/deploy/karmada-controller-manager.yaml
