format: 1
product: rke2
release: v0.22

tables:
  readers:
    resources:
      - {group: controlplane.cluster.x-k8s.io, kind: RKE2ControlPlane}
      - {group: controlplane.cluster.x-k8s.io, kind: RKE2ControlPlaneTemplate, short: rke2ct}
      - {group: bootstrap.cluster.x-k8s.io, kind: RKE2Config}
      - {group: bootstrap.cluster.x-k8s.io, kind: RKE2ConfigTemplate}
  # An upgrade has to stop at the last release that converts v1alpha1.
  upgrades:
    rke2: {releases: [v0.21.1]}
  steps:
    # The old webhook copied the top-level fields into machineTemplate, unless that had its own.
    rke2-control-plane:
      - when: {machineTemplate.infrastructureRef: {in-base: true}}
        steps: [{at: infrastructureRef, use: only-in-base}]
      - when: {machineTemplate.nodeDrainTimeout: {in-base: true}}
        steps: [{at: nodeDrainTimeout, use: only-in-base}]
      - {at: [infrastructureRef, machineTemplate.infrastructureRef], use: unset-empty}
      - when: {"{infrastructureRef,nodeDrainTimeout}": {exists: true}}
        steps: [{at: [machineTemplate, "machineTemplate.{infrastructureRef,nodeDrainTimeout}"], use: unconditional}]
      - {remove: infrastructureRef, when: {machineTemplate.infrastructureRef: {exists: true}}}
      - {remove: nodeDrainTimeout, when: {machineTemplate.nodeDrainTimeout: {exists: true}}}
      - {at: [infrastructureRef, machineTemplate.infrastructureRef], use: reference}
      - move: {"{infrastructureRef,machineTemplate.infrastructureRef}": "machineTemplate.spec.{infrastructureRef,infrastructureRef}"}
      - as: seconds
        move:
          nodeDrainTimeout: machineTemplate.spec.deletion.nodeDrainTimeoutSeconds
          "machineTemplate.node{Drain,VolumeDetach,Deletion}Timeout":
            "machineTemplate.spec.deletion.node{Drain,VolumeDetach,Deletion}TimeoutSeconds"
      - {drop-empty: machineTemplate, opaque: "{labels,annotations}"}
      - at: machineTemplate
        require: spec.infrastructureRef
        message: machineTemplate now needs an infrastructureRef; add one, or set the timeouts and metadata in the ClusterClass

rules:
  - id: capi-rke2-v1beta1
    title: The RKE2 provider's kinds move to its v1beta1
    why: >-
      The provider's v0.22 no longer serves v1alpha1. In v1beta1 the version leaves agentConfig, and
      two defaults are gone, which are written out to keep them.
    action: Upgrade the provider to v0.3 or later, and move the objects with all that refers to them.
    breaks: v0.3
    ends: v0.22
    since: v0.3
    evidence: ["cluster-api-provider-rke2 v0.21.0:controlplane/api/v1alpha1/conversion.go"]
    shape: conversion
    with:
      to: v1beta1
      objects:
        - group: controlplane.cluster.x-k8s.io
          kinds: RKE2ControlPlane
          from: v1alpha1
          steps:
            - at: spec
              steps:
                - move: {agentConfig.version: version}
                - {at: "{registrationMethod,rolloutStrategy}", use: unconditional}
                - {default: registrationMethod, value: internal-first}
                - {default: rolloutStrategy, value: {type: RollingUpdate, rollingUpdate: {maxSurge: 1}}}
            - use: exported-status
        - group: controlplane.cluster.x-k8s.io
          kinds: RKE2ControlPlaneTemplate
          from: v1alpha1
          report: the kind had no fields at this version; write the template anew for v1beta1
        - group: bootstrap.cluster.x-k8s.io
          kinds: [RKE2Config, RKE2ConfigTemplate]
          from: v1alpha1
          steps:
            - at: [spec, spec.template.spec]
              remove: agentConfig.version
              prune: true
              keep: spec
              note: only the Machine's version counts now; check that it names this RKE2 release
    example:
      file: control-plane.yaml
      before: |
        apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
        kind: RKE2ControlPlane
        spec:
          agentConfig:
            version: v1.28.9+rke2r1
      after: |
        apiVersion: controlplane.cluster.x-k8s.io/v1beta1
        kind: RKE2ControlPlane
        spec:
          version: v1.28.9+rke2r1
          registrationMethod: internal-first
          rolloutStrategy:
            type: RollingUpdate
            rollingUpdate:
              maxSurge: 1
      keeps: |
        apiVersion: rke.cattle.io/v1
        kind: RKEControlPlane

  - id: capi-rke2-v1beta2
    title: The RKE2 provider's kinds move to its v1beta2
    why: >-
      The provider's v0.22 adds v1beta2, and still serves v1beta1. The control plane's machine
      template takes the form of KubeadmControlPlane's; its other fields stay.
    action: >-
      Upgrade Cluster API to v1.11 and the provider to v0.22 or later, and move the objects with all
      that refers to them.
    since: v0.22
    evidence:
      - cluster-api-provider-rke2 v0.25.0:controlplane/api/v1beta1/conversion.go
      - cluster-api-provider-rke2 v0.21.0:controlplane/api/v1beta1/rke2controlplane_webhook.go
    shape: conversion
    with:
      to: v1beta2
      objects:
        - {group: bootstrap.cluster.x-k8s.io, kinds: [RKE2Config, RKE2ConfigTemplate], from: v1beta1}
        - group: controlplane.cluster.x-k8s.io
          kinds: RKE2ControlPlane
          from: v1beta1
          always-has: spec.machineTemplate.spec
          steps:
            - {at: spec, use: rke2-control-plane}
            - {require: spec.version, message: "version is now required; add the RKE2 release, such as v1.33.1+rke2r1"}
            - use: exported-status
        - group: controlplane.cluster.x-k8s.io
          kinds: RKE2ControlPlaneTemplate
          from: v1beta1
          steps:
            - {at: spec.template.spec, use: rke2-control-plane}
            - remove: "spec.template.spec.{replicas,version}"
              message: "{key} is gone from the template; the Cluster's topology supplies it"
    example:
      file: control-plane.yaml
      before: |
        apiVersion: controlplane.cluster.x-k8s.io/v1beta1
        kind: RKE2ControlPlane
        spec:
          version: v1.33.1+rke2r1
          machineTemplate:
            infrastructureRef:
              name: small
      after: |
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2
        kind: RKE2ControlPlane
        spec:
          version: v1.33.1+rke2r1
          machineTemplate:
            spec:
              infrastructureRef:
                name: small
      keeps: |
        apiVersion: controlplane.cluster.x-k8s.io/v1beta1
        kind: K0sControlPlane

  - id: capi-rke2-v1beta1-readers
    title: A command, health check or policy names a field that the RKE2 provider's v1beta1 lacks
    why: A client that names no version gets v1beta1 once the provider serves it, and there the old field reads as empty.
    action: Make the change once the provider serves v1beta1. A policy has to cover both versions.
    breaks: v0.3
    evidence: ["cluster-api-provider-rke2 v0.21.0:controlplane/api/v1alpha1/conversion.go"]
    shape: reader
    with:
      from: v1alpha1
      to: v1beta1
      conversion: capi-rke2-v1beta1
    example:
      file: read.sh
      before: |
        kubectl get rke2controlplane edge -o jsonpath='{.spec.agentConfig.version}'
      keeps: |
        kubectl get rke2controlplane edge -o jsonpath='{.spec.version}'

  - id: capi-rke2-v1beta2-readers
    title: A command, health check or policy names a field that the RKE2 provider's v1beta2 lacks
    why: A client that names no version gets v1beta2 once the provider serves it, and there the old field reads as empty.
    action: Make the change once the provider serves v1beta2. A policy has to cover both versions.
    evidence:
      - cluster-api-provider-rke2 v0.25.0:controlplane/api/v1beta1/conversion.go
      - cluster-api-provider-rke2 v0.21.0:controlplane/api/v1beta1/rke2controlplane_webhook.go
    shape: reader
    with:
      from: v1beta1
      to: v1beta2
      conversion: capi-rke2-v1beta2
      lost:
        - {kinds: RKE2Config, field: status.ready, becomes: status.initialization.dataSecretCreated}
        - {kinds: RKE2ControlPlane, field: [status.ready, status.initialized], becomes: status.initialization.controlPlaneInitialized}
        - {kinds: RKE2ControlPlane, field: status.updatedReplicas, becomes: status.upToDateReplicas}
        - {kinds: RKE2ControlPlane, field: [status.unavailableReplicas, status.dataSecretName], say: "is gone, and nothing replaces it"}
        - {kinds: [RKE2Config, RKE2ControlPlane], field: [status.failureReason, status.failureMessage], say: is gone; read the conditions}
        - {kinds: [RKE2Config, RKE2ControlPlane], field: status.v1beta2, say: is gone; its fields are directly under status}
        - {kinds: [RKE2Config, RKE2ControlPlane], field: "status.conditions[].severity", say: is gone; read the status and the reason}
    example:
      file: read.sh
      before: |
        kubectl get rke2controlplane edge -o jsonpath='{.status.initialized}'
      keeps: |
        kubectl get rke2controlplane edge -o jsonpath='{.status.initialization.controlPlaneInitialized}'
