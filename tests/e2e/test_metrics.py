"""Migrated rules against Prometheus' own evaluator, and Karmada's published monitoring files."""
import json
import shutil
import subprocess

import pytest

ESTIMATES = "karmada_scheduler_estimator_estimating_plugin_execution_duration_seconds_count"

RECORDING = """\
groups:
  - name: recording
    rules:
      - record: member:ready_nodes:ratio
        expr: sum by (cluster_name) (cluster_ready_node_number) / sum by (cluster_name) (cluster_node_number)
"""

ALERTS = """\
groups:
  - name: alerts
    rules:
      - alert: NotReady
        expr: min by (cluster_name) (cluster_ready_state{cluster_name!~"lab-.*"}) == 0
        annotations: {about: "{{ $labels.cluster_name }}"}
      - alert: NodesMissing
        expr: member:ready_nodes:ratio < 0.5
        annotations: {about: '{{ index $labels "cluster_name" }}'}
      - alert: Evicting
        expr: eviction_kind_total > on (cluster_name) group_left () cluster_node_number
        annotations: {about: "{{ .Labels.cluster_name }}"}
      - alert: RegionDown
        expr: min by (region) (label_replace(cluster_ready_state, "region", "$1", "cluster_name", "(.*)-.*")) == 0
        annotations: {about: "{{ $labels.region }}"}
      - alert: CreatesFail
        expr: sum by (cluster) (rate(create_resource_to_cluster{result="error"}[5m])) > 0.5
        annotations: {about: "{{ $labels.cluster }}"}
      - alert: EstimatorBusy
        expr: sum by (estimating_plugin) (rate(%s{estimating_plugin_extension_point="Estimator"}[5m])) > 0.5
        annotations: {about: "{{ $labels.estimating_plugin }}"}
""" % ESTIMATES

# Each metric's old label, and its samples for three clusters.
CLUSTERS = ("eu-1", "us-1", "lab-1")
SAMPLES = {
    "cluster_ready_state": ("cluster_name", "0x10", "1x10", "0x10"),
    "cluster_node_number": ("cluster_name", "4x10", "4x10", "2x10"),
    "cluster_ready_node_number": ("cluster_name", "4x10", "1x10", "2x10"),
    "eviction_kind_total": ("cluster_name", "9x10", "1x10", "1x10"),
    "create_resource_to_cluster": ("cluster", "0x10", "0+60x10", "0x10"),
}

# What each alert is about, and the label that says so before the migration.
FIRING = {
    "NotReady": ("cluster_name", ["eu-1"]),
    "NodesMissing": ("cluster_name", ["us-1"]),
    "Evicting": ("cluster_name", ["eu-1"]),
    "RegionDown": ("region", ["eu", "lab"]),
    "CreatesFail": ("cluster", ["us-1"]),
    "EstimatorBusy": ("estimating_plugin", ["quota"]),
}


def series_of(release):
    """What that release exposes: v1.17 has the old and the new spelling, v1.18 only the new."""

    def series(metric, values, **labels):
        matchers = ",".join(f'{name}="{value}"' for name, value in labels.items())
        return {"series": f"{metric}{{{matchers}}}", "values": values}

    both = release == "v1.17"
    for metric, (old, *samples) in SAMPLES.items():
        for cluster, values in zip(CLUSTERS, samples):
            labels = {"member_cluster": cluster, **({old: cluster} if both else {})}
            yield series(metric, values, **labels, **({"result": "error"} if old == "cluster" else {}))
    for point in ["estimate_replicas"] + ["Estimator"] * both:
        yield series(ESTIMATES, "0+60x10", estimating_plugin="quota", estimating_plugin_extension_point=point)


@pytest.fixture
def fires_rightly(tool, repo, tmp_path):
    """Whether promtool sees the alert fire for exactly its subjects, and name them."""

    def check(alert, release, migrated):
        label, subjects = FIRING[alert]

        def labels(subject):
            if not label.startswith("cluster"):
                return {label: subject}
            names = ["member_cluster" if migrated else label]
            if alert == "Evicting" and release == "v1.17":
                names = ["member_cluster", label]  # nothing aggregates its labels away
            return dict.fromkeys(names, subject)

        expected = [{"exp_labels": labels(s), "exp_annotations": {"about": s}} for s in subjects]
        test = {
            "interval": "1m",
            "input_series": list(series_of(release)),
            "alert_rule_test": [{"eval_time": "8m", "alertname": alert, "exp_alerts": expected}],
        }
        rule_files = [str(repo / "recording.yml"), str(repo / "alerts.yml")]
        path = tmp_path / "test.json"
        path.write_text(json.dumps({"rule_files": rule_files, "tests": [test]}))
        done = subprocess.run(
            [tool("promtool"), "test", "rules", path], capture_output=True, text=True, check=False
        )
        output = done.stdout + done.stderr
        assert done.returncode == 0 or "got:" in output or "duplicate series" in output, output
        return done.returncode == 0

    return check


@pytest.mark.parametrize("alert", FIRING)
def test_migrated_rules_fire_for_the_same_clusters(alert, write, migrate, fires_rightly):
    write({"recording.yml": RECORDING, "alerts.yml": ALERTS})
    assert fires_rightly(alert, "v1.17", migrated=False)
    assert not fires_rightly(alert, "v1.18", migrated=False)
    assert not fires_rightly(alert, "v1.18", migrated=True)

    migrate("rewrite")
    assert fires_rightly(alert, "v1.18", migrated=True)
    assert fires_rightly(alert, "v1.17", migrated=True)


def test_karmadas_own_monitoring_files_migrate_completely(shared, repo, migrate):
    shutil.copytree(shared / "upstream/inputs/karmada-monitoring", repo, dirs_exist_ok=True,
                    copy_function=shutil.copyfile)
    repo.chmod(0o755)
    before = {path.name: path.read_text() for path in repo.iterdir()}
    assert before["member-cluster-insights.json"].count("cluster_name") == 76
    assert before["karmada-slo-config.yaml"].count("cluster_name") == 3

    migrate("rewrite")
    for name, text in before.items():
        assert (repo / name).read_text() == text.replace("cluster_name", "member_cluster")
    migrate("check")
