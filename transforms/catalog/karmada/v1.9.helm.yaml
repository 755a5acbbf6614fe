format: 1
product: karmada
release: v1.9
rules:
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
          message: this belongs in an item of memberClusters, but no clusterName stands beside it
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
