#!/bin/sh
set -eu

karmadactl init \
  --etcd-init-image=docker.io/alpine:3.19 \
  --etcd-storage-mode=PVC

clusterctl config cluster "$1" --flavor development >"clusters/$1.yaml"
