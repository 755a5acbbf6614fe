# From v1.11 a client that names no version gets v1beta2, whatever the manifests say.
format: 1
product: capi
release: v1.11

tables:
  readers:
    triggers: [kubectl, cluster.x-k8s.io, machinedeployment, kubeadmcontrolplane, kyverno.io, gatekeeper.sh, k8s_info, get cluster, wait cluster, wait --for]
    own-words: [cluster.x-k8s.io, clusterctl, cluster-api, capi-, kubeadmcontrolplane]
    other-words: [karmada, KARMADA, cnpg, k0smotron.io, cattle.io, kubeblocks, openshift]
    resources:
      - {group: cluster.x-k8s.io, kind: Cluster, short: cl, shared: true}
      - {group: cluster.x-k8s.io, kind: ClusterClass, short: cc}
      - {group: cluster.x-k8s.io, kind: Machine, short: ma, shared: true}
      - {group: cluster.x-k8s.io, kind: MachineSet, short: ms, shared: true}
      - {group: cluster.x-k8s.io, kind: MachineDeployment, short: md}
      - {group: cluster.x-k8s.io, kind: MachinePool, short: mp}
      - {group: cluster.x-k8s.io, kind: MachineHealthCheck, short: mhc, shared: true}
      - {group: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig}
      - {group: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate}
      - {group: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, short: kcp}
      - {group: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlaneTemplate}
      - {group: infrastructure.cluster.x-k8s.io, kind: DockerCluster}
      - {group: infrastructure.cluster.x-k8s.io, kind: DockerMachine}
      - {group: infrastructure.cluster.x-k8s.io, kind: DockerMachinePool}
      - {group: infrastructure.cluster.x-k8s.io, kind: DevCluster}
      - {group: infrastructure.cluster.x-k8s.io, kind: DevMachine}
      - {group: addons.cluster.x-k8s.io, kind: ClusterResourceSet}
      - {group: ipam.cluster.x-k8s.io, kind: IPAddressClaim}
    places:
      # Flux, and Argo CD.
      - {reads: [current, failed, inProgress, check, jsonPointers, jqPathExpressions], ignores-version: true}
      # Ansible and Terraform. A manifest that they apply is converted by the same run.
      - {reads: wait_condition}
      - {names: [k8s_info, kubernetes.core.k8s_info, community.kubernetes.k8s_info], reads: [until, failed_when]}
      - {names: [definition, manifest, yaml_body], reads: [wait_condition, wait, wait_for], ignores-version: true}
      # Admission policies, webhooks, and Kyverno.
      - {names: [matchConstraints, rules], reads: [validations, variables, matchConditions, auditAnnotations, mutations]}
      - {names: match, reads: [validate, mutate, generate, preconditions, celPreconditions, context]}
      # kube-state-metrics.
      - {names: groupVersionKind, reads: [metrics, labelsFromPath]}

rules:
  - id: capi-script-fields
    title: A command, health check or policy names a field that v1beta2 lacks
    why: >-
      From v1.11 a client that names no version gets v1beta2. There the old field reads as empty, a
      policy on it no longer applies, and a merge patch of it changes nothing and exits 0.
    action: >-
      Make the change once v1.11 runs, or ask for the old version, as in
      clusters.v1beta1.cluster.x-k8s.io. A policy has to cover both versions.
    evidence: [v1.14.0:api/core/v1beta1/conversion.go, v1.14.0:api/controlplane/kubeadm/v1beta1/conversion.go]
    shape: reader
    with:
      from: v1beta1
      to: v1beta2
      conversion: capi-v1beta2
      mentions: [status.infrastructureReady, status.controlPlaneReady, status.bootstrapReady]
      lost:
        - {kinds: [Cluster, Machine, MachinePool], field: status.infrastructureReady, becomes: status.initialization.infrastructureProvisioned}
        - {kinds: Cluster, field: status.controlPlaneReady, becomes: status.initialization.controlPlaneInitialized}
        - {kinds: [Machine, MachinePool], field: status.bootstrapReady, becomes: status.initialization.bootstrapDataSecretCreated}
        - {kinds: KubeadmControlPlane, field: status.initialized, becomes: status.initialization.controlPlaneInitialized}
        - {kinds: KubeadmControlPlane, field: status.lastRemediation.timestamp, becomes: status.lastRemediation.time}
        - {kinds: [KubeadmControlPlane, MachineDeployment], field: status.updatedReplicas, becomes: status.upToDateReplicas}
        - kinds: &all [Cluster, ClusterClass, Machine, MachineSet, MachineDeployment, MachinePool, MachineHealthCheck, KubeadmConfig, KubeadmControlPlane, DockerCluster, DockerMachine, DockerMachinePool, DevCluster, DevMachine, ClusterResourceSet, IPAddressClaim]
          field: [status.unavailableReplicas, status.fullyLabeledReplicas, status.failureReason, status.failureMessage]
          becomes: status.deprecated.v1beta1
          say: is only under status.deprecated.v1beta1, which is due to go; read the conditions or the other counts
        - {kinds: Cluster, field: status.failureDomains, level: note, say: is a list of named items and no longer a map}
        - kinds: Machine
          field: [status.nodeRef.uid, status.nodeRef.kind, status.nodeRef.apiVersion, status.nodeRef.namespace, status.nodeRef.fieldPath, status.nodeRef.resourceVersion]
          say: is gone; only status.nodeRef.name stays
        - {kinds: *all, field: "status.conditions[].severity", say: is gone; read the status and the reason}
        - {kinds: ClusterClass, field: "status.variables[].definitions[].metadata", becomes: "status.variables[].definitions[].deprecatedV1Beta1Metadata"}
        - {kinds: [KubeadmConfig, KubeadmConfigTemplate, KubeadmControlPlane, KubeadmControlPlaneTemplate], field: [spec.clusterConfiguration.networking, spec.kubeadmConfigSpec.clusterConfiguration.networking], say: is gone; read the Cluster's spec.clusterNetwork}
        - {kinds: ClusterClass, field: ["spec.workers.machineDeployments[].template", "spec.workers.machinePools[].template"], say: is gone; its fields are one level up}
        - {kinds: *all, field: status.v1beta2, say: is gone; its fields are directly under status}
        - kinds: [Cluster, Machine, MachineDeployment, MachinePool]
          phase: Failed
          say: is never set; read the conditions
        - {kinds: [Cluster, MachineDeployment, KubeadmControlPlane, MachineSet, MachinePool], column: 3, say: &column holds something else in kubectl's table; ask for the field with -o jsonpath}
        - {kinds: Machine, column: 4, say: *column}
    example:
      file: roll.sh
      before: |
        kubectl patch kcp edge --type merge -p '{"spec":{"rolloutAfter":"2030-01-01T00:00:00Z"}}'
      keeps: |
        kubectl get clusters.v1beta1.cluster.x-k8s.io edge -o jsonpath='{.status.infrastructureReady}'

  - id: capi-script-readiness
    title: A command or health check reads status.ready
    why: From v1.11 a client that names no version gets v1beta2, where the field reads as empty.
    action: Read status.initialization, whose fields may be absent until they are true.
    evidence: [v1.11.0:api/controlplane/kubeadm/v1beta2/kubeadm_control_plane_types.go]
    shape: reader
    with:
      from: v1beta1
      to: v1beta2
      lost:
        - {kinds: KubeadmConfig, field: status.ready, becomes: status.initialization.dataSecretCreated}
        - {kinds: [DockerCluster, DockerMachine, DevCluster, DevMachine], field: status.ready, becomes: status.initialization.provisioned}
        - kinds: KubeadmControlPlane
          field: status.ready
          say: is gone; read status.initialization.controlPlaneInitialized, or the condition Available
    example:
      file: wait.sh
      before: |
        kubectl get kubeadmcontrolplane edge -o jsonpath='{.status.ready}'
      keeps: |
        kubectl get awscluster edge -o jsonpath='{.status.ready}'

  - id: capi-script-ready-condition
    title: A command or health check names a condition that v1beta2 lacks
    why: From v1.11 a client that names no version gets v1beta2, so a wait times out and a health check never changes.
    action: Make the change once v1.11 runs, or ask for the old version, as in clusters.v1beta1.cluster.x-k8s.io.
    evidence: [v1.10.10:api/v1beta1/condition_consts.go, v1.14.0:api/core/v1beta2]
    shape: reader
    with:
      from: v1beta1
      to: v1beta2
      mentions: condition=ControlPlaneReady
      lost:
        - kinds: Cluster
          condition: Ready
          becomes: Available
          say: >-
            is gone; use InfrastructureReady with ControlPlaneAvailable or ControlPlaneInitialized.
            Available also needs the workers, so it never comes before the CNI is installed
        - {kinds: Cluster, condition: ControlPlaneReady, becomes: ControlPlaneAvailable}
        - {kinds: KubeadmControlPlane, condition: Ready, becomes: Available, say: "is gone; Available is nearest, but needs only one healthy machine and etcd's quorum"}
        - {kinds: KubeadmControlPlane, condition: MachinesSpecUpToDate, becomes: MachinesUpToDate}
        - {kinds: [KubeadmControlPlane, MachineSet], condition: [Resized, MachinesCreated], say: is gone; ScalingUp and ScalingDown are true while it would be false}
        - {kinds: MachineDeployment, condition: Ready, becomes: Available}
        - {kinds: MachineDeployment, condition: MachineSetReady, say: is gone; use MachinesReady}
        - {kinds: MachineSet, condition: Ready, becomes: MachinesReady, say: "is gone, and there is no Available; use MachinesReady"}
        - {kinds: MachinePool, condition: [Ready, ReplicasReady, InfrastructureReady, BootstrapReady], say: is gone; read status.phase or the replica counts}
        - {kinds: Machine, condition: Ready, level: note, say: "also needs a healthy node, so it does not come before the CNI is installed"}
        - {kinds: Machine, condition: BootstrapReady, becomes: BootstrapConfigReady}
        - kinds: Machine
          condition: [DrainingSucceeded, VolumeDetachSucceeded, PreDrainDeleteHookSucceeded, PreTerminateDeleteHookSucceeded]
          say: is gone; read the reason of the condition Deleting
        - {kinds: ClusterClass, condition: VariablesReconciled, becomes: VariablesReady}
    example:
      file: wait.sh
      before: |
        kubectl wait --for=condition=Ready clusters.cluster.x-k8s.io/edge
      keeps: |
        kubectl wait --for=condition=Ready pods --all -n kcp-system
