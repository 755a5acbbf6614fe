"""--pins and --stepwise, checked with real git and kustomize."""
import re

import yaml
from samples import commit, git, output_of

STEPWISE = ("rewrite", "--branch", "steps", "--stepwise")
AGENT = "image: docker.io/karmada/karmada-agent:{}\n"
FLEET = {
    "release.yaml": """\
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: fleet}
spec:
  chart: {spec: {chart: karmada, version: '1.15.4'}}  # see the change ticket
  values:
    controllerManager:
      extraCommandArgs:
        cluster-lease-duration: 2m
        concurrent-work-syncs: 9
""",
    "agent.yaml": AGENT.format("v1.15.4"),
    "lab.sh": "karmadactl init --etcd-init-image=alpine --etcd-replicas=1\n",
    "rules.yaml": "groups:\n- name: fleet\n  rules:\n"
                  "  - {alert: Gone, expr: 'cluster_ready_state{cluster_name=\"lima\"} < 1'}\n",
}


def commits(git):
    return git("rev-list", "--reverse", "main..steps").split()


def message(git, commit_id):
    return " ".join(git("log", "-1", "--format=%B", commit_id).split())


def test_pins_are_raised_only_on_request(write, migrate, repo):
    write(FLEET)
    summary = migrate("rewrite").stderr
    assert "Karmada v1.15.4 is taken to be running, as agent.yaml:1 pins it" in summary
    assert (repo / "agent.yaml").read_text() == FLEET["agent.yaml"]
    assert "+" + AGENT.format("v1.18.2") in migrate("diff", "--pins", exits=1).stdout
    assert "the upgrade has 3 stops" in migrate("rewrite", "--pins").stderr
    assert "version: '1.18.2'}}  # see the change ticket" in (repo / "release.yaml").read_text()
    migrate("check", "--pins")


def test_each_pin_can_be_declined(write, migrate, repo):
    write({"a.yaml": AGENT.format("v1.17.1"), "b.yaml": AGENT.format("v1.17.1")})
    migrate("rewrite", "--pins", "-i", stdin="n\ny\n", exits=1)
    assert [(repo / name).read_text() for name in ("a.yaml", "b.yaml")] == [
        AGENT.format("v1.17.1"), AGENT.format("v1.18.2")]


def test_each_commit_suits_the_release_that_it_pins(commit, git, migrate):
    commit(FLEET)
    migrate(*STEPWISE)
    states = []
    for step in commits(git):
        release, agent, lab, rules = (git("show", f"{step}:{name}") for name in FLEET)
        pinned = re.search(r"version: '(.*?)'", release)[1]
        assert agent == AGENT.format("v" + pinned)
        states.append((pinned, "--etcd-init-image" in lab, "cluster_name" in rules, "cluster-lease" in release))
    assert states == [
        ("1.16.8", False, True, True),
        ("1.16.8", False, False, True),
        ("1.17.5", False, False, False),
        ("1.18.2", False, False, False),
    ]
    migrate("rewrite", "--branch", "at-once", "--pins", "--from", "karmada=v1.15.4")
    assert git("rev-parse", "steps^{tree}") == git("rev-parse", "at-once^{tree}")
    assert git("status", "--porcelain") == ""
    git("fsck", "--strict")


def test_messages_say_what_to_do_around_each_merge(commit, git, migrate):
    commit({**FLEET, "deploy.sh": "helm upgrade hub karmada-charts/karmada --version v1.15.4 --reuse-values\n"})
    migrate(*STEPWISE, "-m", "OPS-7", exits=3)
    messages = [message(git, step) for step in commits(git)]
    assert messages[0].startswith("OPS-7: Upgrade to Karmada v1.16.8 ")
    assert re.search("Before the next merge:.*CRDs.*control plane.*karmada-agent.*Check that", messages[0])
    assert "Karmada v1.16.8 must be running" in messages[1]
    (with_finding,) = (text for text in messages if "[karmada-reuse-values]" in text)
    assert re.match("OPS-7: Upgrade to Karmada v1.17.5 Before merging this commit: - deploy.sh:1", with_finding)


def test_an_open_finding_comes_up_again_before_the_release_that_fails_on_it(commit, git, migrate):
    commit({"run.sh": "KARMADA_VERSION=v1.13.2\n"
                      "karmada-controller-manager --feature-gates=Failover=true --failover-eviction-timeout=9s\n"})
    migrate(*STEPWISE, "--to", "karmada=v1.16", exits=3)
    counts = [message(git, step).count("[karmada-failover-eviction-timeout]") for step in commits(git)]
    assert counts == [1, 1, 0]


def test_a_pin_that_needs_a_person_is_named_at_each_upgrade(commit, git, migrate):
    commit({"a.yaml": AGENT.format("v1.16.1"), "b.yaml": AGENT.format("v1.16.1@sha256:" + "5" * 64)})
    migrate(*STEPWISE, exits=3)
    for step, release in zip(commits(git), ("v1.17.5", "v1.18.2"), strict=True):
        assert re.search(f"Left for a person.*b.yaml:1: .* to {release}.*digest", message(git, step))


def test_an_overlay_that_is_ahead_waits_for_the_others(commit, git, migrate, repo, tool):
    overlay = "resources: [../base]\nimages: [{{name: karmada/karmada-agent, newTag: {}}}]\n"
    commit({
        "base/kustomization.yaml": "resources: [agent.yaml]\n",
        "base/agent.yaml": "apiVersion: v1\nkind: Pod\nmetadata: {name: agent}\nspec:\n  containers:\n"
                           "  - {name: agent, image: karmada/karmada-agent, command: [karmada-agent, --v=2]}\n",
        "production/kustomization.yaml": overlay.format("v1.16.2"),
        "staging/kustomization.yaml": overlay.format("v1.17.5"),
    })
    assert "there already, and stay: staging/kustomization.yaml:2" in " ".join(migrate("plan").stdout.split())
    migrate(*STEPWISE)
    tags = []
    for step in commits(git):
        assert re.search("Builds: - .*[Pp]roved", message(git, step))
        git("checkout", "-q", step)
        pods = (yaml.safe_load(output_of(tool("kustomize"), "build", repo / name)) for name in ("production", "staging"))
        tags.append([pod["spec"]["containers"][0]["image"].split(":")[1] for pod in pods])
    assert tags == [["v1.17.5", "v1.17.5"], ["v1.18.2", "v1.18.2"]]


def test_nothing_to_do_makes_no_branch(commit, git, migrate):
    commit({"a.yaml": AGENT.format("v1.18.2")})
    assert "no branch was made" in migrate(*STEPWISE).stderr
    assert git("branch", "--list", "steps") == ""


def test_stepwise_needs_a_branch_and_no_review(commit, migrate):
    commit(FLEET)
    assert "--stepwise needs --branch" in migrate("rewrite", "--stepwise", exits=2).stderr
    assert "--interactive" in migrate(*STEPWISE, "-i", exits=2).stderr
