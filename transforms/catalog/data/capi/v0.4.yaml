format: 1
product: capi
release: v0.4

rules:
  - id: capi-clusterctl-watching-namespace
    title: clusterctl loses --watching-namespace
    why: >-
      A management cluster runs one instance of each provider, which watches every namespace. The
      flag has no successor.
    action: Check that one instance of the provider may manage all namespaces, and delete the flag.
    evidence:
      - v0.3.25:cmd/clusterctl/cmd/init.go
      - v0.4.0:cmd/clusterctl/cmd/init.go
    shape: command-line
    with:
      programs: clusterctl
      when: [{flag: watching-namespace}]
      report: manual
      message: clusterctl loses --watching-namespace in v0.4; delete it, and the provider watches every namespace
      mentions_after_program: watching-namespace
    example:
      file: run.sh
      before: |
        clusterctl init --watching-namespace team-a
      keeps: |
        clusterctl init --target-namespace team-a
