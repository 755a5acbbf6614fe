format: 1
product: proxmox
release: v0.8

tables:
  readers:
    resources:
      - {group: infrastructure.cluster.x-k8s.io, kind: ProxmoxCluster}
      - {group: infrastructure.cluster.x-k8s.io, kind: ProxmoxClusterTemplate, short: pct}
      - {group: infrastructure.cluster.x-k8s.io, kind: ProxmoxMachine, short: moxm}
      - {group: infrastructure.cluster.x-k8s.io, kind: ProxmoxMachineTemplate, short: pmt}
  # The provider supports no upgrade that skips this release.
  upgrades:
    proxmox: {releases: [v0.8.2]}
  steps:
    proxmox-machine:
      - when: {.: {in-base: true}}
        steps: [{at: target, use: only-in-base}]
      - when: {target: {in-base: true}}
        steps: [{at: allowedNodes, use: only-in-base}]
      - {at: ["{target,providerID}", network.additionalDevices], use: unset-empty}
      - {when: {allowedNodes: {exists: true}}, steps: [{at: target, use: unconditional}]}
      - {remove: allowedNodes, when: {target: {exists: true}}, note: "target has always won over allowedNodes, so only it stays"}
      - {wrap: target, into: allowedNodes, as: list}
      - {at: metadataSettings, default: providerIDInjection, value: false}
      - when: {templateSelector: {exists: false}}
        require: "{templateID,sourceNode}"
        message: a machine now needs a templateSelector, or templateID with sourceNode; add what is missing
      - when: {templateSelector: {conditional: true}, templateID: {exists: false}}
        require: templateID
        message: a machine now needs a templateSelector, or templateID with sourceNode; write templateSelector outside its condition
      - require: network.default
        message: a machine now needs its first network device written out; add network.default with its bridge
      - at: network
        steps:
          - when: {.: {in-base: true}}
            steps: [{at: "{default,additionalDevices}", use: only-in-base}]
          - at: ["additionalDevices[].name", "vrfs[].interfaces[]"]
            when: {.: {matches: ["*"]}}
            unless: {.: {matches: ["net[0-9]", "net[0-9][0-9]"]}}
            report: .
            message: a network device must now be named net and a number, such as net1; rename it
          - at: default
            steps:
              - {set: name, value: net0}
              - {set: "{defaultIPv4,defaultIPv6}", value: true}
          - {at: [default, "additionalDevices[]"], wrap: [ipv4PoolRef, ipv6PoolRef], into: ipPoolRef, as: items}
          - {wrap: [default, additionalDevices], into: networkDevices, as: items}
    proxmox-cluster:
      - require: dnsServers
        message: the IONOS provider requires dnsServers; add them, or ignore this finding if the object is another provider's
      - use: empty-endpoint
      - remove: cloneSpec
        note: no controller read cloneSpec; the machine templates and the bootstrap configuration decide
      - at: "ipv{4,6}Config"
        steps:
          - {require: gateway, message: gateway is now required; add it}
          - {report: prefix, when: {prefix: "0"}, message: prefix must now be at least 1}

rules:
  - id: capi-proxmox-v1alpha2
    title: The Proxmox provider's kinds move to its v1alpha2
    why: >-
      The v0.8 of the provider by IONOS deprecates v1alpha1, and still serves it. v1alpha2 has one list
      for all network devices, and no cloneSpec or target.
    action: >-
      Upgrade Cluster API to v1.11 and the provider to v0.8, before any later release, and move the
      objects with all that refers to them.
    deprecated: v0.8
    since: v0.8
    evidence:
      - cluster-api-provider-proxmox v0.9.0:api/v1alpha1/conversion.go
      - cluster-api-provider-proxmox v0.9.0:api/v1alpha1/proxmoxmachine_conversion.go
    shape: conversion
    with:
      to: v1alpha2
      strict: true
      objects:
        - group: infrastructure.cluster.x-k8s.io
          kinds: [ProxmoxMachine, ProxmoxMachineTemplate]
          from: v1alpha1
          steps:
            - {at: [spec, spec.template.spec], unless: {template: {exists: true}}, use: proxmox-machine}
            - use: empty-template-metadata
            - use: exported-status
        - group: infrastructure.cluster.x-k8s.io
          kinds: [ProxmoxCluster, ProxmoxClusterTemplate]
          from: v1alpha1
          steps:
            - {at: [spec, spec.template.spec], unless: {template: {exists: true}}, use: proxmox-cluster}
            - use: empty-template-metadata
            - use: exported-status
    example:
      file: machine.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
        kind: ProxmoxMachine
        spec:
          templateSelector: {matchTags: [ubuntu]}
          network:
            default:
              bridge: vmbr0
      after: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
        kind: ProxmoxMachine
        spec:
          templateSelector: {matchTags: [ubuntu]}
          network:
            networkDevices:
              - bridge: vmbr0
                name: net0
                defaultIPv4: true
                defaultIPv6: true
      keeps: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: ProxmoxMachine

  - id: capi-proxmox-v1alpha2-readers
    title: A command, health check or policy names a field that the Proxmox provider's v1alpha2 lacks
    why: A client that names no version gets v1alpha2 once the provider serves it, and there the old field reads as empty.
    action: Make the change once the provider serves v1alpha2. A policy has to cover both versions.
    evidence:
      - cluster-api-provider-proxmox v0.9.0:api/v1alpha1/conversion.go
      - cluster-api-provider-proxmox v0.9.0:api/v1alpha1/proxmoxmachine_conversion.go
    shape: reader
    with:
      from: v1alpha1
      to: v1alpha2
      conversion: capi-proxmox-v1alpha2
      lost:
        - {kinds: [ProxmoxCluster, ProxmoxMachine], field: status.ready, becomes: status.initialization.provisioned}
        - {kinds: [ProxmoxCluster, ProxmoxMachine], field: [status.failureReason, status.failureMessage], say: is gone; read the conditions}
        - {kinds: [ProxmoxCluster, ProxmoxMachine], field: "status.conditions[].severity", say: is gone; read the status and the reason}
        - {kinds: ProxmoxCluster, field: status.inClusterIpPoolRef, becomes: status.inClusterIPPoolRef}
    example:
      file: read.sh
      before: |
        kubectl get proxmoxmachine edge -o jsonpath='{.status.ready}'
      keeps: |
        kubectl get proxmoxmachine edge -o jsonpath='{.status.initialization.provisioned}'
