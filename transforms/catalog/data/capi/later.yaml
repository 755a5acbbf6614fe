# When a release is added to the catalog, this rule moves on to the next.
format: 1
product: capi
release: v1.15

rules:
  - id: capi-unknown-release
    title: The target is later than the newest Cluster API release that is known
    why: The rules end at v1.14, so a clean result would say nothing about what later releases break.
    action: >-
      Use a newer karmada-migrate. Or read the migration notes of each later release, and then skip
      this rule.
    evidence: [v1.14.0:docs/book/src/developer/providers/migrations]
    shape: word
    with:
      words: [cluster.x-k8s.io, sigs.k8s.io/cluster-api, clusterctl]
      once: true
      say: this repository uses Cluster API, whose releases after v1.14 are not known and not checked
    example:
      file: init.sh
      before: |
        clusterctl init --infrastructure docker
      keeps: |
        kubectl get nodes
