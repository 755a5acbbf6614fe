"""Before-and-after cases, run through the command line."""
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT
from samples import output_of, snapshot

OWN_CASES = sorted((ROOT / "testdata/cases").rglob("*.txtar"))


def shared_folders():
    """Without the shared files, one stand-in that skips visibly."""
    shared = Path(os.environ.get("KARMADA_MIGRATE_SHARED", os.devnull))
    folders = [*shared.glob("cases/*"), *shared.glob("upstream/pairs/*")]
    return sorted(str(f.relative_to(shared)) for f in folders if f.is_dir()) or ["cases"]


@pytest.mark.parametrize("folder", shared_folders())
def test_acceptance(binary, shared, folder):
    assert " 0 failed" in output_of(sys.executable, shared / "tools/accept", binary, shared / folder)


@pytest.mark.parametrize("case", OWN_CASES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_git_applies_the_diff_to_the_same_bytes(binary, tool, write, repo, case):
    header, *parts = re.split(rb"^-- (.+) --\n", case.read_bytes(), flags=re.M)
    given = {n.decode(): text for n, text in zip(parts[::2], parts[1::2]) if not n.startswith(b"want/")}
    options = b" ".join(re.findall(rb"^args: (.*)", header, re.M)).split()

    def plugin(command):
        done = subprocess.run([binary, command, *options], cwd=repo, capture_output=True, check=False)
        assert done.returncode in (0, 1, 3), done.stderr
        return done.stdout

    write(given)
    patch = plugin("diff")
    plugin("rewrite")
    rewritten = snapshot(repo)
    write(given)
    if patch:
        subprocess.run([tool("git"), "apply", "--whitespace=nowarn"], cwd=repo, input=patch, check=True)
    assert snapshot(repo) == rewritten
