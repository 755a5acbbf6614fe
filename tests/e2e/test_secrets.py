"""No output shows a secret, and a diff that masks one is never applied."""
import json
import random
import re
import subprocess
import textwrap

import pytest
from conftest import ROOT
from samples import NEW_SCRIPT, OLD_CLUSTER, OLD_SCRIPT, commit, git, snapshot
from terminal import Terminal

MARKER = "zq7marker"
RELEASE = """\
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: hub}
spec:
  chart: {spec: {chart: karmada}}
  valuesFrom: [{kind: Secret, name: hub-values}]
"""
VALUES = f"""\
karmadaImageVersion: v1.8.0-{MARKER}
etcd: {{internal: {{image: {{tag: 3.5.9-{MARKER}}}}}}}
schedulerEstimator:
  clusterName: {MARKER}
  kubeconfig:
    key: |
      -----BEGIN PRIVATE KEY-----
      {MARKER}
      -----END PRIVATE KEY-----
"""
COMMENTS = [f"password: {MARKER}", f"--token={MARKER}", f"https://me:{MARKER}@example.com", f"API_KEY='a {MARKER}'"]
DOCUMENTS = [
    f"data:\n  a: {MARKER}\napiVersion: v1\nkind: Secret\n",
    f"{{apiVersion: v1, kind: Secret, stringData: {{a: {MARKER}}}}}\n",
    f"secretGenerator:\n- literals: [a={MARKER}]\n",
    f"a: |\n  -----BEGIN PRIVATE KEY-----\n  {MARKER}\n  -----END PRIVATE KEY-----\n",
]
READERS = [
    ["diff"],
    ["diff", "--color=always"],
    *(["check", "-o", form] for form in ("text", "json", "sarif", "github", "markdown")),
    *(["plan", "-o", form] for form in ("text", "json", "markdown")),
]


def in_secret(text, name="hub-values"):
    head = f"apiVersion: v1\nkind: Secret\nmetadata: {{name: {name}}}\nstringData:\n  values.yaml: |\n"
    return head + textwrap.indent(text, "    ")


def planted(name, text, dice):
    """The file with the marker in its Secrets, and in new secrets on and between its lines."""
    if not name.endswith((".yaml", ".sh")):
        return text
    if "kind: Secret\n" in text:
        text = re.sub(r"(?ms)^(?:stringData|data):\n.*?(?=^\S|\Z)", lambda data: re.sub(r"(?m)(: [\w.]+)$", rf"\1{MARKER}", data[0]), text)
    elif name.endswith(".yaml") and dice.random() < 0.2:
        text = in_secret(re.sub(r"(?m)(name: [\w-]+)$", rf"\1{MARKER}", text), "wrapped")
    text = re.sub(r"(?m)(?<=[\w\"'])$", lambda _: f"  # {dice.choice(COMMENTS)}" * (dice.random() < 0.5), text)
    return text + "---\n" + dice.choice(DOCUMENTS) if name.endswith(".yaml") else text


@pytest.mark.parametrize("target", ["v1beta1", "v1beta2"])
def test_no_output_holds_a_marker_planted_in_the_cases(migrate, commit, git, target):
    dice = random.Random(target)
    files = {"flux/release.yaml": RELEASE, "flux/secret.yaml": in_secret(VALUES)}
    for case in sorted((ROOT / "testdata/cases").rglob("*.txtar")):
        header, *parts = re.split(r"^-- (.+) --\n", case.read_text(errors="ignore"), flags=re.M)
        if ("v1beta2" in header) == (target == "v1beta2") and ("ecret" in "".join(parts) or dice.random() < 0.25):
            given = ((name, text) for name, text in zip(parts[::2], parts[1::2]) if not name.startswith("want/"))
            files |= {f"{case.stem}/{name}": planted(name, text, dice) for name, text in given}
    commit(files)

    def said(*words, stdin=""):
        done = migrate(*words, "--from", "karmada=v1.8.0", "--to", f"capi={target}", stdin=stdin, exits=(0, 1, 3))
        return done.stdout + done.stderr

    for words in (["diff"], ["check"], ["check", "-o", "sarif"]):
        assert MARKER in said(*words, "--show-secrets"), "the marker is planted where nothing would show it"
    outputs = [said(*words) for words in READERS]
    outputs.append(said("rewrite", "-i", stdin="n\n" * 9999))
    outputs.append(said("rewrite", "--branch", "up") + git("log", "-1", "up"))
    outputs += [said("check", "--acknowledge"), said("rewrite")]
    assert [line for output in outputs for line in output.splitlines() if MARKER in line] == []


def test_filter_masks_its_findings_but_not_its_stream(migrate):
    done = migrate("filter", "--stdin-name", "a.py", stdin=f"run('--cluster-lease-duration=9s', token='{MARKER}')\n")
    assert MARKER in done.stdout and "token=***" in done.stderr and MARKER not in done.stderr


@pytest.mark.parametrize("command", [["git", "apply"], ["git", "apply", "--reject"], ["patch", "-p1", "--batch", "--fuzz=3"]])
def test_a_masked_diff_says_so_and_changes_no_file(migrate, write, repo, tool, command):
    write({"a.yaml": OLD_CLUSTER, "b.sh": OLD_SCRIPT + "\n" * 9 + f"karmadactl init --etcd-init-image=a --token {MARKER}\n"})
    before = snapshot(repo)
    done = migrate("diff", exits=1)
    assert "--show-secrets" in done.stdout and "--show-secrets" in done.stderr
    applying = [tool(command[0]), *command[1:]]
    assert subprocess.run(applying, cwd=repo, input=done.stdout.encode(), capture_output=True, check=False).returncode
    assert snapshot(repo) == before
    subprocess.run(applying, cwd=repo, input=migrate("diff", "--show-secrets", exits=1).stdout.encode(), check=True)
    assert (repo / "b.sh").read_text() == NEW_SCRIPT + "\n" * 9 + f"karmadactl init --token {MARKER}\n"


def test_a_terminal_gets_the_mask_too(binary, write, repo):
    write({"a.sh": f"karmadactl init --etcd-init-image=a --token {MARKER}\n"})
    shown = Terminal([binary, "diff"], repo).finish()
    assert " ***" in shown and MARKER not in shown


def test_sarif_leaves_out_only_a_fix_that_holds_a_secret(migrate, write):
    write({"a.sh": f"karmadactl init --etcd-init-image=a --token {MARKER}\n", "release.yaml": RELEASE, "secret.yaml": in_secret(VALUES)})
    results = json.loads(migrate("check", "-o", "sarif", "--from", "karmada=v1.8.0", exits=1).stdout)["runs"][0]["results"]
    has_fix = {result["ruleId"]: "fixes" in result for result in results}
    assert has_fix["karmada-etcd-init-image"] and not has_fix["karmada-estimator-clusters"]


@pytest.mark.parametrize("step", ["{copy: {stringData.a: spec.b}}", "{move: {stringData.a: spec.b}}"])
def test_a_rule_file_cannot_bring_a_secret_into_view(migrate, write, step):
    rule = f'{{id: ours, title: t, why: w, action: a, shape: fields, with: {{group: "", kinds: [Secret], triggers: [Secret], steps: [{step}]}}}}'
    write({".karmada-migrate.yaml": "rules: [rules.yaml]\n", "rules.yaml": f"format: 1\nproduct: karmada\nrelease: v1.18\nrules: [{rule}]\n",
           "a.yaml": f"apiVersion: v1\nkind: Secret\nstringData:\n  a: {MARKER}\n"})
    for words in (["diff"], ["check", "-o", "sarif"]):
        assert MARKER in migrate(*words, "--show-secrets", exits=1).stdout
        assert MARKER not in migrate(*words, exits=1).stdout
