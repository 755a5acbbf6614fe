format: 1
product: capi
release: v1.11

rules:
  - id: capi-go-v1beta2
    title: Cluster API's Go packages move in v1.11
    why: >-
      The API packages now sit under api/, the utilities take v1beta2 types, and from v1.14 api/ is
      a module of its own. The types differ as much as the manifests do.
    action: Import the new package and adapt the code to its fields.
    evidence: [v1.11.0:docs/book/src/developer/providers/migrations/v1.10-to-v1.11.md]
    shape: go-use
    with:
      module: sigs.k8s.io/cluster-api
      uses:
        - package: ["api/v1alpha[34]", api/v1beta1, "exp/api/v1*"]
          say: this package becomes api/core/v1beta2; the old types remain in api/core/v1beta1
        - package: api/v1*/index
          say: this package becomes api/core/v1beta2/index
        - package: bootstrap/kubeadm/api/v1*
          say: this package becomes api/bootstrap/kubeadm/v1beta2
        - package: controlplane/kubeadm/api/v1*
          say: this package becomes api/controlplane/kubeadm/v1beta2
        - package: [exp/addons/api/v1*, api/addons/v1beta1]
          say: this package becomes api/addons/v1beta2
        - package: exp/ipam/api/v1*
          say: this package becomes api/ipam/v1beta2
        - package: exp/runtime/api/v1*
          say: this package becomes api/runtime/v1beta2
        - package: exp/runtime/hooks/api/v1*
          say: this package becomes api/runtime/hooks/v1alpha1
        - package: util/conversion
          symbol: [UpdateReferenceAPIContract, ConvertReferenceAPIContract]
          say: this helper is now internal; `external.GetObjectFromContractVersionedRef` resolves a reference
    example:
      file: sites.go
      before: |
        package fleet

        import clusterv1 "sigs.k8s.io/cluster-api/api/v1beta1"
      keeps: |
        package fleet

        import clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

  - id: capi-script-fields
    title: A script reads a field that v1beta2 lacks
    why: From v1.11, `kubectl get` without a version returns v1beta2, where the field is absent and reads as empty.
    action: Read `status.initialization`, the conditions, or a reference's `apiGroup` instead.
    evidence: [v1.11.0:api/core/v1beta2/cluster_types.go, v1.11.0:api/core/v1beta2/common_types.go]
    shape: word
    with:
      words:
        - .status.infrastructureReady
        - .status.controlPlaneReady
        - .status.bootstrapReady
        - .infrastructureRef.apiVersion
        - .controlPlaneRef.apiVersion
        - .configRef.apiVersion
        - condition=ControlPlaneReady
        - '"ControlPlaneReady"'
      not_under: [fieldPath, .v1beta1.]
      say: v1beta2 has no {}
    example:
      file: wait.sh
      before: |
        kubectl get cluster edge -o jsonpath='{.status.infrastructureReady}'
      keeps: |
        kubectl get clusters.v1beta1.cluster.x-k8s.io edge -o jsonpath='{.status.infrastructureReady}'

  - id: capi-script-readiness
    title: A script waits for a readiness mark that v1beta2 lacks
    why: From v1.11, `kubectl get` without a version returns v1beta2, where these kinds report `Available` and `status.initialization`.
    action: Wait for the condition `Available`, or read `status.initialization`.
    evidence: [v1.11.0:api/controlplane/kubeadm/v1beta2/kubeadm_control_plane_types.go]
    shape: word
    with:
      words: .status.ready
      beside: [kubeadmcontrolplane, " kcp", kubeadmconfig, dockercluster, dockermachine, " cluster ", " clusters", " cluster/", " machine"]
      not_under: [fieldPath, .v1beta1.]
      say: v1beta2 has no {} on this kind
    example:
      file: wait.sh
      before: |
        kubectl get kubeadmcontrolplane edge -o jsonpath='{.status.ready}'
      keeps: |
        kubectl get awscluster edge -o jsonpath='{.status.ready}'

  - id: capi-script-ready-condition
    title: A script waits for a Ready condition that v1beta2 lacks
    why: In v1beta2, clusters, control planes and machine deployments report `Available` instead, so the wait times out.
    action: Wait for the condition `Available`.
    evidence: [v1.11.0:api/core/v1beta2/cluster_types.go]
    shape: word
    with:
      words: [condition=Ready, condition=ready]
      beside: [" clusters.cluster.x-k8s.io", " cluster.cluster.x-k8s.io", " kubeadmcontrolplane", " kcp", " machinedeployment"]
      not_beside: .v1beta1.
      say: v1beta2 has no Ready condition on this kind
    example:
      file: wait.sh
      before: |
        kubectl wait --for=condition=Ready clusters.cluster.x-k8s.io/edge
      keeps: |
        kubectl wait --for=condition=Ready machines.cluster.x-k8s.io --all
