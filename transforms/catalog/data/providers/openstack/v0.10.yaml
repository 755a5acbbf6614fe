format: 1
product: openstack
release: v0.10

tables:
  readers:
    resources:
      - {group: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, short: osc}
      - {group: infrastructure.cluster.x-k8s.io, kind: OpenStackClusterTemplate, short: osct}
      - {group: infrastructure.cluster.x-k8s.io, kind: OpenStackMachine, short: osm}
      - {group: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, short: osmt}
  # Only the releases that an upgrade has to stop at: the last that convert what is stored.
  upgrades:
    openstack: {releases: [v0.7.3, v0.10.8]}
  steps:
    # In a network or subnet filter.
    openstack-filter-v1alpha4:
      - {remove: tenantId, when: {projectId: {empty: false}}}
      - move: {tenantId: projectId}
      - report: "{status,shared,adminStateUp,enableDhcp,networkId,subnetpoolId,limit,marker,sortKey,sortDir}"
        message: a filter can no longer have {key}; remove it, and check that the rest matches one resource, or give an id
    # In a map that names a resource by uuid, or else by a filter.
    openstack-uuid:
      - {at: [uuid, filter], use: unset-empty}
      - {when: {filter: {exists: true}}, steps: [{at: [uuid, name], use: unconditional}]}
      - {at: filter, use: openstack-filter-v1alpha4}
      - when: {uuid: {matches: "*"}}
        remove: "{name,filter}"
        note: uuid has always won over {key}, and the new version takes only one of them
      - when: {uuid: {exists: true}}
        report: "{name,filter}"
        message: uuid comes from a variable, and only one of uuid and {key} can stay; remove the other
    # The same, where the server's conversion keeps the nested filter.
    openstack-nested-filter:
      - when: {.: {in-base: true}}
        steps: [{at: "*", use: only-in-base}]
      - use: openstack-uuid
      - {at: name, use: unset-empty}
      - when: {name: {exists: true}}
        remove: filter
        note: the provider's conversion keeps only name here, and drops the filter
      - report: filter.id
        message: the provider's conversion drops filter.id; write it as uuid, in place of filter
      - move: {uuid: id}
    openstack-security-group-v1alpha6:
      - report: filter.tenantId
        message: the provider's conversion drops filter.tenantId; write it as filter.projectId
      - use: openstack-nested-filter
    # In a machine's spec, from v1alpha3 to v1alpha6. Each version lacks the fields of the others.
    openstack-machine-v1alpha6:
      - when: {networks: {in-base: true}}
        steps: [{at: ports, use: only-in-base}]
      - when: {rootVolume.sourceUUID: {in-base: true}}
        steps: [{at: image, use: only-in-base}]
      - when: {.: {in-base: true}}
        steps: [{at: [networks, rootVolume.sourceUUID], use: only-in-base}]
      - use: openstack-clouds-secret
      - {at: [subnet, userDataSecret, "rootVolume.{sourceUUID,sourceType}"], use: unset-empty}
      - report: subnet
        message: a machine has no subnet field any more; name the subnet under ports[].fixedIPs, and remove it here
      - report: userDataSecret
        message: userDataSecret is gone; remove it, and give the data through the Machine's bootstrap
      - report: rootVolume.sourceType
        unless: {rootVolume.sourceType: image}
        message: a root volume can now be made only from an image; give one as imageUUID, and remove sourceType and sourceUUID
      - remove: "rootVolume.{sourceType,deviceType}"
      - {remove: image, when: {rootVolume.sourceUUID: {matches: "*"}}, note: the root volume's sourceUUID has always won over image}
      - move: {rootVolume.sourceUUID: imageUUID}
      - {at: "securityGroups[]", use: openstack-security-group-v1alpha6}
      - at: ports[]
        steps:
          - {at: [networkId, projectId, tenantId, securityGroups], use: unset-empty}
          - move: {networkId: network.id}
          - {at: "fixedIPs[]", move: {subnetId: subnet.id}}
          - report: "{projectId,tenantId}"
            message: a port can no longer have {key}; remove it, if the machine's own project will do
          - {at: "securityGroupFilters[]", use: openstack-security-group-v1alpha6}
          - {move: {securityGroups: securityGroups}, as: name-objects}
          - {at: "securityGroups[]", move: {name: id}}
          - when: {securityGroups: {exists: true}}
            wrap: [securityGroupFilters, securityGroups]
            into: securityGroupFilters
            as: items
          - at: profile
            steps:
              - when: {capabilities: {matches: "*switchdev*"}}
                steps: [{remove: capabilities}, {set: ovsHWOffload, value: true}]
              - when: {trusted: "true"}
                steps: [{remove: trusted}, {set: trustedVF, value: true}]
              - {remove: trusted, when: {trusted: "false"}}
              - at: "*"
                unless: {.: {string: false}}
                report: .
                message: a profile now takes only ovsHWOffload and trustedVF; replace {key} by one of them, or remove it
      - at: networks[]
        steps:
          - {remove: "{fixedIP,fixedIp}", note: "{key} never had an effect here, so nothing replaces it"}
          - {at: subnets, use: unset-empty}
          - report: subnets
            when: {"subnets[]": {several: true}}
            message: each of these subnets becomes a port of its own; repeat the network for each subnet, and run again
          - use: openstack-uuid
          - at: subnets[]
            steps:
              - use: openstack-uuid
              - warn: filter
                message: a filter that matches several subnets used to give a port for each, and is now an error
              - move: {uuid: subnet.id, filter: subnet}
          - warn: filter
            message: a filter that matches several networks used to give a port for each, and is now an error
          - move: {uuid: network.id, filter: network, subnets: fixedIPs}
      - {at: networks, use: unset-empty}
      - {when: {networks: {exists: true}}, wrap: [networks, ports], into: ports, as: items}
    openstack-clouds-secret:
      - {at: cloudsSecret, use: template-reference}
      - move: {cloudsSecret: identityRef}

    openstack-identity:
      - {at: cloudName, use: unset-empty}
      - {remove: identityRef.kind, prune: true}
      - move: {cloudName: identityRef.cloudName}
      - at: identityRef
        steps:
          - {require: name, message: "cloudName now lies in identityRef, which needs the Secret's name too; add identityRef.name"}
          - {require: cloudName, message: identityRef now needs a cloudName; add the name of the cloud in clouds.yaml}
    openstack-uuid-format:
      - report: .
        when: {.: {matches: "*"}}
        unless: {.: {matches: ["????????-????-????-????-????????????", "????????????????????????????????"]}}
        message: "{key} must now be a UUID; write one, or name the resource by a filter"
    # In a filter, which becomes either an id or a nested filter.
    openstack-param:
      - when: {"{name,description,projectId,tags,tagsAny,notTags,notTagsAny,cidr,gateway_ip,ipVersion}": {in-base: true}}
        steps: [{at: id, use: only-in-base}]
      - {at: ["*", filter.*], use: unset-empty}
      - {at: id, use: openstack-uuid-format}
      - move:
          "{name,description,projectId,tags,tagsAny,notTags,notTagsAny,cidr,gateway_ip,ipVersion,ipv6AddressMode,ipv6RaMode}":
            "filter.{name,description,projectID,tags,tagsAny,notTags,notTagsAny,cidr,gatewayIP,ipVersion,ipv6AddressMode,ipv6RAMode}"
      - when: {id: {in-base: true}}
        steps: [{at: filter, use: only-in-base}]
      - {when: {filter: {exists: true}}, steps: [{at: id, use: unconditional}]}
      - when: {id: {matches: "*"}}
        remove: filter
        message: only id stays, since the new version takes an id or a filter
        note: the keys beside id are dropped, as by the provider's own conversion
      - when: {filter: {exists: true}}
        report: id
        message: id comes from a variable, and the new version takes an id or a filter; remove id or the keys beside it
      - at: filter
        steps:
          - move: {"{projectId,gateway_ip,ipv6RaMode}": "{projectID,gatewayIP,ipv6RAMode}"}
          - {wrap: tags, into: tags, as: comma-list}
          - {wrap: tagsAny, into: tagsAny, as: comma-list}
          - {wrap: notTags, into: notTags, as: comma-list}
          - {wrap: notTagsAny, into: notTagsAny, as: comma-list}
    openstack-required-param:
      - use: openstack-param
      - when: {.: {empty: true}}
        report: .
        message: an empty filter is no longer accepted; give an id or a name
    # The default zone was the machine's, and is now none.
    openstack-volume:
      - {at: availabilityZone, steps: [{use: unconditional}, {use: unset-empty}, {use: note-variable}]}
      - when: {availabilityZone: {exists: true}}
        steps:
          - move: {availabilityZone: availabilityZone.name}
          - {set: availabilityZone.from, value: Name}
      - default: availabilityZone
        value: {from: Machine}
        message: "a volume without availabilityZone no longer takes the machine's zone, so from: Machine is added"
    openstack-machine:
      - when: {.: {in-base: true}}
        steps: [{at: imageUUID, use: only-in-base}]
      - when: {imageUUID: {in-base: true}}
        steps: [{at: image, use: only-in-base}]
      - use: openstack-identity
      - {at: "{image,imageUUID,serverGroupID,serverMetadata,floatingIP}", use: unset-empty}
      - {when: {image: {exists: true}}, steps: [{at: imageUUID, use: unconditional}]}
      - {remove: image, when: {imageUUID: {matches: "*"}}, note: "imageUUID has always won over image, so only it stays"}
      - when: {imageUUID: {exists: true}}
        report: image
        message: imageUUID comes from a variable, and only one of imageUUID and image can stay; remove the other
      - {at: [imageUUID, serverGroupID], use: openstack-uuid-format}
      - {at: serverGroupID, use: note-variable}
      - move: {image: image.filter.name}
      - move: {imageUUID: image.id, serverGroupID: serverGroup.id}
      - {require: image, message: a machine now needs an image; add image or imageUUID}
      - remove: instanceID
      - at: rootVolume
        steps:
          - {at: diskSize, use: unset-zero}
          - {require: diskSize, message: "a root volume now needs a size; add diskSize, or remove rootVolume"}
          - move: {diskSize: sizeGiB, volumeType: type}
      - {at: [rootVolume, "additionalBlockDevices[].storage.volume"], use: openstack-volume}
      - {at: ["securityGroups[]", "ports[].securityGroupFilters[]"], use: openstack-required-param}
      - at: ports[]
        steps:
          - {at: [network, "fixedIPs[].subnet"], use: openstack-param}
          - at: ["{nameSuffix,description,macAddress,hostId,vnicType,network,profile}", "fixedIPs[].{subnet,ipAddress}"]
            use: unset-empty
          - move: {securityGroupFilters: securityGroups, hostId: hostID}
          - {at: "allowedAddressPairs[]", require: ipAddress, message: an allowed address pair now needs an ipAddress; add it}
      - when: {serverMetadata.*: {several: true}}
        warn: serverMetadata
        message: >-
          the provider puts serverMetadata into a list in no fixed order, so it may refuse this as a
          change to an existing machine or template; if it does, give the template a new name
      - at: serverMetadata.*
        when: {.: {longer-than: 255}}
        report: .
        message: a serverMetadata value may now be at most 255 characters long; shorten {key}
      - {move: {serverMetadata: serverMetadata}, as: name-value-list}
      - {at: "serverMetadata[]", move: {name: key}}
    # Only the conversion from v1alpha7 writes these out, and an immutable spec has to match it.
    openstack-ports-v1alpha7:
      - at: ports[]
        steps:
          - at: profile
            when: {"*": "true"}
            default: "{ovsHWOffload,trustedVF}"
            value: false
          - {at: "allowedAddressPairs[]", default: macAddress, value: ""}

    openstack-cluster-v1alpha6:
      - use: openstack-clouds-secret
      - report: useOctavia
        unless: {useOctavia: "true"}
        message: only Octavia is supported now; make sure that the cloud has it, and remove useOctavia
      - remove: useOctavia
      - {at: managedAPIServerLoadBalancer, use: unconditional}
      - move:
          managedAPIServerLoadBalancer: apiServerLoadBalancer.enabled
          apiServerLoadBalancerAdditionalPorts: apiServerLoadBalancer.additionalPorts
      - {at: [network, subnet], use: openstack-filter-v1alpha4}
      - {at: "externalRouterIPs[].subnet", use: openstack-nested-filter}
      - {at: bastion.instance, use: openstack-machine-v1alpha6}
    openstack-security-groups:
      - when: {.: {in-base: true}}
        steps: [{at: "{managedSecurityGroups,allowAllInClusterTraffic}", use: only-in-base}]
      - {at: "{managedSecurityGroups,allowAllInClusterTraffic}", steps: [{use: unconditional}, {use: unset-empty}]}
      - at: "{managedSecurityGroups,allowAllInClusterTraffic}"
        unless: {.: ["true", "false"]}
        report: .
        message: "{key} decides which fields managedSecurityGroups gets; write true or false here, or convert the object by hand"
      - when: {managedSecurityGroups: "true", allowAllInClusterTraffic: "true"}
        steps:
          - {remove: managedSecurityGroups, message: managedSecurityGroups becomes a map}
          - move: {allowAllInClusterTraffic: managedSecurityGroups.allowAllInClusterTraffic}
      - remove: allowAllInClusterTraffic
      - {remove: managedSecurityGroups, when: {managedSecurityGroups: "false"}, message: managedSecurityGroups is now off when it is left out}
      - when: {managedSecurityGroups: "true"}
        steps:
          - {remove: managedSecurityGroups, message: managedSecurityGroups becomes a map}
          - set: managedSecurityGroups.allNodesSecurityGroupRules
            message: the provider no longer opens Calico's ports by itself, so their rules are written out
            value:
              - name: BGP (calico)
                description: Created by cluster-api-provider-openstack API conversion - BGP (calico)
                direction: ingress
                etherType: IPv4
                portRangeMin: 179
                portRangeMax: 179
                protocol: tcp
                remoteManagedGroups: [controlplane, worker]
              - name: IP-in-IP (calico)
                description: Created by cluster-api-provider-openstack API conversion - IP-in-IP (calico)
                direction: ingress
                etherType: IPv4
                protocol: "4"
                remoteManagedGroups: [controlplane, worker]
    openstack-cluster:
      - use: openstack-identity
      - {require: identityRef, message: "a cluster now needs an identityRef; add one with the Secret's name, and a cloudName"}
      - use: openstack-security-groups
      - {at: "{network,router,subnet}", use: openstack-param}
      - {at: "externalRouterIPs[].subnet", use: openstack-required-param}
      - at: ["apiServerLoadBalancer.*", "bastion.{instance,availabilityZone}"]
        use: unset-empty
      - at: "{network,router,subnet,nodeCidr,dnsNameservers,externalNetworkId,apiServerFloatingIP,apiServerFixedIP,apiServerLoadBalancer,bastion}"
        use: unset-empty
      - {at: "{networkMtu,apiServerPort}", use: unset-zero}
      - {at: "{apiServerLoadBalancer,bastion}.enabled", use: unconditional}
      # The provider's conversion leaves these out, and refuses them as a change to the spec.
      - at: "{disableAPIServerFloatingIP,disablePortSecurity}"
        when: {.: "false"}
        unless: {.: {in-base: true}}
        use: unset
      - at: apiServerLoadBalancer
        when: {enabled: "false", .: {in-base: false}}
        unless: {"*": {several: true}}
        use: unset
      - at: "{apiServerLoadBalancer,bastion}"
        default: enabled
        value: false
        message: "{key} is now on by default, so enabled: false is added"
      - {at: apiServerLoadBalancer, move: {allowedCidrs: allowedCIDRs}}
      - {at: externalNetworkId, use: openstack-uuid-format}
      - {at: externalNetworkId, use: note-variable}
      - move: {externalNetworkId: externalNetwork.id, networkMtu: networkMTU}
      - {at: subnet, when: {.: {in-base: true}}, use: only-in-base}
      - {wrap: subnet, into: subnets, as: list}
      - when: {"{nodeCidr,dnsNameservers}": {in-base: true}}
        steps: [{at: "{nodeCidr,dnsNameservers}", use: only-in-base}]
      - when: {nodeCidr: {exists: false}, dnsNameservers: {in-base: false}}
        report: dnsNameservers
        message: dnsNameservers now belongs to a subnet that the provider creates, and had no effect without nodeCidr; remove it
      - {wrap: [nodeCidr, dnsNameservers], into: managedSubnets}
      - {at: "managedSubnets[]", move: {nodeCidr: cidr}}
      - {at: bastion.instance, use: openstack-machine}
      - {at: bastion, move: {instance.floatingIP: floatingIP}}
      - {at: bastion, move: {instance: spec}}

rules:
  - id: capi-openstack-v1beta1
    title: The OpenStack provider's kinds move to its v1beta1
    why: >-
      The provider's v1beta1 is a redesign, and its v0.12 serves no older version. Filters, images,
      subnets and security groups take a new form. Three defaults change, and are written out to
      keep them: a volume's zone, Calico's ports, and whether a load balancer or bastion is on.
    action: Upgrade the provider to v0.10 or later, and move the objects with all that refers to them.
    ends: v0.8 to v0.12, depending on its version
    since: v0.10
    evidence:
      - cluster-api-provider-openstack v0.10.5:api/v1alpha7/types_conversion.go
      - cluster-api-provider-openstack v0.10.5:api/v1alpha6/openstackmachine_conversion.go
      - cluster-api-provider-openstack v0.7.0:api/v1alpha4/conversion.go
    shape: conversion
    with:
      to: v1beta1
      strict: true
      objects:
        - group: infrastructure.cluster.x-k8s.io
          kinds: [OpenStackCluster, OpenStackClusterTemplate, OpenStackMachine, OpenStackMachineTemplate]
          from: v1alpha3
          steps:
            - report: "{spec,spec.template.spec,spec.bastion.instance}.rootVolume.sourceUUID"
              message: the provider's conversion takes sourceUUID for an image's name; move it to image or imageUUID, whichever it is
        - group: infrastructure.cluster.x-k8s.io
          kinds: [OpenStackCluster, OpenStackClusterTemplate, OpenStackMachine, OpenStackMachineTemplate]
          from: v1alpha7
          steps:
            - {at: ["{spec,spec.template.spec}", "{spec,spec.template.spec}.bastion.instance"], use: openstack-ports-v1alpha7}
        - group: infrastructure.cluster.x-k8s.io
          kinds: [OpenStackMachine, OpenStackMachineTemplate]
          from: [v1alpha3, v1alpha4, v1alpha5, v1alpha6]
          steps: [{at: [spec, spec.template.spec], use: openstack-machine-v1alpha6}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: [OpenStackCluster, OpenStackClusterTemplate]
          from: [v1alpha3, v1alpha4, v1alpha5, v1alpha6]
          steps: [{at: [spec, spec.template.spec], use: openstack-cluster-v1alpha6}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: [OpenStackMachine, OpenStackMachineTemplate]
          from: [v1alpha3, v1alpha4, v1alpha5, v1alpha6, v1alpha7]
          steps:
            - at: [spec, spec.template.spec]
              unless: {template: {exists: true}}
              steps:
                - use: openstack-machine
                - {remove: floatingIP, note: "floatingIP had an effect only on a bastion; floatingIPPoolRef gives a machine a floating IP"}
            - use: exported-status
        - group: infrastructure.cluster.x-k8s.io
          kinds: [OpenStackCluster, OpenStackClusterTemplate]
          from: [v1alpha3, v1alpha4, v1alpha5, v1alpha6, v1alpha7]
          steps:
            - {at: [spec, spec.template.spec], unless: {template: {exists: true}}, use: openstack-cluster}
            - use: exported-status
        - group: infrastructure.cluster.x-k8s.io
          kinds: [OpenStackCluster, OpenStackClusterTemplate, OpenStackMachine, OpenStackMachineTemplate]
          from: v1alpha8
          report: this was v1beta1's working name, and no release serves it; write v1beta1, and check the fields against it
        - group: infrastructure.cluster.x-k8s.io
          kinds: [OpenStackFloatingIPPool, OpenStackServer, OpenStackClusterIdentity]
    example:
      file: machine.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha7
        kind: OpenStackMachine
        spec:
          image: ubuntu-24.04
      after: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: OpenStackMachine
        spec:
          image:
            filter:
              name: ubuntu-24.04
      keeps: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
        kind: OpenStackFloatingIPPool

  - id: capi-openstack-v1beta1-readers
    title: A command, health check or policy names a field that the OpenStack provider's v1beta1 lacks
    why: A client that names no version gets v1beta1 once the provider serves it, and there the old field reads as empty.
    action: Make the change once the provider serves v1beta1. A policy has to cover both versions.
    evidence:
      - cluster-api-provider-openstack v0.10.5:api/v1alpha7/types_conversion.go
      - cluster-api-provider-openstack v0.10.5:api/v1alpha6/openstackmachine_conversion.go
      - cluster-api-provider-openstack v0.7.0:api/v1alpha4/conversion.go
    shape: reader
    with:
      from: [v1alpha3, v1alpha4, v1alpha5, v1alpha6, v1alpha7]
      to: v1beta1
      # The conversion reuses too many names to tell an old path from a new one.
      lost:
        - {kinds: &clusters [OpenStackCluster, OpenStackClusterTemplate], field: spec.nodeCidr, becomes: spec.managedSubnets}
        - {kinds: *clusters, field: spec.dnsNameservers, becomes: spec.managedSubnets}
        - {kinds: *clusters, field: spec.allowAllInClusterTraffic, becomes: spec.managedSecurityGroups.allowAllInClusterTraffic}
        - {kinds: *clusters, field: spec.apiServerLoadBalancer.allowedCidrs, becomes: spec.apiServerLoadBalancer.allowedCIDRs}
        - {kinds: *clusters, field: spec.bastion.instance, becomes: spec.bastion.spec}
        - {kinds: *clusters, field: spec.cloudName, becomes: spec.identityRef.cloudName}
        - {kinds: *clusters, field: spec.externalNetworkId, becomes: spec.externalNetwork.id}
        - {kinds: *clusters, field: spec.networkMtu, becomes: spec.networkMTU}
        - {kinds: *clusters, field: spec.subnet, becomes: spec.subnets}
        - {kinds: &machines [OpenStackMachine, OpenStackMachineTemplate], field: spec.imageUUID, becomes: spec.image.id}
        - {kinds: *machines, field: spec.cloudName, becomes: spec.identityRef.cloudName}
        - {kinds: *machines, field: spec.networks, becomes: spec.ports}
        - {kinds: *machines, field: spec.rootVolume.diskSize, becomes: spec.rootVolume.sizeGiB}
        - {kinds: *machines, field: spec.rootVolume.volumeType, becomes: spec.rootVolume.type}
        - {kinds: *machines, field: spec.serverGroupID, becomes: spec.serverGroup.id}
        - {kinds: *machines, field: "spec.securityGroups[].uuid", becomes: "spec.securityGroups[].id"}
        - {kinds: *machines, field: "spec.ports[].securityGroupFilters", becomes: "spec.ports[].securityGroups"}
        - {kinds: OpenStackMachine, field: spec.instanceID, becomes: status.instanceID}
        - kinds: *clusters
          field: [spec.network.name, spec.network.tags, spec.router.name, spec.router.tags, "spec.externalRouterIPs[].subnet.name"]
          say: is now under filter
        - kinds: *machines
          field: ["spec.securityGroups[].name", "spec.ports[].network.name", "spec.ports[].fixedIPs[].subnet.name"]
          say: is now under filter
        - kinds: *machines
          field: [spec.floatingIP, spec.subnet, "spec.ports[].projectId", "spec.ports[].tenantId"]
          say: is gone, and nothing replaces it
        - {kinds: *machines, field: "spec.ports[].hostId", becomes: "spec.ports[].hostID"}
        - {kinds: OpenStackCluster, field: status.network.subnet, becomes: status.network.subnets}
        - {kinds: OpenStackCluster, field: status.network.router, becomes: status.router}
        - {kinds: OpenStackCluster, field: status.network.apiServerLoadBalancer, becomes: status.apiServerLoadBalancer}
        - kinds: OpenStackCluster
          field: [status.bastionSecurityGroup.rules, status.controlPlaneSecurityGroup.rules, status.workerSecurityGroup.rules]
          say: is gone; ask OpenStack for the rules
        - kinds: OpenStackCluster
          field: [status.bastion.configDrive, status.bastion.failureDomain, status.bastion.flavor, status.bastion.image, status.bastion.imageUUID, status.bastion.metadata, status.bastion.networks, status.bastion.rootVolume, status.bastion.serverGroupID, status.bastion.subnet, status.bastion.tags, status.bastion.trunk, status.bastion.userData]
          say: is gone; read spec.bastion
    example:
      file: read.sh
      before: |
        kubectl get openstackcluster edge -o jsonpath='{.spec.externalNetworkId}'
      keeps: |
        kubectl get openstackcluster edge -o jsonpath='{.spec.externalNetwork.id}'
