apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: karmada-migrate
spec:
  version: "@VERSION@"
  shortDescription: Migrate manifests for a Karmada or CAPI upgrade
  description: |
    Rewrites a repository's manifests, Helm values, scripts and queries for a
    newer release of Karmada or Cluster API. It shows a minimal diff, confirms
    each change on request, and can commit the result to a new git branch.
    What it cannot fix safely, it reports with file and line.
  caveats: |
    For tab completion, add one link beside the plugin:
      cd "${KREW_ROOT:-$HOME/.krew}/bin"
      ln -s kubectl-karmada_migrate kubectl_complete-karmada_migrate
  platforms:
    - selector:
        matchLabels:
          os: linux
          arch: amd64
      uri: "@URI_amd64@"
      sha256: "@SHA256_amd64@"
      bin: kubectl-karmada_migrate
    - selector:
        matchLabels:
          os: linux
          arch: arm64
      uri: "@URI_arm64@"
      sha256: "@SHA256_arm64@"
      bin: kubectl-karmada_migrate
