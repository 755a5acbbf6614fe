format: 1
product: metal3
release: v1.13

tables:
  readers:
    resources:
      - {group: infrastructure.cluster.x-k8s.io, kind: Metal3Cluster, short: [m3c, m3cluster, m3clusters, metal3c]}
      - {group: infrastructure.cluster.x-k8s.io, kind: Metal3ClusterTemplate, short: m3ct}
      - {group: infrastructure.cluster.x-k8s.io, kind: Metal3Machine, short: [m3m, m3machine, m3machines, metal3m]}
      - {group: infrastructure.cluster.x-k8s.io, kind: Metal3MachineTemplate, short: [m3mt, m3machinetemplate, m3machinetemplates, metal3mt]}
      - {group: infrastructure.cluster.x-k8s.io, kind: Metal3Data, short: [m3d, m3data, m3datas, metal3d]}
      - {group: infrastructure.cluster.x-k8s.io, kind: Metal3DataClaim, short: [m3dc, m3dataclaim, m3dataclaims, metal3dc]}
      - {group: infrastructure.cluster.x-k8s.io, kind: Metal3DataTemplate, short: [m3dt, m3datatemplate, m3datatemplates, metal3dt]}
      - {group: infrastructure.cluster.x-k8s.io, kind: Metal3Remediation, short: [m3r, m3remediation]}
      - {group: infrastructure.cluster.x-k8s.io, kind: Metal3RemediationTemplate, short: [m3rt, m3remediationtemplate, m3remediationtemplates, metal3rt]}
  steps:
    metal3-reference:
      - remove: "{apiVersion,kind,uid,resourceVersion,fieldPath}"
      - {at: "{name,namespace}", use: unset-empty}
    metal3-machine:
      - {at: dataTemplate, use: metal3-reference}
      - at: ["{providerID,failureDomain,customDeploy.method,customDeploy}", hostSelector.matchExpressions, "image.{format,checksumType}"]
        use: unset-empty
      - {at: image, move: {format: diskFormat}}
      - report: image.url
        when: {image.url: {matches: "*"}}
        unless: {image.url: {matches: ["[a-zA-Z]*:*", "/*"]}}
        message: image.url must now be a URL with a scheme, such as http://; write one, or remove image
      - report: hostSelector.matchExpressions
        when: {"hostSelector.matchExpressions[].key": {unique: false}}
        message: matchExpressions may now name each key only once; merge the items that share a key
    # The default turns from true to false.
    metal3-cluster:
      - use: empty-endpoint
      - {at: "{noCloudProvider,failureDomains}", use: unset-empty}
      - {at: "{noCloudProvider,cloudProviderEnabled}", use: unconditional}
      - {remove: noCloudProvider, when: {noCloudProvider: "true", cloudProviderEnabled: "false"}}
      - {remove: noCloudProvider, when: {noCloudProvider: "false", cloudProviderEnabled: "true"}}
      - when: {cloudProviderEnabled: {exists: true}}
        report: noCloudProvider
        message: noCloudProvider is gone, and is not the opposite of cloudProviderEnabled here; keep only cloudProviderEnabled
      - {move: {noCloudProvider: cloudProviderEnabled}, as: negated, unless: {cloudProviderEnabled: {exists: true}}}
      - default: cloudProviderEnabled
        value: true
        message: "the cloud provider is now off by default, so cloudProviderEnabled: true is added"
      - {move: {failureDomains: failureDomains}, as: named-list}
    metal3-template-reference:
      - {at: spec.templateReference, use: unset-empty}
      - remove: spec.templateReference
        note: a data template can no longer share the indexes of another; check that the machines' indexes cannot collide
    metal3-data-template:
      - at: metaData
        steps:
          - {at: "indexes[].step", use: unset-zero}
          - {at: ["*", "indexes[].{prefix,suffix}", "fromHostInterfaces[].interface", "*[].{apiGroup,kind}"], use: unset-empty}
          - {at: "strings[]", require: value, message: "a string's value may no longer be empty; fill it in, or remove the item"}
          - at: "*"
            when: {"[].key": {unique: false}}
            report: .
            message: "{key} may now name each key only once; remove the repeated item"
          - move: {"{ipAddresses,prefixes,gateways,dnsServers}FromIPPool": "{ipAddresses,prefixes,gateways,dnsServers}FromPool"}
      - at: networkData
        steps:
          - {at: "links.*[].mtu", use: unset-zero}
          - drop-empty: .
          - at: links.*[].mtu
            when: {.: {matches: ["?", "??", "???", "1[01]??", "12[0-7]?"]}}
            report: .
            message: mtu must now be at least 1280
          - report: links.bonds[]
            message: >-
              v1beta2 demands parameters for a bond, and its schema refuses a number or a string as
              their value; keep this template at v1beta1 until the provider mends that
          - at: [links.ethernets, networks.*]
            when: {"[].id": {unique: false}}
            report: .
            message: "{key} may now use each id only once; rename the repeated one"
          - at: links.vlans
            when: {"[].vlanID": {unique: false}}
            report: .
            message: v1beta2 takes each vlanID only once, even on different links; keep this template at v1beta1
          - at: networks.*[].routes
            when: {"[].network": {unique: false}}
            report: .
            message: v1beta2 takes only one route to each network; remove one, or keep this template at v1beta1

rules:
  - id: capi-metal3-v1beta2
    title: The Metal3 provider's kinds move to its v1beta2
    why: >-
      The provider's v1.13 deprecates v1beta1, and still serves it. v1beta2 renames a few fields,
      refuses empty and repeated values, and turns the cloud provider off unless it is asked for.
    action: >-
      Upgrade Cluster API to v1.11 and the provider to v1.13 or later, and move the objects with all
      that refers to them.
    deprecated: v1.13
    since: v1.13
    evidence:
      - cluster-api-provider-metal3 v1.13.2:api/v1beta1/conversion.go
      - cluster-api-provider-metal3 v1.13.2:internal/webhooks/v1beta2/metal3cluster_webhook.go
    shape: conversion
    with:
      to: v1beta2
      objects:
        - group: infrastructure.cluster.x-k8s.io
          kinds: [Metal3Cluster, Metal3ClusterTemplate]
          from: v1beta1
          steps:
            - {at: [spec, spec.template.spec], unless: {template: {exists: true}}, use: metal3-cluster}
            - use: exported-status
        - group: infrastructure.cluster.x-k8s.io
          kinds: [Metal3Machine, Metal3MachineTemplate]
          from: v1beta1
          steps: [{at: [spec, spec.template.spec], use: metal3-machine}, {use: exported-status}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: [Metal3Data, Metal3DataClaim]
          from: v1beta1
          steps:
            - {at: "spec.{template,claim}", use: metal3-reference}
            - use: metal3-template-reference
            - use: exported-status
        - group: infrastructure.cluster.x-k8s.io
          kinds: Metal3DataTemplate
          from: v1beta1
          steps: [{at: spec, use: metal3-data-template}, {use: metal3-template-reference}, {use: exported-status}]
        - group: infrastructure.cluster.x-k8s.io
          kinds: [Metal3Remediation, Metal3RemediationTemplate]
          from: v1beta1
          steps:
            - at: "{spec,spec.template.spec}.strategy"
              steps:
                - {at: type, use: unset-empty}
                - {report: type, when: {type: {not: Reboot}}, message: strategy.type must now be Reboot}
                - report: retryLimit
                  when: {retryLimit: {matches: ["0", "-*"]}}
                  message: retryLimit must now be at least 1
                - {move: {timeout: timeoutSeconds}, as: seconds}
                - report: timeoutSeconds
                  when: {timeoutSeconds: {matches: ["?", "??"]}}
                  message: the timeout must now be at least 100 seconds
            - use: exported-status
    example:
      file: cluster.yaml
      before: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: Metal3Cluster
        spec:
          noCloudProvider: true
      after: |
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: Metal3Cluster
        spec:
          cloudProviderEnabled: false
      keeps: |
        apiVersion: metal3.io/v1alpha1
        kind: BareMetalHost
        spec:
          image: {format: raw}

  - id: capi-metal3-v1beta2-readers
    title: A command, health check or policy names a field that Metal3's v1beta2 lacks
    why: A client that names no version gets v1beta2 once the provider serves it, and there the old field reads as empty.
    action: Make the change once the provider serves v1beta2. A policy has to cover both versions.
    evidence:
      - cluster-api-provider-metal3 v1.13.2:api/v1beta1/conversion.go
      - cluster-api-provider-metal3 v1.13.2:internal/webhooks/v1beta2/metal3cluster_webhook.go
    shape: reader
    with:
      from: v1beta1
      to: v1beta2
      conversion: capi-metal3-v1beta2
      lost:
        - {kinds: [Metal3Cluster, Metal3Machine], field: status.ready, becomes: status.initialization.provisioned}
        - {kinds: [Metal3Cluster, Metal3Machine], field: [status.failureReason, status.failureMessage], say: is gone; read the conditions}
        - {kinds: [Metal3Cluster, Metal3Machine], field: status.v1beta2, say: is gone; its fields are directly under status}
        - {kinds: [Metal3Cluster, Metal3Machine], field: "status.conditions[].severity", say: is gone; read the status and the reason}
        - {kinds: Metal3Machine, field: status.phase, say: is gone; read the conditions}
        - kinds: [Metal3Machine, Metal3DataClaim]
          field: [status.renderedData.apiVersion, status.renderedData.kind, status.renderedData.uid, status.renderedData.fieldPath, status.renderedData.resourceVersion]
          say: is gone; only the name and the namespace stay
    example:
      file: read.sh
      before: |
        kubectl get metal3machine edge -o jsonpath='{.status.ready}'
      keeps: |
        kubectl get metal3machine edge -o jsonpath='{.status.initialization.provisioned}'
