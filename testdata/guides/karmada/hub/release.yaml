apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata:
  name: karmada
  namespace: karmada-system
spec:
  interval: 1h
  url: https://raw.githubusercontent.com/karmada-io/karmada/master/charts
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: karmada
  namespace: karmada-system
spec:
  interval: 10m
  chart:
    spec:
      chart: karmada
      version: v1.16.3
      sourceRef: {kind: HelmRepository, name: karmada}
  upgrade:
    preserveValues: true
  values:
    controllerManager:
      extraCommandArgs:
        cluster-lease-duration: 60s
        cluster-monitor-period: 10s
