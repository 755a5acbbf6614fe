# The infrastructure providers' kinds.
format: 1
product: capi
release: v1.0

tables:
  steps:
    # In an AWSMachine's spec.
    aws-machine:
      - {require: instanceType, message: "instanceType is now required; add it to this machine's spec, such as t3.large"}
    aws-ami-v1alpha3:
      - report: "ami.{arn,filters}"
        message: ami.{key} is gone; look the image up, and write its id as ami.id
    aws-cluster:
      - map: controlPlaneLoadBalancer.scheme
        values: {Internet-facing: internet-facing}
    azure-cluster:
      - at: networkSpec.subnets[]
        steps:
          - {require: role, message: "a subnet now needs a role; add role: control-plane or role: node"}
          - at: "{routeTable,securityGroup,natGateway}"
            require: name
            message: a subnet's routeTable, securityGroup and natGateway each need a name now; add the one that it has in Azure
      - at: cloudProviderConfigOverrides.rateLimits[]
        require: name
        message: an item of rateLimits now needs a name; add one, such as defaultRateLimit
    azure-machine-v1alpha3:
      - remove: location
      - move: {availabilityZone.id: failureDomain}
        when: {failureDomain: {exists: false}}
      - remove: availabilityZone
      - use: azure-disks-v1alpha3
    azure-disks-v1alpha3:
      - at: [osDisk, "dataDisks[]"]
        report: cachingType
        when: {cachingType: {not: [None, ReadOnly, ReadWrite]}}
        message: cachingType must now be None, ReadOnly or ReadWrite
    azure-pools:
      - report: spec.defaultPoolRef
        message: defaultPoolRef is gone; remove it, and give that pool the mode System and the others User
      - when: {kind: AzureManagedMachinePool}
        require: spec.mode
        message: "spec.mode is now required; write System for the former default pool, and User for the others"
      - when: {kind: AzureMachinePool}
        warn: spec.nodeDrainTimeout
        message: the Azure provider drops spec.nodeDrainTimeout in its v1.12; set it in the MachinePool's spec.template.spec
      - when: {kind: AzureManagedControlPlane, spec.identityRef: {exists: false}}
        warn: kind
        message: later releases of the Azure provider require spec.identityRef; add one that names an AzureClusterIdentity
    metal3-machine-v1alpha4:
      - {at: image, require: checksum, message: "image.checksum is now required; add the image's checksum, or the URL of a file that holds it"}
      - require: automatedCleaningMode
        message: "automatedCleaningMode no longer has a default; add automatedCleaningMode: metadata to go on cleaning disks"

rules:
  - id: capi-aws-v1beta1
    title: The AWS provider's kinds move to v1beta1
    why: >-
      The provider's v1.0.0, the first for Cluster API v1.0, stores v1beta1, and its v2 has no alpha
      versions.
    action: Upgrade the provider to v1.0.0 or later, and move the objects with all that refers to them.
    since: v1.0
    ends: the provider's v2.0
    evidence: ["cluster-api-provider-aws v1.0.0:api/v1alpha3/awscluster_conversion.go"]
    shape: conversion
    with:
      to: v1beta1
      objects:
        - group: infrastructure.cluster.x-k8s.io
          kinds:
            - AWSClusterControllerIdentity
            - AWSClusterRoleIdentity
            - AWSClusterStaticIdentity
            - AWSFargateProfile
            - AWSManagedMachinePool
          from: [v1alpha3, v1alpha4]
        - group: infrastructure.cluster.x-k8s.io
          kinds: AWSMachinePool
          from: [v1alpha3, v1alpha4]
          steps:
            - at: spec.subnets[]
              unless: {"{id,arn,filters}": {exists: true}}
              warn: .
              message: "the API server refuses this item of spec.subnets at any version; write it as {id: SUBNET} or with filters"
        - group: bootstrap.cluster.x-k8s.io
          kinds: [EKSConfig, EKSConfigTemplate]
          from: [v1alpha3, v1alpha4]
        - {group: controlplane.cluster.x-k8s.io, kinds: AWSManagedControlPlane, from: v1alpha4}
        - group: controlplane.cluster.x-k8s.io
          kinds: AWSManagedControlPlane
          from: v1alpha3
          steps: [{at: spec, move: {networkSpec: network}}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: AWSCluster
          from: v1alpha3
          steps: [{at: spec, move: {networkSpec: network}}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: [AWSCluster, AWSClusterTemplate]
          from: [v1alpha3, v1alpha4]
          steps: [{at: [spec, spec.template.spec], use: aws-cluster}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: AWSMachine
          from: [v1alpha3, v1alpha4]
          steps: [{at: spec, use: aws-machine}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: AWSMachineTemplate
          from: [v1alpha3, v1alpha4]
          steps: [{at: spec.template.spec, use: aws-machine}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: [AWSMachine, AWSMachineTemplate, AWSMachinePool]
          from: v1alpha3
          steps: [{at: [spec, spec.template.spec, spec.awsLaunchTemplate], use: aws-ami-v1alpha3}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: AWSClusterStaticIdentity
          from: v1alpha3
          steps:
            - at: spec
              move: {secretRef.name: secretRef}
              note: secretRef no longer has a namespace; move the Secret to the namespace of the provider's controller
        - group: infrastructure.cluster.x-k8s.io
          kinds: [AWSManagedCluster, AWSManagedControlPlane]
          from: [v1alpha3, v1alpha4]
          report: >-
            the kind has no v1beta1 in this group; let the Cluster's infrastructureRef name the
            AWSManagedControlPlane of controlplane.cluster.x-k8s.io
    example:
      file: cluster.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3
        kind: AWSCluster
        spec:
          networkSpec: {vpc: {id: vpc-1}}
      after: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AWSCluster
        spec:
          network: {vpc: {id: vpc-1}}
      keeps: |
        apiVersion: bootstrap.aws.infrastructure.cluster.x-k8s.io/v1alpha1
        kind: AWSIAMConfiguration

  - id: capi-azure-v1beta1
    title: The Azure provider's kinds move to v1beta1
    why: The provider stores v1beta1 from its v1.0.0, and has no alpha versions from its v1.9.0.
    action: Upgrade the provider to v1.0.0 or later, and move the objects with all that refers to them.
    since: v1.0
    ends: the provider's v1.9
    evidence: ["cluster-api-provider-azure v1.0.0:api/v1alpha3/azurecluster_conversion.go"]
    shape: conversion
    with:
      to: v1beta1
      objects:
        - group: infrastructure.cluster.x-k8s.io
          kinds: [AzureClusterIdentity, AzureMachine, AzureMachineTemplate, AzureMachinePoolMachine, AzureManagedCluster]
          from: v1alpha4
        - group: exp.infrastructure.cluster.x-k8s.io
          new-group: infrastructure.cluster.x-k8s.io
          kinds: AzureManagedCluster
          from: v1alpha3
        - group: infrastructure.cluster.x-k8s.io
          kinds: AzureCluster
          from: v1alpha3
          steps:
            - at: spec.networkSpec.subnets[].securityGroup
              steps:
                - move: {ingressRule: securityRules}
                - {at: "securityRules[]", default: direction, value: Inbound}
            - report: ["spec.networkSpec.{vnet,subnets[]}.cidrBlock"]
              message: cidrBlock is gone, and the provider does not convert it; write the range as an item of cidrBlocks
            - report: spec.networkSpec.subnets[].internalLBIPAddress
              message: internalLBIPAddress is gone, and the provider does not convert it; set the address under networkSpec.apiServerLB.frontendIPs
        - group: infrastructure.cluster.x-k8s.io
          kinds: AzureCluster
          from: [v1alpha3, v1alpha4]
          steps: [{at: spec, use: azure-cluster}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: AzureMachine
          from: v1alpha3
          steps: [{at: spec, use: azure-machine-v1alpha3}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: AzureMachineTemplate
          from: v1alpha3
          steps: [{at: spec.template.spec, use: azure-machine-v1alpha3}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: AzureClusterIdentity
          from: v1alpha3
          steps:
            - require: spec.allowedNamespaces
              message: >-
                no allowedNamespaces used to mean all namespaces and now means none; convert the
                object by hand, with {} for all or {list: [...]} for some
            - at: spec
              when: {allowedNamespaces: {empty: false}}
              unless: {"allowedNamespaces[]": {exists: true}}
              report: allowedNamespaces
              message: >-
                a template writes this list, and an empty one used to mean all namespaces and now
                means none; convert the object by hand, with {} for all or {list: [...]} for some
            - at: spec
              when: {allowedNamespaces: {empty: false}}
              move: {allowedNamespaces: allowedNamespaces.list}
        - group: infrastructure.cluster.x-k8s.io
          kinds: [AzureMachinePool, AzureManagedControlPlane, AzureManagedMachinePool]
          from: v1alpha4
          steps: [{use: azure-pools}]
        - group: exp.infrastructure.cluster.x-k8s.io
          new-group: infrastructure.cluster.x-k8s.io
          kinds: [AzureMachinePool, AzureManagedControlPlane, AzureManagedMachinePool]
          from: v1alpha3
          steps: [{use: azure-pools}]
        - group: exp.infrastructure.cluster.x-k8s.io
          kinds: [AzureServicePrincipal, AzureSystemAssignedIdentity, AzureUserAssignedIdentity]
          from: v1alpha3
          report: this kind is gone; write an AzureClusterIdentity, and name it in the identityRef of the AzureCluster
        - group: infrastructure.cluster.x-k8s.io
          kinds: [AzureServicePrincipal, AzureSystemAssignedIdentity, AzureUserAssignedIdentity]
          from: v1alpha3
          report: this kind is gone; write an AzureClusterIdentity, and name it in the identityRef of the AzureCluster
    example:
      file: identity.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3
        kind: AzureClusterIdentity
        spec: {allowedNamespaces: [shop]}
      after: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AzureClusterIdentity
        spec: {allowedNamespaces: {list: [shop]}}
      keeps: |
        apiVersion: aadpodidentity.k8s.io/v1
        kind: AzureIdentity

  - id: capi-vsphere-v1beta1
    title: The vSphere provider's kinds move to v1beta1
    why: The provider stores v1beta1 from its v1.0.0, and serves no alpha version from its v1.9.0.
    action: Upgrade the provider to v1.0.0 or later, and move the objects with all that refers to them.
    since: v1.0
    ends: the provider's v1.9
    evidence: ["cluster-api-provider-vsphere v1.0.0:config/crd/bases"]
    shape: conversion
    with:
      to: v1beta1
      objects:
        - group: infrastructure.cluster.x-k8s.io
          kinds: [VSphereMachine, VSphereVM, VSphereClusterIdentity, VSphereDeploymentZone, VSphereFailureDomain]
          from: [v1alpha3, v1alpha4]
        - group: infrastructure.cluster.x-k8s.io
          kinds: [VSphereCluster, VSphereClusterTemplate, VSphereMachineTemplate]
          from: v1alpha4
        - group: infrastructure.cluster.x-k8s.io
          kinds: VSphereCluster
          from: v1alpha3
          steps:
            - report: spec.cloudProviderConfiguration
              message: cloudProviderConfiguration is gone; deploy the cloud provider and CSI driver yourself, as with a ClusterResourceSet, and remove it
            - report: spec.insecure
              message: insecure is gone; replace it by spec.thumbprint, with the fingerprint of vCenter's certificate
            - report: spec.loadBalancerRef
              message: loadBalancerRef is gone; remove it, and set controlPlaneEndpoint to an address that kube-vip or another load balancer serves
        - group: infrastructure.cluster.x-k8s.io
          kinds: VSphereMachineTemplate
          from: v1alpha3
          steps: [{use: template-metadata-v1alpha3}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: HAProxyLoadBalancer
          from: v1alpha3
          report: this kind is gone; remove it, and let kube-vip or another load balancer serve the controlPlaneEndpoint
    example:
      file: machine.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha4
        kind: VSphereMachineTemplate
      after: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: VSphereMachineTemplate
      keeps: |
        apiVersion: vmware.infrastructure.cluster.x-k8s.io/v1beta1
        kind: VSphereMachineTemplate

  - id: capi-metal3-v1beta1
    title: The Metal3 provider's kinds move to v1beta1
    why: The provider stores v1beta1 from its v1.1.0, the first for Cluster API v1.0.
    action: Upgrade the provider to v1.1.0 or later, and move the objects with all that refers to them.
    since: v1.0
    ends: the provider's v1.2, or its v1.6 for v1alpha5
    evidence: ["cluster-api-provider-metal3 v1.1.0:config/crd/bases"]
    shape: conversion
    with:
      to: v1beta1
      objects:
        - group: infrastructure.cluster.x-k8s.io
          kinds:
            - Metal3Cluster
            - Metal3Machine
            - Metal3MachineTemplate
            - Metal3Data
            - Metal3DataClaim
            - Metal3Remediation
            - Metal3RemediationTemplate
          from: [v1alpha3, v1alpha4, v1alpha5]
        - group: infrastructure.cluster.x-k8s.io
          kinds: Metal3Machine
          from: v1alpha4
          steps: [{at: spec, use: metal3-machine-v1alpha4}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: Metal3MachineTemplate
          from: v1alpha4
          steps: [{at: spec.template.spec, use: metal3-machine-v1alpha4}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: Metal3DataTemplate
          from: [v1alpha3, v1alpha4, v1alpha5]
          steps:
            - at: spec.networkData.links.bonds[]
              when: {bondMode: 802.3ad}
              warn: bondMode
              message: the Metal3 provider's v1.1 refuses bondMode 802.3ad, which its schema misspells; upgrade it to v1.2.0 or later
            - at: "spec.metaData.{ipAddressesFromIPPool,prefixesFromIPPool,gatewaysFromIPPool,dnsServersFromIPPool}[]"
              when: {kind: {exists: false}}
              warn: name
              message: "later releases of the Metal3 provider need more than the pool's name; add apiGroup: ipam.metal3.io and kind: IPPool"
    example:
      file: cluster.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha5
        kind: Metal3Cluster
      after: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: Metal3Cluster
      keeps: |
        apiVersion: metal3.io/v1alpha1
        kind: BareMetalHost

  - id: capi-gcp-v1beta1
    title: The GCP provider's kinds move to v1beta1
    why: The provider stores v1beta1 from its v1.0.0, and has no alpha versions from its v1.6.0.
    action: Upgrade the provider to v1.0.0 or later, and move the objects with all that refers to them.
    since: v1.0
    ends: the provider's v1.6
    evidence: ["cluster-api-provider-gcp v1.0.0:config/crd/bases"]
    shape: conversion
    with:
      to: v1beta1
      objects:
        - group: infrastructure.cluster.x-k8s.io
          kinds: [GCPMachine, GCPMachineTemplate]
          from: [v1alpha3, v1alpha4]
        - group: infrastructure.cluster.x-k8s.io
          kinds: [GCPCluster, GCPClusterTemplate]
          from: [v1alpha3, v1alpha4]
          steps:
            - warn: "{spec,spec.template.spec}.network.subnets[].routeTableId"
              message: the GCP provider drops routeTableId in its v1.2; remove it before you upgrade to that release
    example:
      file: machine.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha4
        kind: GCPMachineTemplate
      after: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: GCPMachineTemplate
      keeps: |
        apiVersion: infra.example.com/v1alpha4
        kind: GCPMachineTemplate

  - id: capi-digitalocean-v1beta1
    title: The DigitalOcean provider's kinds move to v1beta1
    why: The provider stores v1beta1 from its v1.0.0, the first for Cluster API v1.0.
    action: Upgrade the provider to v1.0.0 or later, and move the objects with all that refers to them.
    since: v1.0
    evidence: ["cluster-api-provider-digitalocean v1.0.0:config/crd/bases"]
    shape: conversion
    with:
      to: v1beta1
      objects:
        - group: infrastructure.cluster.x-k8s.io
          kinds: [DOCluster, DOMachine, DOMachineTemplate]
          from: [v1alpha3, v1alpha4]
    example:
      file: cluster.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha4
        kind: DOCluster
      after: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: DOCluster
      keeps: |
        apiVersion: infra.example.com/v1alpha4
        kind: DOCluster

  - id: capi-packet-v1beta1
    title: The Packet provider's kinds move to v1beta1
    why: The provider stores v1beta1 from its v0.5.0, where a machine's OS is spelt os.
    action: Upgrade the provider to v0.5.0 or later, and move the objects with all that refers to them.
    since: v1.0
    evidence: ["cluster-api-provider-packet v0.5.0:config/crd/bases"]
    shape: conversion
    with:
      to: v1beta1
      objects:
        - {group: infrastructure.cluster.x-k8s.io, kinds: PacketCluster, from: v1alpha3}
        - group: infrastructure.cluster.x-k8s.io
          kinds: [PacketMachine, PacketMachineTemplate]
          from: v1alpha3
          steps: [{at: [spec, spec.template.spec], move: {OS: os}}]
    example:
      file: machine.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3
        kind: PacketMachine
        spec: {OS: ubuntu_20_04}
      after: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: PacketMachine
        spec: {os: ubuntu_20_04}
      keeps: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3
        kind: MetalMachine
        spec: {OS: ubuntu_20_04}

  - id: capi-ibm-v1beta1
    title: The IBM Cloud provider's kinds move to v1beta1
    why: The provider stores v1beta1 from its v0.2.0, the first for Cluster API v1.0.
    action: Upgrade the provider to v0.2.0 or later, and move the objects with all that refers to them.
    since: v1.0
    ends: the provider's v0.4
    evidence: ["cluster-api-provider-ibmcloud v0.2.0:config/crd/bases"]
    shape: conversion
    with:
      to: v1beta1
      objects:
        - group: infrastructure.cluster.x-k8s.io
          kinds: [IBMVPCCluster, IBMVPCMachine, IBMVPCMachineTemplate, IBMPowerVSCluster, IBMPowerVSMachine, IBMPowerVSMachineTemplate]
          from: v1alpha4
        - group: infrastructure.cluster.x-k8s.io
          kinds: [IBMVPCCluster, IBMVPCMachine, IBMVPCMachineTemplate, IBMPowerVSCluster, IBMPowerVSMachine, IBMPowerVSMachineTemplate]
          from: v1alpha3
          report: no conversion is known from this version; write the object anew for v1beta1, after the provider's own templates
    example:
      file: cluster.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha4
        kind: IBMVPCCluster
      after: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: IBMVPCCluster
      keeps: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: IBMVPCCluster

  - id: capi-openstack-version
    title: The OpenStack provider no longer serves its alpha versions
    why: >-
      The provider numbers its API versions independently of Cluster API, and its v0.12 serves no alpha
      version of these kinds. Its v1beta1 needs its v0.10 or later, so that conversion is a target of its own.
    action: Upgrade the provider to v0.10 or v0.11, and run again with --to openstack=v1beta1.
    evidence: ["cluster-api-provider-openstack v0.10.0:config/crd/bases"]
    shape: conversion
    with:
      to: v1beta1
      objects:
        - group: infrastructure.cluster.x-k8s.io
          kinds: [OpenStackCluster, OpenStackClusterTemplate, OpenStackMachine, OpenStackMachineTemplate]
          from: [v1alpha3, v1alpha4, v1alpha5, v1alpha6, v1alpha7]
          report: the OpenStack provider does not serve this version from its v0.12; add --to openstack=v1beta1 to convert it
    example:
      file: cluster.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha4
        kind: OpenStackCluster
      keeps: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3
        kind: MetalCluster
