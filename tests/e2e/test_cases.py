"""Before-and-after cases, run through the command line. The unit tests check their findings."""
import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from cases import own_cases, read_pair
from oracle import built, documents, judge
from samples import snapshot

OWN_CASES = own_cases()
BUILD_CASES = [case for case in OWN_CASES if case.lines("build")]
FORMS = {
    "as-written": lambda text: text,
    "crlf": lambda text: re.sub(rb"\r?\n", b"\r\n", text),
    "no-final-newline": lambda text: text.rstrip(b"\r\n"),
}


def upstream_pairs():
    """Without upstream's files, one stand-in that skips visibly."""
    upstream = Path(os.environ.get("KARMADA_MIGRATE_SHARED", os.devnull), "upstream")
    return sorted(str(path.parent.relative_to(upstream)) for path in upstream.glob("pairs/**/case.txt")) or ["pairs"]


@pytest.fixture
def plugin(binary, repo):
    """plugin(case, "diff") runs a command with the case's options. Its output is bytes."""

    def run(case, *words):
        done = subprocess.run([binary, *words, *case.words("args")], cwd=repo, capture_output=True, check=False)
        assert done.returncode in (0, 1, 3), done.stderr
        return done

    return run


def assert_wanted(case, given, want, result):
    assert result.keys() == want.keys()
    for name, text in result.items():
        is_data = case.words("compare") == ["data"] and name.endswith((".yaml", ".yml", ".json"))
        if is_data and text != want[name] != given[name]:
            assert documents(text) == documents(want[name]), name
        else:
            assert text == want[name], name


@pytest.mark.parametrize("case", OWN_CASES, ids=lambda case: case.name)
def test_rewrite_and_the_diff_give_the_wanted_files(plugin, tool, write, repo, case):
    """`rewrite` proves its builds and `diff` does not, so proof may withhold nothing here."""
    write(case.given)
    patch = plugin(case, "diff", "--no-prove", "--show-secrets").stdout
    assert snapshot(repo) == case.given
    plugin(case, "rewrite")
    rewritten = snapshot(repo)
    assert_wanted(case, case.given, case.want, rewritten)
    write(case.given)
    if patch:
        subprocess.run([tool("git"), "apply", "--whitespace=nowarn"], cwd=repo, input=patch, check=True)
    assert snapshot(repo) == rewritten


@pytest.mark.parametrize("case", BUILD_CASES, ids=lambda case: case.name)
def test_builds_mean_the_same(binary, plugin, tool, write, repo, case):
    commands = [[tool(program), *words] for program, *words in map(shlex.split, case.lines("build"))]
    write(case.given)
    originals = [built(command, repo) for command in commands]
    has_manual_findings = plugin(case, "rewrite", "--no-prove").returncode == 3
    for command, original in zip(commands, originals):
        judgement = judge(binary, case.words("args"), original, built(command, repo))
        assert not judgement.faults, "\n".join([shlex.join(command), *judgement.faults])
        assert has_manual_findings or not judgement.unmigrated, shlex.join(command)


def assert_reported(case, findings):
    for place in case.words("reported"):
        name, _, line = place.partition(":")
        lines = [each["line"] for each in findings if each["file"] == name and each["level"] != "fix"]
        assert any(not line or abs(found - int(line)) <= 3 for found in lines), place
    if case.lines("quiet"):
        assert [each for each in findings if each["level"] == "manual"] == []


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("pair", upstream_pairs())
def test_upstream_files_become_what_their_maintainers_wrote(plugin, shared, write, repo, pair, form):
    case = read_pair(shared / "upstream" / pair)
    given, want = ({name: FORMS[form](text) for name, text in files.items()} for files in (case.given, case.want))
    write(given)
    assert_reported(case, json.loads(plugin(case, "check", "-o", "json").stdout)["findings"])
    plugin(case, "rewrite")
    assert_wanted(case, given, want, snapshot(repo))
    assert plugin(case, "diff").stdout == b""
