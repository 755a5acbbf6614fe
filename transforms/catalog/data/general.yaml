# Findings that the engine raises itself, whatever the product.
format: 1
product: karmada
release: v1.0
rules:
  - id: karmada-migrate-unreadable
    title: A file could not be read
    why: >-
      The file is unreadable or past one of the limits on size, nesting and alias expansion, so
      nothing is known about what it holds.
    action: Check the file by hand, or leave it out with --exclude.
    shape: built-in

  - id: karmada-migrate-unused-ignore
    title: An ignore no longer matches anything
    why: An ignore that outlives its finding would hide the next one at that place.
    action: Delete the ignore.
    shape: built-in
    example:
      file: init.sh
      before: |
        karmadactl init  # karmada-migrate: ignore karmada-etcd-init-image
      keeps: |
        karmadactl init --etcd-init-image=alpine  # karmada-migrate: ignore karmada-etcd-init-image
