format: 1
product: capi
release: v1.0

tables:
  # Where a version beside a kind only names an object, so that it can rise with that object. The
  # first entry that fits counts.
  references:
    - keys: [ref, templateRef, selector]
      groups: cluster.x-k8s.io
      risky-with: spec.patches[].external
      risk: >-
        the class has an external patch, whose extension receives each template in this version and
        skips a version that it does not know
    - keys:
        - infrastructureRef
        - infrastructureTemplate
        - controlPlaneRef
        - configRef
        - templateRef
        - remediationTemplate
        - scaleTargetRef
    - {keys: [ref, selector], groups: "*.cluster.x-k8s.io"}
    - {keys: ownerReferences, use: owner}
    - {keys: resourceSelectors, use: selector}
    - {keys: [target, workloads, resource], groups: "*.karmada.io"}

  # What the conditions `equals` and `differs` can compare a field with, besides `self`.
  relatives:
    cluster: {kind: Cluster, named-at: spec.clusterName}
    machine: {having: version, refers-at: bootstrap.configRef}

  steps:
    # In a kubeadm config. A control plane has to have one, if only an empty one.
    kubeadm-v1alpha3:
      - at: clusterConfiguration
        steps:
          - remove: dns.type
            prune: true
            keep: kubeadmConfigSpec
            unless: {dns.type: [CoreDNS, ""]}
            note: dns.type is gone, and CoreDNS replaces the DNS add-on that it named
          - {remove: dns.type, prune: true, keep: kubeadmConfigSpec}
          - remove: useHyperKubeImage
            prune: true
            keep: kubeadmConfigSpec
            unless: {useHyperKubeImage: "false"}
            note: useHyperKubeImage is gone, so each component needs its own image in your registry
          - {remove: useHyperKubeImage, prune: true, keep: kubeadmConfigSpec}
          - at: "{apiServer,controllerManager,scheduler}.extraArgs.*"
            when: {.: {string: false}}
            warn: .
            message: the argument {key} has to be a string, at any version; put its value in quotes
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
        note: spec.template.metadata.{key} is gone; a template's metadata holds only labels and annotations

rules:
  - id: capi-v1beta1
    title: Cluster API's own kinds move to v1beta1
    why: >-
      Cluster API stops serving v1alpha3 in v1.5 and v1alpha4 in v1.6. From v1alpha3, some fields
      also move or go, and a server drops those silently if only the version changes.
    action: >-
      Set apiVersion to v1beta1 in the object and in all that refers to it, and move its fields.
    since: v1.0
    ends: v1.5 for v1alpha3, and in v1.6 for v1alpha4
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
              note: the field {key} is removed because the Cluster's topology supplies it; without it the template needs Cluster API v1.1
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
              message: this exp group is gone, and renaming it here would grant more than before; list the machine pool resources by name under the new group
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
    ends: v1.5 for v1alpha3, and in v1.6 for v1alpha4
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
              message: apiVersions lists only old versions of Cluster API; add v1beta1 once the webhook understands it
            - report: apiVersions
              when:
                apiGroups[]: {matches: "*.cluster.x-k8s.io"}
                resources[]: {matches: ["kubeadm*", "docker*", "aws*", "azure*", "vsphere*", "gcp*"]}
              message: apiVersions lists only old versions of Cluster API; add v1beta1 once the webhook understands it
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
      contract-group: cluster.x-k8s.io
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
    ends: v1.5 for v1alpha3, and in v1.6 for v1alpha4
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
    ends: v1.16, as upstream plans it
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
