format: 1
products:
  - name: karmada
    title: Karmada
    default: v1.18
    targets:
      - {name: v1.0}
      - {name: v1.1}
      - {name: v1.2}
      - {name: v1.3}
      - {name: v1.4}
      - {name: v1.5}
      - {name: v1.6}
      - {name: v1.7}
      - {name: v1.8}
      - {name: v1.9}
      - {name: v1.10}
      - {name: v1.11}
      - {name: v1.12}
      - {name: v1.13}
      - {name: v1.14}
      - {name: v1.15}
      - {name: v1.16}
      - {name: v1.17}
      - {name: v1.18}
      - {name: v1.19, caveat: Karmada v1.19 is known only from its release candidate v1.19.0-rc.0}
  - name: capi
    title: Cluster API
    default: v1beta1
    targets:
      - {name: v1alpha3, release: v0.3}
      - {name: v1alpha4, release: v0.4}
      - {name: v1beta1, release: v1.0}
      - {name: v1beta2, release: v1.11}
  - name: aws
    title: Cluster API Provider AWS
    targets:
      - {name: v1beta1, release: v1.0}
      - {name: v1beta2, release: v2.0}
  - name: openstack
    title: Cluster API Provider OpenStack
    targets:
      - {name: v1beta1, release: v0.10}
      - name: v1beta2
        release: v0.15
        caveat: The OpenStack provider's v1beta2 is known only from its pre-release v0.15.0-beta.0
  - name: vsphere
    title: Cluster API Provider vSphere
    targets: [{name: v1beta1, release: v1.0}, {name: v1beta2, release: v1.16}]
  - name: metal3
    title: Cluster API Provider Metal3
    targets: [{name: v1beta1, release: v1.1}, {name: v1beta2, release: v1.13}]
  - name: rke2
    title: Cluster API Provider RKE2
    targets: [{name: v1beta1, release: v0.3}, {name: v1beta2, release: v0.22}]
  - name: proxmox
    title: Cluster API Provider Proxmox
    targets: [{name: v1alpha1, release: v0.1}, {name: v1alpha2, release: v0.8}]
  - name: ibm
    title: Cluster API Provider IBM Cloud
    targets: [{name: v1beta1, release: v0.2}, {name: v1beta2, release: v0.4}]
  - name: capi-operator
    title: Cluster API Operator
    targets: [{name: v1alpha1, release: v0.1}, {name: v1alpha2, release: v0.6}, {name: v0.19}]
