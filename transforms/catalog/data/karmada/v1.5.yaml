format: 1
product: karmada
release: v1.5

rules:
  - id: karmada-ctl-join-context
    title: karmadactl join uses the current context by default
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
    title: Kubernetes feature gates that can no longer be changed in v1.5
    why: >-
      karmada-aggregated-apiserver and karmada-search exit if one of these gates has the other
      value. Once a later release drops the gate, they exit on any value.
    action: >-
      Delete the gate from --feature-gates. If you had set it to the other value, first check that
      you can do without that.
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

  - id: karmada-scheduler-name
    title: schedulerName takes effect
    why: >-
      Every scheduler used to ignore the field. A name that no scheduler runs under now leaves the
      workload unscheduled.
    action: Run a scheduler with this --scheduler-name, or delete the field.
    evidence: [v1.5.0:pkg/scheduler/event_handler.go]
    timing: default
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [PropagationPolicy, ClusterPropagationPolicy]
      steps:
        - when: {spec.schedulerName: {not: [default-scheduler, ""]}}
          report: spec.schedulerName
          message: >-
            spec.schedulerName now counts, so only a scheduler that runs under this name will
            schedule the policy's workloads
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {schedulerName: batch}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {schedulerName: default-scheduler}

  - id: karmada-override-order
    title: Override policies apply from the least to the most specific
    why: >-
      They used to apply in the order of their names. Where two of them write one field, another may
      now have the last word.
    action: >-
      Check whether the two policies write the same field of one resource. If they do, make the more
      specific one write the value that you want.
    evidence: [v1.5.0:pkg/util/overridemanager/overridemanager.go]
    timing: default
    shape: override-order
    with:
      group: policy.karmada.io
      kinds: [OverridePolicy, ClusterOverridePolicy]
    example:
      file: policies.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        metadata: {name: a}
        spec: {resourceSelectors: [{kind: Service, name: web}]}
        ---
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        metadata: {name: b}
        spec: {resourceSelectors: [{kind: Service}]}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        metadata: {name: b}
        spec: {resourceSelectors: [{kind: Service, name: web}]}
        ---
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        metadata: {name: a}
        spec: {resourceSelectors: [{kind: Service}]}

  - id: karmada-kubernetes-registry
    title: Kubernetes' images come from registry.k8s.io by default
    why: Karmada's installers no longer default to k8s.gcr.io, which has no images of later releases.
    action: Let mirrors, allow-lists and explicit registries cover registry.k8s.io. The paths are the same.
    evidence: [v1.5.0:charts/karmada/values.yaml]
    timing: upgrade
    shape: word
    with:
      words: k8s.gcr.io
      near: [docker.io/karmada, karmada/karmada-, karmada-apiserver, karmada-system, karmadactl, kubectl karmada, operator.karmada.io]
      charts: karmada
      level: note
      say: the default registry moves from {} to registry.k8s.io
    example:
      file: init.sh
      before: |
        karmadactl init --kube-image-registry=k8s.gcr.io
      keeps: |
        kubeadm init --image-repository=k8s.gcr.io
