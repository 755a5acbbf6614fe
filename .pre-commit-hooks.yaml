# Both hooks need kubectl-karmada_migrate on PATH. Rules look across files, so no names are passed.
- id: karmada-migrate-check
  name: Check for forms that Karmada or Cluster API no longer accepts
  entry: kubectl-karmada_migrate check
  language: system
  pass_filenames: false
- id: karmada-migrate-rewrite
  name: Migrate forms that Karmada or Cluster API no longer accepts
  entry: kubectl-karmada_migrate rewrite
  language: system
  pass_filenames: false
