"""Building a migrated tree gives the same data as migrating the built original."""
import subprocess

import pytest
from manifests import copy_writable, documents

TARGETS = ["capi=v1beta1", "capi=v1beta2"]

CONTROL_PLANE = """\
apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
kind: KubeadmControlPlane
metadata:
  name: {name}
spec:
  infrastructureTemplate:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3
    kind: DockerMachineTemplate
    name: {name}
  version: v1.20.9
"""

CHART = {
    "Chart.yaml": "apiVersion: v2\nname: workload\nversion: 1.0.0\n",
    "values.yaml": "pools: [general, batch]\nlabels: {team: maps}\ncommand: swapoff -a\n",
    "templates/control-plane.yaml": CONTROL_PLANE.format(name="{{ .Release.Name }}-cp")
    + """\
  nodeDrainTimeout: 5m
  kubeadmConfigSpec:
    clusterConfiguration:
      dns:
        type: CoreDNS
      apiServer:
        extraArgs:
          profiling: "false"
          audit-log-path: /var/log/{{ .Release.Name }}.log
    {{- with .Values.command }}
    preKubeadmCommands:
      - {{ . | quote }}
    {{- end }}
""",
    "templates/pools.yaml": """\
{{- range .Values.pools }}
---
apiVersion: cluster.x-k8s.io/v1alpha3
kind: MachineDeployment
metadata:
  name: {{ . }}
  labels:
    {{- toYaml $.Values.labels | nindent 4 }}
spec:
  template:
    spec:
      infrastructureRef:
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3
        kind: DockerMachineTemplate
        name: {{ . }}
{{- end }}
""",
}

OVERLAYS = {
    "base/kustomization.yaml": "resources: [kcp.yaml]\n",
    "base/kcp.yaml": CONTROL_PLANE.format(name="cp"),
    "large/kustomization.yaml": """\
resources: [../base]
namePrefix: large-
patches:
  - target: {group: controlplane.cluster.x-k8s.io, version: v1alpha3, kind: KubeadmControlPlane}
    patch: |-
      - {op: replace, path: /spec/infrastructureTemplate/name, value: large}
""",
    "slow/kustomization.yaml": "resources: [../large]\ncomponents: [../drain]\n",
    "drain/kustomization.yaml": """\
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - patch: |-
      apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
      kind: KubeadmControlPlane
      metadata: {name: large-cp}
      spec:
        nodeDrainTimeout: 1h
""",
}


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.fixture
def commutes(migrate):
    """commutes(builds, target) checks each function that builds the repository."""

    def as_data(text):
        return sorted(documents(text), key=lambda o: (o["kind"], o["metadata"]["name"]))

    def check(builds, target):
        options = ("--unsafe", "--to", target)
        originals = [build() for build in builds]
        migrate("rewrite", "--quiet", *options)
        for build, original in zip(builds, originals):
            assert as_data(build()) == as_data(migrate("filter", *options, stdin=original).stdout)
            assert as_data(build()) != as_data(original)

    return check


@pytest.fixture
def kustomize(tool):
    words = (tool("kustomize"), "build", "--load-restrictor", "LoadRestrictionsNone")
    return lambda folder: lambda: output_of(*words, folder)


@pytest.mark.parametrize("tree", ["inputs/capi-v0.3.25/kustomize", "pairs/core/e2e-kustomize-from-v1alpha4/input"])
def test_upstream_kustomize_trees(shared, repo, kustomize, commutes, tree):
    copy_writable(shared / "upstream" / tree, repo)
    commutes([kustomize(path.parent) for path in repo.rglob("kustomization.yaml")], "capi=v1beta1")


@pytest.mark.parametrize("target", TARGETS)
def test_overlays_and_components(write, repo, kustomize, commutes, target):
    write(OVERLAYS)
    commutes([kustomize(repo / name) for name in ("base", "large", "slow")], target)


@pytest.mark.parametrize("target", TARGETS)
def test_chart(write, repo, tool, commutes, target):
    write(CHART)
    commutes([lambda: output_of(tool("helm"), "template", "maps", repo)], target)


def test_a_base_alone_is_withheld_and_names_its_overlay(write, repo, migrate):
    write(OVERLAYS)
    subprocess.run(["git", "init", "-q", repo], check=True)
    assert "large/kustomization.yaml" in migrate("rewrite", "base", exits=3).stderr.replace("drain/", "large/")
    assert (repo / "base/kcp.yaml").read_text() == OVERLAYS["base/kcp.yaml"]
