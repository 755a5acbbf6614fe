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
      items: {flag: skipped-propagating-namespaces, add: "kube-.*"}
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
    title: deinit keeps the namespace
    why: deinit deleted Karmada's namespace, and now does so only with --purge-namespace.
    action: Add --purge-namespace if the namespace should go.
    evidence: [v1.6.0:pkg/karmadactl/deinit/deinit.go]
    timing: default
    shape: command-line
    with:
      programs: karmadactl
      subcommands: deinit
      unless: [{flag: purge-namespace}]
      report: manual
      message: deinit no longer deletes the namespace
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
    action: Add the new names, each with a minus if it should stay off.
    evidence: [v1.6.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: this list leaves out a controller that v1.6 adds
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
