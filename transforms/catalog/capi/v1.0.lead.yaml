format: 1
product: capi
release: v1.0
tables:
  steps:
    # In a kubeadm config.
    kubeadm-v1alpha3:
      - at: clusterConfiguration
        steps:
          - remove: dns.type
            prune: true
            unless: {dns.type: [CoreDNS, ""]}
            note: only CoreDNS is left, and it replaces the DNS add-on that was named here
          - {remove: dns.type, prune: true}
          - remove: useHyperKubeImage
            prune: true
            unless: {useHyperKubeImage: "false"}
            note: the hyperkube image is gone, so each component needs its own image in your registry
          - {remove: useHyperKubeImage, prune: true}
          - at: "{apiServer,controllerManager,scheduler}.extraArgs.*"
            when: {.: {string: false}}
            warn: .
            message: the server accepts only a string here, at any version; put the value in quotes
    # In a machine's spec.
    machine-v1alpha3:
      - at: bootstrap
        steps:
          - remove: data
            when: {"{configRef,dataSecretName}": {empty: false}}
          - report: data
            message: bootstrap.data is gone; put the data into a Secret and name that in dataSecretName
    template-metadata-v1alpha3:
      - remove: "spec.template.metadata.{name,generateName,namespace,ownerReferences}"
        prune: true
        note: a template's metadata now holds only labels and annotations
    # In an AWSMachine's spec.
    aws-machine:
      - {require: instanceType, message: instanceType is now required; add it}
    aws-ami-v1alpha3:
      - report: "ami.{arn,filters}"
        message: an AMI can no longer be given by ARN or by filters; give its id
    aws-cluster:
      - map: controlPlaneLoadBalancer.scheme
        values: {Internet-facing: internet-facing}
    azure-cluster:
      - at: networkSpec.subnets[]
        steps:
          - {require: role, message: a subnet's role is now required; add it}
          - at: "{routeTable,securityGroup,natGateway}"
            require: name
            message: name is now required here; add it
      - at: cloudProviderConfigOverrides.rateLimits[]
        require: name
        message: a rate limit's name is now required; add it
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
        message: a pool now needs a mode, System for the former default pool and User for the others
      - when: {kind: AzureMachinePool}
        warn: spec.nodeDrainTimeout
        message: later releases of the provider have no nodeDrainTimeout here
      - when: {kind: AzureManagedControlPlane, spec.identityRef: {exists: false}}
        warn: kind
        message: later releases of the provider require spec.identityRef
    metal3-machine-v1alpha4:
      - {at: image, require: checksum, message: image.checksum is now required; add it}
      - require: automatedCleaningMode
        message: automatedCleaningMode loses its default; write metadata to keep cleaning disks
rules:
  - id: capi-v1beta1
    title: Cluster API's own kinds move to v1beta1
    why: >-
      Cluster API stops serving v1alpha3 in v1.5 and v1alpha4 in v1.6. From v1alpha3, some fields
      also move or go, and a server drops those silently if only the version changes.
    action: >-
      Set apiVersion to v1beta1 in the object and in all that refers to it, and move its fields.
    since: v1.0
    evidence:
      - v1.0.0:api/v1alpha3/conversion.go
      - v1.0.0:controlplane/kubeadm/api/v1alpha3/conversion.go
      - v1.0.0:bootstrap/kubeadm/types/upstreamv1beta1/conversion.go
    shape: conversion
    with:
      to: v1beta1
      mentions: [/spec/infrastructureTemplate, /spec/upgradeAfter]
      objects:
        - group: cluster.x-k8s.io
          kinds: [Cluster, Machine, MachineSet, MachineDeployment, MachineHealthCheck]
          from: [v1alpha3, v1alpha4]
        - {group: cluster.x-k8s.io, kinds: [MachinePool, ClusterClass], from: v1alpha4}
        - group: bootstrap.cluster.x-k8s.io
          kinds: [KubeadmConfig, KubeadmConfigTemplate]
          from: [v1alpha3, v1alpha4]
        - {group: controlplane.cluster.x-k8s.io, kinds: KubeadmControlPlane, from: v1alpha4}
        - group: addons.cluster.x-k8s.io
          kinds: [ClusterResourceSet, ClusterResourceSetBinding]
          from: [v1alpha3, v1alpha4]
        - {group: infrastructure.cluster.x-k8s.io, kinds: DockerCluster, from: [v1alpha3, v1alpha4]}
        - group: infrastructure.cluster.x-k8s.io
          kinds: [DockerClusterTemplate, DockerMachinePool]
          from: v1alpha4
        - group: infrastructure.cluster.x-k8s.io
          kinds: [DockerMachine, DockerMachineTemplate]
          from: [v1alpha3, v1alpha4]
          steps:
            - report: [spec.bootstrapped, spec.template.spec.bootstrapped]
              message: later releases have no bootstrapped field, which the controller sets; remove it
        - group: cluster.x-k8s.io
          kinds: Machine
          from: v1alpha3
          steps: [{at: spec, use: machine-v1alpha3}]
        - group: cluster.x-k8s.io
          kinds: [MachineSet, MachineDeployment]
          from: v1alpha3
          steps:
            - use: template-metadata-v1alpha3
            - {at: spec.template.spec, use: machine-v1alpha3}
            - report: spec.strategy.type
              when: {spec.strategy.type: {not: [RollingUpdate, OnDelete]}}
              message: strategy.type must now be RollingUpdate or OnDelete
        - group: bootstrap.cluster.x-k8s.io
          kinds: KubeadmConfig
          from: v1alpha3
          steps: [{at: spec, use: kubeadm-v1alpha3}]
        - group: bootstrap.cluster.x-k8s.io
          kinds: KubeadmConfigTemplate
          from: v1alpha3
          steps: [{at: spec.template.spec, use: kubeadm-v1alpha3}]
        - group: controlplane.cluster.x-k8s.io
          kinds: KubeadmControlPlane
          from: v1alpha3
          always-has: spec.machineTemplate
          steps:
            - at: spec
              move:
                infrastructureTemplate: machineTemplate.infrastructureRef
                nodeDrainTimeout: machineTemplate.nodeDrainTimeout
                upgradeAfter: rolloutAfter
            - {at: spec.kubeadmConfigSpec, use: kubeadm-v1alpha3}
        - group: controlplane.cluster.x-k8s.io
          kinds: KubeadmControlPlaneTemplate
          from: v1alpha4
          steps:
            - at: spec.template.spec
              remove: [replicas, version, machineTemplate.infrastructureRef]
              prune: true
              note: the Cluster's topology supplies this; without it the template needs Cluster API v1.1
        - group: cluster.x-k8s.io
          kinds: [Cluster, Machine, MachineSet, MachineDeployment]
          from: v1alpha2
          report: nothing converts this version any more; write the object again for v1beta1
        - group: bootstrap.cluster.x-k8s.io
          kinds: [KubeadmConfig, KubeadmConfigTemplate]
          from: v1alpha2
          report: nothing converts this version any more; write the object again for v1beta1
    example:
      file: control-plane.yaml
      before: |
        apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
        kind: KubeadmControlPlane
        spec:
          infrastructureTemplate:
            name: small
      after: |
        apiVersion: controlplane.cluster.x-k8s.io/v1beta1
        kind: KubeadmControlPlane
        spec:
          machineTemplate:
            infrastructureRef:
              name: small
      keeps: |
        apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
        kind: TalosControlPlane
        spec:
          infrastructureTemplate:
            name: small

  - id: capi-machine-pool-group
    title: Machine pools leave the exp groups
    why: >-
      The exp API groups are gone. A kind in another group is another resource, so applying the
      result creates a new object beside the old one.
    action: >-
      Pause pruning for the pool, move it to its new group with --unsafe, and retire the old object
      when the new one has taken over.
    since: v1.0
    evidence: [v1.0.0:exp/api/v1alpha3/conversion.go]
    shape: conversion
    with:
      to: v1beta1
      objects:
        - group: exp.cluster.x-k8s.io
          new-group: cluster.x-k8s.io
          kinds: MachinePool
          from: [v1alpha3, v1alpha4]
          steps:
            - map: metadata.finalizers[]
              values: {machinepool.exp.cluster.x-k8s.io: machinepool.cluster.x-k8s.io}
        - group: exp.cluster.x-k8s.io
          new-group: cluster.x-k8s.io
          kinds: MachinePool
          from: v1alpha3
          steps:
            - use: template-metadata-v1alpha3
            - {at: spec.template.spec, use: machine-v1alpha3}
            - remove: spec.strategy
              note: a MachinePool has no strategy any more; its provider decides how machines are replaced
        - group: exp.infrastructure.cluster.x-k8s.io
          new-group: infrastructure.cluster.x-k8s.io
          kinds: DockerMachinePool
          from: [v1alpha3, v1alpha4]
    example:
      file: pool.yaml
      before: |
        apiVersion: exp.cluster.x-k8s.io/v1alpha3
        kind: MachinePool
      after: |
        apiVersion: cluster.x-k8s.io/v1beta1
        kind: MachinePool
      keeps: |
        apiVersion: hive.openshift.io/v1
        kind: MachinePool

  - id: capi-rbac-exp-groups
    title: Roles follow the machine pools out of the exp groups
    why: A rule for an exp group grants nothing once its kinds have moved.
    action: >-
      Grant the moved resources, by name, in cluster.x-k8s.io or infrastructure.cluster.x-k8s.io.
    since: v0.4
    evidence: [v1.0.0:config/rbac/role.yaml]
    shape: fields
    with:
      group: rbac.authorization.k8s.io
      kinds: [Role, ClusterRole]
      triggers: [exp.cluster.x-k8s.io, exp.infrastructure.cluster.x-k8s.io]
      steps:
        - at: rules[]
          steps:
            - when: {"apiGroups[]": cluster.x-k8s.io}
              steps:
                - at: apiGroups[]
                  when: {.: exp.cluster.x-k8s.io}
                  remove: .
                  message: this rule names the new group already, so the exp group can go
                  risk: pools that are still in the old group would become unreachable
            - when: {"apiGroups[]": infrastructure.cluster.x-k8s.io}
              steps:
                - at: apiGroups[]
                  when: {.: exp.infrastructure.cluster.x-k8s.io}
                  remove: .
                  message: this rule names the new group already, so the exp group can go
                  risk: pools that are still in the old group would become unreachable
            - map: apiGroups[]
              unless:
                resources[]:
                  not:
                    - machinepools
                    - machinepools/status
                    - machinepools/scale
                    - machinepools/finalizers
                    - dockermachinepools
                    - dockermachinepools/status
                    - dockermachinepools/finalizers
                    - azuremachinepools
                    - azuremachinepools/status
                    - azuremanagedclusters
                    - azuremanagedclusters/status
                    - azuremanagedcontrolplanes
                    - azuremanagedcontrolplanes/status
                    - azuremanagedmachinepools
                    - azuremanagedmachinepools/status
              when: {"resources[]": {matches: "?*"}}
              values:
                exp.cluster.x-k8s.io: cluster.x-k8s.io
                exp.infrastructure.cluster.x-k8s.io: infrastructure.cluster.x-k8s.io
              risk: pools that are still in the old group would become unreachable
            - at: apiGroups[]
              when: {.: [exp.cluster.x-k8s.io, exp.infrastructure.cluster.x-k8s.io]}
              report: .
              message: this group is gone, and renaming it here would grant more than the kinds that moved
    example:
      file: role.yaml
      before: |
        apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        rules:
          - {apiGroups: [exp.cluster.x-k8s.io], resources: [machinepools], verbs: [get]}
      after: |
        apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        rules:
          - {apiGroups: [cluster.x-k8s.io], resources: [machinepools], verbs: [get]}
      keeps: |
        apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        rules:
          - {apiGroups: [addons.cluster.x-k8s.io], resources: ["*"], verbs: [get]}

  - id: capi-webhook-versions
    title: An admission webhook matches only old versions
    why: >-
      The webhook is sent objects in the version that it names, and is no longer called once that
      version is not served.
    action: Teach the webhook v1beta1, then name that version in its rules.
    evidence: [v1.0.0:config/webhook/manifests.yaml]
    shape: fields
    with:
      group: admissionregistration.k8s.io
      kinds: [ValidatingWebhookConfiguration, MutatingWebhookConfiguration]
      triggers: cluster.x-k8s.io
      steps:
        - at: webhooks[].rules[]
          when: {"apiVersions[]": [v1alpha3, v1alpha4]}
          unless: {"apiVersions[]": [v1beta1, v1beta2, "*"]}
          steps:
            - report: apiVersions
              when: {"apiGroups[]": [cluster.x-k8s.io, exp.cluster.x-k8s.io, addons.cluster.x-k8s.io]}
              message: this rule matches Cluster API objects only at an old version
            - report: apiVersions
              when:
                apiGroups[]: {matches: "*.cluster.x-k8s.io"}
                resources[]: {matches: ["kubeadm*", "docker*", "aws*", "azure*", "vsphere*", "gcp*"]}
              message: this rule matches Cluster API objects only at an old version
    example:
      file: webhook.yaml
      before: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        webhooks:
          - rules: [{apiGroups: [cluster.x-k8s.io], apiVersions: [v1alpha3]}]
      keeps: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        webhooks:
          - rules: [{apiGroups: [cluster.x-k8s.io], apiVersions: [v1alpha3, v1beta1]}]

  - id: capi-interpreter-fields
    title: A Karmada interpreter script uses fields that moved
    why: Lua reads a missing field as nil, so the script goes on with wrong values.
    action: >-
      Use spec.machineTemplate.infrastructureRef, spec.machineTemplate.nodeDrainTimeout and
      spec.rolloutAfter in the script.
    evidence: [v1.0.0:controlplane/kubeadm/api/v1alpha3/conversion.go]
    shape: fields
    with:
      group: config.karmada.io
      kinds: ResourceInterpreterCustomization
      steps:
        - when: {spec.target.kind: KubeadmControlPlane}
          steps:
            - at: spec.customizations.*.luaScript
              when: {.: {contains: [infrastructureTemplate, upgradeAfter, spec.nodeDrainTimeout]}}
              report: .
              message: this script uses a field of KubeadmControlPlane that moves in v1beta1
    example:
      file: interpreter.yaml
      before: |
        apiVersion: config.karmada.io/v1alpha1
        kind: ResourceInterpreterCustomization
        spec:
          target: {kind: KubeadmControlPlane}
          customizations:
            dependencyInterpretation: {luaScript: return obj.spec.infrastructureTemplate}
      keeps: |
        apiVersion: config.karmada.io/v1alpha1
        kind: ResourceInterpreterCustomization
        spec:
          target: {kind: TalosControlPlane}
          customizations:
            dependencyInterpretation: {luaScript: return obj.spec.infrastructureTemplate}

  - id: capi-aws-v1beta1
    title: The AWS provider's kinds move to v1beta1
    why: >-
      The provider's v1.0.0, the first for Cluster API v1.0, stores v1beta1, and its v2 has no alpha
      versions.
    action: Upgrade the provider to v1.0.0 or later, and move the objects with all that refers to them.
    since: v1.0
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
              message: the server accepts only a map with an id or filters here, at any version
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
              note: the Secret now has to be in the namespace of the provider's controller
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
              message: cidrBlock is dropped without a trace; put the range into cidrBlocks
            - report: spec.networkSpec.subnets[].internalLBIPAddress
              message: internalLBIPAddress is dropped without a trace; set the address on apiServerLB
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
          report: the kind has no successor; use an AzureClusterIdentity
        - group: infrastructure.cluster.x-k8s.io
          kinds: [AzureServicePrincipal, AzureSystemAssignedIdentity, AzureUserAssignedIdentity]
          from: v1alpha3
          report: the kind has no successor; use an AzureClusterIdentity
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
              message: cloudProviderConfiguration is gone; deploy the cloud provider and CSI driver separately
            - report: spec.insecure
              message: insecure is gone; give the server's thumbprint instead
            - report: spec.loadBalancerRef
              message: loadBalancerRef is gone; provide controlPlaneEndpoint another way, such as kube-vip
        - group: infrastructure.cluster.x-k8s.io
          kinds: VSphereMachineTemplate
          from: v1alpha3
          steps: [{use: template-metadata-v1alpha3}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: HAProxyLoadBalancer
          from: v1alpha3
          report: the kind has no successor; provide the control plane's address another way, such as kube-vip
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
              message: the provider's v1.1 misspells this mode in its schema; use v1.2.0 or later
            - at: "spec.metaData.{ipAddressesFromIPPool,prefixesFromIPPool,gatewaysFromIPPool,dnsServersFromIPPool}[]"
              when: {kind: {exists: false}}
              warn: name
              message: later releases of the provider need apiGroup and kind beside this name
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
              message: later releases of the provider have no routeTableId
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
          report: its fields were not compared with those of v1beta1; convert it by the provider's own guide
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
    title: The OpenStack provider has versions of its own
    why: >-
      Its v1beta1 is a redesign rather than a new name, and came long after Cluster API's. Talos,
      Sidero and KubeVirt kinds are current at their alpha versions and need nothing.
    action: Convert the objects and the references to them by the provider's own migration guides.
    evidence: ["cluster-api-provider-openstack v0.10.0:config/crd/bases"]
    shape: conversion
    with:
      to: v1beta1
      objects:
        - group: infrastructure.cluster.x-k8s.io
          kinds: [OpenStackCluster, OpenStackClusterTemplate, OpenStackMachine, OpenStackMachineTemplate]
          from: [v1alpha3, v1alpha4, v1alpha5, v1alpha6, v1alpha7]
          report: the provider's later releases drop this version, and its fields differ from one version to the next
        - {group: bootstrap.cluster.x-k8s.io, kinds: [TalosConfig, TalosConfigTemplate]}
        - {group: controlplane.cluster.x-k8s.io, kinds: TalosControlPlane}
        - group: infrastructure.cluster.x-k8s.io
          kinds:
            - MetalCluster
            - MetalMachine
            - MetalMachineTemplate
            - ServerBinding
            - KubevirtCluster
            - KubevirtClusterTemplate
            - KubevirtMachine
            - KubevirtMachineTemplate
    example:
      file: cluster.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha4
        kind: OpenStackCluster
      keeps: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3
        kind: MetalCluster

  - id: capi-unknown-kind
    title: An unknown kind is at an old version
    why: >-
      Third parties share Cluster API's groups, and each has its own versions. Changing one on a
      guess could name a version that does not exist.
    action: >-
      Look up the provider's own versions. Ignore this finding if the kind is current, or describe
      its conversion in a rule file.
    evidence: [v1.0.0:docs/book/src/developer/providers/v1alpha4-to-v1beta1.md]
    shape: unknown-kind
    with:
      groups:
        - cluster.x-k8s.io
        - infrastructure.cluster.x-k8s.io
        - bootstrap.cluster.x-k8s.io
        - controlplane.cluster.x-k8s.io
        - addons.cluster.x-k8s.io
        - exp.cluster.x-k8s.io
        - exp.infrastructure.cluster.x-k8s.io
      versions: [v1alpha2, v1alpha3, v1alpha4]
    example:
      file: cluster.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3
        kind: HangarCluster
      keeps: |
        apiVersion: clusterctl.cluster.x-k8s.io/v1alpha3
        kind: Metadata

  - id: capi-version-in-variable
    title: A variable holds an API version
    why: >-
      The variable may serve several releases on purpose, and changing it would not move the fields
      that have to move with it.
    action: Write the version out and run again, or change the variable and the fields together.
    evidence: [v1.0.0:cmd/clusterctl/client/yamlprocessor/simple_processor.go]
    shape: version-variable
    with: {group: cluster.x-k8s.io, versions: [v1alpha2, v1alpha3, v1alpha4]}
    example:
      file: template.yaml
      before: |
        apiVersion: cluster.x-k8s.io/${CAPI_VERSION}
        kind: Cluster
      keeps: |
        apiVersion: cluster.x-k8s.io/${CAPI_VERSION:=v1beta1}
        kind: Cluster

  - id: capi-provider-bundle
    title: A provider's released components are at an old release
    why: >-
      The file is what a provider publishes, with its CRDs, roles and webhooks for one release.
      Editing it would not upgrade the provider, so it is skipped.
    action: Replace the file with that of a newer release, or upgrade with clusterctl.
    evidence: [v1.0.0:docs/book/src/clusterctl/provider-contract.md]
    shape: provider-bundle
    with: {contract: cluster.x-k8s.io/v1beta1, label: cluster.x-k8s.io/provider}
    example:
      file: infrastructure-components.yaml
      before: |
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {labels: {cluster.x-k8s.io/provider: infrastructure-docker}}
        spec: {versions: [{name: v1alpha3}]}
        ---
        apiVersion: apps/v1
        kind: Deployment
        metadata: {labels: {cluster.x-k8s.io/provider: infrastructure-docker}}
      keeps: |
        apiVersion: apps/v1
        kind: Deployment
        metadata: {labels: {cluster.x-k8s.io/provider: infrastructure-docker}}

  - id: capi-v1beta1-ends
    title: v1beta1 is itself on its way out
    why: >-
      Cluster API deprecated v1beta1 in v1.11 and plans to stop serving it in v1.16, in April 2027.
      The AWS provider has not served its own v1beta1 since its v2.4.0.
    action: >-
      When the management cluster runs v1.11 or later, run again with --to capi=v1beta2; with the AWS
      provider's v2, add --to aws=v1beta2.
    evidence: [v1.14.0:docs/book/src/reference/versions.md]
    shape: conversion
    with:
      objects:
        - group: cluster.x-k8s.io
          kinds: [Cluster, ClusterClass, Machine, MachineSet, MachineDeployment, MachinePool, MachineHealthCheck]
          from: v1beta1
          warn: Cluster API plans to stop serving v1beta1 in April 2027; --to capi=v1beta2 takes the next step
        - group: controlplane.cluster.x-k8s.io
          kinds: [KubeadmControlPlane, KubeadmControlPlaneTemplate]
          from: v1beta1
          warn: Cluster API plans to stop serving v1beta1 in April 2027; --to capi=v1beta2 takes the next step
        - group: bootstrap.cluster.x-k8s.io
          kinds: [KubeadmConfig, KubeadmConfigTemplate]
          from: v1beta1
          warn: Cluster API plans to stop serving v1beta1 in April 2027; --to capi=v1beta2 takes the next step
        - group: addons.cluster.x-k8s.io
          kinds: ClusterResourceSet
          from: v1beta1
          warn: Cluster API plans to stop serving v1beta1 in April 2027; --to capi=v1beta2 takes the next step
        - group: cluster.x-k8s.io
          kinds: [Cluster, ClusterClass, Machine, MachineSet, MachineDeployment, MachinePool, MachineHealthCheck]
          from: v1beta1
          warn-selectors: >-
            Karmada watches only a group's preferred version, so this selector has to say v1beta2 once
            Karmada holds the CRDs of Cluster API v1.11 or later
        - group: infrastructure.cluster.x-k8s.io
          kinds: [AWSCluster, AWSClusterTemplate, AWSMachine, AWSMachineTemplate, AWSMachinePool, AWSManagedMachinePool]
          from: v1beta1
          warn: the AWS provider does not serve v1beta1 from its v2.4.0; --to aws=v1beta2 takes the next step
        - group: controlplane.cluster.x-k8s.io
          kinds: AWSManagedControlPlane
          from: v1beta1
          warn: the AWS provider does not serve v1beta1 from its v2.4.0; --to aws=v1beta2 takes the next step
    example:
      file: cluster.yaml
      before: |
        apiVersion: cluster.x-k8s.io/v1beta1
        kind: Cluster
      keeps: |
        apiVersion: cluster.x-k8s.io/v1beta2
        kind: Cluster
