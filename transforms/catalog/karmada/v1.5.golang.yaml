format: 1
product: karmada
release: v1.5
rules:
  - id: karmada-kubernetes-registry
    title: Kubernetes' images come from registry.k8s.io by default
    why: Karmada's installers no longer default to k8s.gcr.io, which has no images of later releases.
    action: Let mirrors, allow-lists and explicit registries cover registry.k8s.io. The paths are the same.
    evidence: [v1.5.0:charts/karmada/values.yaml]
    timing: upgrade
    shape: word
    with:
      words: k8s.gcr.io
      near: [docker.io/karmada, karmada/karmada-, karmada-apiserver, karmada-system, karmadactl, kubectl karmada, operator.karmada.io]
      charts: karmada
      level: note
      say: the default registry moves from {} to registry.k8s.io
    example:
      file: init.sh
      before: |
        karmadactl init --kube-image-registry=k8s.gcr.io
      keeps: |
        kubeadm init --image-repository=k8s.gcr.io
