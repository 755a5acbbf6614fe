format: 1
product: openstack
release: v0.15

tables:
  steps:
    openstack-machine-v1beta1:
      - when: {.: {in-base: true}}
        steps: [{at: flavorID, use: only-in-base}]
      - when: {flavorID: {in-base: true}}
        steps: [{at: flavor, use: only-in-base}]
      - {at: "{flavor,flavorID}", use: unset-empty}
      - {when: {flavor: {exists: true}}, steps: [{at: flavorID, use: unconditional}]}
      - {remove: flavor, when: {flavorID: {exists: true}}, note: "flavorID has always won over flavor, so only it stays"}
      - move: {flavor: flavor.filter.name}
      - move: {flavorID: flavor.id}
      - {at: "ports[]", move: {disablePortSecurity: enablePortSecurity}, as: negated}
      - at: additionalBlockDevices[].storage.type
        when: {.: {not: [Local, Volume]}}
        report: .
        message: storage.type must now be Local or Volume
      - at: serverMetadata[]
        require: "{key,value}"
        message: an item of serverMetadata now needs a key and a value that are not empty; fill it in, or remove it
    openstack-cluster-v1beta1:
      - use: empty-endpoint
      - {at: "{externalRouterIPs,apiServerPort,networkMTU}", use: unset-empty}
      - move:
          "apiServer{LoadBalancer,FloatingIP,FixedIP,Port}": "apiServer.{managedLoadBalancer,floatingIP,fixedIP,port}"
          networkMTU: managedNetwork.mtu
          externalRouterIPs: managedRouter.externalIPs
          managedSecurityGroups.allNodesSecurityGroupRules: managedSecurityGroups.clusterNodesSecurityGroupRules
      - as: negated
        move:
          disableAPIServerFloatingIP: apiServer.enableFloatingIP
          disableExternalNetwork: enableExternalNetwork
          disablePortSecurity: managedNetwork.enablePortSecurity
      - {at: bastion.spec, use: openstack-machine-v1beta1}

rules:
  - id: capi-openstack-v1beta2
    title: The OpenStack provider's kinds move to its v1beta2
    why: >-
      The provider's v0.15 adds v1beta2, and still serves v1beta1. It groups the API server's and the
      network's fields, and turns each switch that disables something into one that enables it.
    action: >-
      Upgrade Cluster API to v1.11 and the provider to v0.15 or later, and move the objects with all
      that refers to them.
    since: v0.15
    evidence: ["cluster-api-provider-openstack v0.15.0-beta.0:api/v1beta1/conversion.go"]
    shape: conversion
    with:
      to: v1beta2
      strict: true
      objects:
        - group: infrastructure.cluster.x-k8s.io
          kinds: [OpenStackMachine, OpenStackMachineTemplate]
          from: v1beta1
          steps: [{at: [spec, spec.template.spec], use: openstack-machine-v1beta1}, {use: exported-status}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: [OpenStackCluster, OpenStackClusterTemplate]
          from: v1beta1
          steps: [{at: [spec, spec.template.spec], use: openstack-cluster-v1beta1}, {use: exported-status}]
    example:
      file: cluster.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: OpenStackCluster
        spec:
          disableExternalNetwork: false
      after: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: OpenStackCluster
        spec:
          enableExternalNetwork: true
      keeps: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
        kind: OpenStackServer

  - id: capi-openstack-v1beta2-readers
    title: A command, health check or policy names a field that the OpenStack provider's v1beta2 lacks
    why: A client that names no version gets v1beta2 once the provider serves it, and there the old field reads as empty.
    action: Make the change once the provider serves v1beta2. A policy has to cover both versions.
    evidence: ["cluster-api-provider-openstack v0.15.0-beta.0:api/v1beta1/conversion.go"]
    shape: reader
    with:
      from: v1beta1
      to: v1beta2
      conversion: capi-openstack-v1beta2
      lost:
        - {kinds: [OpenStackCluster, OpenStackMachine], field: status.ready, becomes: status.initialization.provisioned}
        - {kinds: [OpenStackCluster, OpenStackMachine], field: [status.failureReason, status.failureMessage], say: is gone; read the conditions}
        - {kinds: [OpenStackCluster, OpenStackMachine, OpenStackMachineTemplate], field: "status.conditions[].severity", say: is gone; read the status and the reason}
        - {kinds: [OpenStackCluster, OpenStackMachine], field: ["status.bastion.resolved.ports[].disablePortSecurity", "status.resolved.ports[].disablePortSecurity"], say: "becomes enablePortSecurity, which holds the opposite value"}
        - {kinds: OpenStackCluster, field: status.apiServerLoadBalancer, becomes: status.apiServerManagedLoadBalancer}
    example:
      file: read.sh
      before: |
        kubectl get openstackmachine edge -o jsonpath='{.status.ready}'
      keeps: |
        kubectl get openstackmachine edge -o jsonpath='{.status.initialization.provisioned}'
