format: 1
product: karmada
release: v1.0
rules:
  - id: karmada-pins
    title: Karmada's pinned versions go to the target
    why: >-
      With --pins, every chart version, image tag and download of Karmada goes to the newest known
      patch of the target, which is the release that upstream advises.
    action: Raise the version, and any digest, checksum or lock file that goes with it.
    evidence: ["website:docs/administrator/upgrading/README.md"]
    with-pins: true
    shape: pins
    with: {names: [karmada]}
    example:
      file: agent.yaml
      before: |
        image: docker.io/karmada/karmada-agent:v1.17.1
      after: |
        image: docker.io/karmada/karmada-agent:v1.18.2
      keeps: |
        image: example.com/notify-karmada-agent:v1.17.1
