"""check -o."""
import json
import re
import subprocess

import pytest
import yaml
from conftest import ROOT
from samples import NEW_SCRIPT, OLD_CLUSTER, OLD_POOL, OLD_SCRIPT, SCRIPT_RULE, UNREAD_FLAG, commit, git

ODD_NAME = "100%, `a`: <b>\n::error.yaml"


def test_json(migrate, write):
    write({"init.sh": OLD_SCRIPT, "vendor/a.yaml": OLD_CLUSTER})
    report = json.loads(migrate("check", "-o", "json", "--to", "capi=v1beta2", exits=1).stdout)
    assert (report["version"], report["targets"]) == (1, {"karmada": "v1.18", "capi": "v1beta2"})
    finding = report["findings"][0]
    wanted = {"rule": SCRIPT_RULE, "level": "fix", "file": "init.sh", "line": 2, "column": 17}
    assert finding.items() >= wanted.items() and finding["message"]
    assert report["skipped"] == [{"file": "vendor/a.yaml", "reason": "vendored"}]


def test_json_survives_a_name_that_is_not_utf8(migrate, write):
    write({"caf\udce9.sh": OLD_SCRIPT})
    report = json.loads(migrate("check", "-o", "json", exits=1).stdout)
    assert report["findings"][0]["file"] == "caf\ufffd.sh"


@pytest.mark.parametrize("count", [0, 1, 600])
@pytest.mark.parametrize("form, key", [("json", "findings"), ("sarif", "results")])
def test_lists_that_are_printed_piecemeal_are_plain_indented_json(migrate, write, form, key, count):
    decoy = f' "{key}": []'
    write({f"{decoy}{n}.yaml": OLD_CLUSTER for n in range(count)} | {f"vendor/{decoy}": OLD_CLUSTER})
    text = migrate("check", "-o", form, "--fail-on", "never").stdout
    report = json.loads(text)
    assert text == json.dumps(report, indent=2) + "\n"
    entries = report.get("runs", [report])[0][key]
    assert sum(entry["level"] != "note" for entry in entries) == count


def apply_sarif(text, replacements):
    lines = text.splitlines(keepends=True)

    def offset(region, side):
        return len("".join(lines[: region[f"{side}Line"] - 1])) + region[f"{side}Column"] - 1

    for replacement in reversed(replacements):
        begin, end = (offset(replacement["deletedRegion"], side) for side in ("start", "end"))
        text = text[:begin] + replacement["insertedContent"]["text"] + text[end:]
    return text


def test_sarif_has_rule_texts_and_fixes_that_apply(migrate, commit, repo):
    old = "{metadata: {name: 店}, kind: Cluster, apiVersion: cluster.x-k8s.io/v1alpha3}\n"
    commit({"hub/my é.yaml": old, "hub/pool.yaml": OLD_POOL})
    log = json.loads(migrate("check", "-o", "sarif", cwd=repo / "hub", exits=1).stdout)
    assert log["version"] == "2.1.0" and log["$schema"]
    run = log["runs"][0]
    fix, manual = (result for result in run["results"] if result["level"] != "note")
    assert (fix["level"], manual["level"]) == ("warning", "error")
    assert fix["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "hub/my%20%C3%A9.yaml"
    rule = run["tool"]["driver"]["rules"][fix["ruleIndex"]]
    assert rule["id"] == fix["ruleId"]
    assert all(rule[key]["text"] for key in ("shortDescription", "fullDescription", "help"))
    replacements = fix["fixes"][0]["artifactChanges"][0]["replacements"]
    assert apply_sarif(old, replacements) == old.replace("v1alpha3", "v1beta1")


def test_sarif_of_a_clean_repository_has_empty_lists(migrate, write):
    write({"init.sh": NEW_SCRIPT})
    run = json.loads(migrate("check", "-o", "sarif").stdout)["runs"][0]
    assert (run["results"], run["tool"]["driver"]["rules"]) == ([], [])


def test_github_annotations_escape_names(migrate, commit, repo):
    commit({f"hub/{ODD_NAME}": OLD_POOL})
    line, *_ = migrate("check", "-o", "github", cwd=repo / "hub", exits=3).stdout.splitlines()
    assert line.startswith("::error file=hub/100%25%2C `a`%3A <b>%0A%3A%3Aerror.yaml,line=1,")


def test_markdown_is_a_pull_request_description(migrate, write):
    write({"init.sh": OLD_SCRIPT, ODD_NAME: OLD_POOL, "vendor/a.yaml": OLD_CLUSTER})
    page = migrate("check", "-o", "markdown", exits=1).stdout
    assert page.startswith("## Migrate to Karmada v1.18\n")
    assert f"(`{SCRIPT_RULE}`, 1 fix)" in page
    assert "\n- [ ] `` 100%, `a`: <b>\\n::error.yaml:1:" in page
    assert "### Skipped\n\n- `vendor/a.yaml`: vendored\n" in page


def test_markdown_fits_a_pull_request(migrate, write):
    pools = {f"pools/{n:0200}.yaml": OLD_POOL.replace("MachinePool", f"Pool{n}") for n in range(300)}
    write(pools | {f"vendor/{n:0200}.yaml": OLD_CLUSTER for n in range(300)} | {"init.sh": OLD_SCRIPT})
    page = migrate("check", "-o", "markdown", exits=1).stdout
    assert 50_000 < len(page) <= 65_536
    assert page.count("more do not fit here") == 2 and SCRIPT_RULE in page


def test_the_ten_annotations_that_github_shows_cover_every_rule(migrate, write):
    write({"a.yaml": "---\n".join([OLD_POOL] * 12), "b.yaml": OLD_POOL, "z.py": UNREAD_FLAG})
    lines = migrate("check", "-o", "github", exits=3).stdout.splitlines()
    files = [re.match(r"::error file=([^,]+)", line)[1] for line in lines[:14]]
    assert files == ["a.yaml", "z.py", "b.yaml"] + ["a.yaml"] * 11


def test_text_puts_manual_findings_first_with_their_line(migrate, write):
    write({"a.sh": OLD_SCRIPT * 3, "y.py": "\t# é\n\té, " + UNREAD_FLAG, "z.py": UNREAD_FLAG * 2})
    manual, fixes = migrate("check", exits=1).stdout.split("\n\n")
    head, line, carets, others, why, *_ = manual.splitlines()
    assert head.startswith("y.py:2:") and ": manual: " in head
    assert line == "   2 |  é, " + UNREAD_FLAG.strip()
    assert "".join(c for c, mark in zip(line, carets) if mark == "^").lstrip("-") == "cluster-lease-renew-interval-fraction"
    assert (others, why[:7]) == ("  also: z.py:1, z.py:2", "  why: ")
    assert re.fullmatch(rf"a\.sh:2:17: fix: .+ \(and 2 more here\) \[{SCRIPT_RULE}\]\n", fixes)


def test_text_shows_only_the_near_part_of_a_long_line(migrate, write):
    write({"a.py": "x = 1; " * 10_000 + UNREAD_FLAG})
    assert max(map(len, migrate("check", exits=3).stdout.splitlines()[1:])) < 300


def test_a_note_comes_without_its_rules_reason(migrate, write):
    write({"a.yaml": OLD_CLUSTER})
    text = migrate("check", exits=1).stdout
    assert ": note: " in text and "why:" not in text


def test_the_summary_is_short_and_ends_with_the_verdict(migrate, write):
    pins = {f"{n}.sh": f"helm install hub karmada-charts/karmada --version v1.15.{n}\n" for n in range(9)}
    write(pins | {"a.sh": OLD_SCRIPT, "a.py": UNREAD_FLAG} | {f"vendor/{n}.sh": OLD_SCRIPT for n in range(9)})
    summary = migrate("check", exits=1).stderr.strip()
    *_, verdict, command = lines = summary.splitlines()
    assert len(lines) <= 8 and "Cluster API" not in summary and "karmada-migrate: ignore" in summary
    assert verdict.startswith("Karmada v1.18: 1 manual finding for a person, 1 fix pending in 1 file")
    assert command == "Next: kubectl karmada-migrate diff"


def test_the_documented_ci_job_fails_with_an_annotation(binary, write, repo):
    page = (ROOT / "docs/integrations.md").read_text()
    workflow = yaml.safe_load(re.search(r"## CI\n.*?```yaml\n(.*?)```", page, re.S)[1])
    write({"init.sh": OLD_SCRIPT})
    command = ["bash", "-c", workflow["jobs"]["check"]["steps"][-1]["run"]]
    done = subprocess.run(command, cwd=repo, env={"RUNNER_TEMP": str(binary.parent)}, capture_output=True, check=False)
    assert done.returncode == 1 and done.stdout.startswith(b"::warning file=init.sh,line=2,")


def test_a_comment_that_a_removal_leaves_behind_gets_a_note(migrate, write):
    command = "kind: Pod\napiVersion: v1\nspec:\n  containers:\n  - command:\n    - /bin/karmada-controller-manager\n    - --v=2\n"
    write({"a.yaml": command + "    # For slow links.\n    - --cluster-lease-duration=60s\n",
           "b.yaml": command + "    - --cluster-lease-duration=60s  # For slow links.\n"})
    assert re.findall(r"(\S+) note: the entry below this comment", migrate("rewrite").stderr) == ["a.yaml:8:5:"]
