"""The plan's commands are run as they are printed."""
import json
import re
import shlex
import shutil

import yaml

FILES = {
    "site a/hub.yaml": """\
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: hub}
spec:
  chart: {spec: {chart: karmada, version: v1.8.4}}
  upgrade: {preserveValues: true}
  values:
    controllerManager: {extraCommandArgs: {cluster-lease-duration: 1m}}
    schedulerEstimator: {clusterName: oslo}
""",
    "site a/agent.yaml": "image: docker.io/karmada/karmada-agent:v1.10.0\n",
}


def commands(plan, names=("before", "after")):
    steps = (stop[name] for product in plan["products"] for stop in product["stops"] for name in names)
    return [step["command"] for step in steps if step["command"]]


def data_in(folder):
    return {p.name: list(yaml.safe_load_all(re.sub(r"{{(.*?)}}", r"\1", p.read_text())))
            for p in folder.rglob("*.yaml")}


def test_every_format_names_pins_and_commands(write, migrate, repo):
    write(FILES)
    plan = json.loads(migrate("plan", "-o", "json", "site a").stdout)
    (karmada,) = plan["products"]
    assert karmada["from"] == "v1.8.4"
    assert [(pin["file"], pin["line"], pin["disagrees"]) for pin in karmada["pins"]] == [
        ("site a/agent.yaml", 1, True),
        ("site a/hub.yaml", 5, False),
    ]
    assert [stop["to"] for stop in karmada["stops"]] == [f"v1.{minor}" for minor in range(9, 19)]
    assert karmada["stops"][0]["after"]["withUpgrade"]
    assert ("karmada-reuse-values", "before") in [(f["rule"], f["when"]) for f in karmada["stops"][8]["manual"]]
    assert len(commands(plan)) == 2
    assert len(commands(plan, ["upgrade"])) == 10
    for output in ("text", "markdown"):
        page = migrate("plan", "-o", output, "site a").stdout
        assert all(command in page for command in commands(plan, ["before", "upgrade"]))
        assert "site a/hub.yaml:5" in page
    assert {name: (repo / name).read_text() for name in FILES} == FILES


def test_the_plan_reads_as_a_runbook(write, migrate):
    write({"agent.yaml": "image: karmada/karmada-agent:v1.12.1\n", "lab.sh": "karmadactl init --etcd-init-image=a\n",
           "rules.yaml": "groups: [{name: hub, rules: [{alert: Gone, expr: min by (cluster_name) (cluster_ready_state) < 1}]}]\n"})
    page = " ".join(migrate("plan").stdout.split())
    assert re.search("Stops 1 to 3: upgrade to v1.13.10, then v1.14.10, then v1.15.9 .*"
                     "Stop 4: upgrade to v1.16.8 Upgrade now .* lab.sh:1.* 1. Karmada's CRDs.* 2. the control plane "
                     "3. karmada-agent.* Merge after the upgrade .* rules.yaml:1", page)


def test_upstream_manifests_stop_by_stop(shared, migrate, repo, tmp_path):
    for folder in ("deploy", "agent"):
        shutil.copytree(shared / "upstream/inputs/karmada-v1.9.0" / folder, repo / folder)
    jump = shutil.copytree(repo, tmp_path / "jump")
    migrate("rewrite", "--from", "karmada=v1.9.0", cwd=jump, exits=(0, 3))
    assert data_in(repo) != data_in(jump)

    plan = json.loads(migrate("plan", "--from", "karmada=v1.9.0", "-o", "json").stdout)
    for command in commands(plan):
        assert migrate(*shlex.split(command)[2:], exits=(0, 3)).stdout, command
    assert data_in(repo) == data_in(jump)
