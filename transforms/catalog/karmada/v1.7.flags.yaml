format: 1
product: karmada
release: v1.7
rules:
  - id: karmada-hpa-controller
    title: The hpa controller is gone
    why: >-
      --controllers ignores names that it does not know. Autoscaling across clusters is done by
      FederatedHPA objects, a different API.
    action: >-
      Replace HorizontalPodAutoscalers that relied on it with FederatedHPA objects, and delete the
      name.
    evidence: [v1.7.0:cmd/controller-manager/app/controllermanager.go]
    timing: silent
    shape: command-line
    with:
      programs: karmada-controller-manager
      cases:
        - when: [{flag: controllers, item: hpa}]
          report: manual
          message: the hpa controller no longer exists
        - when: [{flag: controllers, item: -hpa}]
          report: note
          message: the hpa controller no longer exists, so -hpa can be deleted
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers="*,hpa"
      keeps: |
        karmada-controller-manager --controllers="*"

  - id: karmada-controllers-v1-7
    title: An explicit --controllers list misses the controllers of v1.7
    why: v1.7 adds cronFederatedHorizontalPodAutoscaler. A list without * runs only what it names.
    action: Add the new names, each with a minus if it should stay off.
    evidence: [v1.7.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: this list leaves out a controller that v1.7 adds
      cases:
        - unless:
            - flag: controllers
              item: [cronFederatedHorizontalPodAutoscaler, -cronFederatedHorizontalPodAutoscaler]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster
      keeps: |
        karmada-controller-manager --controllers="*,-cluster"

  - id: karmada-locked-gates-v1-7
    title: Kubernetes gates that are locked in v1.7
    why: >-
      The aggregated API server and search exit when a locked gate is set the other way, and on any
      value once a later release drops the gate.
    action: Delete the gate, and check that you can live with its locked value.
    evidence: [v1.7.0:vendor/k8s.io/apiserver/pkg/features/kube_features.go]
    since: v1.7
    shape: command-line
    with:
      programs: karmada-api-extensions
      items:
        flag: feature-gates
        locked:
          AdvancedAuditing: true
          OpenAPIV3: true
          ServerSideFieldValidation: true
    example:
      file: run.sh
      before: |
        karmada-search --feature-gates=AdvancedAuditing=true --v=2
      after: |
        karmada-search --v=2
      keeps: |
        kube-apiserver --feature-gates=AdvancedAuditing=true
