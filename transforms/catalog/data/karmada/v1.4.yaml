format: 1
product: karmada
release: v1.4

rules:
  - id: karmada-gates-on-by-default
    title: Four feature gates turn on
    why: >-
      Failover, GracefulEviction, PropagateDeps and CustomizedClusterResourceModeling are on by
      default from v1.4 on. Failover is off again from v1.9.10, v1.10.8 and v1.11.4 on, and the
      chart keeps PropagateDeps off.
    action: Set each of the four feature gates to the value you want.
    evidence: [v1.4.0:pkg/features/features.go]
    timing: default
    shape: command-line
    with:
      programs:
        [karmada-controller-manager, karmada-agent, karmada-scheduler, karmada-aggregated-apiserver]
      report: manual
      message: >-
        v1.4 turns on the feature gates Failover, GracefulEviction, PropagateDeps and
        CustomizedClusterResourceModeling, and not all of them are set here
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

  - id: karmada-empty-selectors
    title: A propagation policy needs a resource selector
    why: The schema rejects an empty spec.resourceSelectors.
    action: List what the policy is to propagate, or delete the policy.
    evidence: [v1.4.0:charts/karmada/_crds/bases/policy.karmada.io_propagationpolicies.yaml]
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [PropagationPolicy, ClusterPropagationPolicy]
      whole-only: true
      steps:
        - when: {spec.resourceSelectors: {empty: true}}
          report: spec.resourceSelectors
          message: spec.resourceSelectors is empty, which the API server rejects
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {resourceSelectors: []}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        spec: {resourceSelectors: []}

  - id: karmada-image-registry
    title: Karmada's images come from docker.io by default
    why: Installers no longer default to the SWR registry. Explicit references keep working.
    action: Let mirrors and allow-lists cover docker.io/karmada.
    evidence: [v1.4.0:charts/karmada/values.yaml]
    timing: upgrade
    shape: word
    with:
      words: swr.ap-southeast-1.myhuaweicloud.com
      near: myhuaweicloud.com/karmada
      charts: karmada
      level: note
      say: the default registry moves from {} to docker.io
    example:
      file: images.txt
      before: |
        swr.ap-southeast-1.myhuaweicloud.com/karmada/karmada-agent:v1.3.0
      keeps: |
        swr.ap-southeast-1.myhuaweicloud.com/shop/cart:v1.3.0

  - id: karmada-manifest-paths-v1-4
    title: Karmada no longer ships the controller manager's role
    why: The controller manager uses a kubeconfig, and the three manifests exist only up to v1.3.
    action: Stop applying clusterrole.yaml, clusterrolebinding.yaml and serviceaccount.yaml from artifacts/deploy.
    evidence: [v1.3.0:artifacts/deploy/clusterrole.yaml]
    since: v1.4
    shape: word
    with:
      words: [artifacts/deploy/clusterrole.yaml, artifacts/deploy/clusterrolebinding.yaml, artifacts/deploy/serviceaccount.yaml]
      token: "*karmada*"
      say: Karmada's repository no longer has {}
    example:
      file: install.sh
      before: |
        kubectl apply -f karmada/artifacts/deploy/serviceaccount.yaml
      keeps: |
        kubectl apply -f karmada/artifacts/agent/serviceaccount.yaml
