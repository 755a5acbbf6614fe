format: 1
product: karmada
release: v1.16
rules:
  - id: karmada-kubectl-image
    title: The charts' hook jobs run bitnamisecure/kubectl
    why: Both charts changed their default image, so a mirror, an allow-list or a pinned tag may no longer fit.
    action: Check that the image and tag which the hooks will use can be pulled.
    evidence: [v1.16.0:charts/karmada/values.yaml, v1.15.9:charts/karmada-operator/values.yaml]
    timing: upgrade
    shape: word
    with:
      words: bitnami/kubectl
      near: [docker.io/karmada, karmada/karmada-, karmada-apiserver, karmada-system, karmadactl, kubectl karmada, operator.karmada.io]
      charts: [karmada, karmada-operator]
      level: note
      say: the default image moves from {} to bitnamisecure/kubectl
    example:
      file: images.txt
      before: |
        docker.io/karmada/karmada-agent:v1.15.0
        docker.io/bitnami/kubectl:1.31
      keeps: |
        docker.io/bitnami/kubectl:1.31
