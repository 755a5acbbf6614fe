# Findings of `cluster scan`. The versions are in the table `dropped-versions`.
format: 1
product: capi
release: v1.0
rules:
  - id: capi-live-stored-versions
    title: Objects may still be stored in an API version that is going away
    why: The API server refuses a CRD that lacks a version listed in `status.storedVersions`, so the upgrade stops half-way.
    action: >-
      On a release that serves both versions, rewrite every object of the kind, then remove the old
      version from `status.storedVersions`. `clusterctl upgrade` does both from v1.2.
    shape: built-in

  - id: capi-live-managed-fields
    title: An object's managed fields name an API version that is going away
    why: Server-side apply converts the object to each manager's version, and fails once that version is gone.
    action: Apply the object again at the new version as the same manager, or delete that entry of `metadata.managedFields`.
    shape: built-in
