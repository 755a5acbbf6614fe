# Each product's newest patch releases, and how far one upgrade may go.
format: 1

tables:
  upgrades:
    karmada:
      minors-per-stop: 1
      releases: [v1.0.5, v1.1.6, v1.2.7, v1.3.6, v1.4.5, v1.5.5, v1.6.6, v1.7.5, v1.8.7, v1.9.10,
                 v1.10.11, v1.11.9, v1.12.10, v1.13.10, v1.14.10, v1.15.9, v1.16.8, v1.17.5, v1.18.2]
      remarks:
        - release: v1.9.10
          text: The Failover gate is off by default from v1.9.10 on. Set it if you rely on it.
        - release: v1.10.8
          text: The Failover gate is off by default from v1.10.8 on. Set it if you rely on it.
        - release: v1.11.4
          text: The Failover gate is off by default from v1.11.4 on. Set it if you rely on it.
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
