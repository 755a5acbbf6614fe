# Each document holds options for the plugin, and objects that they change.
options: []
objects:
  - apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        spec:
          containers:
            - name: main
              image: docker.io/karmada/karmada-controller-manager:latest
              command: [karmada-controller-manager, --cluster-lease-duration=60s, --bind-address=0.0.0.0,
                        --secure-port=10357, --failover-eviction-timeout=30s, --v=4]
  - apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        spec:
          containers:
            - name: main
              image: docker.io/karmada/karmada-agent:latest
              command: [karmada-agent, --cluster-name=oslo, --cluster-lease-renew-interval-fraction=0.25]
  - apiVersion: policy.karmada.io/v1alpha1
    kind: PropagationPolicy
    spec:
      resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: shop}]
      placement:
        clusterTolerations:
          - {key: zone, operator: Exists}
          - {key: load, operator: Lt, value: "3"}
          - {key: tier, operator: Equal, value: gold}
---
options: []
objects:
  - apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: KubeadmControlPlane
    spec:
      replicas: 3
      version: v1.21.2
      nodeDrainTimeout: 5m
      upgradeAfter: "2021-06-01T00:00:00Z"
      infrastructureTemplate: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3, kind: DockerMachineTemplate, name: plane}
      kubeadmConfigSpec:
        clusterConfiguration:
          dns: {type: CoreDNS, imageTag: v1.8.0}
          apiServer: {extraArgs: {audit-log-maxage: "30"}}
  - apiVersion: cluster.x-k8s.io/v1alpha4
    kind: MachineDeployment
    spec:
      clusterName: shop
      replicas: 5
      template:
        spec:
          clusterName: shop
          version: v1.21.2
          bootstrap:
            configRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1alpha4, kind: KubeadmConfigTemplate, name: join}
          infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha4, kind: DockerMachineTemplate, name: pool}
  - apiVersion: cluster.x-k8s.io/v1alpha3
    kind: Cluster
    spec:
      paused: false
      clusterNetwork: {pods: {cidrBlocks: [10.0.0.0/16]}}
      infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3, kind: DockerCluster, name: shop}
---
options: [--to=capi=v1beta2]
objects:
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KubeadmControlPlane
    spec:
      replicas: 3
      version: v1.30.0
      rolloutStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1}}
      machineTemplate:
        nodeDrainTimeout: 5m
        nodeDeletionTimeout: 30s
        infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: DockerMachineTemplate, name: plane}
      kubeadmConfigSpec:
        preKubeadmCommands: [sync, uptime]
        clusterConfiguration:
          apiServer:
            certSANs: [api.example.com]
            extraArgs: {audit-log-maxage: "30", profiling: "false"}
        initConfiguration:
          nodeRegistration:
            kubeletExtraArgs: {cloud-provider: external, max-pods: "64"}
  - apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: KubeadmConfigTemplate
    spec:
      template:
        spec:
          files: [{path: /etc/motd, content: hello}]
          joinConfiguration:
            nodeRegistration:
              criSocket: unix:///run/containerd.sock
              kubeletExtraArgs: {node-labels: pool=a, cloud-provider: external, v: "2"}
---
options: [--to=capi=v1beta2]
objects:
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineDeployment
    spec:
      clusterName: shop
      replicas: 5
      minReadySeconds: 10
      strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 0, deletePolicy: Oldest}}
      template:
        spec:
          clusterName: shop
          version: v1.30.0
          nodeDrainTimeout: 5m
          bootstrap:
            configRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, name: join}
          infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: DockerMachineTemplate, name: pool}
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    spec:
      clusterName: shop
      selector: {matchLabels: {pool: a}}
      maxUnhealthy: 40%
      nodeStartupTimeout: 10m
      unhealthyConditions:
        - {type: Ready, status: Unknown, timeout: 300s}
        - {type: Ready, status: "False", timeout: 5m}
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: Cluster
    spec:
      clusterNetwork: {pods: {cidrBlocks: [10.0.0.0/16]}}
      topology:
        class: standard
        version: v1.30.0
        controlPlane: {replicas: 3, nodeDrainTimeout: 5m}
        workers:
          machineDeployments:
            - {class: small, name: a, replicas: 2, nodeDrainTimeout: 1m}
            - {class: large, name: b, replicas: 1}
---
# These take two steps, and one kind starts at two versions.
options: [--to=capi=v1beta2]
objects:
  - apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: KubeadmControlPlane
    spec:
      replicas: 3
      version: v1.21.2
      nodeDrainTimeout: 5m
      infrastructureTemplate: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3, kind: DockerMachineTemplate, name: plane}
      kubeadmConfigSpec:
        clusterConfiguration:
          apiServer: {extraArgs: {audit-log-maxage: "30", profiling: "false"}}
  - apiVersion: cluster.x-k8s.io/v1alpha4
    kind: MachineDeployment
    spec: &pool
      clusterName: shop
      replicas: 5
      minReadySeconds: 10
      template:
        spec:
          clusterName: shop
          version: v1.21.2
          nodeDrainTimeout: 5m
          bootstrap: {dataSecretName: join}
          infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: DockerMachineTemplate, name: pool}
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineDeployment
    spec: *pool
