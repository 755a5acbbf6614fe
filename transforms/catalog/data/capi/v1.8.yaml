format: 1
product: capi
release: v1.8

rules:
  - id: capi-go-removed-v1.8
    title: Go code uses something that changes in v1.8
    why: The package or helper is gone in v1.8 or has another signature, so the code no longer compiles.
    action: Change the code as the finding says, when you raise Cluster API in go.mod.
    evidence: [v1.8.0:util/flags/manager.go]
    shape: go-use
    with:
      module: sigs.k8s.io/cluster-api
      uses:
        - package: util/flags
          symbol: [AddTLSOptions, TLSOptions, GetTLSOptionOverrideFuncs, AddDiagnosticsOptions, DiagnosticsOptions, GetDiagnosticsOptions]
          say: the TLS and diagnostics options are one ManagerOptions from v1.8; use AddManagerOptions and GetManagerOptions
    example:
      file: use.go
      before: |
        import "sigs.k8s.io/cluster-api/util/flags"; var f = flags.AddTLSOptions
      keeps: |
        import "sigs.k8s.io/cluster-api/util/flags"; var f = flags.AddManagerOptions
