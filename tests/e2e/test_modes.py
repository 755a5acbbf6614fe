"""diff, check and rewrite: what they print, write and exit with."""
import json
import os
import re
import shutil
import subprocess

import pytest
from conftest import ROOT
from samples import (LINKED, NEW_CLUSTER, NEW_SCRIPT, OLD_CLUSTER, OLD_POOL, OLD_SCRIPT, SCRIPT_RULE,
                     commit, git, snapshot)
from terminal import Terminal


def test_diff_prints_a_patch_and_writes_nothing(migrate, write, repo):
    write({"init.sh": OLD_SCRIPT})
    done = migrate("diff", exits=1)
    assert done.stdout.splitlines() == [
        "diff --git a/init.sh b/init.sh",
        "--- a/init.sh",
        "+++ b/init.sh",
        "@@ -1,2 +1,2 @@",
        " #!/bin/sh",
        "-karmadactl init --etcd-init-image=alpine --namespace hub",
        "+karmadactl init --namespace hub",
    ]
    assert "1 fix pending in 1 file" in done.stderr
    assert (repo / "init.sh").read_text() == OLD_SCRIPT


def test_the_next_command_keeps_the_options(migrate, write):
    write({"my dir/init.sh": OLD_SCRIPT})
    done = migrate("diff", "--only", "karmada-*", "my dir", exits=1)
    assert done.stderr.endswith("Next: kubectl karmada-migrate rewrite --only 'karmada-*' 'my dir'\n")


def test_rewrite_prints_the_same_patch_and_keeps_the_mode(migrate, write, repo):
    write({"init.sh": OLD_SCRIPT})
    (repo / "init.sh").chmod(0o750)
    patch = migrate("diff", exits=1).stdout
    assert migrate("rewrite").stdout == patch
    assert snapshot(repo) == {"init.sh": NEW_SCRIPT.encode()}
    assert (repo / "init.sh").stat().st_mode & 0o7777 == 0o750
    assert "nothing to do" in migrate("check").stderr


def test_quiet_prints_no_patch(migrate, write):
    write({"init.sh": OLD_SCRIPT})
    assert migrate("rewrite", "--quiet").stdout == ""


def test_check_reads_like_a_compiler(migrate, write):
    write({"init.sh": OLD_SCRIPT})
    lines = migrate("check", exits=1).stdout.splitlines()
    assert len(lines) == 1 and re.fullmatch(rf"init\.sh:2:17: fix: .+ \[{SCRIPT_RULE}\]", lines[0])


@pytest.mark.parametrize(
    "text, fail_on, code",
    [
        (NEW_CLUSTER, "manual", 0),
        (OLD_CLUSTER, "manual", 1),
        (OLD_CLUSTER, "fix", 1),
        (OLD_CLUSTER, "never", 0),
        (OLD_POOL, "manual", 3),
        (OLD_POOL, "fix", 0),
    ],
)
def test_exit_codes(migrate, write, text, fail_on, code):
    write({"a.yaml": text})
    migrate("check", "--fail-on", fail_on, exits=code)


def test_from_a_subfolder_patches_start_at_the_root(migrate, commit, git, repo, tmp_path):
    commit({"a/b/init.sh": OLD_SCRIPT, "other.sh": OLD_SCRIPT})
    report = json.loads(migrate("check", "-o", "json", cwd=repo / "a", exits=1).stdout)
    assert [finding["file"] for finding in report["findings"]] == ["b/init.sh"]
    (tmp_path / "patch").write_text(migrate("diff", cwd=repo / "a", exits=1).stdout)
    git("apply", tmp_path / "patch", cwd=repo / "a")
    assert git("status", "--porcelain") == " M a/b/init.sh\n"


def test_outside_git_patches_start_at_the_common_parent(migrate, write, repo):
    write({"here/empty": "", "x/a/init.sh": OLD_SCRIPT, "x/b/init.sh": OLD_SCRIPT})
    patch = migrate("diff", "../x/a", "../x/b", cwd=repo / "here", exits=1).stdout
    assert re.findall(r"^--- (.*)", patch, re.M) == ["a/a/init.sh", "a/b/init.sh"]


def test_a_path_limits_writing_but_not_reading(migrate, commit, git):
    commit(LINKED)
    assert "prod/paused.yaml" in migrate("rewrite", "base", exits=3).stderr
    assert git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    "words, hint",
    [
        (["dif"], '"diff"'),
        (["diff", "--unsaf"], "--unsafe"),
        (["diff", "--only", "karmada-lease-flag"], "karmada-lease-flags"),
        (["diff", "--to", "karmda=v1.18"], "karmada"),
        (["diff", "--to", "capi=v1bta1"], '"v1beta1"'),
        (["check", "-o", "jsn"], '"json"'),
        (["rules", "karmada-lease-flag"], "karmada-lease-flags"),
        (["diff", "--set-verbosity", "high"], "a number"),
        (["diff", "--to"], "--to"),
        (["diff", "nowhere"], '"nowhere" does not exist'),
        (["rewrite", "-m", "Subject"], "--branch"),
        (["version", "extra"], '"extra"'),
        (["rewrite", "--dry-run"], "the diff command"),
        (["rewrite", "--dry-run=client"], "the diff command"),
        (["diff", "--to", "v1.10"], "karmada=v1.10 or capi=v1.10"),
        (["diff", "--to", "latest"], "PRODUCT=VERSION"),
        (["rules", "--product", "cpi"], '"capi"'),
    ],
)
def test_mistakes_exit_2_with_a_hint(migrate, words, hint):
    done = migrate(*words, exits=2)
    assert done.stderr.startswith("error: ") and hint in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("typed, product, target", [("v1.17", "karmada", "v1.17"), ("v1beta2", "capi", "v1beta2")])
def test_a_release_needs_no_product_where_only_one_has_it(migrate, typed, product, target):
    assert json.loads(migrate("check", "-o", "json", "--to", typed).stdout)["targets"][product] == target


def test_a_rule_id_needs_no_prefix(migrate, write):
    write({"init.sh": OLD_SCRIPT})
    migrate("check", "--skip", "etcd-init-image")
    migrate("check", "--only", "etcd-init-*", exits=1)
    assert migrate("rules", "etcd-init-image").stdout.startswith(f"{SCRIPT_RULE}: ")


def test_every_command_has_help_with_examples(migrate):
    listing = migrate("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    commands = [line.strip().split("  ")[0].split() for line in listing.splitlines()]
    assert ["rewrite"] in commands
    for command in commands:
        assert "Examples:\n  # " in migrate(*command, "--help").stdout


def test_a_terminal_gets_colour_and_marked_words(binary, write, repo):
    write({"a.yaml": OLD_CLUSTER})
    shown = Terminal([binary, "diff"], repo).finish()
    assert "\x1b[7m\x1b[32mv1beta1\x1b[0m" in shown


@pytest.mark.parametrize("flag, coloured", [("auto", False), ("never", False), ("always", True)])
def test_no_color_gives_way_only_to_the_flag(binary, write, repo, flag, coloured):
    write({"a.yaml": OLD_CLUSTER})
    shown = Terminal([binary, "diff", f"--color={flag}"], repo, {"NO_COLOR": "0"}).finish()
    assert ("\x1b" in shown) == coloured


def test_progress_shows_on_a_terminal_and_never_in_a_pipe(binary, write, repo, tool):
    write({"a.yaml": OLD_CLUSTER})
    slowed = [tool("strace"), "-fo", os.devnull, "-e", "inject=getdents64:delay_exit=400ms"]
    assert "Listing files..." in Terminal([*slowed, binary, "check"], repo).finish()
    piped = subprocess.run([*slowed, binary, "check"], cwd=repo, capture_output=True, check=False)
    assert piped.returncode == 1 and b"Listing" not in piped.stderr + piped.stdout


def test_the_summary_names_an_older_pin_and_the_running_release(migrate, write):
    write({"a.yaml": OLD_CLUSTER, "up.sh": "clusterctl init --core cluster-api:v0.3.25\n"})
    summary = migrate("diff", exits=1).stderr
    assert "The result runs on Cluster API v1.0 or later." in summary
    assert "An older release is pinned at up.sh:1" in summary
    assert "Cluster API v0.3.25 is taken to be running" in summary


def test_the_example_migrates_cleanly(migrate, repo):
    shutil.copytree(ROOT / "testdata/example", repo, dirs_exist_ok=True)
    before = snapshot(repo)
    migrate("rewrite")
    assert [name for name, text in snapshot(repo).items() if text == before[name]] == ["hub/agent.yaml"]
    assert migrate("diff").stdout == ""


def test_the_rule_reference_is_current(binary, repo):
    subprocess.run([ROOT / "scripts/reference", binary, repo], check=True)
    pages = {name: text for name, text in snapshot(ROOT / "docs").items() if re.match(r"rules[./]", name)}
    is_current = snapshot(repo) == pages
    assert is_current, "run scripts/reference"


def test_the_reference_says_when_an_api_version_really_ends(migrate):
    page = " ".join(migrate("rules", "capi-v1beta2").stdout.split())
    assert "stops working in v1.16" in page


def test_rules_lists_and_explains(migrate):
    assert SCRIPT_RULE in migrate("rules").stdout
    assert SCRIPT_RULE not in migrate("rules", "capi-*").stdout
    page = migrate("rules", SCRIPT_RULE).stdout
    assert re.search(r"^  -.*--etcd-init-image", page, re.M) and "Evidence" in page
