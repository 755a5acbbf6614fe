format: 1
product: capi
release: v0.3
rules:
  - id: capi-pins
    title: Cluster API's pinned versions go to the target
    why: >-
      With --pins, clusterctl, the core provider and the two kubeadm providers go to the newest
      known patch of the target. Other providers have versions of their own, which stay.
    action: Raise the version, and any digest, checksum or lock file that goes with it.
    evidence: [v1.14.0:docs/book/src/reference/versions.md]
    with-pins: true
    shape: pins
    with: {names: [capi, cluster-api, clusterctl]}
    example:
      file: init.sh
      before: |
        clusterctl init --core cluster-api:v0.4.8 --infrastructure aws:v0.7.4
      after: |
        clusterctl init --core cluster-api:v1.0.5 --infrastructure aws:v0.7.4
      keeps: |
        clusterctl init --core cluster-api:v1.6.3
