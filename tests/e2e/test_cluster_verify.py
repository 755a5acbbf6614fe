"""`cluster verify` against a real API server."""
import json

import pytest
from cluster import Cluster, deployment, manifest

POLICY = """\
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata:
  name: {name}
spec:
  resourceSelectors: [{{apiVersion: apps/v1, kind: Deployment, name: "007"}}]
  placement:
    clusterTolerations:
      - {{key: load, operator: Lt, value: "3"}}
  {extra}
"""


def policy(name, extra="priority: 1"):
    return POLICY.format(name=name, extra=extra)


@pytest.fixture(scope="module")
def cluster(api_server):
    api_server.install("karmada-v1.18.2", "cluster-api-v1.0.5")
    cluster = Cluster(api_server)
    cluster.apply(manifest("v1", "Namespace", "shop"))
    return cluster


@pytest.fixture
def verify(cluster, migrate, write, repo):
    """verify(files) returns the report, having checked that neither they nor the cluster changed."""

    def run(files, *words, exits, user="admin"):
        write(files)
        done = cluster.run(migrate, "verify", "-o", "json", *words, exits=exits, user=user)
        assert {name: (repo / name).read_text() for name in files} == files
        return {**json.loads(done.stdout), "summary": done.stderr}

    return run


def refusals(report):
    return {(f["file"], f["line"]): f["message"] for f in report["findings"] if f["level"] == "manual"}


def test_changed_objects_that_pass_exit_0(verify, cluster):
    manager = deployment("karmada-controller-manager", "shop", "--cluster-lease-duration=40s")
    cluster.server.kubectl("apply", "-f", "-", stdin=json.dumps(manager))
    exported = cluster.server.kubectl("get", "deployments", "-n", "shop", "-o", "yaml", "--show-managed-fields").stdout
    untouched = "---\napiVersion: example.com/v1\nkind: Unknown\nmetadata: {name: a}\n"
    report = verify({"policy.yaml": policy("a") + untouched, "manager.json": json.dumps(manager), "list.yaml": exported}, exits=0)
    assert report["findings"] == [] and report["skipped"] == []
    assert "Context loopback accepts 3 of 3 objects" in report["summary"]


def test_each_refusal_is_reported_at_its_field(verify):
    documents = [policy("good"), policy("unknown", "propagateDependencies: true"), policy("invalid", "preemption: Maybe")]
    found = refusals(verify({"policies.yaml": "---\n".join(documents)}, exits=3))
    assert found.keys() == {("policies.yaml", 21), ("policies.yaml", 32)}
    assert "propagateDependencies" in found["policies.yaml", 21]


def test_refused_values_are_not_quoted(verify):
    documents = [policy("type", "schedulerName: [hunter2]"), policy("range", "dependentOverrides: {a: hunter2}")]
    long_name = policy("long").replace("    clusterTolerations", "    clusterAffinities: [{affinityName: %s}]\n    clusterTolerations" % ("hunter2" * 5))
    found = refusals(verify({"policies.yaml": "---\n".join([*documents, long_name])}, exits=3))
    assert len(found) == 3
    assert "hunter2" not in str(found)


def test_the_migrated_shape_is_what_is_sent(verify):
    plane = """\
apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
kind: KubeadmControlPlane
metadata: {name: edge, namespace: shop}
spec:
  version: v1.21.2
  kubeadmConfigSpec:
    initConfiguration: {nodeRegistration: {name: "{{ ds.meta_data.hostname }}"}}
  infrastructureTemplate: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3, kind: DockerMachineTemplate, name: a}
"""
    assert "accepts 1 of 1" in verify({"plane.yaml": plane}, exits=0)["summary"]
    # This server does not have v1beta2 yet.
    assert refusals(verify({"plane.yaml": plane}, "--to", "capi=v1beta2", exits=3)).keys() == {("plane.yaml", 2)}


def test_what_cannot_be_built_is_skipped(verify):
    files = {
        "chart/templates/policy.yaml": "{{- if .Values.on }}\n" + policy("a") + "{{- end }}\n",
        "template.yaml": policy("${NAME}"),
        "number.yaml": policy("b", "priority: ${PRIORITY}"),
        "overlay/kustomization.yaml": "resources: [https://example.com/base]\npatches: [{path: patch.yaml}]\n",
        "overlay/patch.yaml": policy("c"),
        "init.sh": "karmadactl init --etcd-init-image=alpine\n",
    }
    report = verify(files, exits=0)
    assert {s["file"] for s in report["skipped"]} == files.keys()


def test_an_object_that_needs_no_change_is_sent_too(verify):
    edited_by_hand = policy("a", "priority: high").replace("operator: Lt", "operator: Equal")
    assert refusals(verify({"policy.yaml": edited_by_hand}, exits=3)).keys() == {("policy.yaml", 10)}


def test_overlays_are_sent_as_they_are_built(verify, tool):
    tool("kustomize")
    patch = "apiVersion: policy.karmada.io/v1alpha1\nkind: PropagationPolicy\nmetadata: {name: a}\nspec:\n  preemption: Maybe\n"
    files = {
        # The base alone would be refused, since its namespace does not exist.
        "base/kustomization.yaml": "resources: [policy.yaml]\nnamespace: missing\n",
        "base/policy.yaml": policy("a"),
        "good/kustomization.yaml": "resources: [../base]\nnamespace: shop\n",
        "bad/kustomization.yaml": "resources: [../base]\nnamespace: shop\npatches: [{path: patch.yaml}]\n",
        "bad/patch.yaml": patch,
    }
    report = verify(files, exits=3)
    assert "policy.karmada.io/a of bad" in refusals(report)["bad/patch.yaml", 5]
    assert report["skipped"] == [] and "accepts 1 of 2" in report["summary"]


def test_charts_are_sent_as_they_are_rendered(verify, tool):
    tool("helm")
    files = {
        "chart/Chart.yaml": "apiVersion: v2\nname: shop\nversion: 0.1.0\n",
        "chart/values.yaml": "preemption: Never\n",
        "chart/ci/bad.yaml": "preemption: Maybe\n",
        "chart/templates/policy.yaml": policy("{{ .Release.Name }}", "preemption: {{ .Values.preemption }}"),
    }
    report = verify(files, exits=3)
    assert "chart with chart/ci/bad.yaml" in refusals(report)["chart/templates/policy.yaml", 10]
    assert report["skipped"] == [] and "accepts 1 of 2" in report["summary"]


def test_the_namespace_flag_is_only_a_default(verify):
    files = {"own.yaml": policy("a\n  namespace: shop"), "none.yaml": policy("a")}
    found = refusals(verify(files, "-n", "missing", exits=3))
    assert [name for name, _ in found] == ["none.yaml"]


def test_a_user_without_rights_is_not_told_that_all_passed(verify):
    (message,) = refusals(verify({"policy.yaml": policy("a")}, exits=3, user="limited")).values()
    assert "forbidden" in message


def test_objects_travel_in_batches(verify, cluster):
    report = verify({"policies.yaml": "---\n".join(policy(f"p{n}") for n in range(150))}, exits=0)
    assert "accepts 150 of 150" in report["summary"]
    assert sum(call.startswith("apply") for call in cluster.calls()) == 2
