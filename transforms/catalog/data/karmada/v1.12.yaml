format: 1
product: karmada
release: v1.12

tables:
  steps:
    karmada-node-certificate-role:
      - when: {roleRef.name: {matches: "system:certificates.k8s.io:certificatesigningrequests:*nodeclient"}}
        report: roleRef.name
        message: >-
          this role no longer gets an agent's certificate approved; bind
          system:karmada:certificatesigningrequest:autoapprover, or selfautoapprover for rotation

rules:
  - id: karmada-address-flags
    title: >-
      --bind-address and --secure-port become address flags
    why: >-
      The controller manager, the agent, the scheduler, the estimator and the descheduler exit on
      the old pair. The other servers keep it.
    action: >-
      Pass HOST:PORT as --health-probe-bind-address, and for the scheduler, the estimator and the
      descheduler also as --metrics-bind-address.
    evidence:
      - v1.11.0:cmd/controller-manager/app/options/options.go
      - v1.11.0:cmd/agent/app/options/options.go
      - v1.11.0:cmd/scheduler/app/options/options.go
      - v1.11.0:cmd/scheduler-estimator/app/options/options.go
      - v1.11.0:cmd/descheduler/app/options/options.go
    deprecated: v1.11
    since: v1.11
    shape: command-line
    with:
      mentions_after_program: [bind-address, secure-port]
      cases:
        - programs: [karmada-controller-manager, karmada-agent]
          merge:
            host: bind-address
            port: secure-port
            default_host: 0.0.0.0
            default_port: 10357
            into: [health-probe-bind-address]
        - programs: [karmada-scheduler, karmada-scheduler-estimator]
          merge:
            host: bind-address
            port: secure-port
            default_host: 0.0.0.0
            default_port: 10351
            into: [health-probe-bind-address, metrics-bind-address]
        - programs: karmada-descheduler
          merge:
            host: bind-address
            port: secure-port
            default_host: 0.0.0.0
            default_port: 10358
            into: [health-probe-bind-address, metrics-bind-address]
    example:
      file: run.sh
      before: |
        karmada-agent --bind-address=0.0.0.0 --secure-port=10357
      after: |
        karmada-agent --health-probe-bind-address=0.0.0.0:10357
      keeps: |
        karmada-webhook --bind-address=0.0.0.0 --secure-port=8443

  - id: karmada-metrics-port
    title: Three components serve metrics on port 8080
    why: >-
      Without address flags, the scheduler and the estimator served metrics on port 10351 and the
      descheduler on 10358. Whatever scrapes those ports gets no metrics any more.
    action: Set --metrics-bind-address to the old port, or move the scrapers.
    evidence:
      - v1.12.0:cmd/scheduler/app/options/options.go
      - v1.12.0:cmd/descheduler/app/options/options.go
    since: v1.11
    timing: default
    shape: command-line
    with:
      unless: [{flag: [metrics-bind-address, bind-address, secure-port]}]
      cases:
        - programs: [karmada-scheduler, karmada-scheduler-estimator]
          cases:
            # Two flags share a listener only when their text is identical.
            - when: [{flag: health-probe-bind-address, is: "0.0.0.0:10351"}]
              add: "metrics-bind-address=0.0.0.0:10351"
            - when: [{flag: health-probe-bind-address, is: "?*:10351"}]
              report: manual
              message: >-
                metrics move from port 10351 to 8080; to keep them there, give
                --metrics-bind-address the value of --health-probe-bind-address
            - add: "metrics-bind-address=:10351"
        - programs: karmada-descheduler
          cases:
            - when: [{flag: health-probe-bind-address, is: "0.0.0.0:10358"}]
              add: "metrics-bind-address=0.0.0.0:10358"
            - when: [{flag: health-probe-bind-address, is: "?*:10358"}]
              report: manual
              message: >-
                metrics move from port 10358 to 8080; to keep them there, give
                --metrics-bind-address the value of --health-probe-bind-address
            - add: "metrics-bind-address=:10358"
    example:
      file: run.sh
      before: |
        karmada-scheduler --v=2
      after: |
        karmada-scheduler --v=2 --metrics-bind-address=:10351
      keeps: |
        karmada-scheduler --metrics-bind-address=:8080

  - id: karmada-failover-default
    title: Failover is off by default
    why: >-
      The gate was on by default from v1.4 on, and is off from v1.9.10, v1.10.8 and v1.11.4 on.
      Without it, workloads stay on a failed cluster.
    action: Add Failover=true or Failover=false to the feature gates of karmada-controller-manager.
    evidence:
      - v1.11.4:pkg/features/features.go
      - v1.12.0:pkg/features/features.go
    timing: default
    breaks: v1.11.4
    backports: [v1.9.10, v1.10.8]
    shape: command-line
    with:
      programs: karmada-controller-manager
      from: v1.4..
      unless: [{flag: feature-gates, item: Failover}]
      report: manual
      message: >-
        karmada-controller-manager does not set the feature gate Failover, which this upgrade turns
        off; set Failover=true to keep cluster failover
    example:
      file: run.sh
      before: |
        karmada-controller-manager --v=2
      keeps: |
        karmada-controller-manager --feature-gates=Failover=true

  - id: karmada-application-failover-gate
    title: Application failover no longer depends on the Failover gate
    why: From v1.12 on, a policy's spec.failover.application takes effect even with Failover=false.
    action: Delete spec.failover.application from the policies whose workloads must not move.
    evidence: [v1.12.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: feature-gates, item: Failover, is: "false"}]
      report: note
      message: from v1.12 on, Failover=false no longer stops application failover
    example:
      file: run.sh
      before: |
        karmada-controller-manager --feature-gates=Failover=false
      keeps: |
        karmada-controller-manager --feature-gates=Failover=true

  - id: karmada-controllers-v1-12
    title: An explicit --controllers list misses the controllers of v1.12
    why: v1.12 adds agentcsrapproving. A list without * runs only what it names.
    action: >-
      Add agentcsrapproving to the list. Write a minus before a name to keep that controller off.
    evidence: [v1.12.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: the list of controllers must also name agentcsrapproving, which v1.12 adds
      cases:
        - unless: [{flag: controllers, item: [agentcsrapproving, -agentcsrapproving]}]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster
      keeps: |
        karmada-controller-manager --controllers="*,-cluster"

  - id: karmada-etcd-required
    title: A Karmada object's components must include etcd
    why: >-
      The operator used to assume a local etcd. The schema now rejects spec.components without it.
    action: >-
      Add etcd: {local: {}} under spec.components.
    evidence:
      - v1.11.0:operator/pkg/apis/operator/v1alpha1/defaults.go
      - v1.12.0:operator/config/crds/operator.karmada.io_karmadas.yaml
    shape: fields
    with:
      group: operator.karmada.io
      kinds: [Karmada]
      whole-only: true
      steps:
        - at: spec.components
          unless: {.: ["", "null", "~"]}
          default: etcd
          value: {local: {}}
    example:
      file: karmada.yaml
      before: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {karmadaSearch: {}}}
      after: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {karmadaSearch: {}, etcd: {local: {}}}}
      keeps: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {hostCluster: {}}

  - id: karmada-etcd-secret
    title: An external etcd needs secretRef
    why: The operator reads the client certificate only from a Secret.
    action: >-
      Put ca.crt, tls.crt and tls.key in a Secret called NAME-etcd-cert, or NAME-karmada-etcd-cert
      if the object's name lacks "karmada", and name it in secretRef.
    evidence:
      - v1.12.0:operator/pkg/controller/karmada/validating.go
      - v1.12.0:operator/pkg/util/naming.go
    since: v1.12
    shape: fields
    with:
      group: operator.karmada.io
      kinds: [Karmada]
      steps:
        - at: spec.components.etcd.external
          when: {.: {empty: false}}
          require: secretRef
          message: this external etcd has no secretRef
    example:
      file: karmada.yaml
      before: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {etcd: {external: {endpoints: [a]}}}}
      keeps: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {etcd: {external: {secretRef: {name: karmada-etcd-cert}}}}}

  - id: karmada-overrider-value
    title: A label or annotation overrider needs a value
    why: The schema rejects one without.
    action: List the labels or annotations to change under value, or delete the overrider.
    evidence: [v1.12.0:charts/karmada/_crds/bases/policy/policy.karmada.io_overridepolicies.yaml]
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [OverridePolicy, ClusterOverridePolicy]
      steps:
        - at: "{spec,spec.overrideRules[]}.overriders.{labels,annotations}Overrider[]"
          when: {value: {exists: false}}
          require: value
          message: this labelsOverrider or annotationsOverrider has no value
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        spec: {overriders: {labelsOverrider: [{operator: add}]}}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        spec: {overriders: {labelsOverrider: [{operator: add, value: {a: b}}]}}

  - id: karmada-service-cluster-name
    title: A provider or consumer cluster needs a name
    why: The schema rejects an entry without one.
    action: Name the cluster. An emptied list would mean every cluster.
    evidence: [v1.12.0:pkg/apis/networking/v1alpha1/service_types.go]
    shape: fields
    with:
      group: networking.karmada.io
      kinds: [MultiClusterService]
      steps:
        - at: spec.{provider,consumer}Clusters[]
          require: name
          message: this item of providerClusters or consumerClusters has no name
    example:
      file: service.yaml
      before: |
        apiVersion: networking.karmada.io/v1alpha1
        kind: MultiClusterService
        spec: {providerClusters: [{}]}
      keeps: |
        apiVersion: networking.karmada.io/v1alpha1
        kind: MultiClusterService
        spec: {providerClusters: [{name: oslo}]}

  - id: karmada-apiserver-service-type
    title: The API server's serviceType is ClusterIP, NodePort or LoadBalancer
    why: The schema allows only ClusterIP, NodePort and LoadBalancer.
    action: Set spec.components.karmadaAPIServer.serviceType to ClusterIP, NodePort or LoadBalancer.
    evidence: [v1.12.0:operator/config/crds/operator.karmada.io_karmadas.yaml]
    shape: fields
    with:
      group: operator.karmada.io
      kinds: [Karmada]
      steps:
        - at: spec.components.karmadaAPIServer
          when: {serviceType: {not: [ClusterIP, NodePort, LoadBalancer]}}
          report: serviceType
          message: serviceType must be ClusterIP, NodePort or LoadBalancer
    example:
      file: karmada.yaml
      before: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {karmadaAPIServer: {serviceType: ExternalName}}}
      keeps: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {karmadaAPIServer: {serviceType: NodePort}}}

  - id: karmada-csr-approving-controller
    title: karmada-controller-manager approves agents' certificates
    why: >-
      The chart's default list for kube-controller-manager loses csrapproving, whose work
      agentcsrapproving takes over. A list of your own keeps it.
    action: >-
      Take csrapproving out of kubeControllerManager.controllers, and make sure that
      agentcsrapproving is on.
    evidence: [v1.12.0:charts/karmada/values.yaml]
    timing: upgrade
    since: v1.12
    shape: chart-value
    with:
      chart: karmada
      paths: kubeControllerManager.controllers
      matches: [csrapproving*, "*,csrapproving*"]
      message: >-
        {path} still has csrapproving, which karmada-controller-manager's agentcsrapproving replaces
    example:
      file: values.yaml
      before: |
        installMode: host
        kubeControllerManager: {controllers: "csrapproving,csrsigning"}
      keeps: |
        installMode: host
        kubeControllerManager: {controllers: "csrcleaner,csrsigning"}

  - id: karmada-metric-controller-names
    title: Four controllers have new names in metrics
    why: A query for the old name of a controller or its work queue finds nothing.
    action: Match the new name.
    evidence:
      - v1.11.0:pkg/controllers/status/rb_status_controller.go
      - v1.12.0:pkg/controllers/status/rb_status_controller.go
      - v1.12.0:pkg/controllers/federatedhpa/federatedhpa_controller.go
    since: v1.12
    shape: map-metric-value
    with:
      series:
        - {labels: [controller], metrics: [controller_runtime_*]}
        - {labels: [name], metrics: [workqueue_*]}
      values:
        resourceBinding_status_controller: resource-binding-status-controller
        clusterResourceBinding_status_controller: cluster-resource-binding-status-controller
        federatedhpa: federatedHPA-controller
        cronfederatedhpa: cronfederatedhpa-controller
      rewrite: ["=", "!="]
    example:
      file: rule.yaml
      before: |
        expr: workqueue_depth{name="federatedhpa"}
      after: |
        expr: workqueue_depth{name="federatedHPA-controller"}
      keeps: |
        expr: up{name="federatedhpa"}

  - id: karmada-metric-shared-controller-names
    title: Controllers that were named after their kind have new names in metrics
    why: >-
      A query for the old name finds nothing of Karmada's. Other software uses the same names, so the
      query may not be about Karmada at all.
    action: Match the new name if the query is about Karmada's controller.
    evidence: ["v1.12.0:pkg/controllers/namespace/namespace_sync_controller.go"]
    since: v1.12
    shape: map-metric-value
    with:
      series:
        - {labels: [controller], metrics: [controller_runtime_*]}
        - {labels: [name], metrics: [workqueue_*]}
      values:
        namespace: namespace-sync-controller
        multiclusterservice: multiclusterservice-controller
        serviceimport: service-import-controller
        karmada: karmada-operator-controller
      common: [namespace, multiclusterservice, serviceimport, karmada]
    example:
      file: rule.yaml
      before: |
        expr: workqueue_depth{job="karmada-controller-manager", name="namespace"}
      keeps: |
        expr: workqueue_depth{job="kube-controller-manager", name="namespace"}

  - id: karmada-metric-split-controller-names
    title: Controllers that shared a name in metrics now have one each
    why: >-
      Each old name covered several controllers, such as execution-controller and
      work-status-controller under work. A query for it finds nothing.
    action: Match the controllers that you want to watch, by their own names.
    evidence: ["v1.12.0:pkg/controllers/execution/execution_controller.go"]
    since: v1.12
    shape: map-metric-value
    with:
      series:
        - {labels: [controller], metrics: [controller_runtime_*]}
        - {labels: [name], metrics: [workqueue_*]}
      values:
        cluster: null
        work: null
        resourcebinding: null
        clusterresourcebinding: null
        federatedresourcequota: null
      common: [cluster, work]
    example:
      file: rule.yaml
      before: |
        expr: workqueue_depth{job="karmada-controller-manager", name="work"}
      keeps: |
        expr: workqueue_depth{job="capi-controller-manager", name="cluster"}

  - id: karmada-metrics-port-references
    title: The scheduler, estimator and descheduler serve metrics on port 8080
    why: Ports 10351 and 10358 now answer only health probes, unless `--metrics-bind-address` keeps metrics there.
    action: Scrape and allow port 8080, or keep the old port with that flag.
    evidence: [v1.12.0:charts/karmada/templates/karmada-scheduler.yaml, v1.12.0:artifacts/deploy/karmada-descheduler.yaml]
    timing: silent
    since: v1.12
    shape: word
    with:
      words: ["10351", "10358"]
      near: [karmada-scheduler, karmada-descheduler, karmada-system]
      not_near: "port: 8080"
      beside: [metrics, scrape, targets, ServiceMonitor, PodMonitor, NetworkPolicy, prometheus]
      not_under: ["Probe:", 'Probe"', health, bind-address, secure-port, containers, containerPort, extraArgs, command]
      kept_by: [metrics-bind-address, secure-port]
      say: metrics move from port {} to 8080, unless --metrics-bind-address keeps them there
    example:
      file: prometheus.yaml
      before: |
        scrape_configs:
          - static_configs: [{targets: ["karmada-scheduler:10351"]}]
      keeps: |
        scrape_configs:
          - static_configs: [{targets: ["shop-scheduler:10351"]}]

  - id: karmada-secret-names
    title: The shipped manifests mount one set of Secrets for each component
    why: The shared Secrets and their volumes are gone, so a patch that names them no longer matches.
    action: Patch the volume `karmada-config`, from the Secret `<component>-config`, and the `*-cert` volumes.
    evidence: [v1.11.0:artifacts/deploy/karmada-scheduler.yaml, v1.12.0:artifacts/deploy/karmada-scheduler.yaml]
    since: v1.12
    shape: word
    with:
      words: [kubeconfig, karmada-kubeconfig, karmada-cert-secret, karmada-certs, webhook-cert]
      near:
        - karmada-cert-secret
        - karmada-agent
        - karmada-aggregated-apiserver
        - karmada-apiserver
        - karmada-controller-manager
        - karmada-descheduler
        - karmada-kube-controller-manager
        - karmada-metrics-adapter
        - karmada-scheduler
        - karmada-search
        - karmada-system
        - karmada-webhook
      keys: [name, secretName]
      patching: [artifacts/deploy, artifacts/agent]
      say: Karmada's manifests no longer have a Secret or volume named {}
    example:
      file: kustomization.yaml
      before: |
        resources: [https://github.com/karmada-io/karmada/raw/master/artifacts/deploy/karmada-scheduler.yaml]
        patches:
          - patch: |
              apiVersion: apps/v1
              kind: Deployment
              metadata: {name: karmada-scheduler}
              spec: {template: {spec: {volumes: [{name: kubeconfig, secret: {secretName: admin}}]}}}
      keeps: |
        resources: [https://github.com/karmada-io/karmada/raw/master/artifacts/deploy/karmada-scheduler.yaml]
        patches:
          - patch: |
              apiVersion: apps/v1
              kind: Deployment
              metadata: {name: karmada-scheduler}
              spec: {template: {spec: {volumes: [{name: karmada-config, secret: {secretName: admin}}]}}}

  - id: karmada-manifest-paths-v1-12
    title: Some of Karmada's shipped manifests were split
    why: The old paths exist only up to v1.11.
    action: >-
      Use karmada-config-secret.yaml and karmada-cert-secret.yaml in artifacts/deploy, and the four
      karmada-operator-*.yaml files in operator/config/deploy.
    evidence: [v1.12.0:artifacts/deploy/karmada-config-secret.yaml, v1.12.0:operator/config/deploy/karmada-operator-deployment.yaml]
    since: v1.12
    shape: word
    with:
      words: [artifacts/deploy/secret.yaml, artifacts/deploy/karmada-webhook-cert-secret.yaml, operator/config/deploy/karmada-operator.yaml]
      token: "*karmada*"
      say: Karmada's repository no longer has {}
    example:
      file: install.sh
      before: |
        kubectl apply -f karmada/operator/config/deploy/karmada-operator.yaml
      keeps: |
        kubectl apply -f karmada/operator/config/deploy/karmada-operator-deployment.yaml

  - id: karmada-agent-certificate-roles
    title: Agents' certificates are approved through new roles
    why: >-
      From v1.12 on, karmada-controller-manager approves an agent's certificate only if the requester
      may create certificatesigningrequests/clusteragent or selfclusteragent. With a binding to
      Kubernetes' roles for nodes, registration and rotation wait for ever.
    action: >-
      Replace the binding with the roles and bindings in
      artifacts/deploy/bootstrap-token-configuration.yaml of the target release.
    evidence:
      - v1.12.0:artifacts/deploy/bootstrap-token-configuration.yaml
      - v1.12.0:pkg/controllers/certificate/approver/agent_csr_approving.go
    since: v1.12
    shape: fields
    with:
      group: rbac.authorization.k8s.io
      kinds: [ClusterRoleBinding]
      triggers: ["certificatesigningrequests:"]
      steps:
        - when: {metadata.name: {matches: "*karmada*"}}
          use: karmada-node-certificate-role
        - when: {"subjects[].name": {matches: "*karmada*"}}
          unless: {metadata.name: {matches: "*karmada*"}}
          use: karmada-node-certificate-role
    example:
      file: rbac.yaml
      before: |
        apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: {name: "karmada:agent-autoapprove-bootstrap"}
        roleRef: {name: "system:certificates.k8s.io:certificatesigningrequests:nodeclient"}
      keeps: |
        apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: {name: "kubeadm:node-autoapprove-bootstrap"}
        roleRef: {name: "system:certificates.k8s.io:certificatesigningrequests:nodeclient"}
