format: 1
product: karmada
release: v1.9
rules:
  - id: karmada-controllers-v1-9
    title: An explicit --controllers list misses the controllers of v1.9
    why: v1.9 adds remedy. A list without * runs only what it names.
    action: Add the new names, each with a minus if it should stay off.
    evidence: [v1.9.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: this list leaves out a controller that v1.9 adds
      cases:
        - unless: [{flag: controllers, item: [remedy, -remedy]}]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster
      keeps: |
        karmada-controller-manager --controllers="*,-cluster"
