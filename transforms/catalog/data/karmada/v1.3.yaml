format: 1
product: karmada
release: v1.3

rules:
  - id: karmada-dummy-server-flags
    title: karmada-aggregated-apiserver and karmada-search lose two flags that had no effect
    why: >-
      The aggregated API server and search ignored --deserialization-cache-size and
      --enable-swagger-ui, and now exit on them.
    action: Delete --deserialization-cache-size and --enable-swagger-ui.
    evidence:
      - v1.2.0:vendor/k8s.io/apiserver/pkg/server/options/etcd.go
      - v1.2.0:vendor/k8s.io/apiserver/pkg/server/options/feature.go
    deprecated: v1.0
    shape: command-line
    with:
      programs: karmada-api-extensions
      remove: [deserialization-cache-size, enable-swagger-ui]
    example:
      file: run.sh
      before: |
        karmada-search --enable-swagger-ui --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --enable-swagger-ui

  - id: karmada-encryption-config-flag
    title: The encryption flag drops its "experimental" prefix
    why: The aggregated API server and search exit on --experimental-encryption-provider-config.
    action: Pass the same file as --encryption-provider-config.
    evidence: [v1.2.0:vendor/k8s.io/apiserver/pkg/server/options/etcd.go]
    deprecated: v1.0
    shape: command-line
    with:
      programs: karmada-api-extensions
      rename: {experimental-encryption-provider-config: encryption-provider-config}
    example:
      file: run.sh
      before: |
        karmada-search --experimental-encryption-provider-config=/e.yaml
      after: |
        karmada-search --encryption-provider-config=/e.yaml
      keeps: |
        karmada-search --encryption-provider-config=/e.yaml

  - id: karmada-ctl-cluster-namespace
    title: karmadactl get and promote lose --cluster-namespace
    why: >-
      They reach member clusters through the cluster proxy since v1.2, and fail on the flag from
      v1.3 on. join, unjoin and register keep it.
    action: Delete --cluster-namespace from the command.
    evidence:
      - v1.2.0:pkg/karmadactl/get.go
      - v1.3.0:pkg/karmadactl/promote.go
    since: v1.2
    shape: command-line
    with:
      programs: karmadactl
      subcommands: [get, promote]
      remove: cluster-namespace
    example:
      file: run.sh
      before: |
        karmadactl get pods --cluster-namespace=members
      after: |
        karmadactl get pods
      keeps: |
        karmadactl unjoin oslo --cluster-namespace=members

  - id: karmada-ctl-promote-cluster
    title: karmadactl promote takes the cluster as -C
    why: The short form of --cluster changes from -c to -C.
    action: Write -C or --cluster.
    evidence: [v1.3.0:pkg/karmadactl/promote.go]
    since: v1.3
    shape: command-line
    with:
      programs: karmadactl
      subcommands: promote
      rename: {c: C}
    example:
      file: run.sh
      before: |
        karmadactl promote deployment web -c oslo
      after: |
        karmadactl promote deployment web -C oslo
      keeps: |
        karmadactl logs web-0 -c app

  - id: karmada-ctl-etcd-storage
    title: karmadactl init stores etcd's data on the host by default
    why: >-
      The default of --etcd-storage-mode changes from emptyDir to hostPath, so etcd's data outlives
      its pod.
    action: Set --etcd-storage-mode to the mode you want.
    evidence: [v1.3.0:pkg/karmadactl/cmdinit/cmdinit.go]
    timing: default
    shape: command-line
    with:
      programs: karmadactl
      subcommands: init
      unless: [{flag: etcd-storage-mode}]
      report: manual
      message: without --etcd-storage-mode, karmadactl init now uses hostPath instead of emptyDir
    example:
      file: run.sh
      before: |
        karmadactl init --etcd-replicas=1
      keeps: |
        karmadactl init --etcd-storage-mode=emptyDir

  - id: karmada-failover-gate-moved
    title: The Failover gate moves to the controller manager
    why: >-
      Failover works through taints from v1.3 on. The scheduler accepts the gate and no longer reads
      it.
    action: Move Failover=true from the scheduler to karmada-controller-manager.
    evidence:
      - v1.2.0:pkg/scheduler/event_handler.go
      - v1.3.0:pkg/controllers/cluster/cluster_controller.go
    timing: default
    since: v1.3
    shape: command-line
    with:
      programs: karmada-scheduler
      when: [{flag: feature-gates, item: Failover, is: "true"}]
      report: manual
      message: Failover=true no longer does anything on karmada-scheduler
    example:
      file: run.sh
      before: |
        karmada-scheduler --feature-gates=Failover=true
      keeps: |
        karmada-controller-manager --feature-gates=Failover=true

  - id: karmada-controllers-v1-3
    title: An explicit --controllers list misses the controllers of v1.3
    why: v1.3 adds gracefulEviction. A list without * runs only what it names.
    action: >-
      Add gracefulEviction to the list. Write a minus before a name to keep that controller off.
    evidence: [v1.3.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: the list of controllers must also name gracefulEviction, which v1.3 adds
      cases:
        - unless: [{flag: controllers, item: [gracefulEviction, -gracefulEviction]}]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster
      keeps: |
        karmada-controller-manager --controllers="*,-cluster"

  - id: karmada-locked-gates-v1-3
    title: Kubernetes feature gates that can no longer be changed in v1.3
    why: >-
      karmada-aggregated-apiserver and karmada-search exit if one of these gates has the other
      value. Once a later release drops the gate, they exit on any value.
    action: >-
      Delete the gate from --feature-gates. If you had set it to the other value, first check that
      you can do without that.
    evidence: [v1.3.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go]
    since: v1.3
    shape: command-line
    with:
      programs: karmada-api-extensions
      items:
        flag: feature-gates
        locked:
          RemoveSelfLink: true
          EfficientWatchResumption: true
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=RemoveSelfLink=true --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=RemoveSelfLink=true

  - id: karmada-dropped-gates-v1-3
    title: Kubernetes gates that v1.3 drops
    why: >-
      The aggregated API server and search no longer know StreamingProxyRedirects and
      ValidateProxyRedirects, and exit on an unknown gate.
    action: Check that you can do without the gate, and delete it from --feature-gates.
    evidence:
      - v1.2.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go
      - v1.3.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go
    since: v1.3
    shape: command-line
    with:
      programs: karmada-api-extensions
      when: [{flag: feature-gates, item: [StreamingProxyRedirects, ValidateProxyRedirects]}]
      report: manual
      message: >-
        StreamingProxyRedirects and ValidateProxyRedirects are unknown feature gates from v1.3 on
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=StreamingProxyRedirects=true
      keeps: |
        kube-apiserver --feature-gates=StreamingProxyRedirects=true

  - id: karmada-image-repository-host
    title: An image's registry is a value of its own
    why: >-
      The chart puts image.registry before image.repository, so a repository that starts with a host
      gives an image name with two hosts.
    action: Move the host from image.repository to image.registry in the same section.
    evidence: [v1.2.0:charts/values.yaml, v1.3.0:charts/karmada/values.yaml]
    since: v1.3
    shape: chart-value
    with:
      chart: karmada
      paths:
        - agent.image.repository
        - aggregatedApiServer.image.repository
        - apiServer.image.repository
        - controllerManager.image.repository
        - descheduler.image.repository
        - etcd.internal.image.repository
        - kubeControllerManager.image.repository
        - scheduler.image.repository
        - schedulerEstimator.image.repository
        - search.image.repository
        - webhook.image.repository
      matches: ["*.*/*", "*:*/*", localhost/*]
      unless-set: .registry
      message: >-
        {path} starts with a host, which now belongs in image.registry
    example:
      file: values.yaml
      before: |
        installMode: host
        search: {image: {repository: hub.example.com/karmada-search}}
      keeps: |
        installMode: host
        search: {image: {registry: hub.example.com, repository: karmada-search}}

  - id: karmada-image-default-registry
    title: An image without a host gets the chart's default registry
    why: >-
      A repository without a host used to mean Docker Hub. The default of image.registry is another
      host for some components.
    action: Set image.registry to docker.io in the same section.
    evidence: [v1.2.0:charts/values.yaml, v1.3.0:charts/karmada/values.yaml]
    timing: default
    shape: chart-value
    with:
      chart: karmada
      paths:
        - agent.image.repository
        - aggregatedApiServer.image.repository
        - apiServer.image.repository
        - controllerManager.image.repository
        - descheduler.image.repository
        - etcd.internal.image.repository
        - kubeControllerManager.image.repository
        - scheduler.image.repository
        - schedulerEstimator.image.repository
        - search.image.repository
        - webhook.image.repository
      except: ["*.*/*", "*:*/*", localhost/*]
      unless-set: [.registry, global.imageRegistry]
      message: >-
        {path} meant Docker Hub, and now gets the chart's default registry; set image.registry
        beside it
    example:
      file: values.yaml
      before: |
        installMode: host
        apiServer: {image: {repository: acme/kube-apiserver}}
      keeps: |
        installMode: host
        apiServer: {image: {registry: docker.io, repository: acme/kube-apiserver}}

  - id: karmada-pull-secrets
    title: Pull secrets are names under image.pullSecrets
    why: >-
      The chart ignores a component's imagePullSecrets, so private images can no longer be pulled.
    action: Move the Secrets' names to the component's image.pullSecrets.
    evidence: [v1.2.0:charts/templates/karmada_scheduler.yaml, v1.3.0:charts/karmada/values.yaml]
    timing: silent
    since: v1.3
    shape: fields
    with:
      chart: karmada
      old-values: "{agent,aggregatedApiServer,apiServer,controllerManager,descheduler,kubeControllerManager,scheduler,schedulerEstimator,search,webhook}.imagePullSecrets"
      steps:
        - at: "{agent,apiServer,controllerManager,descheduler,kubeControllerManager,scheduler,search,webhook}"
          when: {imagePullSecrets: {empty: false}}
          move: {imagePullSecrets: image.pullSecrets}
          as: names
        - at: "{aggregatedApiServer,schedulerEstimator}"
          when: {imagePullSecrets: {empty: false}}
          report: imagePullSecrets
          message: >-
            the chart never read imagePullSecrets for this component; delete it, or list the names
            in image.pullSecrets to start using them
    example:
      file: values.yaml
      before: |
        installMode: host
        search:
          imagePullSecrets: [{name: hub}]
      after: |
        installMode: host
        search:
          image:
            pullSecrets: [hub]
      keeps: |
        installMode: host
        search: {}
        global:
          imagePullSecrets: [hub]

  - id: karmada-cfssl-image
    title: The certificate job takes its image from cfssl.image
    why: The chart ignores preInstallJob.initContainerImage and pulls its default instead.
    action: Split the image into cfssl.image.registry, repository and tag.
    evidence: [v1.3.0:charts/karmada/values.yaml]
    since: v1.3
    shape: chart-image
    with:
      chart: karmada
      from: preInstallJob.initContainerImage
      to: cfssl.image
    example:
      file: values.yaml
      before: |
        preInstallJob:
          initContainerImage: hub.example.com/cfssl:1.6
      after: |
        preInstallJob: {}
        cfssl:
          image:
            registry: hub.example.com
            repository: cfssl
            tag: "1.6"
      keeps: |
        postgresJob:
          initContainerImage: hub.example.com/cfssl:1.6

  - id: karmada-hook-job-images
    title: The hook jobs take their image from kubectl.image
    why: >-
      The chart ignores the three values that named an image for each job, and pulls its default
      instead.
    action: Choose one image, and split it into kubectl.image.registry, repository and tag.
    evidence: [v1.3.0:charts/karmada/values.yaml]
    since: v1.3
    shape: chart-image
    with:
      chart: karmada
      from:
        - preInstallJob.preInstallContainerImage
        - postInstallJob.postInstallContainerImage
        - postDeleteJob.postDeleteContainerImage
      to: kubectl.image
    example:
      file: values.yaml
      before: |
        postDeleteJob:
          postDeleteContainerImage: acme/kubectl
      after: |
        postDeleteJob: {}
        kubectl:
          image:
            registry: docker.io
            repository: acme/kubectl
            tag: latest
      keeps: |
        postDeleteJob:
          image: acme/kubectl

  - id: karmada-metric-failover-values
    title: The scheduler no longer counts failovers
    why: >-
      The schedule type FailoverSchedule and the queue event ClusterNotReady are no longer exposed,
      so an alert on them never fires.
    action: Delete the query, or alert on the clusters' readiness instead.
    evidence: ["v1.2.0:pkg/scheduler/scheduler.go", "v1.3.0:pkg/scheduler/metrics/metrics.go"]
    since: v1.3
    shape: map-metric-value
    with:
      series:
        - labels: [schedule_type, scheduleType]
          metrics: [karmada_scheduler_schedule_attempts_total]
          histograms: [karmada_scheduler_e2e_scheduling_duration_seconds]
        - labels: [event]
          metrics: [karmada_scheduler_queue_incoming_bindings_total]
      values: {FailoverSchedule: null, ClusterNotReady: null}
    example:
      file: rule.yaml
      before: |
        expr: karmada_scheduler_schedule_attempts_total{schedule_type="FailoverSchedule"}
      keeps: |
        expr: karmada_scheduler_schedule_attempts_total{schedule_type="ReconcileSchedule"}

  - id: karmada-search-annotation
    title: Search results name their cluster in a new annotation
    why: karmada-search no longer sets `cluster.karmada.io/name`, so whatever reads it gets nothing.
    action: Read `resource.karmada.io/cached-from-cluster`, which has the same value.
    evidence: [v1.2.0:pkg/registry/search/storage/cache.go, v1.3.0:pkg/apis/cluster/v1alpha1/well_known_constants.go]
    since: v1.3
    shape: word
    with:
      words: cluster.karmada.io/name
      used_as: [annotation, other]
      becomes: resource.karmada.io/cached-from-cluster
      say: the annotation {} becomes resource.karmada.io/cached-from-cluster
    example:
      file: search.sh
      before: |
        jq '.items[].metadata.annotations["cluster.karmada.io/name"]' found.json
      after: |
        jq '.items[].metadata.annotations["resource.karmada.io/cached-from-cluster"]' found.json
      keeps: |
        kubectl get clusters -l cluster.karmada.io/name=oslo

  - id: karmada-chart-path
    title: The chart moved to charts/karmada
    why: Up to v1.2 it was the folder charts/ itself.
    action: Put `karmada/` after `charts/`.
    evidence: [v1.2.0:charts/Chart.yaml, v1.3.0:charts/karmada/Chart.yaml]
    since: v1.3
    shape: word
    with:
      words: [charts/values.yaml, charts/Chart.yaml, charts/_crds, charts/templates]
      near: karmada-io/karmada
      token: "*karmada-io/karmada[/.]*"
      say: Karmada's repository no longer has {}
    example:
      file: fetch.sh
      before: |
        curl -O https://raw.githubusercontent.com/karmada-io/karmada/master/charts/values.yaml
      keeps: |
        curl -O https://raw.githubusercontent.com/karmada-io/karmada/master/charts/karmada/values.yaml

  - id: karmada-chart-source-path
    title: An application installs the chart from charts/
    why: From v1.3 that folder of Karmada's repository holds several charts, and is none itself.
    action: Set the path to `charts/karmada`, together with the revision.
    evidence: [v1.2.0:charts/Chart.yaml, v1.3.0:charts/karmada/Chart.yaml]
    since: v1.3
    shape: word
    with:
      words: charts
      keys: path
      token: [charts, charts/]
      near: karmada-io/karmada
      say: the chart moves from {} to charts/karmada
    example:
      file: application.yaml
      before: |
        source: {repoURL: https://github.com/karmada-io/karmada, path: charts}
      keeps: |
        source: {repoURL: https://github.com/karmada-io/karmada, path: charts/karmada}
