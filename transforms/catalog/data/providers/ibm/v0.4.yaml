format: 1
product: ibm
release: v0.4

tables:
  readers:
    resources:
      - {group: infrastructure.cluster.x-k8s.io, kind: IBMVPCMachine}
      - {group: infrastructure.cluster.x-k8s.io, kind: IBMVPCMachineTemplate}
      - {group: infrastructure.cluster.x-k8s.io, kind: IBMPowerVSMachine}
      - {group: infrastructure.cluster.x-k8s.io, kind: IBMPowerVSMachineTemplate}

rules:
  - id: capi-ibm-v1beta2
    title: The IBM Cloud provider's kinds move to its v1beta2
    why: >-
      The provider's v0.14 no longer serves v1beta1 for PowerVS. v1beta2 renames a PowerVS machine's
      size, and gives a VPC machine's image and keys by id or name.
    action: Upgrade the provider to v0.4 or later, and move the objects with all that refers to them.
    ends: v0.14, for PowerVS
    since: v0.4
    evidence:
      - cluster-api-provider-ibmcloud v0.13.1:api/v1beta1/ibmpowervs_conversion.go
      - cluster-api-provider-ibmcloud v0.13.1:api/v1beta1/ibmvpc_conversion.go
    shape: conversion
    with:
      to: v1beta2
      objects:
        - {group: infrastructure.cluster.x-k8s.io, kinds: [IBMPowerVSCluster, IBMPowerVSClusterTemplate, IBMPowerVSImage], from: v1beta1}
        - group: infrastructure.cluster.x-k8s.io
          kinds: IBMVPCCluster
          from: v1beta1
          steps: [{at: spec.controlPlaneLoadBalancer.name, use: unset-empty}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: [IBMPowerVSMachine, IBMPowerVSMachineTemplate]
          from: v1beta1
          steps:
            - at: [spec, spec.template.spec]
              steps:
                - report: sysType
                  when: {sysType: {not: [s922, e980, s1022, e1050, e1080, ""]}}
                  message: sysType becomes systemType, which takes only s922, e980, s1022, e1050 or e1080
                - report: procType
                  unless: {procType: [shared, dedicated, capped, ""]}
                  message: procType becomes processorType, with a capital letter; write shared, dedicated or capped here, and run again
                - {map: procType, values: {shared: Shared, dedicated: Dedicated, capped: Capped}}
                - move: {sysType: systemType, procType: processorType}
                - {move: {memory: memoryGiB}, as: integer}
        - group: infrastructure.cluster.x-k8s.io
          kinds: [IBMVPCMachine, IBMVPCMachineTemplate]
          from: v1beta1
          steps:
            - at: [spec, spec.template.spec]
              unless: {template: {exists: true}}
              steps:
                - when: {"{imageName,sshKeyNames}": {in-base: true}}
                  steps: [{at: "{image,sshKeys}", use: only-in-base}]
                - when: {"{image,sshKeys}": {in-base: true}}
                  steps: [{at: "{imageName,sshKeyNames}", use: only-in-base}]
                - {at: "{image,imageName,sshKeys,sshKeyNames}", use: unset-empty}
                - {when: {image: {exists: true}}, steps: [{at: imageName, use: unconditional}]}
                - {remove: image, when: {imageName: {matches: "*"}}, note: "the provider's conversion prefers imageName to image, so only it stays"}
                - when: {imageName: {exists: true}}
                  report: image
                  message: imageName comes from a variable, and only one of imageName and image can stay; remove the other
                - move: {image: image.id}
                - move: {imageName: image.name}
                - {require: image, message: a machine now needs an image; add image or imageName}
                - {move: {sshKeys: sshKeys, sshKeyNames: sshKeyNames}, as: name-objects}
                - {at: "sshKeys[]", move: {name: id}}
                - {wrap: [sshKeys, sshKeyNames], into: sshKeys, as: items}
        - {group: infrastructure.cluster.x-k8s.io, kinds: IBMVPCClusterTemplate}
    example:
      file: machine.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: IBMPowerVSMachine
        spec:
          procType: shared
          memory: "8"
      after: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: IBMPowerVSMachine
        spec:
          processorType: Shared
          memoryGiB: 8
      keeps: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta3
        kind: IBMPowerVSMachine

  - id: capi-ibm-v1beta2-readers
    title: A command, health check or policy names a field that the IBM provider's v1beta2 lacks
    why: A client that names no version gets v1beta2 once the provider serves it, and there the old field reads as empty.
    action: Make the change once the provider serves v1beta2. A policy has to cover both versions.
    evidence:
      - cluster-api-provider-ibmcloud v0.13.1:api/v1beta1/ibmpowervs_conversion.go
      - cluster-api-provider-ibmcloud v0.13.1:api/v1beta1/ibmvpc_conversion.go
    shape: reader
    with:
      from: v1beta1
      to: v1beta2
      lost:
        - {kinds: &powervs [IBMPowerVSMachine, IBMPowerVSMachineTemplate], field: spec.sysType, becomes: spec.systemType}
        - {kinds: *powervs, field: spec.procType, becomes: spec.processorType}
        - {kinds: *powervs, field: spec.memory, becomes: spec.memoryGiB}
        - {kinds: &vpc [IBMVPCMachine, IBMVPCMachineTemplate], field: spec.imageName, becomes: spec.image.name}
        - {kinds: *vpc, field: spec.sshKeyNames, becomes: spec.sshKeys}
    example:
      file: read.sh
      before: |
        kubectl get ibmpowervsmachine edge -o jsonpath='{.spec.sysType}'
      keeps: |
        kubectl get ibmpowervsmachine edge -o jsonpath='{.spec.systemType}'
