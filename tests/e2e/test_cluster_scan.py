"""`cluster scan` against a real API server."""
import base64
import gzip
import json
import os
import pty
import subprocess

import pytest
from cluster import Cluster, deployment, manifest, policy

OLD_FLAG = "--cluster-lease-duration=40s"
OPERATOR_CRD = "CustomResourceDefinition/karmadas.operator.karmada.io"
MANAGER = "Deployment/karmada-system/karmada-controller-manager"
QUERY = "sum by (cluster_name) (cluster_ready_state)"


def definition(kind, *versions):
    """A CRD in Cluster API's shared group, whose last version is stored."""
    group, plural = "infrastructure.cluster.x-k8s.io", kind.lower() + "s"
    schema = {"openAPIV3Schema": {"type": "object"}}
    entries = [{"name": v, "served": True, "storage": v == versions[-1], "schema": schema} for v in versions]
    spec = {"group": group, "names": {"kind": kind, "plural": plural}, "scope": "Namespaced", "versions": entries}
    return manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", f"{plural}.{group}", spec=spec)


@pytest.fixture(scope="module")
def cluster(api_server):
    api_server.install("karmada-v1.18.2", "prometheus-operator-v0.93.1", "cluster-api-v1.0.5")
    cluster = Cluster(api_server)
    cluster.apply(definition("GCPCluster", "v1alpha4"), definition("MetalCluster", "v1alpha3"))
    cluster.apply(definition("GCPCluster", "v1alpha4", "v1beta1"))
    cluster.apply(*(manifest("v1", "Namespace", n) for n in ("karmada-system", "shop", "clean", "helm", "bulk")))
    dashboard = json.dumps({"panels": [{"targets": [{"expr": QUERY}]}]}, indent=2)
    rules = {"groups": [{"name": "karmada", "rules": [{"alert": "Down", "expr": QUERY}]}]}
    components = {"etcd": {"local": {}}, "karmadaControllerManager": {"extraArgs": {"cluster-lease-duration": "40s"}}}
    failover = {"application": {"decisionConditions": {"tolerationSeconds": 1}, "purgeMode": "Graciously"}}
    cluster.apply(
        deployment("karmada-controller-manager", "karmada-system", OLD_FLAG),
        deployment("karmada-agent", "karmada-system", OLD_FLAG),
        deployment("manager", "karmada-system", image="registry.k8s.io/cluster-api/cluster-api-controller:v0.4.8"),
        manifest("operator.karmada.io/v1alpha1", "Karmada", "hub", "karmada-system", spec={"components": components}),
        policy("compares", "shop", placement={"clusterTolerations": [{"key": "load", "operator": "Lt", "value": "3"}]}),
        policy("purges", "shop", failover=failover, propagateDeps=True),
        manifest("monitoring.coreos.com/v1", "PrometheusRule", "alerts", "shop", spec=rules),
        manifest("v1", "ConfigMap", "changelog", "shop", data={"karmada.json": dashboard}),
        manifest("cluster.x-k8s.io/v1alpha4", "Cluster", "old", "shop", spec={"paused": True}),
        manifest("cluster.x-k8s.io/v1beta1", "Cluster", "new", "clean", spec={"paused": True}),
        manifest("infrastructure.cluster.x-k8s.io/v1alpha3", "MetalCluster", "current", "clean"),
    )
    # The flag lives on only in the last-applied annotation.
    stale = deployment("karmada-controller-manager", "clean", OLD_FLAG)
    api_server.kubectl("apply", "-f", "-", stdin=json.dumps(stale))
    removal = [{"op": "remove", "path": "/spec/template/spec/containers/0/command/2"}]
    api_server.kubectl("patch", "-n", "clean", "deployment", "karmada-controller-manager", "--type=json", "-p", json.dumps(removal))
    return cluster


@pytest.fixture
def scan(cluster, migrate):
    """Runs a scan, checks that the cluster is as it was, and returns the process."""

    def run(*words, exits=1, user="admin"):
        return cluster.run(migrate, "scan", *words, exits=exits, user=user)

    return run


def report(done):
    return json.loads(done.stdout)


def found(done, level):
    return {(f["file"], f["rule"]) for f in report(done)["findings"] if f["level"] == level}


def test_rules_run_over_live_objects(scan):
    done = scan("-A", "-o", "json")
    assert {name for name, _ in found(done, "fix")} == {
        MANAGER,
        "Karmada/karmada-system/hub",
        "PropagationPolicy/shop/compares",
        "PropagationPolicy/shop/purges",
        "PrometheusRule/shop/alerts",
        "ConfigMap/shop/changelog",
    }
    assert report(done)["context"] == "loopback"
    assert "sum by (member_cluster)" in report(done)["diff"]


def test_what_only_a_cluster_shows(scan):
    done = scan("-A", "-o", "json")
    assert found(done, "manual") == {
        ("CustomResourceDefinition/gcpclusters.infrastructure.cluster.x-k8s.io", "capi-live-stored-versions"),
        ("Cluster/shop/old", "capi-live-managed-fields"),
        ("PropagationPolicy/shop/compares", "karmada-live-refused-update"),
        (OPERATOR_CRD, "karmada-live-crd-ownership"),
    }
    assert report(done)["running"] == {"capi": "v0.4.8", "karmada": "v1.17.5"}


def test_the_target_decides_what_is_refused(scan):
    later = found(scan("-A", "-o", "json", "--to", "karmada=v1.19"), "manual")
    assert ("PropagationPolicy/shop/purges", "karmada-live-refused-update") in later
    assert found(scan("-A", "-o", "json", "--to", "karmada=v1.17,capi=v1alpha4"), "manual") == set()


@pytest.mark.parametrize("rule", ["karmada-lease-flags", "capi-live-managed-fields", "karmada-live-refused-update"])
def test_only_is_obeyed(scan, rule):
    done = scan("-A", "-o", "json", "--only", rule, exits=(1, 3))
    assert {each for _, each in found(done, "fix") | found(done, "manual")} == {rule}


def test_a_namespace_that_does_not_exist_is_an_error(scan):
    assert "no namespace karmada-sytem" in scan("-n", "karmada-sytem", exits=2).stderr


def test_a_rule_file_cannot_have_secrets_listed(scan, cluster, write):
    write({".karmada-migrate.yaml": "rules: [rules.yaml]\n", "rules.yaml": """\
format: 1
product: karmada
release: v1.18
tables:
  live-kinds: [{groups: [""], kinds: "Sec*"}]
rules: []
"""})
    done = scan("-n", "clean", "-o", "json", exits=3)
    assert ("secrets", "karmada-live-unread") in found(done, "manual")
    assert not [call for call in cluster.calls() if "/secrets" in call]


def test_kuberc_defaults_do_not_stop_or_redirect_the_scan(cluster, migrate, tmp_path):
    defaults = [{"name": name, "default": value} for name, value in {"output": "wide", "selector": "a=b", "context": "other"}.items()]
    kuberc = {"apiVersion": "kubectl.config.k8s.io/v1beta1", "kind": "Preference", "defaults": [{"command": "get", "options": defaults}]}
    (tmp_path / "kuberc").write_text(json.dumps(kuberc))
    env = {"KUBERC": str(tmp_path / "kuberc"), "KUBECTL_PATH": cluster.server.tool("kubectl")}
    words = ("cluster", "scan", "-n", "karmada-system", f"--kubeconfig={cluster.server.kubeconfig}")
    assert MANAGER in migrate(*words, env=env, exits=1).stdout


@pytest.mark.parametrize("release", ["current", "old"])
def test_the_path_in_the_servers_url_is_kept(cluster, migrate, request, tmp_path, release):
    kubectl = request.getfixturevalue("old_kubectl") if release == "old" else cluster.server.tool("kubectl")
    with cluster.proxied_kubeconfig(tmp_path, "/k8s/clusters/c-1") as (kubeconfig, stray_requests):
        words = ("cluster", "scan", "-n", "karmada-system", f"--kubeconfig={kubeconfig}")
        done = migrate(*words, env={"KUBECTL_PATH": str(kubectl)}, exits=1)
    assert MANAGER in done.stdout and not stray_requests


def test_text_shows_the_diff_the_context_and_the_release(scan):
    done = scan("-n", "karmada-system")
    assert f"{MANAGER}: fix: " in done.stdout
    assert any(line.startswith("-") and OLD_FLAG in line for line in done.stdout.splitlines())
    assert "--from karmada=v1.17.5" in done.stdout
    assert "shop" not in done.stdout
    assert "context loopback" in done.stderr


@pytest.mark.parametrize("form", ["sarif", "github", "markdown"])
def test_other_formats_name_the_object(scan, form):
    assert MANAGER in scan("-n", "karmada-system", "-o", form).stdout


def test_environment_values_are_masked(scan, cluster):
    manager = deployment("karmada-controller-manager", "proxied", OLD_FLAG)
    manager["spec"]["template"]["spec"]["containers"][0]["env"] = [{"name": "UPSTREAM", "value": "hunter2"}]
    cluster.apply(manifest("v1", "Namespace", "proxied"), manager)
    try:
        for form in ("text", "json", "markdown"):
            done = scan("-n", "proxied", "-o", form)
            assert "UPSTREAM" in done.stdout and "hunter2" not in done.stdout + done.stderr, form
        assert "hunter2" in scan("-n", "proxied", "--show-secrets").stdout
    finally:
        cluster.server.kubectl("delete", "deployment", "-n", "proxied", "karmada-controller-manager")


def test_stale_annotations_and_served_versions_are_no_finding(scan, cluster):
    crd = ("crd", "karmadas.operator.karmada.io")
    cluster.server.kubectl("annotate", *crd, "meta.helm.sh/release-name=a", "meta.helm.sh/release-namespace=b")
    cluster.server.kubectl("label", *crd, "app.kubernetes.io/managed-by=Helm")
    try:
        scan("-n", "clean", "--skip", "capi-live-stored-versions", exits=0)
    finally:
        cluster.server.kubectl("label", *crd, "app.kubernetes.io/managed-by-")


def test_a_user_with_partial_rights_is_not_told_that_all_is_clean(scan, cluster):
    cluster.server.kubectl("create", "role", "reader", "-n", "clean", "--verb=list", "--resource=deployments")
    cluster.server.kubectl("create", "rolebinding", "reader", "-n", "clean", "--role=reader", "--user=limited")
    done = scan("-n", "clean", "-o", "json", "--helm-releases", user="limited", exits=3)
    unread = {name for name, rule in found(done, "manual") if rule == "karmada-live-unread"}
    assert {"configmaps", "secrets", "propagationpolicies.policy.karmada.io"} <= unread
    assert "deployments.apps" not in unread
    assert report(done)["running"] == {"karmada": "v1.17.5"}


@pytest.mark.parametrize("driver", ["configmap", "secret"])
def test_helm_releases_are_read_only_on_request_and_never_quoted(scan, cluster, tool, tmp_path, driver):
    chart = tmp_path / "karmada"
    (chart / "templates").mkdir(parents=True)
    (chart / "Chart.yaml").write_text("apiVersion: v2\nname: karmada\nversion: 1.17.5\n")
    (chart / "templates/manager.yaml").write_text(json.dumps(deployment("karmada-controller-manager", "helm", OLD_FLAG)))
    homes = {f"HELM_{kind}_HOME": str(tmp_path / kind) for kind in ("CACHE", "CONFIG", "DATA")}
    subprocess.run(
        [tool("helm"), "install", driver, chart, "-n", "helm", f"--kubeconfig={cluster.server.kubeconfig}",
         "--set", "controllerManager.extraCommandArgs.cluster-lease-duration=hunter2"],
        env={"HOME": str(tmp_path), "HELM_DRIVER": driver, **homes}, check=True, capture_output=True,
    )
    damaged = manifest("v1", "Secret", "sh.helm.release.v1.torn.v1", "helm", type="helm.sh/release.v1")
    damaged["metadata"]["labels"] = {"owner": "helm", "name": "torn", "status": "deployed", "version": "1"}
    damaged["stringData"] = {"release": base64.b64encode(gzip.compress(b'{"name": "torn"}')[:-9]).decode()}
    cluster.apply(damaged)
    cluster.server.kubectl("delete", "deployment", "-n", "helm", "karmada-controller-manager")

    assert "helm-release" not in scan("-n", "helm", exits=3).stdout
    done = scan("-n", "helm", "--helm-releases", exits=3)
    assert "manual: in the stored manifest" in done.stdout and "manual: in the stored values" in done.stdout
    assert done.stdout.count(f"helm-release/helm/{driver}") == 2
    assert "helm-release/helm/torn: manual: not checked" in done.stdout
    assert "hunter2" not in done.stdout + done.stderr and "40s" not in done.stdout


def test_five_thousand_objects_are_read_in_pages(scan, cluster):
    tolerations = {"clusterTolerations": [{"key": "load", "operator": "Gt", "value": "3"}]}
    cluster.create_many(
        "/apis/policy.karmada.io/v1alpha1/namespaces/bulk/propagationpolicies",
        (policy(f"p{n:04}", "bulk", placement=tolerations if n % 100 == 99 else {}) for n in range(5000)),
    )
    done = scan("-n", "bulk", "-o", "json")
    assert {name for name, _ in found(done, "fix")} == {f"PropagationPolicy/bulk/p{n:04}" for n in range(99, 5000, 100)}
    assert sum("bulk/propagationpolicies" in call for call in cluster.calls()) == 20


def test_a_missing_kubectl_and_a_wrong_context_are_errors(cluster, migrate, tmp_path):
    words = ("cluster", "scan", f"--kubeconfig={cluster.server.kubeconfig}")
    assert "KUBECTL_PATH" in migrate(*words, env={"KUBECTL_PATH": str(tmp_path / "none")}, exits=2).stderr
    assert "elsewhere" in migrate(*words, "--context=elsewhere", env={"KUBECTL_PATH": ""}, exits=2).stderr


def test_a_server_that_does_not_answer_is_an_error(cluster, migrate, tmp_path):
    with cluster.silent_kubeconfig(tmp_path) as kubeconfig:
        done = migrate("cluster", "scan", f"--kubeconfig={kubeconfig}", "--request-timeout=1s", exits=2)
    assert "cannot reach the cluster of context loopback" in done.stderr


@pytest.mark.parametrize("mode", ["Never", "Always"])
def test_a_login_plugin_reaches_the_terminal(cluster, binary, repo, tmp_path, mode):
    credential = {"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "token-admin"}}
    script = f"[ -e {tmp_path}/asked ] || echo 'Enter code 1234' >&2; touch {tmp_path}/asked; echo '{json.dumps(credential)}'"
    config = json.loads(cluster.server.kubeconfig.read_text())
    config["users"][0]["user"] = {"exec": {"apiVersion": credential["apiVersion"], "command": "sh", "args": ["-c", script], "interactiveMode": mode}}
    (tmp_path / "login.kubeconfig").write_text(json.dumps(config))
    screen, terminal = pty.openpty()
    command = [binary, "cluster", "scan", "-n", "karmada-system", f"--kubeconfig={tmp_path}/login.kubeconfig"]
    done = subprocess.run(command, cwd=repo, stdin=terminal, stdout=subprocess.PIPE, stderr=terminal, timeout=120, check=False)
    assert done.returncode == 1 and b"not checked" not in done.stdout
    assert b"Enter code 1234" in os.read(screen, 4096)
