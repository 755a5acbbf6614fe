format: 1
product: karmada
release: v1.7
rules:
  - id: karmada-taint-events
    title: Two event reasons became TaintClusterFailed
    why: An alert on a reason that is no longer emitted never fires.
    action: Match `TaintClusterFailed`.
    evidence: [v1.6.0:pkg/events/events.go, v1.7.0:pkg/events/events.go]
    shape: word
    with:
      words: [TaintClusterByConditionFailed, RemoveTargetClusterFailed]
      say: the event reason {} becomes TaintClusterFailed
    example:
      file: events.sh
      before: |
        kubectl get events --field-selector reason=RemoveTargetClusterFailed
      keeps: |
        kubectl get events --field-selector reason=TaintClusterFailed

  - id: karmada-crd-paths
    title: Karmada's CRD files moved into one folder for each group
    why: The flat paths exist only up to v1.6.
    action: Add the group's folder, as in `_crds/bases/policy/policy.karmada.io_overridepolicies.yaml`.
    evidence: [v1.7.0:charts/karmada/_crds/kustomization.yaml]
    shape: word
    with:
      words: _crds/bases/
      token: ["*karmada*_crds/bases/*.*_*.yaml", "*_crds/bases/*.karmada.io_*.yaml"]
      not_token: "*_crds/bases/*/*"
      say: the files of {} are now in a folder for each group
    example:
      file: install.sh
      before: |
        kubectl apply -f charts/karmada/_crds/bases/work.karmada.io_works.yaml
      keeps: |
        kubectl apply -f charts/karmada/_crds/bases/work/work.karmada.io_works.yaml
