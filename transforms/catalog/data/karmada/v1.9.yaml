format: 1
product: karmada
release: v1.9

rules:
  - id: karmada-controllers-v1-9
    title: An explicit --controllers list misses the controllers of v1.9
    why: v1.9 adds remedy. A list without * runs only what it names.
    action: Add remedy to the list. Write a minus before a name to keep that controller off.
    evidence: [v1.9.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: the list of controllers must also name remedy, which v1.9 adds
      cases:
        - unless: [{flag: controllers, item: [remedy, -remedy]}]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster
      keeps: |
        karmada-controller-manager --controllers="*,-cluster"

  - id: karmada-service-clusters
    title: A MultiClusterService names its clusters in new lists
    why: The old lists are still accepted but unread, and an empty new list means every cluster.
    action: >-
      Move the names to providerClusters and consumerClusters, each as {name: NAME}.
    evidence: [v1.8.0:pkg/util/helper/mcs.go, v1.9.0:pkg/util/helper/mcs.go]
    timing: silent
    since: v1.9
    shape: fields
    with:
      group: networking.karmada.io
      kinds: [MultiClusterService]
      mentions: [serviceProvisionClusters, serviceConsumptionClusters]
      steps:
        - at: spec
          move: {serviceProvisionClusters: providerClusters, serviceConsumptionClusters: consumerClusters}
          as: name-objects
    example:
      file: service.yaml
      before: |
        apiVersion: networking.karmada.io/v1alpha1
        kind: MultiClusterService
        spec: {serviceProvisionClusters: [oslo]}
      after: |
        apiVersion: networking.karmada.io/v1alpha1
        kind: MultiClusterService
        spec: {providerClusters: [{name: oslo}]}
      keeps: |
        apiVersion: networking.karmada.io/v1alpha1
        kind: MultiClusterService
        spec: {providerClusters: [{name: oslo}]}

  - id: karmada-estimator-clusters
    title: The chart runs a list of estimators
    why: >-
      It ignores schedulerEstimator.clusterName, replicaCount and kubeconfig. A list replaces the
      defaults, so each item needs all three.
    action: Move the three values into an item of schedulerEstimator.memberClusters.
    evidence: [v1.9.0:charts/karmada/templates/karmada-scheduler-estimator.yaml]
    timing: silent
    since: v1.9
    shape: fields
    with:
      chart: karmada
      old-values: schedulerEstimator.{clusterName,replicaCount,kubeconfig}
      together: true
      steps:
        - at: schedulerEstimator
          when: {clusterName: {exists: true}}
          steps:
            - wrap: [clusterName, replicaCount, kubeconfig]
              into: memberClusters
            - at: memberClusters[]
              default: replicaCount
              value: 1
        - report: schedulerEstimator.{replicaCount,kubeconfig}
          message: >-
            replicaCount and kubeconfig now belong in an item of schedulerEstimator.memberClusters,
            together with its clusterName
    example:
      file: values.yaml
      before: |
        schedulerEstimator:
          clusterName: oslo
      after: |
        schedulerEstimator:
          memberClusters:
            - clusterName: oslo
              replicaCount: 1
      keeps: |
        schedulerEstimator: {}
        agent:
          clusterName: oslo

  - id: karmada-service-events
    title: The MultiClusterService event reasons lost the word Work
    why: An alert on a reason that is no longer emitted never fires.
    action: Match `SyncServiceFailed` and `SyncServiceSucceed`.
    evidence: [v1.8.0:pkg/events/events.go, v1.9.0:pkg/events/events.go]
    since: v1.9
    shape: word
    with:
      words: [SyncServiceWorkFailed, SyncServiceWorkSucceed]
      say: the event reason {} is no longer emitted
    example:
      file: events.sh
      before: |
        kubectl get events --field-selector reason=SyncServiceWorkFailed
      keeps: |
        kubectl get events --field-selector reason=SyncServiceFailed
