format: 1
product: karmada
release: v1.13

rules:
  - id: karmada-lua-string-functions
    title: Lua scripts may not call string.gsub or string.rep
    why: Both can build huge strings, so they raise an error when the script runs.
    action: Rewrite the script with string.find, string.sub or a loop.
    evidence: [v1.13.0:pkg/util/lifted/lua/string_safe.go]
    shape: lua-call
    with:
      group: config.karmada.io
      kinds: [ResourceInterpreterCustomization]
      functions: [gsub, rep]
    example:
      file: interpreter.yaml
      before: |
        apiVersion: config.karmada.io/v1alpha1
        kind: ResourceInterpreterCustomization
        spec: {customizations: {retention: {luaScript: "return name:rep(2)"}}}
      keeps: |
        apiVersion: config.karmada.io/v1alpha1
        kind: ResourceInterpreterCustomization
        spec: {customizations: {retention: {luaScript: "return spec.rep"}}}

  - id: karmada-app-label
    title: The operator's pods lose the label karmada-app
    why: >-
      From v1.13.1 on, the operator and the components that it installs carry app.kubernetes.io/name
      instead. A monitor, network policy or script that selects on the old label finds no pod.
    action: >-
      Select on app.kubernetes.io/name with the same value. To tell control planes apart, add
      app.kubernetes.io/instance with the name of the Karmada object.
    evidence:
      - v1.13.0:operator/pkg/controlplane/manifests.go
      - v1.13.1:operator/pkg/controlplane/manifests.go
    breaks: v1.13.1
    since: v1.13.1
    timing: silent
    shape: word
    with:
      words: karmada-app
      used_as: selector
      beside: [karmada-aggregated-apiserver, karmada-apiserver, karmada-controller-manager,
               karmada-descheduler, karmada-metrics-adapter, karmada-operator, karmada-scheduler,
               karmada-search, karmada-webhook, kube-controller-manager, etcd]
      # A manifest that runs the component labels its own pods.
      not_near: [/bin/karmada-, "/karmada-operator:"]
      say: the operator's pods have the label app.kubernetes.io/name instead of {}
    example:
      file: logs.sh
      before: |
        kubectl logs -l karmada-app=karmada-scheduler
      keeps: |
        kubectl logs -l app.kubernetes.io/name=karmada-scheduler

  - id: karmada-operator-selectors
    title: The operator cannot update the workloads that it made before v1.13.1
    why: >-
      v1.13.1 changes the selector of every Deployment and of etcd's StatefulSet, and Kubernetes
      refuses to change a selector. The Karmada object then stops reconciling.
    action: >-
      Back up etcd. After the operator's upgrade, delete the control plane's Deployments and etcd's
      StatefulSet so that it creates them again. etcd's data survives only on a persistent volume.
    evidence:
      - v1.13.1:operator/pkg/controlplane/manifests.go
      - v1.13.1:operator/pkg/util/apiclient/idempotency.go
    breaks: v1.13.1
    since: v1.13.1
    timing: default
    shape: fields
    with:
      group: operator.karmada.io
      kinds: [Karmada]
      whole-only: true
      steps:
        - report: kind
          message: >-
            v1.13.1 changes the selectors of this control plane's Deployments and StatefulSet, so
            they have to be deleted and created again
    example:
      file: karmada.yaml
      before: |
        apiVersion: operator.karmada.io/v1alpha1
        kind: Karmada
        metadata: {name: hub}
      keeps: |
        apiVersion: operator.example.com/v1alpha1
        kind: Karmada
        metadata: {name: hub}

  - id: karmada-operator-deployment-selector
    title: The operator's shipped Deployment has a new selector
    why: Kubernetes refuses to change a selector, so the manifest of v1.13.1 cannot be applied over an older one.
    action: Delete the Deployment karmada-operator before you apply the new manifest. Control planes keep running meanwhile.
    evidence: [v1.13.1:operator/config/deploy/karmada-operator-deployment.yaml]
    breaks: v1.13.1
    since: v1.13.1
    timing: default
    shape: word
    with:
      words: operator/config/deploy
      token: "*karmada*"
      not_token: ["*clusterrole*", "*serviceaccount*"]
      say: the Deployment in {} changes its selector in v1.13.1, so it has to be deleted and created again
    example:
      file: install.sh
      before: |
        kubectl apply -f karmada/operator/config/deploy/karmada-operator-deployment.yaml
      keeps: |
        kubectl apply -f karmada/operator/config/deploy/karmada-operator-clusterrole.yaml
