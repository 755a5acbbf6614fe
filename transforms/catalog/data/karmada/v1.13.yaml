format: 1
product: karmada
release: v1.13

rules:
  - id: karmada-lua-string-functions
    title: Lua scripts may not call string.gsub or string.rep
    why: Both can build huge strings, so they raise an error when the script runs.
    action: Rewrite the script with string.find, string.sub or a loop.
    evidence: [v1.13.0:pkg/util/lifted/lua/string_safe.go]
    shape: lua-call
    with:
      group: config.karmada.io
      kinds: [ResourceInterpreterCustomization]
      functions: [gsub, rep]
    example:
      file: interpreter.yaml
      before: |
        apiVersion: config.karmada.io/v1alpha1
        kind: ResourceInterpreterCustomization
        spec: {customizations: {retention: {luaScript: "return name:rep(2)"}}}
      keeps: |
        apiVersion: config.karmada.io/v1alpha1
        kind: ResourceInterpreterCustomization
        spec: {customizations: {retention: {luaScript: "return spec.rep"}}}
