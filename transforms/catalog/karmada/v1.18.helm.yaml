format: 1
product: karmada
release: v1.18
rules:
  - id: karmada-init-image
    title: An init config's etcd has no initImage
    why: etcd has had no init container since v1.16, and the key is now silently ignored.
    action: >-
      Delete spec.etcd.local.initImage, and leave local: {} if nothing else is in it.
    evidence:
      - v1.17.5:pkg/karmadactl/cmdinit/config/types.go
      - v1.18.2:pkg/karmadactl/cmdinit/config/types.go
    deprecated: v1.17
    shape: fields
    with:
      group: config.karmada.io
      kinds: [KarmadaInitConfig]
      any-case: true
      mentions: [{word: initImage, after: KarmadaInitConfig}]
      steps:
        - remove: spec.etcd.local.initImage
    example:
      file: init.yaml
      before: |
        apiVersion: config.karmada.io/v1alpha1
        kind: KarmadaInitConfig
        spec: {etcd: {local: {initImage: {tag: "3"}}}}
      after: |
        apiVersion: config.karmada.io/v1alpha1
        kind: KarmadaInitConfig
        spec: {etcd: {local: {}}}
      keeps: |
        apiVersion: config.karmada.io/v1alpha1
        kind: KarmadaInitConfig
        spec: {etcd: {local: {tag: 3.6.6-0}}}

  - id: karmada-cluster-tolerations
    title: Cluster tolerations with Lt or Gt are rejected
    why: >-
      They never tolerated anything, and a stored policy that has one can no longer be edited. Any
      other operator in their place would open tainted clusters.
    action: Delete the whole toleration.
    evidence: [v1.18.2:pkg/util/validation/validation.go, v1.17.5:pkg/util/helper/taint.go]
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [PropagationPolicy, ClusterPropagationPolicy]
      mentions: [{word: clusterTolerations, holding: [Lt, Gt]}]
      steps:
        - at: spec.placement.clusterTolerations[]
          when: {operator: [Lt, Gt]}
          remove: .
          message: a toleration with Lt or Gt is rejected
          note: >-
            this toleration never matched, but the changed placement makes the scheduler look at
            the policy's bindings again
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {placement: {clusterTolerations: [{key: cost, operator: Lt, value: "5"}]}}
      after: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {placement: {clusterTolerations: []}}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {placement: {clusterTolerations: [{key: cost, operator: Exists}]}}

  - id: karmada-empty-field-overrider
    title: A fieldOverrider needs json or yaml
    why: >-
      The webhook rejects an entry with neither. Such an entry emptied the string at its fieldPath,
      so deleting it changes what member clusters receive.
    action: Give it an operation, or delete it once you have checked that field.
    evidence:
      - v1.18.2:pkg/util/validation/validation.go
      - v1.17.5:pkg/util/overridemanager/overridemanager.go
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [OverridePolicy, ClusterOverridePolicy]
      steps:
        - at: spec.overrideRules[].overriders.fieldOverrider[]
          when: {json: {empty: true}, yaml: {empty: true}}
          report: .
          message: this fieldOverrider has neither json nor yaml
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        spec: {overrideRules: [{overriders: {fieldOverrider: [{json: []}]}}]}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: OverridePolicy
        spec: {overrideRules: [{overriders: {fieldOverrider: [{json: [{operator: remove}]}]}}]}

  - id: karmada-zone-matching
    title: zone In matches a cluster by any one of its zones
    why: >-
      All of a cluster's zones had to be listed. Clusters that span zones can now match where they
      did not.
    action: >-
      Check whether a cluster spans a listed and an unlisted zone, and exclude it if it must not
      match.
    evidence: [v1.18.2:pkg/util/selector.go]
    timing: upgrade
    shape: fields
    with:
      group: [policy.karmada.io, search.karmada.io]
      kinds: [PropagationPolicy, ClusterPropagationPolicy, OverridePolicy, ClusterOverridePolicy,
              ClusterTaintPolicy, ResourceRegistry]
      steps:
        - at:
            - spec.placement.clusterAffinity
            - spec.placement.clusterAffinities[]
            - spec.placement.replicaScheduling.weightPreference.staticWeightList[].targetCluster
            - spec.overrideRules[].targetCluster
            - spec.{targetCluster,targetClusters}
          steps:
            - at: fieldSelector.matchExpressions[]
              when: {key: zone, operator: In}
              report: key
              message: clusters with zones outside this list can start to match
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {placement: {clusterAffinity: {fieldSelector: {matchExpressions: [{key: zone, operator: In}]}}}}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {placement: {clusterAffinity: {fieldSelector: {matchExpressions: [{key: zone, operator: NotIn}]}}}}

  - id: karmada-operator-chart-stop
    title: The operator chart has to pass through v1.17.3 or later
    why: >-
      v1.18 makes the CRD an ordinary template. Helm adopts it only with the marks that the hook of
      v1.17.3 and later puts on it, and the hook of v1.17.0 to v1.17.2 fails.
    action: >-
      Deploy v1.17.5 with installCRDs: true, and only then v1.18.
    evidence:
      - v1.17.3:charts/karmada-operator/templates/post-hook-job.yaml
      - v1.18.2:charts/karmada-operator/templates/crd-operator.karmada.io_karmadas.yaml
    timing: upgrade
    shape: chart-stop
    with:
      chart: karmada-operator
      through: v1.17.3
    example:
      file: upgrade.sh
      before: |
        helm upgrade operator karmada-charts/karmada-operator --version v1.16.2
      keeps: |
        helm upgrade operator karmada-charts/karmada-operator --version v1.17.5

  - id: karmada-reuse-values
    title: Reused values break the upgrade of both charts
    why: >-
      The new templates then miss the new defaults. The karmada chart fails to render at v1.17 and
      renders an empty --v= at v1.18, and the operator chart fails to render at v1.18.
    action: Use --reset-then-reuse-values, or give all values anew.
    evidence:
      - v1.17.0:charts/karmada/values.yaml
      - v1.18.2:charts/karmada/values.yaml
      - v1.18.2:charts/karmada-operator/values.yaml
    breaks: v1.17
    shape: chart-option
    with:
      option: reuse-values
      charts:
        - {name: karmada, first: v1.17, last: v1.18}
        - {name: karmada-operator, first: v1.18, last: v1.18}
      message: the values of the last release lack what the new templates need
    example:
      file: upgrade.sh
      before: |
        helm upgrade hub karmada-charts/karmada --reuse-values
      keeps: |
        helm upgrade hub karmada-charts/karmada --reset-then-reuse-values

  - id: karmada-operator-skip-crds
    title: Helm's CRD options no longer affect the operator chart
    why: >-
      The chart has no crds folder any more. Only its value installCRDs decides whether the CRD is
      installed.
    action: >-
      Drop the option. Set installCRDs: false if something else manages the CRD.
    evidence: [v1.18.2:charts/karmada-operator/templates/crd-operator.karmada.io_karmadas.yaml]
    timing: upgrade
    shape: chart-option
    with:
      option: skip-crds
      charts: [{name: karmada-operator, first: v1.18, last: v1.18}]
      message: this option no longer decides what becomes of the CRD
    example:
      file: upgrade.sh
      before: |
        helm upgrade operator karmada-charts/karmada-operator --skip-crds
      keeps: |
        helm upgrade hub karmada-charts/karmada --skip-crds

  - id: karmada-operator-install-crds
    title: >-
      installCRDs: false leaves the operator's CRD to you
    why: >-
      The CRD no longer comes from a crds folder, and without the hook of v1.17.3 it never gets the
      marks that let Helm adopt it.
    action: >-
      Apply operator/config/crds/operator.karmada.io_karmadas.yaml yourself with --server-side, or
      deploy v1.17.5 with installCRDs: true first.
    evidence: [v1.18.2:charts/karmada-operator/templates/crd-operator.karmada.io_karmadas.yaml]
    timing: upgrade
    shape: chart-value
    with:
      chart: karmada-operator
      paths: installCRDs
      matches: ["[Ff]alse"]
      message: with installCRDs off, the chart neither installs nor upgrades the CRD
    example:
      file: upgrade.sh
      before: |
        helm upgrade operator karmada-charts/karmada-operator --set installCRDs=false
      keeps: |
        helm upgrade operator karmada-charts/karmada-operator --set installCRDs=true

  - id: karmada-operator-keep-crds
    title: Without crds.keep, an uninstall deletes every Karmada object
    why: The CRD belongs to the release, and deleting a CRD deletes its objects.
    action: Keep crds.keep true unless that is what you want.
    evidence: [v1.18.2:charts/karmada-operator/templates/crd-operator.karmada.io_karmadas.yaml]
    shape: chart-value
    with:
      chart: karmada-operator
      paths: crds.keep
      matches: ["[Ff]alse"]
      level: note
      message: uninstalling this release would delete every Karmada object
    example:
      file: upgrade.sh
      before: |
        helm upgrade operator karmada-charts/karmada-operator --set crds.keep=false
      keeps: |
        helm upgrade operator karmada-charts/karmada-operator --set crds.keep=true

  - id: karmada-operator-crd-path
    title: The operator chart has no crds folder
    why: The CRD is a template now, so the old path leads nowhere.
    action: Use operator/config/crds/operator.karmada.io_karmadas.yaml.
    evidence: [v1.18.2:charts/karmada-operator/templates/crd-operator.karmada.io_karmadas.yaml]
    shape: word
    with:
      words: karmada-operator/crds
      not_token: ["*v1.[0-9].*", "*v1.1[0-7].*", "*release-1.[0-9]/*", "*release-1.1[0-7]/*"]
      say: "{} no longer exists"
    example:
      file: fetch.sh
      before: |
        curl -O https://example.com/karmada/master/charts/karmada-operator/crds/crd.yaml
      keeps: |
        curl -O https://example.com/karmada/v1.17.5/charts/karmada-operator/crds/crd.yaml

  - id: karmada-operator-crd-url
    title: A URL into the operator chart's crds folder ends with v1.17
    why: It works for the release that it names, but the folder is gone from v1.18 on.
    action: When you raise the version, use operator/config/crds/operator.karmada.io_karmadas.yaml.
    evidence: [v1.18.2:charts/karmada-operator/templates/crd-operator.karmada.io_karmadas.yaml]
    shape: word
    with:
      words: karmada-operator/crds
      token: ["*v1.[0-9].*", "*v1.1[0-7].*", "*release-1.[0-9]/*", "*release-1.1[0-7]/*"]
      level: note
      say: "{} does not exist in later releases"
    example:
      file: fetch.sh
      before: |
        curl -O https://example.com/karmada/v1.17.5/charts/karmada-operator/crds/crd.yaml
      keeps: |
        curl -O https://example.com/karmada/master/charts/karmada-operator/crds/crd.yaml
