format: 1
product: karmada
release: v1.2
rules:
  - id: karmada-manifest-paths-v1-2
    title: Two of Karmada's shipped manifests were renamed
    why: The old paths exist only up to v1.1.
    action: Use karmada-aggregated-apiserver-apiservice.yaml and karmada-controller-manager.yaml in the same folder.
    evidence: [v1.2.0:artifacts/deploy/karmada-controller-manager.yaml]
    shape: word
    with:
      words: [artifacts/deploy/apiservice.yaml, artifacts/deploy/controller-manager.yaml]
      token: "*karmada*"
      say: Karmada's repository no longer has {}
    example:
      file: install.sh
      before: |
        kubectl apply -f karmada/artifacts/deploy/controller-manager.yaml
      keeps: |
        kubectl apply -f karmada/artifacts/deploy/karmada-controller-manager.yaml
