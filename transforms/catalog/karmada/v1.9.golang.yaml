format: 1
product: karmada
release: v1.9
rules:
  - id: karmada-service-events
    title: The MultiClusterService event reasons lost the word Work
    why: An alert on a reason that is no longer emitted never fires.
    action: Match `SyncServiceFailed` and `SyncServiceSucceed`.
    evidence: [v1.8.0:pkg/events/events.go, v1.9.0:pkg/events/events.go]
    shape: word
    with:
      words: [SyncServiceWorkFailed, SyncServiceWorkSucceed]
      say: the event reason {} is no longer emitted
    example:
      file: events.sh
      before: |
        kubectl get events --field-selector reason=SyncServiceWorkFailed
      keeps: |
        kubectl get events --field-selector reason=SyncServiceFailed
