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
