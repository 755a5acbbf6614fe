format: 1
product: karmada
release: v1.12
rules:
  - id: karmada-etcd-required
    title: A Karmada object's components must include etcd
    why: >-
      The operator used to assume a local etcd. The schema now rejects spec.components without it.
    action: >-
      Add etcd: {local: {}}.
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
    action: Give the labels or annotations to change, or delete the entry.
    evidence: [v1.12.0:charts/karmada/_crds/bases/policy/policy.karmada.io_overridepolicies.yaml]
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [OverridePolicy, ClusterOverridePolicy]
      steps:
        - at: "{spec,spec.overrideRules[]}.overriders.{labels,annotations}Overrider[]"
          when: {value: {exists: false}}
          require: value
          message: this overrider has no value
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
          message: this entry has no name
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
    title: The API server's serviceType is one of three
    why: The schema allows only ClusterIP, NodePort and LoadBalancer.
    action: Choose one of them.
    evidence: [v1.12.0:operator/config/crds/operator.karmada.io_karmadas.yaml]
    shape: fields
    with:
      group: operator.karmada.io
      kinds: [Karmada]
      steps:
        - at: spec.components.karmadaAPIServer
          when: {serviceType: {not: [ClusterIP, NodePort, LoadBalancer]}}
          report: serviceType
          message: this service type is rejected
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
    shape: chart-value
    with:
      chart: karmada
      paths: kubeControllerManager.controllers
      matches: [csrapproving*, "*,csrapproving*"]
      message: "{path} still has csrapproving"
    example:
      file: values.yaml
      before: |
        installMode: host
        kubeControllerManager: {controllers: "csrapproving,csrsigning"}
      keeps: |
        installMode: host
        kubeControllerManager: {controllers: "csrcleaner,csrsigning"}
