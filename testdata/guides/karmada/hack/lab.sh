#!/bin/sh
# Starts a control plane to try changes on.
KARMADA_VERSION=v1.16.3
curl -sL "https://github.com/karmada-io/karmada/releases/download/$KARMADA_VERSION/karmadactl-linux-amd64.tgz" | tar xz
./karmadactl init --etcd-init-image=alpine:3.21 --etcd-replicas=1
