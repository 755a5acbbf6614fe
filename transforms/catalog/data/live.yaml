# What `cluster scan` reads, and the findings that only a cluster shows.
format: 1
product: karmada
release: v1.0
tables:
  live-kinds:
    - {groups: apps, kinds: [Deployment, StatefulSet, DaemonSet], holding: [karmada, cluster-api]}
    - {groups: [""], kinds: ConfigMap, holding: ['"panels"', '"templating"', '"expr"', " expr: "]}
    - {groups: admissionregistration.k8s.io, kinds: "*WebhookConfiguration", holding: karmada}
    - {groups: monitoring.coreos.com, kinds: [PrometheusRule, ServiceMonitor, PodMonitor, AlertmanagerConfig]}
    - {groups: sloth.slok.dev, kinds: PrometheusServiceLevel}
    - {groups: [operator.karmada.io, policy.karmada.io, config.karmada.io], kinds: "*"}
    - {groups: networking.karmada.io, kinds: MultiClusterService}
    - {groups: work.karmada.io, kinds: "*ResourceBinding", holding: [Graciously, Immediately]}
  # Never listed, whatever a rule file adds to the other tables. A Work holds whole Secrets.
  secret-kinds:
    - {groups: "*", kinds: Secret}
    - {groups: work.karmada.io, kinds: Work}
  # These hold an earlier copy of the object, or of a policy, which nobody has to migrate.
  copying-annotations:
    - kubectl.kubernetes.io/last-applied-configuration
    - kapp.k14s.io/original
    - policy.karmada.io/applied-placement
  # Other providers share these groups, and some still use v1alpha3.
  dropped-versions:
    - product: capi
      target: v1.0
      groups: [cluster.x-k8s.io, "*.cluster.x-k8s.io"]
      kinds: [Cluster, ClusterClass, ClusterResourceSet*, Machine*, Kubeadm*, Docker*,
              AWS*, EKS*, Azure*, DO*, GCP*, IBM*, Metal3*, Packet*, VSphere*]
      versions: [v1alpha2, v1alpha3, v1alpha4, v1alpha5]
    - product: capi
      target: v1.11
      groups: [cluster.x-k8s.io, "*.cluster.x-k8s.io"]
      kinds: [Cluster, ClusterClass, ClusterResourceSet*, Machine*, Kubeadm*, Docker*, Dev*, IPAddress*]
      versions: v1beta1
      later: true
    - product: aws
      target: v2.0
      groups: "*.cluster.x-k8s.io"
      kinds: [AWS*, EKS*]
      versions: v1beta1
  # `cluster verify` sends the objects of these groups and their subgroups, changed or not.
  verified-groups: [karmada.io, cluster.x-k8s.io]
  helm-owned-crds: [karmadas.operator.karmada.io]
  # Rules whose old form blocks every update of a stored object, and that form.
  refused-updates:
    karmada-cluster-tolerations: an Lt or Gt toleration
    karmada-purge-mode: an old purgeMode
rules:
  - id: karmada-live-running
    title: The release that a cluster runs
    why: Rules that keep an old default run only when they know where the upgrade starts.
    action: Give it to the other commands with --from.
    shape: built-in

  - id: karmada-live-unread
    title: Part of the cluster could not be read
    why: A list was forbidden or failed, so nothing is known about what it holds.
    action: Scan as a user who may list it. A failed list often means that a conversion webhook is down.
    shape: built-in

  - id: karmada-live-refused-update
    title: A stored object can no longer be updated
    why: Updates are validated like new objects, so even removing a finalizer fails until the old form is gone.
    action: Apply the fix to the live object before the upgrade, also if no file holds the old form.
    shape: built-in

  - id: karmada-live-dry-run
    title: The server refuses a migrated object
    why: A strict server-side dry run of the migrated object failed, and so would its deployment.
    action: Correct the field, or verify against a cluster that has the target's CRDs and the object's namespace.
    shape: built-in

  - id: karmada-live-crd-ownership
    title: The operator's CRD does not belong to a Helm release
    why: The v1.18 operator chart has the CRD as an ordinary template, and Helm refuses to take over an object without its marks.
    action: "If Helm installed the operator, first deploy its chart at v1.17.3 or later with `installCRDs: true`, which adds the marks."
    evidence: [v1.17.3:charts/karmada-operator/templates/post-hook-job.yaml]
    breaks: v1.18
    shape: built-in
