format: 1
product: karmada
release: v1.8
rules:
  - id: karmada-controllers-v1-8
    title: An explicit --controllers list misses the controllers of v1.8
    why: >-
      v1.8 adds multiclusterservice, endpointsliceCollect and endpointsliceDispatch. A list without
      * runs only what it names.
    action: Add the new names, each with a minus if it should stay off.
    evidence: [v1.8.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: this list leaves out a controller that v1.8 adds
      cases:
        - unless: [{flag: controllers, item: [multiclusterservice, -multiclusterservice]}]
        - unless: [{flag: controllers, item: [endpointsliceCollect, -endpointsliceCollect]}]
        - unless: [{flag: controllers, item: [endpointsliceDispatch, -endpointsliceDispatch]}]
        - programs: karmada-agent
          unless: [{flag: controllers, item: [endpointsliceCollect, -endpointsliceCollect]}]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster
      keeps: |
        karmada-controller-manager --controllers="*,-cluster"
