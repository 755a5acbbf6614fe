# Karmada's Helm charts, and how to recognise their values.
format: 1

tables:
  charts:
    - name: karmada
      product: karmada
      domain: .karmada.io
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
      domain: .karmada.io
      marks: [karmadaOperatorImageVersion]
      images:
        operator.image.repository: karmada-operator
      copy-marks: [A Helm chart for karmada-operator, /bin/karmada-operator]
