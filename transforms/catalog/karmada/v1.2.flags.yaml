format: 1
product: karmada
release: v1.2
rules:
  - id: karmada-aggregated-apiserver-config
    title: The aggregated API server loses --karmada-config
    why: The flag does nothing in v1.1, where --kubeconfig alone counts, and v1.2 exits on it.
    action: Pass the file as --kubeconfig and delete the flag.
    evidence: [v1.1.0:cmd/aggregated-apiserver/app/options/options.go]
    deprecated: v1.1
    since: v1.1
    shape: command-line
    with:
      programs: karmada-aggregated-apiserver
      cases:
        - from: ..v1.1
          when: [{flag: karmada-config}]
          unless: [{flag: karmada-config, same_as: kubeconfig}]
          report: manual
          message: v1.0 reads this file, and --kubeconfig does not name it
        - remove: karmada-config
    example:
      file: run.sh
      before: |
        karmada-aggregated-apiserver --kubeconfig=/a --karmada-config=/a
      after: |
        karmada-aggregated-apiserver --kubeconfig=/a
      keeps: |
        karmada-aggregated-apiserver --kubeconfig=/a

  - id: karmada-aggregated-apiserver-master
    title: The aggregated API server loses --master
    why: >-
      The flag does nothing in v1.1, and v1.2 exits on it. The scheduler, the descheduler and the
      estimator keep theirs.
    action: Put the server's address in the kubeconfig and delete the flag.
    evidence: [v1.1.0:cmd/aggregated-apiserver/app/options/options.go]
    deprecated: v1.1
    since: v1.1
    shape: command-line
    with:
      programs: karmada-aggregated-apiserver
      cases:
        - from: ..v1.1
          when: [{flag: master}]
          report: manual
          message: in v1.0 this overrides the address in the kubeconfig
        - remove: master
    example:
      file: run.sh
      before: |
        karmada-aggregated-apiserver --master=https://hub --v=2
      after: |
        karmada-aggregated-apiserver --v=2
      keeps: |
        karmada-scheduler --master=https://hub

  - id: karmada-hpa-controller-default
    title: >-
      `*` in --controllers no longer includes hpa
    why: From v1.2 on, the hpa controller runs only when it is named. v1.7 removes it.
    action: Add hpa to --controllers.
    evidence: [v1.2.0:cmd/controller-manager/app/controllermanager.go]
    until: v1.6
    timing: default
    shape: command-line
    with:
      programs: karmada-controller-manager
      cases:
        - when: [{flag: controllers, item: "*"}]
          unless: [{flag: controllers, item: [hpa, -hpa]}]
          items: {flag: controllers, add: hpa}
        - unless: [{flag: controllers}]
          add: ["controllers=*,hpa"]
    example:
      file: run.sh
      before: |
        karmada-controller-manager --controllers="*"
      after: |
        karmada-controller-manager --controllers="*,hpa"
      keeps: |
        karmada-controller-manager --controllers="*,-hpa"

  - id: karmada-ctl-dry-run
    title: Commands that only read lose --dry-run
    why: get, describe, exec and logs never looked at the flag, and fail on it from v1.2.1 on.
    action: Delete the flag.
    evidence:
      - v1.2.0:pkg/karmadactl/options/global.go
      - v1.2.1:pkg/karmadactl/options/global.go
    shape: command-line
    with:
      programs: karmadactl
      subcommands: [get, describe, exec, logs]
      remove: dry-run
    example:
      file: run.sh
      before: |
        karmadactl logs web-0 --dry-run
      after: |
        karmadactl logs web-0
      keeps: |
        karmadactl cordon oslo --dry-run
