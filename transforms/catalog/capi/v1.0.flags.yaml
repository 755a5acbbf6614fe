format: 1
product: capi
release: v1.0
rules:
  - id: capi-clusterctl-config-cluster
    title: >-
      `clusterctl config cluster` becomes `generate cluster`
    why: The old command is gone in v1.0. The new one takes the same flags.
    action: Run `clusterctl generate cluster`.
    evidence:
      - v0.4.0:cmd/clusterctl/cmd/config_cluster.go
      - v1.0.0:cmd/clusterctl/cmd/generate_cluster.go
    deprecated: v0.4
    since: v0.4
    shape: command-line
    with:
      programs: clusterctl
      subcommands: config cluster
      becomes: generate cluster
      mentions: clusterctl config cluster
      cases:
        - when: [{flag: list-variables}, {line: piped}]
          note: >-
            another command reads this output, which now has one section for required variables and
            one for optional ones
        - {}
    example:
      file: run.sh
      before: |
        clusterctl config cluster demo --flavor development
      after: |
        clusterctl generate cluster demo --flavor development
      keeps: |
        clusterctl config repositories

  - id: capi-clusterctl-config-provider
    title: >-
      `clusterctl config provider` becomes `generate provider`
    why: >-
      The old command is gone in v1.0. The new one has no -o, and without --raw it writes the values
      of variables, credentials included, into its output.
    action: >-
      Run `clusterctl generate provider` with --describe --raw for the summary, or --raw for the
      YAML.
    evidence:
      - v0.4.0:cmd/clusterctl/cmd/config_provider.go
      - v1.0.0:cmd/clusterctl/cmd/generate_provider.go
    deprecated: v0.4
    since: v0.4
    shape: command-line
    with:
      programs: clusterctl
      subcommands: config provider
      mentions: clusterctl config provider
      cases:
        - report: manual
          message: config provider is gone, and its output format cannot be seen here
          cases:
            - when: [{line: open}]
            - when: [{operand: true}]
            - when: [{flag: [output, o]}]
              unless: [{flag: [output, o], is: [yaml, text]}]
            - when: [{flag: watching-namespace}]
              message: config provider is gone, and generate provider has no --watching-namespace
        - becomes: generate provider
          message: config provider becomes generate provider, with flags that keep its output
          cases:
            - when: [{flag: [output, o], is: yaml}]
              remove: [output, o]
              add: [raw]
            - when: [{flag: [output, o]}]
              remove: [output, o]
              add: [describe, raw]
            - add: [describe, raw]
    example:
      file: run.sh
      before: |
        clusterctl config provider -i aws -o yaml
      after: |
        clusterctl generate provider -i aws --raw
      keeps: |
        clusterctl config repositories -o yaml

  - id: capi-clusterctl-old-template
    title: A cluster template comes from an old release
    why: >-
      --from names a branch, tag or folder from before v1beta1, so the result still has the old API
      versions.
    action: Point --from at the template of the release that you upgrade to.
    evidence: [v1.0.0:cmd/clusterctl/cmd/generate_cluster.go]
    shape: command-line
    with:
      programs: clusterctl
      report: manual
      message: this template belongs to a release from before v1beta1
      cases:
        - subcommands: [config cluster, generate cluster]
          when:
            - flag: from
              is: ["http*/cluster-api/*release-0.*", "http*/cluster-api/*/v0.*", "http*v1alpha[34]*"]
        # Providers number their releases in their own way, so the old command is part of the evidence.
        - subcommands: config cluster
          when: [{flag: from, is: ["http*/release-0.*", "http*/v0.*"]}]
    example:
      file: run.sh
      before: |
        clusterctl generate cluster a --from https://git.test/cluster-api/release-0.3/t.yml
      keeps: |
        clusterctl generate cluster a --from https://git.test/cluster-api/release-1.0/t.yml
