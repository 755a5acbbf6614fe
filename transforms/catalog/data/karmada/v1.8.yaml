format: 1
product: karmada
release: v1.8

rules:
  - id: karmada-controllers-v1-8
    title: An explicit --controllers list misses the controllers of v1.8
    why: >-
      v1.8 adds multiclusterservice, endpointsliceCollect and endpointsliceDispatch. A list without
      * runs only what it names.
    action: >-
      Add multiclusterservice, endpointsliceCollect and endpointsliceDispatch to the list. Write a
      minus before a name to keep that controller off.
    evidence: [v1.8.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: >-
        the list of controllers must also name multiclusterservice, endpointsliceCollect and
        endpointsliceDispatch, which v1.8 adds
      cases:
        - unless: [{flag: controllers, item: [multiclusterservice, -multiclusterservice]}]
        - unless: [{flag: controllers, item: [endpointsliceCollect, -endpointsliceCollect]}]
        - unless: [{flag: controllers, item: [endpointsliceDispatch, -endpointsliceDispatch]}]
        - programs: karmada-agent
          unless: [{flag: controllers, item: [endpointsliceCollect, -endpointsliceCollect]}]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster
      keeps: |
        karmada-controller-manager --controllers="*,-cluster"

  - id: karmada-service-range
    title: A MultiClusterService's range is deprecated
    why: >-
      Karmada only ever validated spec.range. Moving its names to providerClusters or
      consumerClusters would narrow a service that reaches every cluster today.
    action: >-
      Delete spec.range, and list providers and consumers only if you want to narrow the service.
    evidence: [v1.7.0:pkg/webhook/multiclusterservice/validating.go]
    ends: never
    shape: fields
    with:
      group: networking.karmada.io
      kinds: [MultiClusterService]
      steps:
        - warn: spec.range.clusterNames
          message: >-
            spec.range.clusterNames has no effect, and the service reaches every cluster;
            providerClusters and consumerClusters narrow it
    example:
      file: service.yaml
      before: |
        apiVersion: networking.karmada.io/v1alpha1
        kind: MultiClusterService
        spec: {range: {clusterNames: [oslo]}}
      keeps: |
        apiVersion: networking.karmada.io/v1alpha1
        kind: MultiClusterService
        spec: {providerClusters: [{name: oslo}]}

  - id: karmada-aggregated-apiserver-budget
    title: aggregatedApiserver is spelled aggregatedApiServer
    why: Only v1.7 read the disruption budget under the lower-case spelling.
    action: Move podDisruptionBudget to aggregatedApiServer.
    evidence: [v1.7.0:charts/karmada/templates/karmada-aggregated-apiserver.yaml]
    timing: silent
    since: v1.8
    shape: fields
    with:
      chart: karmada
      old-values: aggregatedApiserver.podDisruptionBudget
      steps:
        - move: {aggregatedApiserver.podDisruptionBudget: aggregatedApiServer.podDisruptionBudget}
    example:
      file: values.yaml
      before: |
        aggregatedApiserver:
          podDisruptionBudget: {minAvailable: 1}
      after: |
        aggregatedApiServer:
          podDisruptionBudget: {minAvailable: 1}
      keeps: |
        aggregatedApiServer:
          podDisruptionBudget: {minAvailable: 1}
