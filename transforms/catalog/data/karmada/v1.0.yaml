format: 1
product: karmada
release: v1.0

tables:
  charts:
    - name: karmada
      product: karmada
      marks:
        - controllerManager.extraCommandArgs.cluster-lease-duration
        - controllerManager.extraCommandArgs.cluster-lease-renew-interval-fraction
        - aggregatedApiServer
        - schedulerEstimator
        - karmadaImageVersion
        - aggregatedApiserver.podDisruptionBudget
        - preInstallJob.initContainerImage
        - preInstallJob.preInstallContainerImage
        - postInstallJob.postInstallContainerImage
        - postDeleteJob.postDeleteContainerImage
        - installMode+agent
        - installMode+apiServer
        - installMode+components
        - installMode+controllerManager
        - installMode+descheduler
        - installMode+etcd
        - installMode+kubeControllerManager
        - installMode+metricsAdapter
        - installMode+scheduler
        - installMode+search
        - installMode+webhook
      images:
        agent.image.repository: karmada-agent
        controllerManager.image.repository: karmada-controller-manager
        descheduler.image.repository: karmada-descheduler
        metricsAdapter.image.repository: karmada-metrics-adapter
        scheduler.image.repository: karmada-scheduler
        search.image.repository: karmada-search
        webhook.image.repository: karmada-webhook
      copy-marks: [A Helm chart for karmada, /bin/karmada-]
    - name: karmada-operator
      product: karmada
      marks: [karmadaOperatorImageVersion]
      images:
        operator.image.repository: karmada-operator
      copy-marks: [A Helm chart for karmada-operator, /bin/karmada-operator]
  pins:
    - product: karmada
      what: image *
      after:
        - "karmada-agent:"
        - "karmada-aggregated-apiserver:"
        - "karmada-controller-manager:"
        - "karmada-descheduler:"
        - "karmada-metrics-adapter:"
        - "karmada-operator:"
        - "karmada-scheduler:"
        - "karmada-scheduler-estimator:"
        - "karmada-search:"
        - "karmada-webhook:"
    - product: karmada
      what: release download
      after: [karmada-io/karmada/releases/download/]
    - product: karmada
      what: source URL
      after: [githubusercontent.com/karmada-io/karmada/]
    - product: karmada
      what: variable *
      after: [KARMADA_VERSION, KARMADACTL_VERSION, INSTALL_CLI_VERSION]
    - product: karmada
      what: module *
      file: go.mod
      after: [github.com/karmada-io/karmada, github.com/karmada-io/api]
    - product: karmada
      what: Karmada object
      group: operator.karmada.io
      kind: Karmada
      paths:
        - spec.components.karmadaAggregatedAPIServer.imageTag
        - spec.components.karmadaAggregratedAPIServer.imageTag
        - spec.components.karmadaControllerManager.imageTag
        - spec.components.karmadaDescheduler.imageTag
        - spec.components.KarmadaDescheduler.imageTag
        - spec.components.karmadaMetricsAdapter.imageTag
        - spec.components.karmadaScheduler.imageTag
        - spec.components.karmadaSearch.imageTag
        - spec.components.karmadaWebhook.imageTag
    - product: karmada
      what: init config
      group: config.karmada.io
      kind: KarmadaInitConfig
      paths:
        - spec.components.karmadaAggregatedAPIServer.tag
        - spec.components.karmadaControllerManager.tag
        - spec.components.karmadaScheduler.tag
        - spec.components.karmadaWebhook.tag
    - product: karmada
      what: value *
      chart: karmada
      paths:
        - karmadaImageVersion
        - agent.image.tag
        - aggregatedApiServer.image.tag
        - controllerManager.image.tag
        - descheduler.image.tag
        - metricsAdapter.image.tag
        - scheduler.image.tag
        - schedulerEstimator.image.tag
        - search.image.tag
        - webhook.image.tag
    - product: karmada
      what: value *
      chart: karmada-operator
      paths: [karmadaOperatorImageVersion, operator.image.tag]
  upgrades:
    karmada:
      minors-per-stop: 1
      releases: [v1.0.5, v1.1.6, v1.2.7, v1.3.6, v1.4.5, v1.5.5, v1.6.6, v1.7.5, v1.8.7, v1.9.10,
                 v1.10.11, v1.11.9, v1.12.10, v1.13.10, v1.14.10, v1.15.9, v1.16.8, v1.17.5, v1.18.2]
      remarks:
        - release: v1.9.10
          text: The Failover gate is off by default from v1.9.10 on. Set it if you rely on it.
        - release: v1.10.8
          text: The Failover gate is off by default from v1.10.8 on. Set it if you rely on it.
        - release: v1.11.4
          text: The Failover gate is off by default from v1.11.4 on. Set it if you rely on it.
        - release: v1.17.3
          required: true
          if-pinned:
            - chart karmada-operator
            - copy of chart karmada-operator
            - image karmada-operator
            - value operator.image.tag
            - Karmada object
          text: >-
            The karmada-operator chart must really be deployed at v1.17.3 or a later v1.17, with
            installCRDs: true, before it goes on to v1.18.

rules:
  - id: karmada-locked-gates-v1-0
    title: Kubernetes gates that are locked in v1.0
    why: >-
      The aggregated API server and search exit when a locked gate is set the other way, and on any
      value once a later release drops the gate.
    action: Delete the gate, and check that you can live with its locked value.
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
      Replace the copy with the target release's chart, or depend on the published chart, and keep
      your own settings in a separate values file.
    evidence: [v1.18.2:charts/karmada/Chart.yaml, v1.18.2:charts/karmada-operator/Chart.yaml]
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
      Nothing reads the field. propagateDeps does what its name suggests, so it is no replacement.
    action: Delete the field.
    evidence: [v1.19.0-rc.0:pkg/apis/policy/v1alpha1/propagation_types.go]
    timing: optional
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [PropagationPolicy, ClusterPropagationPolicy]
      steps:
        - remove: spec.association
          message: spec.association is deprecated and unread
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
