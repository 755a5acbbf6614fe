format: 1
product: karmada
release: v1.18
rules:
  - id: karmada-lease-flags
    title: The controller manager loses its two lease flags
    why: >-
      karmada-controller-manager exits on --cluster-lease-duration and
      --cluster-lease-renew-interval-fraction. They never had an effect there. karmada-agent still
      uses both.
    action: Delete them wherever they reach the controller manager. Do not move them to the agent.
    evidence:
      - v1.17.5:cmd/controller-manager/app/options/options.go
      - v1.18.2:cmd/controller-manager/app/options/options.go
      - v1.18.2:cmd/agent/app/options/options.go
    deprecated: v1.17
    shape: command-line
    with:
      programs: karmada-controller-manager
      remove: [cluster-lease-duration, cluster-lease-renew-interval-fraction]
      mentions: [cluster-lease-duration, cluster-lease-renew-interval-fraction]
      kept_by: karmada-agent
    example:
      file: run.sh
      before: |
        karmada-controller-manager --cluster-lease-duration=60s --v=2
      after: |
        karmada-controller-manager --v=2
      keeps: |
        karmada-agent --cluster-lease-duration=60s --v=2

  - id: karmada-log-verbosity
    title: Components log at level 2
    why: >-
      Karmada's installers now start every component with --v=2, where most had 4 or no level.
      Manifests that were copied from them keep the old level. Nothing breaks either way.
    action: Use --v=2 unless you chose the level. --set-verbosity N forces one everywhere.
    evidence:
      - v1.18.2:charts/karmada/values.yaml
      - v1.18.2:pkg/karmadactl/cmdinit/kubernetes/command.go
    timing: upgrade
    shape: command-line
    with:
      cases:
        - programs: [karmada-servers, kube-apiserver]
          level: {flag: v, old: [4], new: 2}
        - programs: kube-controller-manager
          level: {flag: v, old: [4, 5], new: 2}
    example:
      file: pod.yaml
      before: |
        kind: Pod
        spec:
          containers:
            - image: karmada/karmada-scheduler:v1.18.2
              command: [karmada-scheduler, --v=4]
      after: |
        kind: Pod
        spec:
          containers:
            - image: karmada/karmada-scheduler:v1.18.2
              command: [karmada-scheduler, --v=2]
      keeps: |
        kind: Pod
        metadata: {namespace: kube-system}
        spec:
          containers:
            - image: registry.k8s.io/kube-apiserver:v1.35.2
              command: [kube-apiserver, --v=4]
