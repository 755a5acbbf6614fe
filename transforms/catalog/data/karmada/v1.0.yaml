format: 1
product: karmada
release: v1.0

rules:
  - id: karmada-locked-gates-v1-0
    title: Kubernetes feature gates that can no longer be changed in v1.0
    why: >-
      karmada-aggregated-apiserver and karmada-search exit if one of these gates has the other
      value. Once a later release drops the gate, they exit on any value.
    action: >-
      Delete the gate from --feature-gates. If you had set it to the other value, first check that
      you can do without that.
    evidence: [v1.0.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go]
    shape: command-line
    with:
      programs: karmada-api-extensions
      items:
        flag: feature-gates
        locked:
          WatchBookmark: true
          SelectorIndex: true
          WarningHeaders: true
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=WatchBookmark=true --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=WatchBookmark=true

  - id: karmada-copied-chart
    title: A copy of Karmada's chart has to be replaced
    why: >-
      A chart's templates, flags and CRDs belong to one release. Raising the image tags of a copy
      runs new binaries with old flags and old CRDs.
    action: >-
      Replace the folder that holds this Chart.yaml with the target release's chart, or depend on
      the published chart. Keep your own settings in a separate values file.
    evidence: [v1.18.2:charts/karmada/Chart.yaml, v1.18.2:charts/karmada-operator/Chart.yaml]
    with-pins: true
    shape: chart-copy
    with:
      landmarks:
        - {chart: karmada, path: apiServer.encryptionAtRest, since: v1.17}
        - {chart: karmada, path: controllerManager.logVerbosity, since: v1.18}
        - {chart: karmada, path: schedulerEstimator.certs, since: v1.19}
        - {chart: karmada-operator, path: operator.pdb, since: v1.17}
        - {chart: karmada-operator, path: crds.keep, since: v1.18}
    example:
      file: Chart.yaml
      before: |
        name: karmada
        description: A Helm chart for karmada
        version: 0.0.1
        kubeVersion: ">= 1.16.0-0"
      keeps: |
        name: karmada
        dependencies: [{name: karmada, version: v1.18.2}]

  - id: karmada-association
    title: association has never had an effect
    why: >-
      Karmada never reads spec.association. Do not replace it with propagateDeps, which would start
      to propagate dependencies.
    action: Delete spec.association.
    evidence: [v1.19.0-rc.0:pkg/apis/policy/v1alpha1/propagation_types.go]
    timing: optional
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [PropagationPolicy, ClusterPropagationPolicy]
      steps:
        - remove: spec.association
          message: spec.association has no effect and can be deleted
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {association: true, priority: 1}
      after: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {priority: 1}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {propagateDeps: true}
