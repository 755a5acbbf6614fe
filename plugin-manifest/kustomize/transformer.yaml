# Copy this folder's files beside a kustomization.yaml, list this one under `transformers:`, and
# build with --enable-alpha-plugins --enable-exec.
apiVersion: karmada-migrate.local/v1
kind: KarmadaMigrate
metadata:
  name: karmada-migrate
  annotations:
    config.kubernetes.io/function: |
      exec:
        path: ./karmada-migrate-filter
spec:
  to: karmada=v1.18,capi=v1beta1
