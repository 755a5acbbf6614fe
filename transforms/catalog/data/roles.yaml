# Which files are not live. They are skipped, and listed if they mention something obsolete. A file
# that a build or a release reads is live whatever this table says.
#
# The first entry whose conditions all hold gives the reason.
#   path        An RE2 expression, in any case, for the path with a `/` before it. Its one group is the
#               name that decides. The entry does not apply if the user has given that name in PATH.
#   extensions  The file has one of them.
#   head        An expression for the first 2 kB of the text.
#   beside      `go-test`: a Go test lies beside the name, or in a folder there.
#               `newer-release`: a folder beside the name is named after a later release.
format: 1
tables:
  roles:
    # Someone else's
    - {reason: vendored, path: '/(vendor|node_modules)/'}
    - {reason: generated, generated: true, path: '/(zz_generated[^/]*)$'}
    - reason: generated
      generated: true
      path: '/([^/]*)$'
      word: DO NOT EDIT
      head: '(?m)^[#/<].*(generated.*(?-i:DO NOT EDIT)|(?-i:DO NOT EDIT).*generated)'

    # Records
    - {reason: changelog, path: '/(changelogs?)/'}
    - reason: changelog
      path: '/((?:changelog|release[-_]?notes)[^/]*|(?:changes|history|news)(?:\.[^/]*)?)$'
      extensions: ["", md, markdown, mdx, txt, rst, adoc, org]
    - {reason: documentation of an earlier release, path: '/(versioned_docs|version-v?\d+\.\d+[.\d]*)/'}
    - {reason: in a folder named after an old API version, path: '/(v1a(?:lpha)?[2-5])/'}
    - reason: documentation of an earlier release
      path: '/((?:v|release-)?\d+\.\d+(?:\.\d+|\.x)?)/'
      extensions: [md, markdown, mdx, rst, adoc, org, html]
      beside: newer-release
    # Elsewhere such folders are as likely to hold what runs on each version of something. From v1.20 on,
    # the number is taken for a version of Kubernetes.
    - reason: kept for an earlier release
      path: '/(?:docs?|website|book|tests?|e2e|templates)/(?:.*/)?((?:v|release-)(?:0\.\d+|1\.1?\d)(?:\.\d+|\.x)?)/'
      beside: newer-release
    - reason: a post, proposal or decision record
      path: '/((?:proposals?|design-proposals|enhancements|keps?|rfcs?|adrs?|decisions|decision-records|_?posts|blogs?|news|post-?mortems?|incidents|meeting-notes|release[-_]?notes)/|(?:adr|kep|rfc)-?\d|20\d\d-?[01]\d-?[0-3]\d\D)'
      extensions: [md, markdown, mdx, rst, adoc, org]
    - {reason: part of a proposal, path: '/docs?/(?:.*/)?(proposals?|design-proposals|adrs?|rfcs?)/'}
    - reason: a post, proposal or decision record
      path: '/([^/]*)$'
      extensions: [md, markdown, mdx, rst, adoc, org]
      head: '(?m)^[-*#\s]*status\W+(proposed|provisional|implementable|implemented|accepted|rejected|superseded|withdrawn)\b'
    - reason: notes on one release or upgrade
      path: '/(v\d+\.\d+(?:\.\d+)?\.[a-z]+|[^/]*v\d+(?:\.\d+|alpha\d|beta\d)[.\d]*[-_](?:to[-_])?v\d[^/]*)$'
      extensions: [md, markdown, mdx, rst, adoc, org]
    - {reason: a log, path: '/([^/]*\.(?:log(?:\.\d+|\.txt)?|out|output|stdout|stderr|cast))$'}
    - {reason: a log, path: '/(logs?)/', extensions: [txt]}
    - reason: a diagram
      path: '/([^/]*\.(?:drawio(?:\.xml)?|dio|svg|excalidraw|plantuml|puml|uml|mmd|mermaid|dot|gv|d2|graphml))$'

    # Fixtures
    - {reason: a test's expected output, path: '/([^/]*\.(?:golden|snap)(?:\.[^/]*)?$|__snapshots?__/)'}
    - {reason: a fixture of a Go test, path: '/(test[-_]?data|_?fixtures?|golden)/', beside: go-test}

  special-keys:
    # Copies of an object, or lists of its keys, that a controller keeps in an annotation.
    snapshots:
      - kubectl.kubernetes.io/last-applied-configuration
      - cluster.x-k8s.io/conversion-data
      - resourcetemplate.karmada.io/managed-annotations
      - resourcetemplate.karmada.io/managed-labels
    # Scripts that are not for a shell.
    other-code: [luaScript]
