# What an upgrade needs besides new images: current CRDs and roles, and the steps that an installer
# leaves to a person. Most of these rules span several releases.
format: 1
product: karmada
release: v1.1

rules:
  - id: karmada-copied-crds
    title: A copy of Karmada's CRDs has to be replaced
    why: >-
      The controller manager exits when a CRD that it watches is missing, and the API server drops
      the fields that an old CRD lacks.
    action: >-
      Replace the copy with the contents of crds.tar.gz from the target release, and apply it before
      you upgrade the control plane.
    evidence: [v1.18.2:charts/karmada/_crds/kustomization.yaml]
    with-pins: true
    ends: the first release that adds a CRD or a field
    shape: crd-copy
    with:
      domain: .karmada.io
      landmarks:
        - {crd: federatedresourcequotas.policy.karmada.io, since: v1.1}
        - {crd: multiclusteringresses.networking.karmada.io, since: v1.1}
        - {crd: works.work.karmada.io, field: health, since: v1.3}
        - {crd: resourcebindings.work.karmada.io, field: gracefulEvictionTasks, since: v1.3}
        - {crd: clusterresourcebindings.work.karmada.io, field: gracefulEvictionTasks, since: v1.3}
        - {crd: resourceinterpretercustomizations.config.karmada.io, since: v1.4}
        - {crd: propagationpolicies.policy.karmada.io, field: priority, since: v1.4}
        - {crd: overridepolicies.policy.karmada.io, field: labelsOverrider, since: v1.4}
        - {crd: clusterpropagationpolicies.policy.karmada.io, field: priority, since: v1.4}
        - {crd: clusteroverridepolicies.policy.karmada.io, field: labelsOverrider, since: v1.4}
        - {crd: resourcebindings.work.karmada.io, field: placement, since: v1.5}
        - {crd: propagationpolicies.policy.karmada.io, field: clusterAffinities, since: v1.5}
        - {crd: clusterresourcebindings.work.karmada.io, field: placement, since: v1.5}
        - {crd: clusterpropagationpolicies.policy.karmada.io, field: clusterAffinities, since: v1.5}
        - {crd: federatedhpas.autoscaling.karmada.io, since: v1.6}
        - {crd: resourcebindings.work.karmada.io, field: failover, since: v1.6}
        - {crd: propagationpolicies.policy.karmada.io, field: failover, since: v1.6}
        - {crd: clusterresourcebindings.work.karmada.io, field: failover, since: v1.6}
        - {crd: clusterpropagationpolicies.policy.karmada.io, field: failover, since: v1.6}
        - {crd: cronfederatedhpas.autoscaling.karmada.io, since: v1.7}
        - {crd: multiclusterservices.networking.karmada.io, since: v1.7}
        - {crd: resourcebindings.work.karmada.io, field: conflictResolution, since: v1.7}
        - {crd: propagationpolicies.policy.karmada.io, field: preemption, since: v1.7}
        - {crd: clusterresourcebindings.work.karmada.io, field: conflictResolution, since: v1.7}
        - {crd: clusterpropagationpolicies.policy.karmada.io, field: preemption, since: v1.7}
        - {crd: multiclusterservices.networking.karmada.io, field: providerClusters, since: v1.9}
        - {crd: multiclusteringresses.networking.karmada.io, field: trafficBlockClusters, since: v1.9}
        - {crd: remedies.remedy.karmada.io, since: v1.9}
        - {crd: resourcebindings.work.karmada.io, field: priorityClassName, since: v1.9}
        - {crd: propagationpolicies.policy.karmada.io, field: activationPreference, since: v1.9}
        - {crd: clusterresourcebindings.work.karmada.io, field: priorityClassName, since: v1.9}
        - {crd: clusterpropagationpolicies.policy.karmada.io, field: activationPreference, since: v1.9}
        - {crd: workloadrebalancers.apps.karmada.io, since: v1.10}
        - {crd: resourcebindings.work.karmada.io, field: rescheduleTriggeredAt, since: v1.10}
        - {crd: clusterresourcebindings.work.karmada.io, field: rescheduleTriggeredAt, since: v1.10}
        - {crd: works.work.karmada.io, field: suspendDispatching, since: v1.11}
        - {crd: resourcebindings.work.karmada.io, field: suspension, since: v1.11}
        - {crd: propagationpolicies.policy.karmada.io, field: suspension, since: v1.11}
        - {crd: clusterresourcebindings.work.karmada.io, field: suspension, since: v1.11}
        - {crd: clusterpropagationpolicies.policy.karmada.io, field: suspension, since: v1.11}
        - {crd: works.work.karmada.io, field: preserveResourcesOnDeletion, since: v1.12}
        - {crd: resourcebindings.work.karmada.io, field: preserveResourcesOnDeletion, since: v1.12}
        - {crd: propagationpolicies.policy.karmada.io, field: preserveResourcesOnDeletion, since: v1.12}
        - {crd: overridepolicies.policy.karmada.io, field: fieldOverrider, since: v1.12}
        - {crd: clusterresourcebindings.work.karmada.io, field: preserveResourcesOnDeletion, since: v1.12}
        - {crd: clusterpropagationpolicies.policy.karmada.io, field: preserveResourcesOnDeletion, since: v1.12}
        - {crd: clusteroverridepolicies.policy.karmada.io, field: fieldOverrider, since: v1.12}
        - {crd: resourcebindings.work.karmada.io, field: schedulePriority, since: v1.13}
        - {crd: propagationpolicies.policy.karmada.io, field: schedulePriority, since: v1.13}
        - {crd: clusterresourcebindings.work.karmada.io, field: schedulePriority, since: v1.13}
        - {crd: clusterpropagationpolicies.policy.karmada.io, field: schedulePriority, since: v1.13}
        - {crd: clustertaintpolicies.policy.karmada.io, since: v1.14}
        - {crd: resourceinterpretercustomizations.config.karmada.io, field: componentResource, since: v1.15}
        - {crd: federatedhpas.autoscaling.karmada.io, field: tolerance, since: v1.15}
        - {crd: resourcebindings.work.karmada.io, field: components, since: v1.15}
        - {crd: clusterresourcebindings.work.karmada.io, field: components, since: v1.15}
        - {crd: resourcebindings.work.karmada.io, field: workloadAffinityGroups, since: v1.17}
        - {crd: propagationpolicies.policy.karmada.io, field: workloadAffinity, since: v1.17}
        - {crd: clusterresourcebindings.work.karmada.io, field: workloadAffinityGroups, since: v1.17}
        - {crd: clusterpropagationpolicies.policy.karmada.io, field: workloadAffinity, since: v1.17}
        - {crd: resourcebindings.work.karmada.io, field: overflowAffinities, since: v1.18}
        - {crd: propagationpolicies.policy.karmada.io, field: overflowAffinities, since: v1.18}
        - {crd: clusterresourcebindings.work.karmada.io, field: overflowAffinities, since: v1.18}
        - {crd: clusterpropagationpolicies.policy.karmada.io, field: overflowAffinities, since: v1.18}
    example:
      file: crds.yaml
      before: |
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: works.work.karmada.io}
        spec: {versions: [{name: v1alpha1}]}
        ---
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: overridepolicies.policy.karmada.io}
        spec: {versions: [{name: v1alpha1}]}
        ---
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: propagationpolicies.policy.karmada.io}
        spec: {versions: [{name: v1alpha1}]}
      keeps: |
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: works.multicluster.x-k8s.io}
        spec: {versions: [{name: v1alpha1}]}

  - id: karmada-copied-operator-crd
    title: A copy of the operator's CRD has to be replaced
    why: The API server drops the fields of a Karmada object that an old CRD lacks.
    action: >-
      Replace the copy with operator/config/crds/operator.karmada.io_karmadas.yaml of the target
      release, and apply it with --server-side before you upgrade the operator.
    evidence: [v1.18.2:operator/config/crds/operator.karmada.io_karmadas.yaml]
    breaks: v1.7
    with-pins: true
    ends: the first release that adds a field
    shape: crd-copy
    with:
      domain: .operator.karmada.io
      landmarks:
        - {crd: karmadas.operator.karmada.io, field: karmadaMetricsAdapter, since: v1.7}
        - {crd: karmadas.operator.karmada.io, field: serviceAnnotations, since: v1.10}
        - {crd: karmadas.operator.karmada.io, field: crdTarball, since: v1.11}
        - {crd: karmadas.operator.karmada.io, field: customCertificate, since: v1.12}
        - {crd: karmadas.operator.karmada.io, field: sidecarContainers, since: v1.13}
        - {crd: karmadas.operator.karmada.io, field: leafCertValidityDays, since: v1.14}
        - {crd: karmadas.operator.karmada.io, field: proxy, since: v1.15}
        - {crd: karmadas.operator.karmada.io, field: podDisruptionBudgetConfig, since: v1.16}
        - {crd: karmadas.operator.karmada.io, field: tolerations, since: v1.17}
    example:
      file: crd.yaml
      before: |
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: karmadas.operator.karmada.io}
        spec: {versions: [{name: v1alpha1}]}
      keeps: |
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: karmadas.operator.example.com}
        spec: {versions: [{name: v1alpha1}]}

  - id: karmada-crd-bundle
    title: The CRDs come from an older release than the components
    why: >-
      The controller manager exits when a CRD that it watches is missing, and the API server drops
      the fields that an old CRD lacks.
    action: Change the version in the URL of the CRDs to the release that the components run.
    evidence: [v1.18.2:operator/pkg/init.go, v1.10.0:charts/karmada/_crds/kustomization.yaml]
    ends: the first release that adds a CRD or a field
    shape: crd-bundle
    with:
      words: [crds.tar.gz, karmada/_crds]
    example:
      file: install.sh
      before: |
        karmadactl init --karmada-scheduler-image=docker.io/karmada/karmada-scheduler:v1.1.6 \
          --crds=https://github.com/karmada-io/karmada/releases/download/v1.0.5/crds.tar.gz
      keeps: |
        karmadactl init --karmada-scheduler-image=docker.io/karmada/karmada-scheduler:v1.1.6 \
          --crds=https://github.com/karmada-io/karmada/releases/download/v1.1.2/crds.tar.gz

  - id: karmada-chart-crds
    title: Charts before v1.15 do not upgrade Karmada's CRDs
    why: >-
      They load the CRDs and the webhook configuration in a hook that runs only at the first
      install. After an upgrade, the new components run with the old ones.
    action: >-
      Before you upgrade the release, apply crds.tar.gz of the new version to Karmada's API server.
      Afterwards, add the new entries of its webhook configuration.
    evidence:
      - v1.14.10:charts/karmada/templates/pre-install-job.yaml
      - v1.15.0:charts/karmada/templates/pre-install-job.yaml
    with-pins: true
    ends: never
    shape: installer-upgrade
    with:
      chart: karmada
      when: {installMode: [host, ""]}
      last: v1.14
      message: >-
        an upgrade of this release to a chart before v1.15 leaves Karmada's CRDs as they were; apply
        crds.tar.gz of the new version yourself
    example:
      file: upgrade.sh
      before: |
        helm upgrade hub karmada-charts/karmada
      keeps: |
        helm upgrade edge karmada-charts/karmada --set installMode=agent

  - id: karmada-operator-chart-crd
    title: Operator charts before v1.10 do not upgrade their CRD
    why: The CRD lies in the chart's crds folder, which Helm applies only at the first install.
    action: Before you upgrade the release, apply operator/config/crds of the new version.
    evidence: [v1.10.0:charts/karmada-operator/templates/post-hook-job.yaml]
    breaks: v1.7
    with-pins: true
    ends: never
    shape: installer-upgrade
    with:
      chart: karmada-operator
      last: v1.9
      message: >-
        Helm does not upgrade the CRD of an operator chart before v1.10; apply operator/config/crds
        of the new version yourself
    example:
      file: upgrade.sh
      before: |
        helm upgrade operator karmada-charts/karmada-operator
      keeps: |
        helm install operator karmada-charts/karmada-operator

  - id: karmada-operator-instance-crds
    title: Operators before v1.16 do not upgrade a control plane's CRDs
    why: >-
      They create the CRDs that are missing and leave the others as they are, so the API server
      drops the fields that a new release adds.
    action: Before you upgrade the control plane, apply crds.tar.gz of the new version to its API server.
    evidence:
      - v1.15.0:operator/pkg/tasks/init/karmadaresource.go
      - v1.16.0:operator/pkg/tasks/init/karmadaresource.go
    breaks: v1.7
    with-pins: true
    ends: never
    shape: installer-upgrade
    with:
      group: operator.karmada.io
      kind: Karmada
      last: v1.15
      message: >-
        an operator before v1.16 does not update the CRDs in this control plane; apply crds.tar.gz
        of the new version yourself
    example:
      file: karmada.yaml
      before: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        metadata: {name: hub}
      keeps: |
        apiVersion: operator.example.com/v1alpha1
        kind: Karmada
        metadata: {name: hub}

  - id: karmada-search-selector
    title: The chart's karmada-search Deployment has a new selector
    why: Its default labels lose apiserver, and Kubernetes refuses to change a selector.
    action: Delete the Deployment of karmada-search just before you upgrade the release.
    evidence: [v1.3.0:charts/karmada/values.yaml, v1.4.0:charts/karmada/values.yaml]
    breaks: v1.4
    since: v1.4
    timing: default
    shape: installer-upgrade
    with:
      chart: karmada
      when: {components: ["*search*"], search.labels.apiserver: [""]}
      last: v1.4
      message: v1.4 changes the selector of karmada-search, so its Deployment has to be deleted and created again
    example:
      file: upgrade.sh
      before: |
        helm upgrade search charts/karmada --set installMode=component,components={search}
      keeps: |
        helm upgrade hub charts/karmada

  - id: karmada-estimator-selector
    title: The chart's estimator Deployments have a new selector
    why: >-
      They select on the label cluster instead of an app label for each cluster, and Kubernetes
      refuses to change a selector.
    action: Delete the Deployments of karmada-scheduler-estimator just before you upgrade the release.
    evidence:
      - v1.10.0:charts/karmada/templates/karmada-scheduler-estimator.yaml
      - v1.11.0:charts/karmada/templates/karmada-scheduler-estimator.yaml
    breaks: v1.11
    since: v1.11
    timing: default
    shape: installer-upgrade
    with:
      chart: karmada
      when: {components: ["*schedulerEstimator*"]}
      last: v1.11
      message: v1.11 changes the estimators' selectors, so their Deployments have to be deleted and created again
    example:
      file: upgrade.sh
      before: |
        helm upgrade edge charts/karmada --set installMode=component,components={schedulerEstimator}
      keeps: |
        helm upgrade hub charts/karmada

  - id: karmada-agent-role
    title: A copy of the agent's role lacks newer permissions
    why: >-
      karmada-agent reads and writes more kinds in Karmada's API server than it used to, and stops
      working where it is forbidden.
    action: Add the permissions to the role before you upgrade the agents.
    evidence:
      - v1.5.0:pkg/karmadactl/cmdinit/karmada/rbac.go
      - v1.12.0:pkg/karmadactl/register/register.go
    breaks: v1.4
    shape: role
    with:
      owner: "karmada:agent"
      marks:
        - {group: work.karmada.io, resource: works/status, verbs: [update, patch]}
        - {group: config.karmada.io, resource: resourceinterpreterwebhookconfigurations, verbs: [list]}
      needs:
        - {group: config.karmada.io, resource: resourceinterpretercustomizations, verbs: [list, watch], since: v1.4}
        - {group: work.karmada.io, resource: works, verbs: [create], since: v1.4}
        - {group: work.karmada.io, resource: works, verbs: [delete], since: v1.5}
        - {resource: services, verbs: [list, watch], since: v1.12}
    example:
      file: role.yaml
      before: |
        apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: {name: "system:karmada:agent"}
        rules:
          - {apiGroups: [work.karmada.io], resources: [works/status], verbs: [update]}
          - {apiGroups: [config.karmada.io], resources: [resourceinterpreterwebhookconfigurations], verbs: [list]}
      keeps: |
        apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: {name: karmada-edit}
        rules:
          - {apiGroups: [work.karmada.io], resources: [works/status], verbs: [update]}

  - id: karmada-operator-role
    title: A copy of the operator's role lacks PodDisruptionBudgets
    why: >-
      From v1.16 on, the operator manages a PodDisruptionBudget for each component, and tries to
      delete it where none is configured. If that is forbidden, no Karmada object reconciles.
    action: Add the permissions to the role before you upgrade the operator.
    evidence:
      - v1.16.0:operator/pkg/controlplane/pdb/pdb.go
      - v1.16.0:operator/config/deploy/karmada-operator-clusterrole.yaml
    breaks: v1.16
    shape: role
    with:
      owner: karmada-operator
      marks:
        - {group: operator.karmada.io, resource: karmadas, verbs: [watch, update]}
        - {group: apps, resource: deployments, verbs: [create]}
      needs:
        - {group: policy, resource: poddisruptionbudgets, verbs: [get, create, update, delete], since: v1.16}
    example:
      file: role.yaml
      before: |
        apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: {name: karmada-operator}
        rules:
          - {apiGroups: [operator.karmada.io], resources: [karmadas], verbs: [watch, update]}
          - {apiGroups: [apps], resources: [deployments], verbs: [create]}
      keeps: |
        apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: {name: karmada-editor}
        rules:
          - {apiGroups: [operator.karmada.io], resources: [karmadas], verbs: [watch, update]}
