# helm plugin install THIS_FOLDER; then helm template ... --post-renderer karmada-migrate
apiVersion: v1
type: postrenderer/v1
name: karmada-migrate
version: 0.2.2
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: kubectl-karmada_migrate
      args: [filter]
