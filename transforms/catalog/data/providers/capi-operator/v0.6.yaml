format: 1
product: capi-operator
release: v0.6

tables:
  readers:
    resources:
      - {group: operator.cluster.x-k8s.io, kind: CoreProvider, short: cacp}
      - {group: operator.cluster.x-k8s.io, kind: BootstrapProvider, short: cabp}
      - {group: operator.cluster.x-k8s.io, kind: ControlPlaneProvider, short: cacpp}
      - {group: operator.cluster.x-k8s.io, kind: InfrastructureProvider, short: caip}
  charts:
    - {name: cluster-api-operator, product: capi-operator}
  steps:
    operator-secret:
      - {at: "{secretName,secretNamespace}", use: unset-empty}
      - move: {secretName: configSecret.name, secretNamespace: configSecret.namespace}

rules:
  - id: capi-operator-v1alpha2
    title: The Cluster API Operator's kinds move to v1alpha2
    why: >-
      The operator's v0.20 no longer serves v1alpha1. v1alpha2 names the Secret in configSecret, and a
      container's image in one string.
    action: Upgrade the operator to v0.6 or later, and move the objects.
    ends: v0.20
    since: v0.6
    evidence: ["cluster-api-operator v0.19.0:api/v1alpha1/provider_conversion.go"]
    shape: conversion
    with:
      to: v1alpha2
      objects:
        - group: operator.cluster.x-k8s.io
          kinds: [CoreProvider, BootstrapProvider, ControlPlaneProvider, InfrastructureProvider]
          from: v1alpha1
          steps:
            - at: spec
              steps:
                - use: operator-secret
                - {at: configSecret, require: name, message: "secretNamespace now needs a secretName beside it; add one, or remove both"}
                - {at: [fetchConfig.url, fetchConfig], use: unset-empty}
                - report: fetchConfig
                  when: {fetchConfig.url: {exists: true}, fetchConfig.selector: {exists: true}}
                  message: fetchConfig now takes only one of url and selector; remove the other
                - at: deployment.containers[]
                  steps:
                    - {at: [image.*, image], use: unset-empty}
                    - {at: image.*, use: unconditional}
                    - {at: image, require: name, message: "the image becomes one string in imageUrl, which needs its name; add image.name"}
                    - {join: [image.repository, image.name], separator: /, into: imageUrl}
                    - {join: [imageUrl, image.tag], separator: ":", into: imageUrl}
    example:
      file: core.yaml
      before: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha1
        kind: CoreProvider
        spec:
          secretName: variables
      after: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha2
        kind: CoreProvider
        spec:
          configSecret:
            name: variables
      keeps: |
        apiVersion: operator.cluster.x-k8s.io/v1alpha2
        kind: AddonProvider

  - id: capi-operator-chart-secret
    title: The operator's chart names its Secret in configSecret
    why: From v0.6 the chart ignores secretName and secretNamespace, so the providers would start without their variables.
    action: Set configSecret.name and configSecret.namespace in the chart's values.
    evidence: ["cluster-api-operator v0.6.0:hack/charts/cluster-api-operator/values.yaml"]
    shape: fields
    with:
      chart: cluster-api-operator
      old-values: [secretName, secretNamespace]
      steps: [{move: {secretName: configSecret.name, secretNamespace: configSecret.namespace}}]
    example:
      file: release.yaml
      before: |
        apiVersion: helm.toolkit.fluxcd.io/v2
        kind: HelmRelease
        spec:
          chart: {spec: {chart: cluster-api-operator}}
          values:
            secretName: variables
      after: |
        apiVersion: helm.toolkit.fluxcd.io/v2
        kind: HelmRelease
        spec:
          chart: {spec: {chart: cluster-api-operator}}
          values:
            configSecret:
              name: variables
      keeps: |
        apiVersion: helm.toolkit.fluxcd.io/v2
        kind: HelmRelease
        spec:
          chart: {spec: {chart: cert-manager}}
          values:
            secretName: variables

  - id: capi-operator-chart-providers
    title: The operator's chart takes its providers as maps
    why: From v0.19 the chart fails to render a provider that is given as a string.
    action: "Write each NAMESPACE:NAME:VERSION as an entry NAME: {namespace: NAMESPACE, version: VERSION}."
    breaks: v0.19
    evidence: ["cluster-api-operator v0.19.0:hack/charts/cluster-api-operator/templates/core.yaml"]
    shape: chart-value
    with:
      chart: cluster-api-operator
      paths: [core, bootstrap, controlPlane, infrastructure, addon, ipam]
      matches: "?*"
      message: "{path} is now a map; write each provider as an entry such as docker: {version: v1.10.1}"
    example:
      file: install.sh
      before: |
        helm install capi capi-operator/cluster-api-operator --set infrastructure=docker:v1.10.1
      keeps: |
        helm install capi capi-operator/cluster-api-operator --set infrastructure.docker.version=v1.10.1

  - id: capi-operator-v1alpha2-readers
    title: A command, health check or policy names a field that the operator's v1alpha2 lacks
    why: A client that names no version gets v1alpha2 once the provider serves it, and there the old field reads as empty.
    action: Make the change once the provider serves v1alpha2. A policy has to cover both versions.
    evidence: ["cluster-api-operator v0.19.0:api/v1alpha1/provider_conversion.go"]
    shape: reader
    with:
      from: v1alpha1
      to: v1alpha2
      conversion: capi-operator-v1alpha2
    example:
      file: read.sh
      before: |
        kubectl get coreprovider edge -o jsonpath='{.spec.secretName}'
      keeps: |
        kubectl get coreprovider edge -o jsonpath='{.spec.configSecret.name}'
