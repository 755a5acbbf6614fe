format: 1
product: karmada
release: v1.1
rules:
  - id: karmada-controllers-v1-1
    title: An explicit --controllers list misses the controllers of v1.1
    why: >-
      v1.1 adds federatedResourceQuotaSync and federatedResourceQuotaStatus. A list without * runs
      only what it names.
    action: Add the new names, each with a minus if it should stay off.
    evidence: [v1.1.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: this list leaves out a controller that v1.1 adds
      cases:
        - unless:
            - flag: controllers
              item: [federatedResourceQuotaSync, -federatedResourceQuotaSync]
        - unless:
            - flag: controllers
              item: [federatedResourceQuotaStatus, -federatedResourceQuotaStatus]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster
      keeps: |
        karmada-controller-manager --controllers="*,-cluster"
