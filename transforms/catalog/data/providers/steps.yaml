# Steps that several providers share.
format: 1
tables:
  steps:
    # At a field whose value the new version does not take, and that meant the same as no field.
    unset:
      - report: .
        when: {.: {in-base: true}}
        message: this patch clears {key} with a value that the new version does not take; remove {key} from the base instead
      - {remove: ., message: "{key} has no value in effect, so it has to be left out"}
    unset-empty: [{when: {.: {empty: true}}, use: unset}]
    unset-zero: [{when: {.: "0"}, use: unset}]
    # At a field whose meaning depends on its neighbours, which in a patch may lie in another layer.
    only-in-base:
      - report: .
        message: >-
          {key} is merged with other fields in the new version, so a patch cannot set it alone; put
          the value into the base and run again, or convert the base and its patches by hand
    # At a field whose presence decides what becomes of others, or whose default changes.
    unconditional:
      - report: .
        when: {.: {conditional: true}}
        message: >-
          the template writes {key} only sometimes, and the new version needs other fields when it is
          missing; write it always, or convert both cases by hand
    # At a field that may not be empty any more.
    note-variable:
      - warn: .
        when: {.: {conditional: false}}
        unless: {.: {matches: "*"}}
        message: "{key} comes from a variable, and an empty value is now refused; leave {key} out where it is empty"
    # In a cluster's spec.
    empty-endpoint:
      - {at: controlPlaneEndpoint.port, use: unset-zero}
      - drop-empty: controlPlaneEndpoint
    empty-template-metadata:
      - {drop-empty: spec.template.metadata, opaque: "{labels,annotations}"}
