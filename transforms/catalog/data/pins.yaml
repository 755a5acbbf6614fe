# Where repositories pin each product.
format: 1

tables:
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
      form: download
      after: [karmada-io/karmada/releases/download/]
    - product: karmada
      what: source URL
      form: download
      after: [githubusercontent.com/karmada-io/karmada/]
    - product: karmada
      what: variable *
      form: download
      after: [KARMADA_VERSION, KARMADACTL_VERSION, INSTALL_CLI_VERSION]
    - product: karmada
      what: module *
      form: module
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
    - product: capi
      what: clusterctl
      form: download
      after:
        - kubernetes-sigs/cluster-api/releases/download/
        - cluster-api/cmd/clusterctl@
        - "cluster-api/clusterctl:"
        - CLUSTERCTL_VERSION
        - CLUSTERCTL_VER
    - product: capi
      what: clusterctl
      form: download
      file: .tool-versions
      after: [clusterctl]
    - product: capi
      what: image *
      after:
        - "cluster-api-controller:"
        - "kubeadm-bootstrap-controller:"
        - "kubeadm-control-plane-controller:"
    - product: capi
      what: core provider
      after:
        - "core cluster-api:"
        - "core=cluster-api:"
        - 'core "cluster-api:'
        - 'core="cluster-api:'
        - "capi-system/cluster-api:"
    - product: capi
      what: core provider
      group: operator.cluster.x-k8s.io
      kind: CoreProvider
      paths: [spec.version]
    - product: capi
      what: kubeadm provider
      after:
        - "bootstrap kubeadm:"
        - "bootstrap=kubeadm:"
        - 'bootstrap "kubeadm:'
        - 'bootstrap="kubeadm:'
        - "-b kubeadm:"
        - "control-plane kubeadm:"
        - "control-plane=kubeadm:"
        - 'control-plane "kubeadm:'
        - 'control-plane="kubeadm:'
        - "-c kubeadm:"
        - "capi-kubeadm-bootstrap-system/kubeadm:"
        - "capi-kubeadm-control-plane-system/kubeadm:"
    - product: capi
      what: kubeadm provider
      group: operator.cluster.x-k8s.io
      kind: BootstrapProvider
      name: kubeadm
      paths: [spec.version]
    - product: capi
      what: kubeadm provider
      group: operator.cluster.x-k8s.io
      kind: ControlPlaneProvider
      name: kubeadm
      paths: [spec.version]
    - product: capi
      what: variable *
      form: download
      after: [CAPI_VERSION, CLUSTER_API_VERSION]
    - product: capi
      what: module *
      form: module
      file: go.mod
      after: [sigs.k8s.io/cluster-api]
