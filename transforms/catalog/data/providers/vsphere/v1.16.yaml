format: 1
product: vsphere
release: v1.16

tables:
  readers:
    resources:
      - {group: infrastructure.cluster.x-k8s.io, kind: VSphereCluster}
      - {group: infrastructure.cluster.x-k8s.io, kind: VSphereClusterTemplate}
      - {group: infrastructure.cluster.x-k8s.io, kind: VSphereClusterIdentity}
      - {group: infrastructure.cluster.x-k8s.io, kind: VSphereDeploymentZone}
      - {group: infrastructure.cluster.x-k8s.io, kind: VSphereFailureDomain}
      - {group: infrastructure.cluster.x-k8s.io, kind: VSphereMachine}
      - {group: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate}
      - {group: infrastructure.cluster.x-k8s.io, kind: VSphereVM}
      - {group: vmware.infrastructure.cluster.x-k8s.io, kind: VSphereCluster}
      - {group: vmware.infrastructure.cluster.x-k8s.io, kind: VSphereClusterTemplate}
      - {group: vmware.infrastructure.cluster.x-k8s.io, kind: VSphereMachine}
      - {group: vmware.infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate}
  steps:
    # In a network device, of a machine or a failure domain.
    vsphere-device:
      - at: addressesFromPools[]
        require: apiGroup
        message: a pool reference now needs an apiGroup; add it, such as ipam.cluster.x-k8s.io
      - {require: networkName, message: networkName may no longer be empty; name the network}
      - {at: "{deviceName,gateway4,gateway6,macAddr}", use: unset-empty}
      - {at: "{ipAddrs,nameservers,searchDomains}[]", use: vsphere-item}
    vsphere-item:
      - {when: {.: ""}, report: ., message: an empty item is no longer accepted in this list; remove it}
    # In the spec of a machine or a VSphereVM.
    vsphere-clone:
      - at:
          - "{thumbprint,storagePolicyName,folder,resourcePool,datastore,datacenter,server,snapshot,os}"
          - "{hardwareVersion,cloneMode,providerID,biosUUID,guestSoftPowerOffTimeout}"
          - "pciDevices[].{customLabel,vGPUProfile}"
        use: unset-empty
      - {at: "{thumbprint,storagePolicyName,folder,resourcePool}", use: note-variable}
      - {at: "{numCPUs,memoryMiB,diskGiB}", use: unset-zero}
      - report: numCPUs
        when: {numCPUs: "1"}
        message: numCPUs must now be at least 2, which is what the machines got anyway; write 2, and give the template a new name
      - report: cloneMode
        when: {cloneMode: {not: [fullClone, linkedClone]}}
        message: cloneMode must now be fullClone or linkedClone
      - {move: {guestSoftPowerOffTimeout: guestSoftPowerOffTimeoutSeconds}, as: seconds}
      - {at: guestSoftPowerOffTimeoutSeconds, use: unset-zero}
      - remove: network.preferredAPIServerCidr
      - {at: "network.devices[]", use: vsphere-device}
      - {at: "tagIDs[]", use: vsphere-item}
    vsphere-machine:
      - {at: [failureDomain, namingStrategy.template, namingStrategy], use: unset-empty}
      - report: failureDomain
        message: only the Machine's failureDomain counts now; put the value there, and remove it here
      - move: {namingStrategy: naming}
    vsphere-supervisor-machine:
      - use: vsphere-machine
      - {at: ["{storageClass,minHardwareVersion,providerID}", "volumes[].storageClass"], use: unset-empty}
      - {at: "network.interfaces.{primary,secondary[]}", move: {network: networkRef}}
    vsphere-cluster:
      - {at: thumbprint, use: unset-empty}
      - {at: thumbprint, use: note-variable}
      - {require: server, message: server is now required; add the address of vCenter}
      - use: empty-endpoint
    vsphere-cluster-template:
      - at: spec.template.spec
        when: {.: {empty: true}}
        report: .
        message: >-
          an empty spec is no longer accepted; remove it, and let the ClusterClass's first patch add
          /spec/template/spec

rules:
  - id: capi-vsphere-v1beta2
    title: The vSphere provider's kinds move to its v1beta2
    why: >-
      The provider's v1.16 deprecates v1beta1, and still serves it. v1beta2 renames a few fields, and
      refuses most empty strings and zeros.
    action: >-
      Upgrade Cluster API to v1.11 and the provider to v1.16 or later, and move the objects with all
      that refers to them.
    deprecated: v1.16
    since: v1.16
    evidence:
      - cluster-api-provider-vsphere v1.16.1:api/govmomi/v1beta1/conversion.go
      - cluster-api-provider-vsphere v1.16.1:api/supervisor/v1beta1/conversion.go
    shape: conversion
    with:
      to: v1beta2
      objects:
        - group: infrastructure.cluster.x-k8s.io
          kinds: VSphereMachine
          from: v1beta1
          steps: [{at: spec, steps: [{use: vsphere-clone}, {use: vsphere-machine}]}, {use: exported-status}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: VSphereMachineTemplate
          from: v1beta1
          steps:
            - {at: spec.template.spec, steps: [{use: vsphere-clone}, {use: vsphere-machine}]}
            - use: empty-template-metadata
        - group: infrastructure.cluster.x-k8s.io
          kinds: VSphereVM
          from: v1beta1
          steps:
            - {at: spec, use: vsphere-clone}
            - remove: "spec.bootstrapRef.{apiVersion,kind,namespace,uid,resourceVersion,fieldPath}"
            - use: exported-status
        - group: infrastructure.cluster.x-k8s.io
          kinds: VSphereCluster
          from: v1beta1
          steps:
            # With none of these fields, this is most likely a patch whose kustomization lies elsewhere.
            - at: spec
              when: {"{server,controlPlaneEndpoint,thumbprint}": {exists: false}, .: {in-base: false}}
              warn: .
              message: server is now required; unless this is a patch, add the address of vCenter
            - {at: spec, when: {"{server,controlPlaneEndpoint,thumbprint}": {exists: true}}, use: vsphere-cluster}
            - use: exported-status
        - group: infrastructure.cluster.x-k8s.io
          kinds: VSphereClusterTemplate
          from: v1beta1
          steps:
            - use: vsphere-cluster-template
            - {at: spec.template.spec, when: {.: {empty: false}}, use: vsphere-cluster}
        - group: infrastructure.cluster.x-k8s.io
          kinds: VSphereClusterIdentity
          from: v1beta1
          steps:
            - {require: spec.secretName, message: secretName is now required; add the name of the Secret with the credentials}
            - use: exported-status
        - group: infrastructure.cluster.x-k8s.io
          kinds: VSphereDeploymentZone
          from: v1beta1
          steps:
            - {require: spec.failureDomain, message: failureDomain is now required; add the name of a VSphereFailureDomain}
            - drop-empty: "spec.{server,placementConstraint}"
            - use: exported-status
        - group: infrastructure.cluster.x-k8s.io
          kinds: VSphereFailureDomain
          from: v1beta1
          steps:
            - at: "spec.{region,zone}"
              steps:
                - report: autoConfigure
                  unless: {autoConfigure: "false"}
                  message: the provider no longer creates tags; make sure that they exist in vCenter, and remove autoConfigure
                - remove: autoConfigure
            - {at: "spec.topology.{computeCluster,datastore}", use: unset-empty}
            - {at: "spec.topology.networkConfigurations[]", use: vsphere-device}
        - group: vmware.infrastructure.cluster.x-k8s.io
          kinds: [VSphereMachine, VSphereMachineTemplate]
          from: v1beta1
          steps: [{at: [spec, spec.template.spec], use: vsphere-supervisor-machine}, {use: exported-status}]
        - group: vmware.infrastructure.cluster.x-k8s.io
          kinds: VSphereCluster
          from: v1beta1
          steps: [{at: spec, use: empty-endpoint}, {at: spec, use: unset-empty}, {use: exported-status}]
        - group: vmware.infrastructure.cluster.x-k8s.io
          kinds: VSphereClusterTemplate
          from: v1beta1
          steps: [{at: spec.template.spec, use: empty-endpoint}, {use: vsphere-cluster-template}]
        - {group: vmware.infrastructure.cluster.x-k8s.io, kinds: ProviderServiceAccount, from: v1beta1}
    example:
      file: machine.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: VSphereMachine
        spec:
          guestSoftPowerOffTimeout: 5m
          storagePolicyName: ""
      after: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: VSphereMachine
        spec:
          guestSoftPowerOffTimeoutSeconds: 300
      keeps: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AzureMachine

  - id: capi-vsphere-v1beta2-readers
    title: A command, health check or policy names a field that the vSphere provider's v1beta2 lacks
    why: A client that names no version gets v1beta2 once the provider serves it, and there the old field reads as empty.
    action: Make the change once the provider serves v1beta2. A policy has to cover both versions.
    evidence:
      - cluster-api-provider-vsphere v1.16.1:api/govmomi/v1beta1/conversion.go
      - cluster-api-provider-vsphere v1.16.1:api/supervisor/v1beta1/conversion.go
    shape: reader
    with:
      from: v1beta1
      to: v1beta2
      conversion: capi-vsphere-v1beta2
      lost:
        - {kinds: [VSphereCluster, VSphereMachine], field: status.ready, becomes: status.initialization.provisioned}
        - {kinds: [VSphereMachine, VSphereVM], field: [status.failureReason, status.failureMessage], say: is gone; read the conditions}
        - {kinds: [VSphereCluster, VSphereClusterIdentity, VSphereDeploymentZone, VSphereMachine, VSphereVM], field: status.v1beta2, say: is gone; its fields are directly under status}
        - {kinds: [VSphereCluster, VSphereClusterIdentity, VSphereDeploymentZone, VSphereMachine, VSphereVM], field: "status.conditions[].severity", say: is gone; read the status and the reason}
        - {kinds: VSphereMachine, field: status.vmID, becomes: status.biosUUID}
        - {kinds: VSphereMachine, field: status.vmIp, becomes: status.addresses}
        - {kinds: VSphereMachine, field: status.vmstatus, becomes: status.phase}
        - {kinds: VSphereCluster, field: status.resourcePolicyName, say: "is gone, and nothing replaces it"}
    example:
      file: read.sh
      before: |
        kubectl get vspherecluster edge -o jsonpath='{.status.ready}'
      keeps: |
        kubectl get vspherecluster edge -o jsonpath='{.status.initialization.provisioned}'
