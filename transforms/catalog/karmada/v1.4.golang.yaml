format: 1
product: karmada
release: v1.4
rules:
  - id: karmada-image-registry
    title: Karmada's images come from docker.io by default
    why: Installers no longer default to the SWR registry. Explicit references keep working.
    action: Let mirrors and allow-lists cover docker.io/karmada.
    evidence: [v1.4.0:charts/karmada/values.yaml]
    timing: upgrade
    shape: word
    with:
      words: swr.ap-southeast-1.myhuaweicloud.com
      near: myhuaweicloud.com/karmada
      charts: karmada
      level: note
      say: the default registry moves from {} to docker.io
    example:
      file: images.txt
      before: |
        swr.ap-southeast-1.myhuaweicloud.com/karmada/karmada-agent:v1.3.0
      keeps: |
        swr.ap-southeast-1.myhuaweicloud.com/shop/cart:v1.3.0
