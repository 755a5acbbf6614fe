"""Real Helm renders a chart that turns values into flags as Karmada's does."""
import subprocess

import pytest
import yaml

CHART = {
    "Chart.yaml": "apiVersion: v2\nname: karmada\nversion: 1.18.2\n",
    "values.yaml": "controllerManager:\n  replicaCount: 1\n  extraCommandArgs: {}\n",
    "templates/manager.yaml": """\
apiVersion: apps/v1
kind: Deployment
metadata: {name: manager}
spec:
  replicas: {{ .Values.controllerManager.replicaCount }}
  template:
    spec:
      containers:
        - name: manager
          command:
            - /bin/karmada-controller-manager
            {{- range $name, $value := .Values.controllerManager.extraCommandArgs }}
            - --{{ $name }}={{ $value }}
            {{- end }}
""",
}
ARGS = "controllerManager.extraCommandArgs"
REMOVED = ("--cluster-lease-", "--failover-eviction-timeout")

REPOSITORIES = {
    "a file, whose map is emptied": {
        "values.yaml": "controllerManager:\n  extraCommandArgs:\n    cluster-lease-duration: 1m\n",
        "render.sh": "helm template hub $CHARTS/karmada -f values.yaml\n",
    },
    "assignments": {
        "render.sh": f"""\
helm template hub $CHARTS/karmada \\
  --set {ARGS}.cluster_lease_duration=1m \\
  --set-string '{ARGS}.kube-api-qps=60,{ARGS}.failover-eviction-timeout=5m' \\
  --set-json '{ARGS}={{"cluster-lease-renew-interval-fraction": 0.2, "kube-api-burst": 90}}'
""",
    },
    "a heredoc": {
        "render.sh": """\
helm template hub $CHARTS/karmada -f - <<EOF
controllerManager:
  replicaCount: 2
  extraCommandArgs: {cluster-lease-duration: 1m, kube-api-qps: 60}
EOF
""",
    },
    "an umbrella chart with an alias": {
        "all/Chart.yaml": "apiVersion: v2\nname: all\nversion: 1.0.0\ndependencies:\n"
        "  - {name: karmada, alias: hub, version: 1.18.2}\n",
        "all/values.yaml": "hub:\n  controllerManager:\n    extraCommandArgs:\n"
        "      cluster-lease-duration: 1m\n      kube-api-qps: 60\n",
        "render.sh": "mkdir -p all/charts && cp -r $CHARTS/karmada all/charts\n"
        f"helm template hub ./all --set hub.{ARGS}.failover-eviction-timeout=5m\n",
    },
}


@pytest.fixture
def render(tool, repo, tmp_path):
    """render() runs the repository's script, and gives the Deployment."""
    tool("helm")
    for name, text in CHART.items():
        path = tmp_path / "charts/karmada" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    command = ["env", f"CHARTS={tmp_path}/charts", "sh", "-e", "render.sh"]
    return lambda: yaml.safe_load(subprocess.check_output(command, cwd=repo))


@pytest.mark.parametrize("files", REPOSITORIES.values(), ids=REPOSITORIES.keys())
def test_only_the_removed_flags_go(files, write, migrate, render):
    write(files)
    expected = render()
    container = expected["spec"]["template"]["spec"]["containers"][0]
    kept = [word for word in container["command"] if not word.replace("_", "-").startswith(REMOVED)]
    assert kept != container["command"]
    container["command"] = kept

    migrate("rewrite")
    assert render() == expected
