format: 1
product: karmada
release: v1.6
rules:
  - id: karmada-aggregated-apiserver-key
    title: karmadaAggregratedAPIServer is spelled karmadaAggregatedAPIServer
    why: The operator drops the misspelt key with all its settings.
    action: Rename the key.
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
    action: Correct the value.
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
          message: a group count cannot be negative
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
    action: Merge them into one.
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
    action: Write [] instead of {}.
    evidence: [v1.6.0:charts/karmada/values.yaml]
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
