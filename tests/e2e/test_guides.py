"""Runs each guide in docs/guides on its example repository, testdata/guides/NAME.

A `console` block is a session: `$ ` starts a command, and the lines after it must appear in its
output in that order, with `...` for any text. A command must succeed unless `echo $?` follows it.
"""
import re
import shutil
import subprocess

import pytest
from conftest import ROOT
from samples import commit, git, on_path

GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))
SHOW_STATUS = "echo $?"


def sessions_of(guide):
    """Each command, with the lines that the guide shows for it."""
    blocks = re.findall(r"^```console\n(.*?)^```", guide.read_text(), re.M | re.S)
    entries = (entry.split("\n") for entry in re.split(r"^\$ ", "".join(blocks), flags=re.M)[1:])
    return [(command, [line.strip() for line in shown if line.strip()]) for command, *shown in entries]


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.stem)
def test_a_guide_shows_what_its_commands_do(guide, repo, commit, on_path, tool):
    tool("kubectl")
    assert "```sh" not in guide.read_text(), "only console blocks are run"
    shutil.copytree(ROOT / "testdata/guides" / guide.stem, repo, dirs_exist_ok=True)
    commit({})
    session = sessions_of(guide)
    status = 0
    for command, shown in session:
        assert status == 0 or command == SHOW_STATUS, f"the command before `{command}` failed"
        done = subprocess.run(["bash", "-c", f"(exit {status}); {command}"], cwd=repo, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=120, check=False)
        status = done.returncode
        rest = done.stdout
        for part in (part for line in shown for part in line.split("...")):
            assert part in rest, f"`{command}` does not print `{part}` here:\n{done.stdout}"
            rest = rest.split(part, 1)[1] if part else rest
    last = [command for command, _ in session if command != SHOW_STATUS][-1]
    assert "karmada-migrate check" in last and session[-1] == (SHOW_STATUS, ["0"]), "it ends with a green check"
