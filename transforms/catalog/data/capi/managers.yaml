# Cluster API's three managers. Other providers have flags of the same names, with dates of their own.
format: 1
tables:
  programs:
    - name: capi-controller-manager
      word: api-controller
      executables: []
      images: [cluster-api-controller, cluster-api-controller-a*64]
      groups: [capi-managers]
      switches: &switches [leader-elect, insecure-diagnostics, contention-profiling, use-deprecated-infra-machine-naming]
    - name: capi-kubeadm-bootstrap-controller-manager
      word: kubeadm-bootstrap-controller
      executables: []
      images: [kubeadm-bootstrap-controller, kubeadm-bootstrap-controller-a*64]
      groups: [capi-managers]
      switches: *switches
    - name: capi-kubeadm-control-plane-controller-manager
      word: kubeadm-control-plane-controller
      executables: []
      images: [kubeadm-control-plane-controller, kubeadm-control-plane-controller-a*64]
      groups: [capi-managers]
      switches: *switches

  # clusterctl's, which no other program takes with a value.
  switches: [disable-no-echo, disable-grouping, enable-crd-storage-version-migration, wait-providers, validate]
