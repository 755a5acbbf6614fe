format: 1
product: karmada
release: v1.18
rules:
  - id: karmada-estimator-go-api
    title: The estimator's Go types change
    why: >-
      The API moved to proto3. Built estimators keep working, but source that uses these fields stops
      compiling when its Karmada dependency reaches v1.18. The new accessors return errors.
    action: Change the code as the finding says, together with the dependency.
    evidence: [v1.17.5:pkg/estimator/pb/types.go, v1.18.2:pkg/estimator/pb/helpers.go, v1.18.2:pkg/estimator/server/framework/interface.go]
    shape: go-use
    with:
      module: github.com/karmada-io/karmada/pkg/estimator
      uses:
        - package: [pb, server/framework]
          member: [ResourceRequest, GetResourceRequest]
          say: ResourceRequest is deprecated and no longer a ResourceList; use UnmarshalResourceRequest and SetResourceRequest
        - package: [pb, server/framework]
          member: [Tolerations, GetTolerations]
          say: Tolerations is deprecated and now holds pointers; use UnmarshalTolerations and SetTolerations
        - package: [pb, server/framework]
          member: [NodeAffinity, GetNodeAffinity]
          say: NodeAffinity is deprecated; use UnmarshalNodeAffinity and SetNodeAffinity
        - package: pb
          member: APIVersion
          say: ObjectReference.APIVersion becomes ApiVersion
        - package: pb
          member: UnschedulableThreshold
          unless_line: [Duration(, int64(]
          say: UnschedulableThreshold becomes an int64; convert with time.Duration(...) and int64(...)
        - package: pb
          code: ["ReplicaRequirements: $._{", "ReplicaRequirements = $._{"]
          say: the field ReplicaRequirements becomes a pointer
        - package: pb
          code: ["Resource: $.ObjectReference{", "Resource = $.ObjectReference{"]
          say: the field Resource becomes a pointer
        - package: pb
          code: "[]$.Component"
          say: Components becomes []*pb.Component
        - package: pb
          code:
            - ") MaxAvailableReplicas(... *$.MaxAvailableReplicasRequest)"
            - ") MaxAvailableComponentSets(... *$.MaxAvailableComponentSetsRequest)"
            - ") GetUnschedulableReplicas(... *$.UnschedulableReplicasRequest)"
          unless: UnimplementedEstimatorServer
          say: this server has to embed service.UnimplementedEstimatorServer
        - package: pb
          code: ") Estimate(... *$.ReplicaRequirements)"
          say: a plugin's Estimate takes (ctx, framework.ReplicaEstimationContext)
        - package: pb
          code: ") EstimateComponents(... []$.Component"
          say: a plugin's EstimateComponents takes (ctx, framework.ComponentEstimationContext)
    example:
      file: server.go
      before: |
        package quota

        import "github.com/karmada-io/karmada/pkg/estimator/pb"

        func wanted(r *pb.ReplicaRequirements) any { return r.ResourceRequest }
      keeps: |
        package quota

        import "github.com/karmada-io/karmada/pkg/estimator/pb"

        func wanted(r *pb.ReplicaRequirements) (any, error) { return r.UnmarshalResourceRequest() }

  - id: karmada-estimator-go-import
    title: Go code builds on the estimator's API
    why: Its types changed with proto3, and only a compiler finds every use.
    action: Build this code against Karmada v1.18.
    evidence: [v1.18.2:pkg/estimator/pb/estimator.proto]
    timing: upgrade
    shape: go-use
    with:
      module: github.com/karmada-io/karmada/pkg/estimator
      level: note
      uses:
        - {package: "*", say: this package's types change in v1.18}
    example:
      file: client.go
      before: |
        package quota

        import "github.com/karmada-io/karmada/pkg/estimator/service"
      keeps: |
        package quota

        import "github.com/karmada-io/karmada/pkg/apis/work/v1alpha2"

  - id: karmada-estimator-proto-file
    title: The estimator's messages moved to estimator.proto
    why: generated.proto is gone. Its successor is proto3, with the same field numbers.
    action: Use pkg/estimator/pb/estimator.proto, and regenerate.
    evidence: [v1.17.5:pkg/estimator/pb/generated.proto, v1.18.2:pkg/estimator/pb/estimator.proto]
    shape: word
    with:
      words: estimator/pb/generated.proto
      say: "{} becomes estimator/pb/estimator.proto"
    example:
      file: quota.proto
      before: |
        import "pkg/estimator/pb/generated.proto";
      keeps: |
        import "k8s.io/api/core/v1/generated.proto";

  - id: karmada-estimator-proto-fields
    title: A copy of the estimator's messages lacks the new fields
    why: The scheduler still fills the old fields, but they are deprecated.
    action: Replace the copy with pkg/estimator/pb/estimator.proto of v1.18, and regenerate.
    evidence: [v1.18.2:pkg/estimator/pb/estimator.proto]
    shape: word
    with:
      words: [resourceRequest, nodeAffinity, tolerations, "package github.com.karmada_io.karmada.pkg.estimator.pb"]
      files: "*.proto"
      near: package github.com.karmada_io.karmada.pkg.estimator.pb
      not_near: resourceRequestBytes
      say: "`{}` is from before v1.18, where resourceRequestBytes, nodeAffinityBytes and tolerationsBytes replace the fields without the suffix"
    example:
      file: estimator.proto
      before: |
        package github.com.karmada_io.karmada.pkg.estimator.pb;
        message NodeClaim { repeated Toleration tolerations = 3; }
      keeps: |
        package example.pods;
        message NodeClaim { repeated Toleration tolerations = 3; }
