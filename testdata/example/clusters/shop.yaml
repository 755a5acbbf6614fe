apiVersion: cluster.x-k8s.io/v1alpha3
kind: Cluster
metadata:
  name: shop
spec:
  controlPlaneRef:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: KubeadmControlPlane
    name: shop
---
apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
kind: KubeadmControlPlane
metadata:
  name: shop
spec:
  replicas: 3
  version: v1.21.2
  infrastructureTemplate:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3
    kind: DockerMachineTemplate
    name: shop
  nodeDrainTimeout: 5m # checkout sessions need time to end
  kubeadmConfigSpec: {}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3
kind: DockerMachineTemplate
metadata:
  name: shop
spec:
  template:
    spec: {}
