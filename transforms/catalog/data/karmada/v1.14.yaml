format: 1
product: karmada
release: v1.14

rules:
  - id: karmada-ctl-ca-cert-path
    title: karmadactl register loses --ca-cert-path
    why: >-
      Up to v1.12, register wrote the CA certificate to that path. v1.13 ignores the flag and v1.14
      fails on it.
    action: Delete the flag. Take the certificate from a kubeconfig if something needs the file.
    evidence:
      - v1.12.0:pkg/karmadactl/register/register.go
      - v1.13.0:pkg/karmadactl/register/register.go
    deprecated: v1.13
    since: v1.13
    shape: command-line
    with:
      programs: karmadactl
      subcommands: register
      cases:
        - from: [unknown, ..v1.13]
          when: [{flag: ca-cert-path, reused: true}]
          report: manual
          message: >-
            karmadactl register no longer writes the file in --ca-cert-path, which this script uses
            elsewhere
        - remove: ca-cert-path
    example:
      file: run.sh
      before: |
        karmadactl register hub:5443 --ca-cert-path=/tmp/ca.crt
      after: |
        karmadactl register hub:5443
      keeps: |
        karmadactl init --ca-cert-file=/tmp/ca.crt

  - id: karmada-failover-eviction
    title: Failover=true alone no longer evicts workloads
    why: >-
      Failed clusters no longer get NoExecute taints by themselves, and such taints evict workloads
      only with --enable-no-execute-taint-eviction.
    action: >-
      Add --enable-no-execute-taint-eviction, write a ClusterTaintPolicy that sets the taints, and
      start the webhook with --allow-no-execute-taint-policy.
    evidence:
      - v1.14.0:cmd/controller-manager/app/options/failover.go
      - v1.14.0:pkg/controllers/cluster/taint_manager.go
    timing: default
    since: v1.14
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: feature-gates, item: Failover, is: "true"}]
      unless: [{flag: enable-no-execute-taint-eviction}]
      report: manual
      message: >-
        from v1.14 on, Failover=true evicts nothing from a failed cluster without
        --enable-no-execute-taint-eviction
    example:
      file: run.sh
      before: |
        karmada-controller-manager --feature-gates=Failover=true
      keeps: |
        karmada-controller-manager --feature-gates=Failover=false

  - id: karmada-controllers-v1-14
    title: An explicit --controllers list misses the controllers of v1.14
    why: >-
      v1.14 adds clustertaintpolicy and federatedResourceQuotaEnforcement. A list without * runs
      only what it names.
    action: >-
      Add clustertaintpolicy and federatedResourceQuotaEnforcement to the list. Write a minus before
      a name to keep that controller off.
    evidence: [v1.14.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: >-
        the list of controllers must also name clustertaintpolicy and
        federatedResourceQuotaEnforcement, which v1.14 adds
      cases:
        - unless: [{flag: controllers, item: [clustertaintpolicy, -clustertaintpolicy]}]
        - unless:
            - flag: controllers
              item: [federatedResourceQuotaEnforcement, -federatedResourceQuotaEnforcement]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster
      keeps: |
        karmada-controller-manager --controllers="*,-cluster"

  - id: karmada-locked-gates-v1-14
    title: Kubernetes feature gates that can no longer be changed in v1.14
    why: >-
      karmada-aggregated-apiserver and karmada-search exit if one of these gates has the other
      value. Once a later release drops the gate, they exit on any value.
    action: >-
      Delete the gate from --feature-gates. If you had set it to the other value, first check that
      you can do without that.
    evidence: [v1.14.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go]
    since: v1.14
    shape: command-line
    with:
      programs: karmada-api-extensions
      items:
        flag: feature-gates
        locked:
          RetryGenerateName: true
          StrictCostEnforcementForVAP: true
          StrictCostEnforcementForWebhooks: true
          StructuredAuthorizationConfiguration: true
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=RetryGenerateName=true --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=RetryGenerateName=true

  - id: karmada-dropped-gates-v1-14
    title: Kubernetes gates that v1.14 drops
    why: >-
      The aggregated API server and search no longer know InPlacePodVerticalScaling, and exit on an
      unknown gate.
    action: Check that you can do without the gate, and delete it from --feature-gates.
    evidence:
      - v1.13.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go
      - v1.14.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go
    since: v1.14
    shape: command-line
    with:
      programs: karmada-api-extensions
      when: [{flag: feature-gates, item: [InPlacePodVerticalScaling]}]
      report: manual
      message: InPlacePodVerticalScaling is an unknown feature gate from v1.14 on
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=InPlacePodVerticalScaling=true
      keeps: |
        kube-apiserver --feature-gates=InPlacePodVerticalScaling=true

  - id: karmada-quota-name
    title: A FederatedResourceQuota's name has at most 63 characters
    why: The name becomes a label value, so the webhook rejects a longer one.
    action: Create the quota again under a shorter name.
    evidence: [v1.14.0:pkg/webhook/federatedresourcequota/validating.go]
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [FederatedResourceQuota]
      steps:
        - when: {metadata.name: {longer-than: 63}}
          report: metadata.name
          message: metadata.name is longer than 63 characters
    example:
      file: quota.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: FederatedResourceQuota
        metadata: {name: quota-for-the-checkout-team-in-the-northern-production-clusters-1}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: FederatedResourceQuota
        metadata: {name: quota-for-the-checkout-team}

  - id: karmada-metric-recreate-removed
    title: recreate_resource_to_cluster is gone
    why: >-
      An alert on it never fires. Its successor is close but not equal, because the old counter also
      rose when nothing was created.
    action: Use create_resource_to_cluster{recreate="true"} and check the thresholds.
    evidence: ["v1.13.0:pkg/controllers/status/work_status_controller.go", "v1.14.0:pkg/metrics/resource.go"]
    since: v1.14
    shape: report-metric-use
    with:
      metrics: [recreate_resource_to_cluster]
      prefix: karmada_
      message: recreate_resource_to_cluster is no longer exposed
    example:
      file: rule.yaml
      before: |
        expr: rate(recreate_resource_to_cluster[5m]) > 1
      keeps: |
        expr: rate(create_resource_to_cluster{recreate="true"}[5m]) > 1

  - id: karmada-metric-update-counts-more
    title: update_resource_to_cluster counts every update
    why: It used to count only repairs of drift. It now rises with ordinary updates too.
    action: >-
      Review the thresholds. The new label operationResult tells which updates changed nothing.
    evidence: ["v1.14.0:pkg/controllers/execution/execution_controller.go"]
    timing: default
    since: v1.14
    shape: report-metric-use
    with:
      metrics: [update_resource_to_cluster]
      prefix: karmada_
      message: update_resource_to_cluster will also count ordinary updates
    example:
      file: rule.yaml
      before: |
        expr: rate(update_resource_to_cluster[5m]) > 1
      keeps: |
        expr: rate(delete_resource_from_cluster[5m]) > 1

  - id: karmada-terminating-taint
    title: A cluster that is being removed is no longer tainted
    why: Nothing sets `cluster.karmada.io/terminating`, so a toleration of it does nothing and a script never sees it.
    action: Delete the toleration. In a script, test the Cluster's `deletionTimestamp`.
    evidence: [v1.13.0:pkg/apis/cluster/v1alpha1/well_known_constants.go]
    since: v1.14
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
