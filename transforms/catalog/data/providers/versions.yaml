# What a Cluster API target means for the providers' own versions.
format: 1
product: capi
release: v1.11

rules:
  - id: capi-operator-version
    title: No operator that installs Cluster API v1.11 serves v1alpha1
    why: The Cluster API Operator dropped v1alpha1 in its v0.20, which was still made for Cluster API v1.10.
    action: Run again with --to capi-operator=v1alpha2, and apply the result before you upgrade the operator.
    evidence: ["cluster-api-operator v0.20.0:config/crd/bases"]
    shape: conversion
    with:
      to: v1beta2
      objects:
        - group: operator.cluster.x-k8s.io
          kinds: [CoreProvider, BootstrapProvider, ControlPlaneProvider, InfrastructureProvider]
          from: v1alpha1
          report: no operator that installs Cluster API v1.11 serves this version; add --to capi-operator=v1alpha2 to convert it
    example:
      file: core.yaml
      before: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha1
        kind: CoreProvider
      keeps: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha2
        kind: CoreProvider

  - id: capi-providers-after-v1beta2
    title: Some providers have a next step of their own
    why: >-
      A provider numbers its API versions independently of Cluster API. These versions still work beside
      Cluster API v1.11, but the provider's newest release has deprecated or dropped them.
    action: When you upgrade the provider, run again with the --to that the note names.
    evidence: [v1.14.0:docs/book/src/developer/providers/migrations/v1.13-to-v1.14.md]
    shape: conversion
    with:
      objects:
        - group: infrastructure.cluster.x-k8s.io
          kinds: [VSphereCluster, VSphereClusterTemplate, VSphereMachine, VSphereMachineTemplate]
          from: v1beta1
          warn: the vSphere provider deprecates v1beta1 in its v1.16; --to vsphere=v1beta2 takes the next step
        - group: vmware.infrastructure.cluster.x-k8s.io
          kinds: [VSphereCluster, VSphereClusterTemplate, VSphereMachine, VSphereMachineTemplate]
          from: v1beta1
          warn: the vSphere provider deprecates v1beta1 in its v1.16; --to vsphere=v1beta2 takes the next step
        - group: infrastructure.cluster.x-k8s.io
          kinds: [Metal3Cluster, Metal3ClusterTemplate, Metal3Machine, Metal3MachineTemplate]
          from: v1beta1
          warn: the Metal3 provider deprecates v1beta1 in its v1.13; --to metal3=v1beta2 takes the next step
        - group: infrastructure.cluster.x-k8s.io
          kinds: [ProxmoxCluster, ProxmoxClusterTemplate, ProxmoxMachine, ProxmoxMachineTemplate]
          from: v1alpha1
          warn: the Proxmox provider by IONOS deprecates v1alpha1 in its v0.8; --to proxmox=v1alpha2 takes the next step
        - group: infrastructure.cluster.x-k8s.io
          kinds: [IBMPowerVSCluster, IBMPowerVSClusterTemplate, IBMPowerVSImage, IBMPowerVSMachine, IBMPowerVSMachineTemplate]
          from: v1beta1
          warn: the IBM Cloud provider does not serve v1beta1 for PowerVS from its v0.14; --to ibm=v1beta2 takes the next step
        - group: controlplane.cluster.x-k8s.io
          kinds: RKE2ControlPlane
          from: v1alpha1
          warn: the RKE2 provider does not serve v1alpha1 from its v0.22; --to rke2=v1beta2 takes the next step
        - group: bootstrap.cluster.x-k8s.io
          kinds: [RKE2Config, RKE2ConfigTemplate]
          from: v1alpha1
          warn: the RKE2 provider does not serve v1alpha1 from its v0.22; --to rke2=v1beta2 takes the next step
        - group: infrastructure.cluster.x-k8s.io
          kinds: [DockerCluster, DockerClusterTemplate, DockerMachine, DockerMachineTemplate, DockerMachinePool]
          from: v1beta2
          warn: Cluster API plans to replace the Docker kinds with the Dev kinds in v1.15
        # These are current, so that their alpha versions are not taken for Cluster API's old ones.
        - group: bootstrap.cluster.x-k8s.io
          kinds: [TalosConfig, TalosConfigTemplate, KThreesConfig, KThreesConfigTemplate,
                  K0sWorkerConfig, K0sWorkerConfigTemplate, K0sControllerConfig]
        - group: controlplane.cluster.x-k8s.io
          kinds: [TalosControlPlane, KThreesControlPlane, KThreesControlPlaneTemplate, KamajiControlPlane, KamajiControlPlaneTemplate,
                  K0sControlPlane, K0sControlPlaneTemplate, K0smotronControlPlane, K0smotronControlPlaneTemplate]
        - {group: addons.cluster.x-k8s.io, kinds: [HelmChartProxy, HelmReleaseProxy]}
        - {group: ipam.cluster.x-k8s.io, kinds: [InClusterIPPool, GlobalInClusterIPPool]}
        - group: infrastructure.cluster.x-k8s.io
          kinds: [MetalCluster, MetalMachine, MetalMachineTemplate, ServerBinding,
                  KubevirtCluster, KubevirtClusterTemplate, KubevirtMachine, KubevirtMachineTemplate,
                  RemoteCluster, RemoteMachine, RemoteMachineTemplate, PooledRemoteMachine,
                  HetznerCluster, HetznerClusterTemplate, HCloudMachine, HCloudMachineTemplate,
                  LinodeCluster, LinodeClusterTemplate, LinodeMachine, LinodeMachineTemplate, LinodeVPC, LinodeFirewall,
                  LinodePlacementGroup, LinodeObjectStorageBucket, LinodeObjectStorageKey, AddressSet, FirewallRule,
                  ScalewayCluster, ScalewayClusterTemplate, ScalewayMachine, ScalewayMachineTemplate,
                  ScalewayManagedCluster, ScalewayManagedControlPlane, ScalewayManagedMachinePool]
    example:
      file: cluster.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: VSphereCluster
      keeps: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AzureCluster
