format: 1
product: karmada
release: v1.18

rules:
  - id: karmada-lease-flags
    title: The controller manager loses its two lease flags
    why: >-
      karmada-controller-manager exits on --cluster-lease-duration and
      --cluster-lease-renew-interval-fraction. They never had an effect there. karmada-agent still
      uses both.
    action: >-
      Delete both flags wherever they reach karmada-controller-manager. Do not move them to the
      agent.
    evidence:
      - v1.17.5:cmd/controller-manager/app/options/options.go
      - v1.18.2:cmd/controller-manager/app/options/options.go
      - v1.18.2:cmd/agent/app/options/options.go
    deprecated: v1.17
    shape: command-line
    with:
      programs: karmada-controller-manager
      remove: [cluster-lease-duration, cluster-lease-renew-interval-fraction]
      mentions: [cluster-lease-duration, cluster-lease-renew-interval-fraction]
      kept_by: karmada-agent
    example:
      file: run.sh
      before: |
        karmada-controller-manager --cluster-lease-duration=60s --v=2
      after: |
        karmada-controller-manager --v=2
      keeps: |
        karmada-agent --cluster-lease-duration=60s --v=2

  - id: karmada-log-verbosity
    title: Components log at level 2
    why: >-
      Karmada's installers now start every component with --v=2, where most had 4 or no level.
      Manifests that were copied from them keep the old level. Nothing breaks either way.
    action: Use --v=2 unless you chose the level. --set-verbosity N forces one everywhere.
    evidence:
      - v1.18.2:charts/karmada/values.yaml
      - v1.18.2:pkg/karmadactl/cmdinit/kubernetes/command.go
    sets-verbosity: true
    timing: upgrade
    since: v1.18
    shape: command-line
    with:
      cases:
        - programs: [karmada-servers, kube-apiserver]
          level: {flag: v, old: [4], new: 2}
        - programs: kube-controller-manager
          level: {flag: v, old: [4, 5], new: 2}
    example:
      file: pod.yaml
      before: |
        kind: Pod
        spec:
          containers:
            - image: karmada/karmada-scheduler:v1.18.2
              command: [karmada-scheduler, --v=4]
      after: |
        kind: Pod
        spec:
          containers:
            - image: karmada/karmada-scheduler:v1.18.2
              command: [karmada-scheduler, --v=2]
      keeps: |
        kind: Pod
        metadata: {namespace: kube-system}
        spec:
          containers:
            - image: registry.k8s.io/kube-apiserver:v1.35.2
              command: [kube-apiserver, --v=4]

  - id: karmada-init-image
    title: An init config's etcd has no initImage
    why: etcd has had no init container since v1.16, and the key is now silently ignored.
    action: >-
      Delete spec.etcd.local.initImage, and leave local: {} if nothing else is in it.
    evidence:
      - v1.17.5:pkg/karmadactl/cmdinit/config/types.go
      - v1.18.2:pkg/karmadactl/cmdinit/config/types.go
    deprecated: v1.17
    since: v1.16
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
          message: a cluster toleration with the operator Lt or Gt is rejected from v1.18 on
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
    action: >-
      Give the fieldOverrider a json or yaml operation. Or delete it, once you have checked that
      member clusters may receive the field at fieldPath unchanged.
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
          # A policy with overflowAffinities was written for v1.18.
          unless: {overflowAffinities: {exists: true}}
          steps:
            - at: fieldSelector.matchExpressions[]
              when: {key: zone, operator: In}
              report: key
              message: >-
                from v1.18 on, zone In also matches a cluster that has only some of its zones in
                this list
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
      In v1.18 the CRD is an ordinary template. Helm adopts it only if it has Helm's ownership label
      and annotations, which the chart's hook adds from v1.17.3 on. The hook of v1.17.0 to v1.17.2
      fails.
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
      Reused values replace the new chart's defaults, which its templates need. The karmada chart
      fails to render at v1.17 and renders an empty --v= at v1.18, and the operator chart fails to
      render at v1.18.
    action: >-
      Delete the option, and keep all your values in the repository. Only if you run helm upgrade
      yourself, you can write --reset-then-reuse-values instead.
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
      message: >-
        {option} reuses the last release's values, which lack defaults that the new chart needs
    example:
      file: upgrade.sh
      before: |
        helm upgrade hub karmada-charts/karmada --reuse-values
      keeps: |
        helm upgrade hub karmada-charts/karmada --reset-then-reuse-values

  - id: karmada-operator-skip-crds
    title: Skipping CRDs no longer affects the operator chart
    why: >-
      The chart has no crds folder any more. Only its value installCRDs decides whether the CRD is
      installed.
    action: >-
      Delete the option. If something else manages the CRD, set installCRDs: false in the chart's
      values.
    evidence: [v1.18.2:charts/karmada-operator/templates/crd-operator.karmada.io_karmadas.yaml]
    timing: upgrade
    since: v1.18
    shape: chart-option
    with:
      option: skip-crds
      charts: [{name: karmada-operator, first: v1.18, last: v1.18}]
      message: >-
        {option} no longer keeps the chart from installing its CRD; the value installCRDs: false
        does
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
      The CRD no longer comes from a crds folder. Helm can adopt it later only if the hook of
      v1.17.3 or later has given it Helm's ownership label and annotations.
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
      message: >-
        with installCRDs: false, the chart neither installs nor upgrades the CRD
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
    ends: never
    shape: chart-value
    with:
      chart: karmada-operator
      paths: crds.keep
      matches: ["[Ff]alse"]
      level: note
      message: >-
        with crds.keep: false, uninstalling this release would delete every Karmada object
    example:
      file: upgrade.sh
      before: |
        helm upgrade operator karmada-charts/karmada-operator --set crds.keep=false
      keeps: |
        helm upgrade operator karmada-charts/karmada-operator --set crds.keep=true

  - id: karmada-operator-crd-path
    title: The operator chart has no crds folder
    why: From v1.18 on the CRD is a template of the chart, so the folder crds no longer exists.
    action: Use operator/config/crds/operator.karmada.io_karmadas.yaml.
    evidence: [v1.18.2:charts/karmada-operator/templates/crd-operator.karmada.io_karmadas.yaml]
    shape: word
    with:
      words: karmada-operator/crds
      # Karmada's own layout, an unpacked chart, or Karmada's CRD by name.
      token: ["*charts/karmada-operator/*", karmada-operator/*, ./karmada-operator/*, /tmp/*, $*, "*operator.karmada.io_*"]
      not_token: ["*v1.[0-9].*", "*v1.1[0-7].*", "*release-1.[0-9]/*", "*release-1.1[0-7]/*"]
      say: >-
        {} no longer exists in v1.18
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
      say: >-
        {} does not exist from v1.18 on; use operator/config/crds when you raise this version
    example:
      file: fetch.sh
      before: |
        curl -O https://example.com/karmada/v1.17.5/charts/karmada-operator/crds/crd.yaml
      keeps: |
        curl -O https://example.com/karmada/master/charts/karmada-operator/crds/crd.yaml

  - id: karmada-metric-cluster-name-label
    title: The cluster_name label of cluster metrics is now member_cluster
    why: >-
      A query that names the old label gives no error. Its matchers find nothing, its groupings merge
      all clusters, and its alerts no longer say which cluster they are about.
    action: Use member_cluster for these metrics, in the query and in whatever reads its result.
    evidence: ["v1.16.0:pkg/metrics/cluster.go", "v1.18.2:pkg/metrics/cluster.go"]
    deprecated: v1.16
    since: v1.16
    shape: rename-metric-label
    with:
      metrics:
        - cluster_ready_state
        - cluster_node_number
        - cluster_ready_node_number
        - cluster_memory_allocatable_bytes
        - cluster_cpu_allocatable_number
        - cluster_pod_allocatable_number
        - cluster_memory_allocated_bytes
        - cluster_cpu_allocated_number
        - cluster_pod_allocated_number
        - eviction_kind_total
      histograms: [cluster_sync_status_duration_seconds]
      prefix: karmada_
      label: cluster_name
      to: member_cluster
      note: stored samples and agents from before v1.16 have no member_cluster label
    example:
      file: rule.yaml
      before: |
        expr: min by (cluster_name) (cluster_ready_state) == 0
        annotations: {summary: "{{ $labels.cluster_name }} is down"}
      after: |
        expr: min by (member_cluster) (cluster_ready_state) == 0
        annotations: {summary: "{{ $labels.member_cluster }} is down"}
      keeps: |
        expr: min by (cluster_name) (elasticsearch_cluster_health_up) == 0

  - id: karmada-metric-cluster-label
    title: The cluster label of the resource counters is now member_cluster
    why: >-
      A query that names the old label gives no error. It finds nothing, merges all clusters, or
      picks up a cluster label that your Prometheus adds.
    action: >-
      Use member_cluster where the member cluster is meant, in the query and in whatever reads its
      result. Keep cluster where it is your own label.
    evidence: ["v1.16.0:pkg/metrics/resource.go", "v1.18.2:pkg/metrics/resource.go"]
    deprecated: v1.16
    since: v1.16
    shape: rename-metric-label
    with:
      metrics: [create_resource_to_cluster, update_resource_to_cluster, delete_resource_from_cluster]
      prefix: karmada_
      label: cluster
      to: member_cluster
      common: true
      note: stored samples from before v1.16 have no member_cluster label
    example:
      file: rule.yaml
      before: |
        expr: sum by (cluster) (rate(create_resource_to_cluster[5m]))
      after: |
        expr: sum by (member_cluster) (rate(create_resource_to_cluster[5m]))
      keeps: |
        expr: sum by (cluster) (cluster_ready_state)

  - id: karmada-metric-estimator-value
    title: The estimator's extension point Estimator is now estimate_replicas
    why: >-
      v1.16 and v1.17 record each replica estimate under both values, and later releases only under
      the new one. A matcher on the old value finds nothing, and a sum over both falls.
    action: >-
      Match estimate_replicas. Delete a matcher that only excluded the copies, and review the
      thresholds of sums.
    evidence:
      - v1.17.5:pkg/estimator/server/framework/runtime/framework.go
      - v1.18.2:pkg/estimator/server/framework/runtime/framework.go
    deprecated: v1.16
    since: v1.16
    shape: map-metric-value
    with:
      series:
        - labels: [estimating_plugin_extension_point]
          histograms:
            - karmada_scheduler_estimator_estimating_plugin_execution_duration_seconds
            - karmada_scheduler_estimator_estimating_plugin_extension_point_duration_seconds
      values: {Estimator: estimate_replicas}
      rewrite: ["=", "=~"]
    example:
      file: rule.yaml
      before: |
        expr: |
          karmada_scheduler_estimator_estimating_plugin_execution_duration_seconds_sum{
            estimating_plugin_extension_point="Estimator"}
      after: |
        expr: |
          karmada_scheduler_estimator_estimating_plugin_execution_duration_seconds_sum{
            estimating_plugin_extension_point="estimate_replicas"}
      keeps: |
        expr: up{component="Estimator"}

  - id: karmada-estimator-go-api
    title: The estimator's Go types change
    why: >-
      The API moved to proto3. Built estimators keep working, but source that uses these fields stops
      compiling when its Karmada dependency reaches v1.18. The new accessors return errors.
    action: Change the code as the finding says, together with the dependency.
    evidence: [v1.17.5:pkg/estimator/pb/types.go, v1.18.2:pkg/estimator/pb/helpers.go, v1.18.2:pkg/estimator/server/framework/interface.go]
    since: v1.18
    shape: go-use
    with:
      module: github.com/karmada-io/karmada/pkg/estimator
      uses:
        - package: [pb, server/framework]
          member: [ResourceRequest, GetResourceRequest]
          say: ResourceRequest is deprecated and no longer a ResourceList; use UnmarshalResourceRequest and SetResourceRequest
        - package: [pb, server/framework]
          member: [Tolerations, GetTolerations]
          say: Tolerations is deprecated and now holds pointers; use UnmarshalTolerations and SetTolerations
        - package: [pb, server/framework]
          member: [NodeAffinity, GetNodeAffinity]
          say: NodeAffinity is deprecated; use UnmarshalNodeAffinity and SetNodeAffinity
        - package: pb
          member: APIVersion
          say: ObjectReference.APIVersion becomes ApiVersion
        - package: pb
          member: UnschedulableThreshold
          unless_line: [Duration(, int64(]
          say: UnschedulableThreshold becomes an int64; convert with time.Duration(...) and int64(...)
        - package: pb
          code: ["ReplicaRequirements: $._{", "ReplicaRequirements = $._{"]
          say: the field ReplicaRequirements becomes a pointer
        - package: pb
          code: ["Resource: $.ObjectReference{", "Resource = $.ObjectReference{"]
          say: the field Resource becomes a pointer
        - package: pb
          code: "[]$.Component"
          say: Components becomes []*pb.Component
        - package: pb
          code:
            - ") MaxAvailableReplicas(... *$.MaxAvailableReplicasRequest)"
            - ") MaxAvailableComponentSets(... *$.MaxAvailableComponentSetsRequest)"
            - ") GetUnschedulableReplicas(... *$.UnschedulableReplicasRequest)"
          unless: UnimplementedEstimatorServer
          say: this server has to embed service.UnimplementedEstimatorServer
        - package: pb
          code: ") Estimate(... *$.ReplicaRequirements)"
          say: a plugin's Estimate takes (ctx, framework.ReplicaEstimationContext)
        - package: pb
          code: ") EstimateComponents(... []$.Component"
          say: a plugin's EstimateComponents takes (ctx, framework.ComponentEstimationContext)
    example:
      file: server.go
      before: |
        package quota

        import "github.com/karmada-io/karmada/pkg/estimator/pb"

        func wanted(r *pb.ReplicaRequirements) any { return r.ResourceRequest }
      keeps: |
        package quota

        import "github.com/karmada-io/karmada/pkg/estimator/pb"

        func wanted(r *pb.ReplicaRequirements) (any, error) { return r.UnmarshalResourceRequest() }

  - id: karmada-estimator-go-import
    title: Go code builds on the estimator's API
    why: Its types changed with proto3, and only a compiler finds every use.
    action: Build this code against Karmada v1.18, and mend what the compiler reports.
    evidence: [v1.18.2:pkg/estimator/pb/estimator.proto]
    timing: upgrade
    since: v1.18
    shape: go-use
    with:
      module: github.com/karmada-io/karmada/pkg/estimator
      level: note
      uses:
        - {package: "*", say: this package's types change in v1.18}
    example:
      file: client.go
      before: |
        package quota

        import "github.com/karmada-io/karmada/pkg/estimator/service"
      keeps: |
        package quota

        import "github.com/karmada-io/karmada/pkg/apis/work/v1alpha2"

  - id: karmada-estimator-proto-file
    title: The estimator's messages moved to estimator.proto
    why: generated.proto is gone. Its successor is proto3, with the same field numbers.
    action: Use pkg/estimator/pb/estimator.proto, and regenerate.
    evidence: [v1.17.5:pkg/estimator/pb/generated.proto, v1.18.2:pkg/estimator/pb/estimator.proto]
    since: v1.18
    shape: word
    with:
      words: estimator/pb/generated.proto
      say: "{} becomes estimator/pb/estimator.proto"
    example:
      file: quota.proto
      before: |
        import "pkg/estimator/pb/generated.proto";
      keeps: |
        import "k8s.io/api/core/v1/generated.proto";

  - id: karmada-estimator-proto-fields
    title: A copy of the estimator's messages lacks the new fields
    why: The scheduler still fills the old fields, but they are deprecated.
    action: Replace the copy with pkg/estimator/pb/estimator.proto of v1.18, and regenerate.
    evidence: [v1.18.2:pkg/estimator/pb/estimator.proto]
    since: v1.18
    shape: word
    with:
      words: [resourceRequest, nodeAffinity, tolerations, "package github.com.karmada_io.karmada.pkg.estimator.pb"]
      files: "*.proto"
      near: package github.com.karmada_io.karmada.pkg.estimator.pb
      not_near: resourceRequestBytes
      say: "`{}` is from before v1.18, where resourceRequestBytes, nodeAffinityBytes and tolerationsBytes replace the fields without the suffix"
    example:
      file: estimator.proto
      before: |
        package github.com.karmada_io.karmada.pkg.estimator.pb;
        message NodeClaim { repeated Toleration tolerations = 3; }
      keeps: |
        package example.pods;
        message NodeClaim { repeated Toleration tolerations = 3; }
