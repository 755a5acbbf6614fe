format: 1
product: karmada
release: v1.6

rules:
  - id: karmada-skipped-namespaces
    title: An explicit list of skipped namespaces must name kube-.*
    why: >-
      Namespaces that start with kube- were always skipped. That is now only the default of
      --skipped-propagating-namespaces, so any other value lets them propagate.
    action: Add kube-.* to the list, unless you mean to propagate from those namespaces.
    evidence:
      - v1.5.0:pkg/util/names/names.go
      - v1.6.0:cmd/controller-manager/app/options/options.go
    timing: silent
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: skipped-propagating-namespaces}]
      items: {flag: skipped-propagating-namespaces, add: "kube-.*"}
      cases:
        - from: ..v1.6
        # No installer could pass the flag before v1.6, so these were written for its new meaning.
        # So was a manifest whose image is years newer.
        - unless: [{line: installer}, {field: image, is: "*:latest"}, {field: image, version: v1.12..}]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --skipped-propagating-namespaces="lab"
      after: |
        karmada-controller-manager --skipped-propagating-namespaces="lab,kube-.*"
      keeps: |
        karmada-controller-manager --skipped-propagating-apis=events.k8s.io

  - id: karmada-binding-status-controller
    title: Status gathering leaves the binding controller
    why: >-
      A controller of its own, bindingStatus, gathers the status of bindings. A --controllers list
      that names binding must name it too.
    action: List bindingStatus the same way as binding.
    evidence:
      - v1.5.0:pkg/controllers/binding/binding_controller.go
      - v1.6.0:pkg/controllers/status/rb_status_controller.go
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      unless: [{flag: controllers, item: [bindingStatus, -bindingStatus]}]
      cases:
        - when: [{flag: controllers, item: -binding}]
          items: {flag: controllers, add: -bindingStatus}
        - when: [{flag: controllers, item: binding}]
          unless: [{flag: controllers, item: "*"}]
          items: {flag: controllers, add: bindingStatus}
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster,binding
      after: |
        karmada-controller-manager --controllers=cluster,binding,bindingStatus
      keeps: |
        karmada-controller-manager --controllers="*,binding"

  - id: karmada-ctl-deinit-namespace
    title: karmadactl deinit keeps the namespace
    why: deinit deleted Karmada's namespace, and now does so only with --purge-namespace.
    action: Add --purge-namespace if the namespace should go.
    evidence: [v1.6.0:pkg/karmadactl/deinit/deinit.go]
    timing: default
    since: v1.6
    shape: command-line
    with:
      programs: karmadactl
      subcommands: deinit
      unless: [{flag: purge-namespace}]
      report: manual
      message: karmadactl deinit no longer deletes the namespace without --purge-namespace
    example:
      file: run.sh
      before: |
        karmadactl deinit --force
      keeps: |
        karmadactl deinit --purge-namespace

  - id: karmada-ctl-addons-force
    title: >-
      `addons disable` asks for confirmation
    why: A script that runs it now waits for an answer.
    action: Add --force.
    evidence: [v1.6.0:pkg/karmadactl/addons/init/disable_option.go]
    since: v1.6
    timing: default
    shape: command-line
    with:
      programs: karmadactl
      subcommands: addons disable
      when: [{operand: true}]
      unless: [{flag: [force, f]}]
      add: force
    example:
      file: run.sh
      before: |
        karmadactl addons disable karmada-search
      after: |
        karmadactl addons disable karmada-search --force
      keeps: |
        karmadactl addons enable karmada-search

  - id: karmada-controllers-v1-6
    title: An explicit --controllers list misses the controllers of v1.6
    why: >-
      v1.6 adds applicationFailover and federatedHorizontalPodAutoscaler. A list without * runs only
      what it names.
    action: >-
      Add applicationFailover and federatedHorizontalPodAutoscaler to the list. Write a minus before
      a name to keep that controller off.
    evidence: [v1.6.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: >-
        the list of controllers must also name applicationFailover and
        federatedHorizontalPodAutoscaler, which v1.6 adds
      cases:
        - unless: [{flag: controllers, item: [applicationFailover, -applicationFailover]}]
        - unless:
            - flag: controllers
              item: [federatedHorizontalPodAutoscaler, -federatedHorizontalPodAutoscaler]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster
      keeps: |
        karmada-controller-manager --controllers="*,-cluster"

  - id: karmada-aggregated-apiserver-key
    title: karmadaAggregratedAPIServer is spelled karmadaAggregatedAPIServer
    why: The operator drops the misspelt key with all its settings.
    action: Rename spec.components.karmadaAggregratedAPIServer to karmadaAggregatedAPIServer.
    evidence: [v1.6.0:operator/pkg/apis/operator/v1alpha1/type.go]
    timing: silent
    since: v1.6
    shape: fields
    with:
      group: operator.karmada.io
      kinds: [Karmada]
      steps:
        - at: spec.components
          move: {karmadaAggregratedAPIServer: karmadaAggregatedAPIServer}
    example:
      file: karmada.yaml
      before: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {karmadaAggregratedAPIServer: {replicas: 2}}}
      after: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {karmadaAggregatedAPIServer: {replicas: 2}}}
      keeps: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        spec: {components: {karmadaAPIServer: {replicas: 2}}}

  - id: karmada-policy-limits
    title: Policies are validated more strictly
    why: >-
      The webhook rejects an affinityName outside 1 to 32 characters, a negative group count, and an
      image predicate whose path does not start with a slash.
    action: >-
      Give each affinity an affinityName of up to 32 characters, use group counts of 0 or more, and
      start the path of an image predicate with a slash.
    evidence:
      - v1.6.0:pkg/util/validation/validation.go
      - v1.6.0:pkg/apis/policy/v1alpha1/propagation_types.go
    shape: fields
    with:
      group: policy.karmada.io
      kinds: [PropagationPolicy, ClusterPropagationPolicy, OverridePolicy, ClusterOverridePolicy]
      steps:
        - at: spec.placement.clusterAffinities[]
          require: affinityName
          message: this affinity has no affinityName
        - at: spec.placement.clusterAffinities[]
          when: {affinityName: {longer-than: 32}}
          report: affinityName
          message: affinityName is longer than 32 characters
        - at: spec.placement.spreadConstraints[].{minGroups,maxGroups}
          when: {.: {matches: "-[1-9]*"}}
          report: .
          message: minGroups and maxGroups cannot be negative
        - at: spec.overrideRules[].overriders.imageOverrider[].predicate
          when: {path: {matches: "[!/]*"}}
          report: path
          message: the path of an image predicate must start with /
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {placement: {spreadConstraints: [{minGroups: -1}]}}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {placement: {spreadConstraints: [{minGroups: 1}]}}

  - id: karmada-repeated-spread-field
    title: Each field may have one spread constraint
    why: The webhook rejects two constraints with the same spreadByField.
    action: Merge the two items of spec.placement.spreadConstraints into one.
    evidence: [v1.6.0:pkg/util/validation/validation.go]
    shape: spread
    with:
      group: policy.karmada.io
      kinds: [PropagationPolicy, ClusterPropagationPolicy]
      check: fields-differ
    example:
      file: policy.yaml
      before: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {placement: {spreadConstraints: [{spreadByField: cluster}, {maxGroups: 2}]}}
      keeps: |
        apiVersion: policy.karmada.io/v1alpha1
        kind: PropagationPolicy
        spec: {placement: {spreadConstraints: [{spreadByField: zone}, {maxGroups: 2}]}}

  - id: karmada-host-network
    title: The chart's API server leaves the host network
    why: >-
      apiServer.hostNetwork is false by default, so clients that use the address of a node lose
      access.
    action: Set apiServer.hostNetwork to true, or move the clients to the Service.
    evidence: [v1.6.0:charts/karmada/values.yaml]
    timing: default
    shape: chart-default
    with:
      chart: karmada
      path: apiServer.hostNetwork
      value: true
      new-default: false
      when: {installMode: [host, ""]}
    example:
      file: install.sh
      before: |
        helm upgrade hub charts/karmada
      after: |
        helm upgrade hub charts/karmada --set apiServer.hostNetwork=true
      keeps: |
        helm upgrade hub charts/karmada --set installMode=agent

  - id: karmada-agent-tolerations
    title: The agent's tolerations are a list
    why: The default was an empty map and is now an empty list, and Helm warns when the two meet.
    action: Write agent.tolerations as [] instead of {}.
    evidence: [v1.6.0:charts/karmada/values.yaml]
    since: v1.6
    shape: fields
    with:
      chart: karmada
      steps:
        - at: agent
          when: {tolerations: {empty: true}}
          unless: {tolerations: ""}
          wrap: tolerations
          into: tolerations
          as: list
          message: agent.tolerations is a list, not a map
    example:
      file: values.yaml
      before: |
        installMode: host
        agent: {tolerations: {}}
      after: |
        installMode: host
        agent: {tolerations: []}
      keeps: |
        installMode: host
        agent: {tolerations: [], nodeSelector: {}}

  - id: karmada-empty-job-values
    title: An empty hook job section breaks the chart
    why: >-
      The values.yaml of v1.3 to v1.5 had these keys without a value. An empty key deletes the
      chart's defaults under it, and from v1.6 on the templates fail without them.
    action: Delete the empty key from the values.
    evidence: [v1.5.0:charts/karmada/values.yaml, v1.6.0:charts/karmada/templates/pre-install-job.yaml]
    shape: chart-value
    with:
      chart: karmada
      paths: [preInstallJob, postInstallJob, postDeleteJob, preUpdateJob, staticResourceJob]
      matches: ["", "null", "Null", "NULL", "~"]
      message: >-
        {path} is empty, so the chart fails to render
    example:
      file: values.yaml
      before: |
        installMode: host
        scheduler: {replicaCount: 2}
        preInstallJob:
      keeps: |
        installMode: host
        scheduler: {replicaCount: 2}
        preInstallJob: {}
