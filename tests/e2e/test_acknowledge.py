"""check --acknowledge."""
import json

import pytest
import yaml
from samples import OLD_POOL, UNREAD_FLAG, snapshot

CONFIG = ".karmada-migrate.yaml"


@pytest.fixture
def manual(migrate):
    """The places of the manual findings."""

    def places():
        findings = json.loads(migrate("check", "-o", "json", exits=(0, 1, 3)).stdout)["findings"]
        return [f"{each['file']}:{each['line']}" for each in findings if each["level"] == "manual"]

    return places


def test_todays_findings_pass_and_a_second_run_changes_nothing(migrate, write, repo):
    write({"a.py": UNREAD_FLAG * 2, "{{my}} #1/[po\nol]*.yaml": OLD_POOL})
    assert "Added 3 ignores" in migrate("check", "--acknowledge").stderr
    assert "3 findings acknowledged" in migrate("check").stderr
    before = snapshot(repo)
    migrate("check", "--acknowledge")
    assert snapshot(repo) == before


def test_an_entry_that_an_earlier_release_wrote_still_holds(migrate, write):
    write({"a.py": UNREAD_FLAG, CONFIG: "ignore: [{rule: karmada-lease-flags, file: a.py, manual: 7761100ae27d9d5f}]\n"})
    assert migrate("check").stdout == ""


def test_nothing_is_written_without_a_finding(migrate, repo):
    migrate("check", "--acknowledge")
    assert snapshot(repo) == {}


def test_lines_may_move_and_a_new_finding_is_still_caught(migrate, write, manual):
    write({"a.py": UNREAD_FLAG, "pool.yaml": OLD_POOL})
    migrate("check", "--acknowledge")
    write({"a.py": "import os\r\n\r\n    " + UNREAD_FLAG.replace("\n", "\r\n"), "pool.yaml": "# Ours.\n" + OLD_POOL})
    assert manual() == []
    write({"a.py": UNREAD_FLAG.replace("0.5", "0.7") + UNREAD_FLAG * 2,
           "pool.yaml": OLD_POOL.replace("batch", "new") + "---\n" + OLD_POOL})
    assert manual() == ["a.py:1", "a.py:3", "pool.yaml:1"]


def test_fixes_stay_pending_and_may_edit_an_acknowledged_line(migrate, write, manual):
    write({"a.sh": "karmada-controller-manager --cluster-lease-duration=9s --controllers=hpaReplicasSyncer --v=2\n"})
    assert manual() == ["a.sh:1"]
    migrate("check", "--acknowledge", exits=1)
    migrate("rewrite")
    assert migrate("check").stdout == ""


def test_an_acknowledged_finding_does_not_hold_back_an_unsafe_fix(migrate, write):
    write({"pool.yaml": OLD_POOL})
    migrate("check", "--acknowledge")
    migrate("check", "--unsafe", exits=1)


@pytest.mark.parametrize(
    "config",
    [
        "# Only a comment",
        "# Ours.\r\nversion: 1  # the format\r\n",
        "\ufeff---\nignore:  # none yet\nskip: [capi-*]  # later\n# The end.\n",
        "ignore:\n# Retired.\n-   rule: capi-*\n    path: old/  # until March\n\nexclude: [b]\n",
        "ignore: []  # none yet\n",
    ],
)
def test_the_configuration_keeps_its_comments(migrate, write, repo, config):
    write({CONFIG: config, "a.py": UNREAD_FLAG})
    migrate("check", "--acknowledge")
    migrate("check")
    text = (repo / CONFIG).read_bytes().decode()
    assert all("#" + line.partition("#")[2] in text for line in config.splitlines() if "#" in line)
    assert text.count("\r\n") == (text.count("\n") if "\r" in config else 0)
    assert yaml.safe_load(text)["ignore"][:-1] == ((yaml.safe_load(config) or {}).get("ignore") or [])


def test_an_entry_goes_with_its_finding_unless_someone_wrote_in_it(migrate, write, repo):
    write({f"{name}.py": UNREAD_FLAG for name in "abc"})
    migrate("check", "--acknowledge")
    write({CONFIG: (repo / CONFIG).read_text().replace("b.py", "b.py  # ask first"), "a.py": "", "b.py": ""})
    assert f"{CONFIG}:3:1: note: " in migrate("check").stdout
    assert migrate("check", "c.py").stdout == migrate("check", "--only", "capi-*").stdout == ""
    migrate("check", "--acknowledge")
    assert [entry["file"] for entry in yaml.safe_load((repo / CONFIG).read_text())["ignore"]] == ["b.py", "c.py"]
