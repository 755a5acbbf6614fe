format: 1
product: karmada
release: v1.12
rules:
  - id: karmada-address-flags
    title: >-
      --bind-address and --secure-port become address flags
    why: >-
      The controller manager, the agent, the scheduler, the estimator and the descheduler exit on
      the old pair. The other servers keep it.
    action: >-
      Pass HOST:PORT as --health-probe-bind-address, and for the scheduler, the estimator and the
      descheduler also as --metrics-bind-address.
    evidence:
      - v1.11.0:cmd/controller-manager/app/options/options.go
      - v1.11.0:cmd/agent/app/options/options.go
      - v1.11.0:cmd/scheduler/app/options/options.go
      - v1.11.0:cmd/scheduler-estimator/app/options/options.go
      - v1.11.0:cmd/descheduler/app/options/options.go
    deprecated: v1.11
    since: v1.11
    shape: command-line
    with:
      mentions_after_program: [bind-address, secure-port]
      cases:
        - programs: [karmada-controller-manager, karmada-agent]
          merge:
            host: bind-address
            port: secure-port
            default_host: 0.0.0.0
            default_port: 10357
            into: [health-probe-bind-address]
        - programs: [karmada-scheduler, karmada-scheduler-estimator]
          merge:
            host: bind-address
            port: secure-port
            default_host: 0.0.0.0
            default_port: 10351
            into: [health-probe-bind-address, metrics-bind-address]
        - programs: karmada-descheduler
          merge:
            host: bind-address
            port: secure-port
            default_host: 0.0.0.0
            default_port: 10358
            into: [health-probe-bind-address, metrics-bind-address]
    example:
      file: run.sh
      before: |
        karmada-agent --bind-address=0.0.0.0 --secure-port=10357
      after: |
        karmada-agent --health-probe-bind-address=0.0.0.0:10357
      keeps: |
        karmada-webhook --bind-address=0.0.0.0 --secure-port=8443

  - id: karmada-metrics-port
    title: Three components serve metrics on port 8080
    why: >-
      Without address flags, the scheduler and the estimator served metrics on port 10351 and the
      descheduler on 10358. Scrapers that use those ports go blind.
    action: Set --metrics-bind-address to the old port, or move the scrapers.
    evidence:
      - v1.12.0:cmd/scheduler/app/options/options.go
      - v1.12.0:cmd/descheduler/app/options/options.go
    since: v1.11
    timing: default
    shape: command-line
    with:
      unless: [{flag: [metrics-bind-address, bind-address, secure-port]}]
      cases:
        - programs: [karmada-scheduler, karmada-scheduler-estimator]
          cases:
            # Two flags share a listener only when their text is identical.
            - when: [{flag: health-probe-bind-address, is: "0.0.0.0:10351"}]
              add: "metrics-bind-address=0.0.0.0:10351"
            - when: [{flag: health-probe-bind-address, is: "?*:10351"}]
              report: manual
              message: metrics leave port 10351, which the health probes use on another host
            - add: "metrics-bind-address=:10351"
        - programs: karmada-descheduler
          cases:
            - when: [{flag: health-probe-bind-address, is: "0.0.0.0:10358"}]
              add: "metrics-bind-address=0.0.0.0:10358"
            - when: [{flag: health-probe-bind-address, is: "?*:10358"}]
              report: manual
              message: metrics leave port 10358, which the health probes use on another host
            - add: "metrics-bind-address=:10358"
    example:
      file: run.sh
      before: |
        karmada-scheduler --v=2
      after: |
        karmada-scheduler --v=2 --metrics-bind-address=:10351
      keeps: |
        karmada-scheduler --metrics-bind-address=:8080

  - id: karmada-failover-default
    title: Failover is off by default
    why: >-
      The gate was on from v1.4 until v1.9.10, v1.10.8 and v1.11.4. Without it, workloads stay on a
      failed cluster. Application failover no longer depends on it.
    action: Set Failover=true or Failover=false on karmada-controller-manager.
    evidence:
      - v1.11.4:pkg/features/features.go
      - v1.12.0:pkg/features/features.go
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      from: [v1.4..v1.9.10, v1.10..v1.10.8, v1.11..v1.11.4]
      cases:
        - when: [{flag: feature-gates, item: Failover, is: "false"}]
          report: note
          message: from v1.12 on, Failover=false no longer stops application failover
        - unless: [{flag: feature-gates, item: Failover}]
          report: manual
          message: cluster failover relies on the Failover gate's old default, and stops in v1.12
    example:
      file: run.sh
      before: |
        karmada-controller-manager --v=2
      keeps: |
        karmada-controller-manager --feature-gates=Failover=true

  - id: karmada-controllers-v1-12
    title: An explicit --controllers list misses the controllers of v1.12
    why: v1.12 adds agentcsrapproving. A list without * runs only what it names.
    action: Add the new names, each with a minus if it should stay off.
    evidence: [v1.12.0:cmd/controller-manager/app/controllermanager.go]
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      when: [{flag: controllers, literal: true}]
      unless: [{flag: controllers, item: "*"}]
      report: manual
      message: this list leaves out a controller that v1.12 adds
      cases:
        - unless: [{flag: controllers, item: [agentcsrapproving, -agentcsrapproving]}]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers=cluster
      keeps: |
        karmada-controller-manager --controllers="*,-cluster"
