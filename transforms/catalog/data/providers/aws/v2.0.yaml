format: 1
product: aws
release: v2.0
tables:
  readers:
    resources:
      - {group: infrastructure.cluster.x-k8s.io, kind: AWSCluster, short: awsc}
      - {group: infrastructure.cluster.x-k8s.io, kind: AWSClusterTemplate, short: awsct}
      - {group: infrastructure.cluster.x-k8s.io, kind: AWSMachine, short: awsm}
      - {group: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, short: awsmt}
      - {group: infrastructure.cluster.x-k8s.io, kind: AWSMachinePool, short: awsmp}
      - {group: infrastructure.cluster.x-k8s.io, kind: AWSManagedMachinePool, short: awsmmp}
      - {group: controlplane.cluster.x-k8s.io, kind: AWSManagedControlPlane, short: awsmcp}
  steps:
    aws-network:
      - at: network.subnets[]
        require: id
        message: each item of network.subnets now needs an id; if the provider creates the subnet, add any id that does not start with subnet-
    aws-resource-reference:
      - remove: arn
        when: {"{id,filters}": {empty: false}}
      - report: arn
        message: arn is gone from subnets and security groups; replace it by id
    aws-machine-v1beta1:
      - {at: [subnet, "additionalSecurityGroups[]"], use: aws-resource-reference}
      - report: failureDomain
        when: {failureDomain: {empty: false}}
        message: only the Machine's failureDomain counts now; put the zone there, and remove it here
      - remove: failureDomain
      - {at: ignition, default: version, value: "2.3"}
rules:
  - id: capi-aws-v1beta2
    title: The AWS provider's kinds move to its v1beta2
    why: >-
      The provider has not served v1beta1 since its v2.4.0. v1beta2 drops a few fields and changes
      two defaults, which are written out to keep them.
    action: Upgrade the provider to v2.0.0 or later, and move the objects with all that refers to them.
    ends: v2.4
    since: v2.0
    evidence:
      - "cluster-api-provider-aws v2.11.1:config/crd/bases"
      - "cluster-api-provider-aws v2.11.1:api/v1beta1/conversion.go"
      - "cluster-api-provider-aws v2.11.1:controlplane/eks/api/v1beta1/conversion.go"
    shape: conversion
    with:
      to: v1beta2
      objects:
        - group: infrastructure.cluster.x-k8s.io
          kinds: [AWSClusterControllerIdentity, AWSClusterRoleIdentity, AWSClusterStaticIdentity, AWSFargateProfile]
          from: v1beta1
        - {group: bootstrap.cluster.x-k8s.io, kinds: [EKSConfig, EKSConfigTemplate], from: v1beta1}
        - group: infrastructure.cluster.x-k8s.io
          kinds: [AWSCluster, AWSClusterTemplate]
          from: v1beta1
          steps: [{at: [spec, spec.template.spec], use: aws-network}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: [AWSMachine, AWSMachineTemplate]
          from: v1beta1
          steps: [{at: [spec, spec.template.spec], use: aws-machine-v1beta1}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: AWSMachinePool
          from: v1beta1
          steps:
            - at: ["spec.subnets[]", "spec.awsLaunchTemplate.additionalSecurityGroups[]"]
              use: aws-resource-reference
        - group: infrastructure.cluster.x-k8s.io
          kinds: AWSManagedMachinePool
          from: v1beta1
          steps:
            - {at: spec.updateConfig, move: {maxUnavailablePrecentage: maxUnavailablePercentage}}
            - {at: "spec.awsLaunchTemplate.additionalSecurityGroups[]", use: aws-resource-reference}
        - group: controlplane.cluster.x-k8s.io
          kinds: AWSManagedControlPlane
          from: v1beta1
          steps:
            - {at: spec, use: aws-network}
            - {at: spec, move: {disableVPCCNI: vpcCni.disable}}
            - {at: "spec.addons[]", default: conflictResolution, value: none}
            - warn: kind
              message: >-
                from the provider's v2 a Cluster's infrastructureRef names an AWSManagedCluster again,
                no longer this control plane
    example:
      file: control-plane.yaml
      before: |
        apiVersion: controlplane.cluster.x-k8s.io/v1beta1
        kind: AWSManagedControlPlane
        spec:
          disableVPCCNI: true
      after: |
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2
        kind: AWSManagedControlPlane
        spec:
          vpcCni:
            disable: true
      keeps: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AzureCluster

  - id: capi-aws-v1beta2-readers
    title: A command, health check or policy names a field that the AWS provider's v1beta2 lacks
    why: A client that names no version gets v1beta2 once the provider serves it, and there the old field reads as empty.
    action: Make the change once the provider serves v1beta2. A policy has to cover both versions.
    evidence:
      - "cluster-api-provider-aws v2.11.1:config/crd/bases"
      - "cluster-api-provider-aws v2.11.1:api/v1beta1/conversion.go"
      - "cluster-api-provider-aws v2.11.1:controlplane/eks/api/v1beta1/conversion.go"
    shape: reader
    with:
      from: v1beta1
      to: v1beta2
      conversion: capi-aws-v1beta2
    example:
      file: read.sh
      before: |
        kubectl get awsmachine edge -o jsonpath='{.spec.failureDomain}'
      keeps: |
        kubectl get awsmachine edge -o jsonpath='{.spec.instanceType}'
