format: 1
product: karmada
release: v1.12
rules:
  - id: karmada-metrics-port-references
    title: The scheduler, estimator and descheduler serve metrics on port 8080
    why: Ports 10351 and 10358 now answer only health probes, unless `--metrics-bind-address` keeps metrics there.
    action: Scrape and allow port 8080, or keep the old port with that flag.
    evidence: [v1.12.0:charts/karmada/templates/karmada-scheduler.yaml, v1.12.0:artifacts/deploy/karmada-descheduler.yaml]
    timing: silent
    shape: word
    with:
      words: ["10351", "10358"]
      near: [karmada-scheduler, karmada-descheduler, karmada-system]
      not_near: "port: 8080"
      beside: [metrics, scrape, targets, ServiceMonitor, PodMonitor, NetworkPolicy, prometheus]
      not_under: ["Probe:", 'Probe"', health, bind-address, secure-port, containers, containerPort, extraArgs, command]
      kept_by: [metrics-bind-address, secure-port]
      say: metrics move from port {} to 8080, unless a flag keeps them there
    example:
      file: prometheus.yaml
      before: |
        scrape_configs:
          - static_configs: [{targets: ["karmada-scheduler:10351"]}]
      keeps: |
        scrape_configs:
          - static_configs: [{targets: ["shop-scheduler:10351"]}]

  - id: karmada-secret-names
    title: The shipped manifests mount one set of Secrets for each component
    why: The shared Secrets and their volumes are gone, so a patch that names them no longer matches.
    action: Patch the volume `karmada-config`, from the Secret `<component>-config`, and the `*-cert` volumes.
    evidence: [v1.11.0:artifacts/deploy/karmada-scheduler.yaml, v1.12.0:artifacts/deploy/karmada-scheduler.yaml]
    shape: word
    with:
      words: [kubeconfig, karmada-kubeconfig, karmada-cert-secret, karmada-certs, webhook-cert]
      near:
        - karmada-cert-secret
        - karmada-agent
        - karmada-aggregated-apiserver
        - karmada-apiserver
        - karmada-controller-manager
        - karmada-descheduler
        - karmada-kube-controller-manager
        - karmada-metrics-adapter
        - karmada-scheduler
        - karmada-search
        - karmada-system
        - karmada-webhook
      keys: [name, secretName]
      patching: [artifacts/deploy, artifacts/agent]
      say: Karmada's manifests no longer have a Secret or volume named {}
    example:
      file: kustomization.yaml
      before: |
        resources: [https://github.com/karmada-io/karmada/raw/master/artifacts/deploy/karmada-scheduler.yaml]
        patches:
          - patch: |
              apiVersion: apps/v1
              kind: Deployment
              metadata: {name: karmada-scheduler}
              spec: {template: {spec: {volumes: [{name: kubeconfig, secret: {secretName: admin}}]}}}
      keeps: |
        resources: [https://github.com/karmada-io/karmada/raw/master/artifacts/deploy/karmada-scheduler.yaml]
        patches:
          - patch: |
              apiVersion: apps/v1
              kind: Deployment
              metadata: {name: karmada-scheduler}
              spec: {template: {spec: {volumes: [{name: karmada-config, secret: {secretName: admin}}]}}}

  - id: karmada-manifest-paths-v1-12
    title: Two of Karmada's shipped manifests were split
    why: The old paths exist only up to v1.11.
    action: Use artifacts/deploy/karmada-config-secret.yaml, and the four karmada-operator-*.yaml files in operator/config/deploy.
    evidence: [v1.12.0:artifacts/deploy/karmada-config-secret.yaml, v1.12.0:operator/config/deploy/karmada-operator-deployment.yaml]
    shape: word
    with:
      words: [artifacts/deploy/secret.yaml, operator/config/deploy/karmada-operator.yaml]
      token: "*karmada*"
      say: Karmada's repository no longer has {}
    example:
      file: install.sh
      before: |
        kubectl apply -f karmada/operator/config/deploy/karmada-operator.yaml
      keeps: |
        kubectl apply -f karmada/operator/config/deploy/karmada-operator-deployment.yaml
