format: 1
product: karmada
release: v1.14
rules:
  - id: karmada-terminating-taint
    title: A cluster that is being removed is no longer tainted
    why: Nothing sets `cluster.karmada.io/terminating`, so a toleration of it does nothing and a script never sees it.
    action: Delete the toleration. In a script, test the Cluster's `deletionTimestamp`.
    evidence: [v1.13.0:pkg/apis/cluster/v1alpha1/well_known_constants.go]
    shape: word
    with:
      words: cluster.karmada.io/terminating
      say: the taint {} is no longer set
    example:
      file: tolerations.yaml
      before: |
        clusterTolerations: [{key: cluster.karmada.io/terminating, operator: Exists}]
      keeps: |
        clusterTolerations: [{key: cluster.karmada.io/not-ready, operator: Exists}]
