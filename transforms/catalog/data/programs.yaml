# The programs whose flags rules can edit, and the installers that pass flags to them.
format: 1
tables:
  # Flags that take no value in any program: those of cobra, klog and client-go.
  switches: [help, h, add-dir-header, alsologtostderr, logtostderr, legacy-stderr-threshold-behavior,
             one-output, skip-headers, skip-log-headers, insecure-skip-tls-verify,
             disable-compression, match-server-version, warnings-as-errors]

  programs:
    - {name: karmada-controller-manager, word: karmada, groups: [karmada-servers]}
    - {name: karmada-agent, word: karmada, groups: [karmada-servers]}
    - {name: karmada-scheduler, word: karmada, groups: [karmada-servers]}
    - {name: karmada-scheduler-estimator, word: karmada, groups: [karmada-servers]}
    - {name: karmada-descheduler, word: karmada, groups: [karmada-servers]}
    - {name: karmada-webhook, word: karmada, groups: [karmada-servers]}
    - {name: karmada-metrics-adapter, word: karmada, groups: [karmada-servers]}
    - {name: karmada-operator, word: karmada, groups: [karmada-servers]}
    - name: karmada-aggregated-apiserver
      word: karmada
      groups: [karmada-servers, karmada-api-extensions]
      switches: [enable-swagger-ui]
    - name: karmada-search
      word: karmada
      groups: [karmada-servers, karmada-api-extensions]
      switches: [enable-swagger-ui]

    - {name: kube-apiserver, word: karmada, stock: true, workloads: [karmada-apiserver]}
    - name: kube-controller-manager
      word: karmada
      stock: true
      workloads: [karmada-kube-controller-manager]
    - {name: etcd, word: karmada, stock: true, workloads: [karmada-etcd]}

    # Other projects' agents have lease flags of their own, and no rule concerns them.
    - {name: other-agent, word: agent, images: ["*-agent", agent], executables: [], workloads: []}

    - name: karmadactl
      word: karmada
      executables: [karmadactl, kubectl-karmada, karmada-ctl]
      subcommands: true
      switches: [dry-run, force, f, purge-namespace, all-namespaces, A, watch, w, stdin, i, tty, t,
                 p, R, quiet, q, no-headers, show-labels, ignore-not-found]
    - {name: clusterctl, subcommands: true, switches: [list-variables, list-images, raw, describe]}

  installers:
    - chart: karmada
      words: [extraCommandArgs, logVerbosity, aggregatedApiServer, schedulerEstimator, installMode]
      flags: extraCommandArgs
      keys: {logVerbosity: v, featureGates: feature-gates, controllers: controllers}
      sections:
        controllerManager: karmada-controller-manager
        agent: karmada-agent
        scheduler: karmada-scheduler
        schedulerEstimator: karmada-scheduler-estimator
        descheduler: karmada-descheduler
        webhook: karmada-webhook
        metricsAdapter: karmada-metrics-adapter
        aggregatedApiServer: karmada-aggregated-apiserver
        search: karmada-search
        apiServer: kube-apiserver
        kubeControllerManager: kube-controller-manager
    - chart: karmada-operator
      flags: extraArgs
      form: words
      sections: {operator: karmada-operator}

    - group: operator.karmada.io
      kind: Karmada
      flags: extraArgs
      keys: {featureGates: feature-gates, controllers: controllers}
      common_keys: {spec.featureGates: feature-gates}
      sections:
        spec.components.karmadaControllerManager: karmada-controller-manager
        spec.components.karmadaScheduler: karmada-scheduler
        spec.components.karmadaDescheduler: karmada-descheduler
        spec.components.karmadaWebhook: karmada-webhook
        spec.components.karmadaMetricsAdapter: karmada-metrics-adapter
        spec.components.karmadaAggregatedAPIServer: karmada-aggregated-apiserver
        spec.components.karmadaSearch: karmada-search
        spec.components.karmadaAPIServer: kube-apiserver
        spec.components.kubeControllerManager: kube-controller-manager
        # The spellings of the operator's first releases.
        spec.components.karmadaAggregratedAPIServer: karmada-aggregated-apiserver
        spec.components.KarmadaDescheduler: karmada-descheduler

    - group: config.karmada.io
      kind: KarmadaInitConfig
      any_case: true
      flags: extraArgs
      form: pairs
      sections:
        spec.components.karmadaControllerManager: karmada-controller-manager
        spec.components.karmadaScheduler: karmada-scheduler
        spec.components.karmadaWebhook: karmada-webhook
        spec.components.karmadaAggregatedAPIServer: karmada-aggregated-apiserver
        spec.components.karmadaAPIServer: kube-apiserver
        spec.components.kubeControllerManager: kube-controller-manager

    - command: karmadactl
      sections:
        karmada-controller-manager-extra-args: karmada-controller-manager
        karmada-scheduler-extra-args: karmada-scheduler
        karmada-webhook-extra-args: karmada-webhook
        karmada-aggregated-apiserver-extra-args: karmada-aggregated-apiserver
        karmada-apiserver-extra-args: kube-apiserver
        karmada-kube-controller-manager-extra-args: kube-controller-manager

    # Rules read the tag that an installer gives etcd as if it were a flag.
    - {chart: karmada, keys: {image.tag: image-tag}, sections: {etcd.internal: etcd}}
    - group: operator.karmada.io
      kind: Karmada
      keys: {imageTag: image-tag}
      sections: {spec.components.etcd.local: etcd}
    - group: config.karmada.io
      kind: KarmadaInitConfig
      any_case: true
      keys: {tag: image-tag}
      sections: {spec.etcd.local: etcd}
