apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: {{ include "shop.name" . }}
spec:
  controlPlaneRef:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KubeadmControlPlane
    name: {{ include "shop.name" . }}
  infrastructureRef:
    apiVersion: infrastructure.example.com/v1
    kind: PondCluster
    name: {{ include "shop.name" . }}
