format: 1
product: karmada
release: v1.3
rules:
  - id: karmada-image-repository-host
    title: An image's registry is a value of its own
    why: >-
      The chart puts image.registry before image.repository, so a repository that starts with a host
      gets two.
    action: Move the host to image.registry, and check the result with helm template.
    evidence: [v1.2.0:charts/values.yaml, v1.3.0:charts/karmada/values.yaml]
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
      message: "{path} starts with a host, and the default registry goes before it"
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
    action: Set image.registry to docker.io, and check the result with helm template.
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
      message: "{path} meant Docker Hub, and now follows the default registry"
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
          message: this component never read imagePullSecrets, so moving it would start to use them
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
