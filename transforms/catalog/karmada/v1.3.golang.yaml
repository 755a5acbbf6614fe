format: 1
product: karmada
release: v1.3
rules:
  - id: karmada-search-annotation
    title: Search results name their cluster in a new annotation
    why: karmada-search no longer sets `cluster.karmada.io/name`, so whatever reads it gets nothing.
    action: Read `resource.karmada.io/cached-from-cluster`, which has the same value.
    evidence: [v1.2.0:pkg/registry/search/storage/cache.go, v1.3.0:pkg/apis/cluster/v1alpha1/well_known_constants.go]
    since: v1.3
    shape: word
    with:
      words: cluster.karmada.io/name
      used_as: [annotation, other]
      becomes: resource.karmada.io/cached-from-cluster
      say: the annotation {} becomes resource.karmada.io/cached-from-cluster
    example:
      file: search.sh
      before: |
        jq '.items[].metadata.annotations["cluster.karmada.io/name"]' found.json
      after: |
        jq '.items[].metadata.annotations["resource.karmada.io/cached-from-cluster"]' found.json
      keeps: |
        kubectl get clusters -l cluster.karmada.io/name=oslo

  - id: karmada-chart-path
    title: The chart moved to charts/karmada
    why: Up to v1.2 it was the folder charts/ itself.
    action: Put `karmada/` after `charts/`.
    evidence: [v1.2.0:charts/Chart.yaml, v1.3.0:charts/karmada/Chart.yaml]
    shape: word
    with:
      words: [charts/values.yaml, charts/Chart.yaml, charts/_crds, charts/templates]
      near: karmada-io/karmada
      token: "*karmada-io/karmada[/.]*"
      say: Karmada's repository no longer has {}
    example:
      file: fetch.sh
      before: |
        curl -O https://raw.githubusercontent.com/karmada-io/karmada/master/charts/values.yaml
      keeps: |
        curl -O https://raw.githubusercontent.com/karmada-io/karmada/master/charts/karmada/values.yaml

  - id: karmada-chart-source-path
    title: An application installs the chart from charts/
    why: From v1.3 that folder of Karmada's repository holds several charts, and is none itself.
    action: Set the path to `charts/karmada`, together with the revision.
    evidence: [v1.2.0:charts/Chart.yaml, v1.3.0:charts/karmada/Chart.yaml]
    shape: word
    with:
      words: charts
      keys: path
      token: [charts, charts/]
      near: karmada-io/karmada
      say: the chart moves from {} to charts/karmada
    example:
      file: application.yaml
      before: |
        source: {repoURL: https://github.com/karmada-io/karmada, path: charts}
      keeps: |
        source: {repoURL: https://github.com/karmada-io/karmada, path: charts/karmada}
