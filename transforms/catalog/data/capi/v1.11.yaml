format: 1
product: capi
release: v1.11

tables:
  steps:
    # In a reference that keeps its version.
    template-reference:
      - report: namespace
        when: {namespace: {differs: self.metadata.namespace}}
        message: a reference no longer has a namespace, and this one names another; move the object that it names to the same namespace, then remove namespace
      - remove: namespace
        when: {namespace: {empty: false}}
        unless: {namespace: {equals: self.metadata.namespace}}
        note: a reference no longer has a namespace; check that this object is applied to the namespace that stood here
      - remove: "{namespace,uid,resourceVersion,fieldPath}"
    reference:
      - {move: {apiVersion: apiGroup}, as: group}
      - use: template-reference
    node-timeouts:
      - as: seconds
        move:
          nodeDrainTimeout: deletion.nodeDrainTimeoutSeconds
          nodeVolumeDetachTimeout: deletion.nodeVolumeDetachTimeoutSeconds
          nodeDeletionTimeout: deletion.nodeDeletionTimeoutSeconds
    machine:
      - {at: [infrastructureRef, bootstrap.configRef], use: reference}
      - use: node-timeouts
    health-check:
      - at: "{unhealthyConditions,unhealthyMachineConditions}[]"
        move: {timeout: timeoutSeconds}
        as: seconds
      - {at: remediationTemplate, use: template-reference}
      - {move: {nodeStartupTimeout: checks.nodeStartupTimeoutSeconds}, as: seconds}
      - move:
          unhealthyConditions: checks.unhealthyNodeConditions
          unhealthyMachineConditions: checks.unhealthyMachineConditions
          maxUnhealthy: remediation.triggerIf.unhealthyLessThanOrEqualTo
          unhealthyRange: remediation.triggerIf.unhealthyInRange
          remediationTemplate: remediation.templateRef
    # Where remediation goes differs by kind, so it has left before these run.
    rollout-strategy:
      - move: {strategy.rollingUpdate.deletePolicy: deletion.order}
      - move: {strategy: rollout.strategy}
      - use: strategy-type
    strategy-type:
      - at: rollout.strategy
        when: {rollingUpdate: {empty: false}}
        default: type
        value: RollingUpdate
    # In the control plane or a worker, of a topology or of a class.
    topology-member:
      - use: node-timeouts
      - move: {machineHealthCheck: healthCheck}
      - at: healthCheck
        steps:
          - move: {enable: enabled}
          - use: health-check
      - move: {strategy.remediation.maxInFlight: healthCheck.remediation.maxInFlight}
      - use: rollout-strategy
    variable-value:
      - remove: definitionFrom
        when: {definitionFrom: {empty: false}}
        note: definitionFrom is gone, so a variable has one value for all its definitions; check that they agree
      - remove: definitionFrom
    # In a kubeadm config.
    kubeadm:
      - remove: useExperimentalRetryJoin
        unless: {useExperimentalRetryJoin: "false"}
        note: useExperimentalRetryJoin is gone, and nothing replaces it; kubeadm retries by itself
      - remove: "{useExperimentalRetryJoin,clusterConfiguration.apiVersion,clusterConfiguration.kind}"
      - remove: "{init,join}Configuration.{apiVersion,kind}"
      - at: "clusterConfiguration.{apiServer,controllerManager,scheduler,etcd.local}"
        move: {extraArgs: extraArgs}
        as: name-value-list
      - at: "{init,join}Configuration.nodeRegistration"
        move: {kubeletExtraArgs: kubeletExtraArgs}
        as: name-value-list
      - at: initConfiguration.bootstrapTokens[]
        move: {ttl: ttlSeconds}
        as: seconds
      - as: seconds
        copy:
          clusterConfiguration.apiServer.timeoutForControlPlane: initConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds
      - as: seconds
        move:
          clusterConfiguration.apiServer.timeoutForControlPlane: joinConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds
          joinConfiguration.discovery.timeout: joinConfiguration.timeouts.tlsBootstrapSeconds
      - at: clusterConfiguration
        steps:
          - at: ["{clusterName,kubernetesVersion}", "networking.{podSubnet,serviceSubnet,dnsDomain}"]
            when: {.: {empty: true}}
            remove: .
          - {remove: clusterName, when: {clusterName: {equals: cluster.metadata.name}}}
          - {remove: kubernetesVersion, when: {kubernetesVersion: {equals: machine.version}}}
          - at: networking
            steps:
              - remove: podSubnet
                when: {podSubnet: {equals: cluster.spec.clusterNetwork.pods.cidrBlocks}}
              - remove: serviceSubnet
                when: {serviceSubnet: {equals: cluster.spec.clusterNetwork.services.cidrBlocks}}
              - remove: dnsDomain
                when: {dnsDomain: {equals: cluster.spec.clusterNetwork.serviceDomain}}
          - report: "networking.{podSubnet,serviceSubnet,dnsDomain}"
            message: networking.{key} is gone; put its value into spec.clusterNetwork of the Cluster, and remove it here
          - report: clusterName
            message: clusterConfiguration.clusterName is gone, and the Cluster's own name is used; remove clusterName if that name will do
          - remove: kubernetesVersion
            risk: >-
              clusterConfiguration.kubernetesVersion is gone and is not known to equal the machine's
              version, which alone counts now
    control-plane:
      - {at: machineTemplate.infrastructureRef, use: reference}
      - at: machineTemplate
        steps:
          - move:
              "{infrastructureRef,readinessGates,taints}": "spec.{infrastructureRef,readinessGates,taints}"
          - as: seconds
            move:
              nodeDrainTimeout: spec.deletion.nodeDrainTimeoutSeconds
              nodeVolumeDetachTimeout: spec.deletion.nodeVolumeDetachTimeoutSeconds
              nodeDeletionTimeout: spec.deletion.nodeDeletionTimeoutSeconds
      - move:
          rolloutAfter: rollout.after
          rolloutBefore: rollout.before
          rolloutStrategy: rollout.strategy
          remediationStrategy: remediation
          machineNamingStrategy: machineNaming
      - use: strategy-type
      - at: remediation
        move: {retryPeriod: retryPeriodSeconds, minHealthyPeriod: minHealthyPeriodSeconds}
        as: seconds
      - {at: kubeadmConfigSpec, use: kubeadm}
    exported-status:
      - report: status
        when: {status: {empty: false}}
        message: status has other fields in v1beta2, and the controller writes it; remove status from the file
    empty-values:
      - drop-empty: spec
        keep:
          - bootstrap
          - bootstrap.dataSecretName
          - bindings
          - bindings[].resources
          - clusterConfiguration.featureGates
          - diskSetup.{filesystems,partitions}
          - failureDomains
          - filesystems[].extraOpts
          - joinConfiguration.controlPlane
          - nodeRegistration.taints
          - ntp.servers
          - patches[].{definitions,external}
          - providerIDList
          - users[].sshAuthorizedKeys
        opaque:
          - "{labels,annotations,selector,clusterSelector,namespaceSelector,value,valueFrom,schema}"
          - "{settings,extraEnvs,authProvider.config}"
        fragile:
          - "{imageRepository,imageTag,providerID}"
          - "{criSocket,dataDir,certificatesDir,advertiseAddress,bindPort}"
          - "{clusterConfiguration.controlPlaneEndpoint,controlPlaneEndpoint.host,controlPlaneEndpoint.port}"

rules:
  - id: capi-v1beta2
    title: Cluster API's own kinds move to v1beta2
    why: >-
      Cluster API plans to stop serving v1beta1 in v1.16. v1beta2 regroups many fields, counts
      durations in seconds and rejects most empty values, and a server silently drops fields that
      keep their old names. So an object is converted whole or not at all.
    action: >-
      Change what the finding names and run again, or convert the object by hand, together with its
      patches and selectors.
    since: v1.11
    ends: v1.16, as upstream plans it
    evidence:
      - v1.14.0:api/core/v1beta1/conversion.go
      - v1.14.0:api/bootstrap/kubeadm/v1beta1/conversion.go
      - v1.14.0:api/controlplane/kubeadm/v1beta1/conversion.go
    shape: conversion
    with:
      to: v1beta2
      strict: true
      objects:
        - group: cluster.x-k8s.io
          kinds: Cluster
          from: v1beta1
          steps:
            - {at: "spec.{infrastructureRef,controlPlaneRef}", use: reference}
            - at: spec.topology
              steps:
                - move: {class: classRef.name, classNamespace: classRef.namespace}
                - remove: rolloutAfter
                  note: topology.rolloutAfter never had an effect, so nothing replaces it
                - {at: "variables[]", use: variable-value}
                - at: [controlPlane, "workers.{machineDeployments,machinePools}[]"]
                  steps:
                    - use: topology-member
                    - {at: "variables.overrides[]", use: variable-value}
                    - report: name
                      when: {name: {dns-name: false}}
                      message: name must be a DNS subdomain in v1beta2; choose one that is, and note that renaming replaces the machines
            - use: empty-values
            - require: spec
              message: a Cluster's spec may no longer be empty; write at least spec.paused or spec.infrastructureRef
        - group: cluster.x-k8s.io
          kinds: ClusterClass
          from: v1beta1
          steps:
            - at: spec
              steps:
                - at: "workers.{machineDeployments,machinePools}[]"
                  move: {"template.{metadata,bootstrap,infrastructure}": "{metadata,bootstrap,infrastructure}"}
                - at:
                    - "{infrastructure,controlPlane,controlPlane.machineInfrastructure}"
                    - "workers.{machineDeployments,machinePools}[].{bootstrap,infrastructure}"
                  steps:
                    - move: {ref: templateRef}
                    - {at: templateRef, use: template-reference}
                - move: {infrastructureNamingStrategy: infrastructure.naming}
                - at: [controlPlane, "workers.{machineDeployments,machinePools}[]"]
                  steps:
                    - move: {namingStrategy: naming}
                    - use: topology-member
                - {at: "variables[]", move: {metadata: deprecatedV1Beta1Metadata}}
                - at: patches[].external
                  move:
                    generateExtension: generatePatchesExtension
                    validateExtension: validateTopologyExtension
                - at: ["patches[].enabledIf", "patches[].definitions[].jsonPatches[].valueFrom.{variable,template}"]
                  steps:
                    - report: .
                      when: {.: {contains: builtin.cluster.network.ipFamily}}
                      message: the variable builtin.cluster.network.ipFamily is gone; work it out from the CIDR blocks
                    - warn: .
                      when: {.: {contains: [builtin.cluster.class, builtin.cluster.classNamespace, builtin.cluster.topology.class, builtin.cluster.topology.classNamespace]}}
                      message: the built-in variables class and classNamespace are deprecated; use builtin.cluster.topology.classRef.name and classRef.namespace
            - use: empty-values
        - group: cluster.x-k8s.io
          kinds: Machine
          from: v1beta1
          steps: [{at: spec, use: machine}, {use: empty-values}]
        - group: cluster.x-k8s.io
          kinds: MachineSet
          from: v1beta1
          steps: [{at: spec, move: {deletePolicy: deletion.order}}]
        - group: cluster.x-k8s.io
          kinds: MachineDeployment
          from: v1beta1
          steps:
            - at: spec
              steps:
                - move:
                    rolloutAfter: rollout.after
                    strategy.remediation.maxInFlight: remediation.maxInFlight
                - use: rollout-strategy
                - remove: progressDeadlineSeconds
                - remove: revisionHistoryLimit
                  note: revisionHistoryLimit is gone; empty MachineSets are always removed, and clusterctl alpha rollout undo no longer exists
        - group: cluster.x-k8s.io
          kinds: [MachineSet, MachineDeployment, MachinePool]
          from: v1beta1
          always-has: spec.template.spec
          steps:
            - at: spec
              move:
                minReadySeconds: template.spec.minReadySeconds
                machineNamingStrategy: machineNaming
            - {at: spec.template.spec, use: machine}
            - use: empty-values
        - group: cluster.x-k8s.io
          kinds: MachineHealthCheck
          from: v1beta1
          steps: [{at: spec, use: health-check}, {use: empty-values}]
        - group: cluster.x-k8s.io
          kinds: [Cluster, ClusterClass, Machine, MachineSet, MachineDeployment, MachinePool, MachineHealthCheck, MachineDrainRule]
          from: v1beta1
          steps: [{use: exported-status}]
        - group: bootstrap.cluster.x-k8s.io
          kinds: KubeadmConfig
          from: v1beta1
          steps: [{at: spec, use: kubeadm}, {use: empty-values}, {use: exported-status}]
        - group: bootstrap.cluster.x-k8s.io
          kinds: KubeadmConfigTemplate
          from: v1beta1
          steps: [{at: spec.template.spec, use: kubeadm}, {use: empty-values}]
        - group: controlplane.cluster.x-k8s.io
          kinds: KubeadmControlPlane
          from: v1beta1
          always-has: spec.machineTemplate.spec
          steps: [{at: spec, use: control-plane}, {use: empty-values}, {use: exported-status}]
        - group: controlplane.cluster.x-k8s.io
          kinds: KubeadmControlPlaneTemplate
          from: v1beta1
          steps: [{at: spec.template.spec, use: control-plane}, {use: empty-values}]
        - group: addons.cluster.x-k8s.io
          kinds: ClusterResourceSet
          from: v1beta1
          steps:
            - {require: spec.resources, message: spec.resources may no longer be empty; list at least one ConfigMap or Secret}
            - use: exported-status
        - group: addons.cluster.x-k8s.io
          kinds: ClusterResourceSetBinding
          from: v1beta1
          steps: [{require: spec.clusterName, message: clusterName is now required; add it}]
        - group: ipam.cluster.x-k8s.io
          kinds: [IPAddress, IPAddressClaim]
          from: [v1alpha1, v1beta1]
          steps:
            - {require: spec.poolRef.apiGroup, message: poolRef.apiGroup is now required; add it}
            - when: {kind: IPAddress}
              require: spec.claimRef.name
              message: claimRef.name is now required; add it
            - use: exported-status
        - group: runtime.cluster.x-k8s.io
          kinds: ExtensionConfig
          from: v1alpha1
          steps: [{use: exported-status}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: [DockerCluster, DockerClusterTemplate, DevCluster, DevClusterTemplate]
          from: v1beta1
          steps:
            - at: ["{spec,spec.template.spec}", "{spec,spec.template.spec}.backend.docker"]
              steps:
                - {move: {failureDomains: failureDomains}, as: named-list}
                - drop-empty: "{controlPlaneEndpoint,failureDomains}"
                  opaque: attributes
                  fragile: port
        - group: infrastructure.cluster.x-k8s.io
          kinds:
            - DockerCluster
            - DockerClusterTemplate
            - DockerMachine
            - DockerMachineTemplate
            - DockerMachinePool
            - DockerMachinePoolTemplate
            - DevCluster
            - DevClusterTemplate
            - DevMachine
            - DevMachineTemplate
            - DevMachinePool
            - DevMachinePoolTemplate
          from: v1beta1
          steps:
            - {drop-empty: spec.template.metadata, opaque: "{labels,annotations}"}
            - report: "{spec,spec.template.spec}.{bootstrapped,backend.docker.bootstrapped}"
              message: v1beta2 has no bootstrapped field, which the controller sets; remove it
            - use: exported-status
    example:
      file: health.yaml
      before: |
        apiVersion: cluster.x-k8s.io/v1beta1
        kind: MachineHealthCheck
        spec:
          nodeStartupTimeout: 10m
      after: |
        apiVersion: cluster.x-k8s.io/v1beta2
        kind: MachineHealthCheck
        spec:
          checks:
            nodeStartupTimeoutSeconds: 600
      keeps: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: GCPMachineTemplate

  - id: capi-interpreter-fields-v1beta2
    title: A Karmada interpreter script uses fields that v1beta2 moves
    why: Lua reads a missing field as nil, so the script goes on with wrong values.
    action: Change the script to the v1beta2 fields, together with its target's version.
    ends: v1.16, as upstream plans it
    evidence: [v1.14.0:api/core/v1beta1/conversion.go]
    shape: fields
    with:
      group: config.karmada.io
      kinds: ResourceInterpreterCustomization
      steps:
        - when: {spec.target.apiVersion: {matches: ["cluster.x-k8s.io/*", "controlplane.cluster.x-k8s.io/v1beta?"]}}
          steps:
            - at: spec.customizations.*.luaScript
              when:
                .:
                  contains:
                    - infrastructureRef.apiVersion
                    - controlPlaneRef.apiVersion
                    - configRef.apiVersion
                    - machineTemplate.infrastructureRef
                    - nodeDrainTimeout
                    - rolloutStrategy
                    - status.ready
                    - infrastructureReady
                    - controlPlaneReady
                    - updatedReplicas
                    - unavailableReplicas
              report: .
              message: this script uses a field that moves in v1beta2
    example:
      file: interpreter.yaml
      before: |
        apiVersion: config.karmada.io/v1alpha1
        kind: ResourceInterpreterCustomization
        spec:
          target: {apiVersion: cluster.x-k8s.io/v1beta1}
          customizations:
            healthInterpretation: {luaScript: return obj.status.infrastructureReady}
      keeps: |
        apiVersion: config.karmada.io/v1alpha1
        kind: ResourceInterpreterCustomization
        spec:
          target: {apiVersion: cluster.x-k8s.io/v1beta1}
          customizations:
            healthInterpretation: {luaScript: return obj.status.readyReplicas}
