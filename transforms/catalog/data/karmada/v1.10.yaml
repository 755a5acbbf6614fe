format: 1
product: karmada
release: v1.10

rules:
  - id: karmada-hpa-replicas-syncer
    title: hpaReplicasSyncer is split in two
    why: >-
      --controllers ignores the old name. Its successors, hpaScaleTargetMarker and
      deploymentReplicasSyncer, are off by default, and the second handles Deployments only.
    action: >-
      Replace hpaReplicasSyncer in the list of controllers with hpaScaleTargetMarker and
      deploymentReplicasSyncer.
    evidence: [v1.10.0:cmd/controller-manager/app/controllermanager.go]
    timing: silent
    since: v1.10
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, item: hpaReplicasSyncer}]
      report: manual
      message: the list of controllers names hpaReplicasSyncer, which no longer exists
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers="*,hpaReplicasSyncer"
      keeps: |
        karmada-controller-manager --controllers="*,deploymentReplicasSyncer"

  - id: karmada-ctl-cluster-zones
    title: karmadactl join takes a list of zones
    why: >-
      --cluster-zones replaces --cluster-zone, on which join fails from v1.10 on.
    action: Pass the same value as --cluster-zones.
    evidence:
      - v1.9.0:pkg/karmadactl/join/join.go
      - v1.10.0:pkg/karmadactl/join/join.go
    deprecated: v1.7
    since: v1.7
    shape: command-line
    with:
      programs: karmadactl
      subcommands: join
      rename: {cluster-zone: cluster-zones}
    example:
      file: run.sh
      before: |
        karmadactl join oslo --cluster-zone=a
      after: |
        karmadactl join oslo --cluster-zones=a
      keeps: |
        karmadactl join oslo --cluster-region=north

  - id: karmada-priority-and-fairness-gate
    title: The APIPriorityAndFairness gate can no longer be turned off
    why: >-
      Every installer up to v1.9 set APIPriorityAndFairness=false on the aggregated API server and
      search. They exit on it from v1.10 on, and keep the feature off by themselves.
    action: Delete APIPriorityAndFairness from --feature-gates, and the flag once it is empty.
    evidence:
      - v1.9.0:artifacts/deploy/karmada-aggregated-apiserver.yaml
      - v1.10.0:cmd/aggregated-apiserver/app/options/options.go
    since: v1.10
    shape: command-line
    with:
      programs: karmada-api-extensions
      items: {flag: feature-gates, remove: APIPriorityAndFairness}
      mentions_after_program: APIPriorityAndFairness
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=APIPriorityAndFairness=false --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=APIPriorityAndFairness=false

  - id: karmada-controllers-v1-10
    title: An explicit --controllers list misses the controllers of v1.10
    why: v1.10 adds workloadRebalancer. A list without * runs only what it names.
    action: >-
      Add workloadRebalancer to the list. Write a minus before a name to keep that controller off.
    evidence: [v1.10.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: the list of controllers must also name workloadRebalancer, which v1.10 adds
      cases:
        - unless: [{flag: controllers, item: [workloadRebalancer, -workloadRebalancer]}]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster
      keeps: |
        karmada-controller-manager --controllers="*,-cluster"

  - id: karmada-locked-gates-v1-10
    title: Kubernetes feature gates that can no longer be changed in v1.10
    why: >-
      karmada-aggregated-apiserver and karmada-search exit if one of these gates has the other
      value. Once a later release drops the gate, they exit on any value.
    action: >-
      Delete the gate from --feature-gates. If you had set it to the other value, first check that
      you can do without that.
    evidence: [v1.10.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go]
    since: v1.10
    shape: command-line
    with:
      programs: karmada-api-extensions
      items:
        flag: feature-gates
        locked:
          APIListChunking: true
          CustomResourceValidationExpressions: true
          KMSv2: true
          KMSv2KDF: true
          RemainingItemCount: true
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=APIListChunking=true --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=APIListChunking=true

  - id: karmada-volume-claims
    title: etcd's volume claim no longer has resources.claims
    why: >-
      The field left the Kubernetes type that the operator embeds, so strict validation rejects it.
    action: Delete resources.claims from the volumeClaim.
    evidence: [v1.10.0:operator/config/crds/operator.karmada.io_karmadas.yaml]
    shape: fields
    with:
      group: operator.karmada.io
      kinds: [Karmada]
      steps:
        - report: spec.components.etcd.local.volumeData.volumeClaim.spec.resources.claims
          message: resources.claims no longer exists in a volume claim
    example:
      file: karmada.yaml
      before: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {etcd: {local: {volumeData: {volumeClaim: {spec: {resources: {claims: []}}}}}}}}
      keeps: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {etcd: {local: {resources: {claims: []}}}}}

  - id: karmada-binding-webhooks
    title: Bindings get their permanent IDs from the webhook
    why: >-
      Without the two mutating entries, ResourceBindings and ClusterResourceBindings have no ID for
      their Works to carry.
    action: >-
      Copy both entries from the target release's artifacts/deploy/webhook-configuration.yaml, with
      your own address and CA.
    evidence: [v1.10.0:artifacts/deploy/webhook-configuration.yaml]
    since: v1.10
    shape: webhooks
    with:
      owner: karmada
      landmarks: [/mutate-propagationpolicy, /validate-propagationpolicy]
      require:
        - {path: /mutate-resourcebinding, since: v1.10}
        - {path: /mutate-clusterresourcebinding, since: v1.10}
    example:
      file: webhooks.yaml
      before: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: MutatingWebhookConfiguration
        webhooks:
          - clientConfig: {url: "https://karmada-webhook/mutate-propagationpolicy"}
      keeps: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: MutatingWebhookConfiguration
        webhooks:
          - clientConfig: {url: "https://karmada-webhook/mutate-propagationpolicy"}
          - clientConfig: {url: "https://karmada-webhook/mutate-resourcebinding"}
          - clientConfig: {url: "https://karmada-webhook/mutate-clusterresourcebinding"}

  - id: karmada-uid-labels
    title: Permanent IDs replace the uid labels
    why: A selector on them matches nothing. The new value is generated, and is not the UID.
    action: Select on the `/permanent-id` label of the same prefix, with the value from the owner's own label.
    evidence: [v1.9.0:pkg/apis/work/v1alpha2/well_known_constants.go, v1.9.0:pkg/apis/policy/v1alpha1/well_known_constants.go]
    deprecated: v1.8
    since: v1.8
    shape: word
    with:
      words:
        - propagationpolicy.karmada.io/uid
        - clusterpropagationpolicy.karmada.io/uid
        - resourcebinding.karmada.io/uid
        - clusterresourcebinding.karmada.io/uid
        - work.karmada.io/uid
      used_as: [selector, other]
      say: the label {} is no longer set
    example:
      file: list.sh
      before: |
        kubectl get works -A -l "resourcebinding.karmada.io/uid=$1"
      keeps: |
        kubectl get works -A -l "resourcebinding.karmada.io/permanent-id=$1"

  - id: karmada-binding-key-labels
    title: The key labels of bindings are gone
    why: A selector on them matches nothing, and the value that replaces them cannot be computed offline.
    action: Select on the binding's `/permanent-id` label instead of `/key`. `/depended-id` has no successor.
    evidence: [v1.9.0:pkg/apis/work/v1alpha2/well_known_constants.go, v1.9.0:pkg/dependenciesdistributor/dependencies_distributor.go]
    since: v1.8
    shape: word
    with:
      words: [resourcebinding.karmada.io/key, clusterresourcebinding.karmada.io/key, resourcebinding.karmada.io/depended-id]
      used_as: [selector, other]
      say: the label {} is no longer set
    example:
      file: list.sh
      before: |
        kubectl get works -A -l "resourcebinding.karmada.io/key=$1"
      keeps: |
        kubectl get works -A -l "resourcebinding.karmada.io/permanent-id=$1"

  - id: karmada-work-name-labels
    title: A Work's name and namespace are annotations, no longer labels
    why: A selector on them matches nothing.
    action: Select on `work.karmada.io/permanent-id`, or filter on the annotation of the same key.
    evidence: [v1.10.0:pkg/util/helper/work.go]
    since: v1.8
    shape: word
    with:
      words: [work.karmada.io/name, work.karmada.io/namespace]
      used_as: selector
      say: >-
        {} is now only an annotation, so a label selector no longer matches it
    example:
      file: list.sh
      before: |
        kubectl get deployments -l work.karmada.io/namespace=karmada-es-oslo
      keeps: |
        kubectl get deployment web -o jsonpath='{.metadata.annotations.work\.karmada\.io/namespace}'
