# Each product's newest patch releases, and how far one upgrade may go.
format: 1

tables:
  upgrades:
    karmada:
      minors-per-stop: 1
      releases: [v1.0.5, v1.1.6, v1.2.7, v1.3.6, v1.4.5, v1.5.5, v1.6.6, v1.7.5, v1.8.7, v1.9.10,
                 v1.10.11, v1.11.9, v1.12.10, v1.13.10, v1.14.10, v1.15.9, v1.16.8, v1.17.5, v1.18.2]
      order:
        - Karmada's CRDs, on the Karmada API server
        - the control plane
        - karmada-agent, in each member cluster in pull mode
      check: >-
        every Karmada component runs the new release without restarts, and kubectl get clusters
        shows every member cluster as ready
      remarks:
        - from: [v1.8..v1.9.10, v1.10..v1.10.8, v1.11..v1.11.4]
          text: >-
            The Failover gate was on by default, and is off after this upgrade. If you rely on it,
            set Failover=true on karmada-controller-manager first.
        - release: v1.17.3
          required: true
          if-pinned:
            - chart karmada-operator
            - copy of chart karmada-operator
            - image karmada-operator
            - value operator.image.tag
            - Karmada object
          text: >-
            The karmada-operator chart must really be deployed at v1.17.3 or a later v1.17, with
            installCRDs: true, before it goes on to v1.18.
    capi:
      minors-per-stop: 3
      releases: [v0.3.25, v0.4.8, v1.0.5, v1.1.6, v1.2.12, v1.3.10, v1.4.9, v1.5.8, v1.6.8, v1.7.9,
                 v1.8.12, v1.9.11, v1.10.10, v1.11.11, v1.12.11, v1.13.5, v1.14.0]
      order:
        - clusterctl itself, unless the Cluster API operator manages the providers
        - the CRDs and controllers of all providers together, as clusterctl upgrade apply does
      check: >-
        every provider's controller runs without restarts, and clusterctl describe cluster shows
        every cluster as ready
      remarks:
        - release: v1.0
          from: ..v0.4
          text: >-
            clusterctl stops the old controllers before it starts the new ones. If you upgrade from
            v0.3 in another way, stop them first, or pass through v0.4 (v1alpha4). v0.3 and v1.0
            elect their leaders with different locks, so two leaders would run at once.
        # The versions of Kubernetes that the newest patch is tested with. Both ends of a stop
        # have to support the one in use.
        - {release: v1.1, text: "v1.1 supports Kubernetes 1.19 to 1.24 in the management cluster, and from 1.18 in workload clusters."}
        - {release: v1.2, text: "v1.2 supports Kubernetes 1.20 to 1.26 in the management cluster, and from 1.18 in workload clusters."}
        - {release: v1.3, text: "v1.3 supports Kubernetes 1.20 to 1.26 in the management cluster, and from 1.18 in workload clusters."}
        - {release: v1.4, text: "v1.4 supports Kubernetes 1.23 to 1.27 in the management cluster, and from 1.21 in workload clusters."}
        - {release: v1.5, text: "v1.5 supports Kubernetes 1.24 to 1.28 in the management cluster, and from 1.22 in workload clusters."}
        - {release: v1.6, text: "v1.6 supports Kubernetes 1.25 to 1.29 in the management cluster, and from 1.23 in workload clusters."}
        - {release: v1.7, text: "v1.7 supports Kubernetes 1.26 to 1.30 in the management cluster, and from 1.24 in workload clusters."}
        - {release: v1.8, text: "v1.8 supports Kubernetes 1.27 to 1.31 in the management cluster, and from 1.25 in workload clusters."}
        - {release: v1.9, text: "v1.9 supports Kubernetes 1.28 to 1.32 in the management cluster, and from 1.26 in workload clusters."}
        - {release: v1.10, text: "v1.10 supports Kubernetes 1.29 to 1.33 in the management cluster, and from 1.27 in workload clusters."}
        - {release: v1.11, text: "v1.11 supports Kubernetes 1.30 to 1.34 in the management cluster, and from 1.28 in workload clusters."}
        - {release: v1.12, text: "v1.12 supports Kubernetes 1.31 to 1.36 in the management cluster, and from 1.29 in workload clusters."}
        - {release: v1.13, text: "v1.13 supports Kubernetes 1.32 to 1.36 in the management cluster, and from 1.30 in workload clusters."}
        - {release: v1.14, text: "v1.14 supports Kubernetes 1.33 to 1.36 in the management cluster, and from 1.31 in workload clusters."}
        - release: v1.11
          text: Raise clusterctl in scripts with this upgrade and not before, since it refuses a cluster of another contract.
