""".karmada-migrate.yaml, ignores and a team's own rules."""
import re

import pytest
from conftest import ROOT
from samples import OLD_CLUSTER, OLD_POOL, OLD_SCRIPT, SCRIPT_RULE, commit, git

CONFIG = ".karmada-migrate.yaml"


def documented(heading):
    """The first YAML block under a heading of the manual."""
    page = (ROOT / "docs/configuration.md").read_text()
    return re.search(rf"## {heading}\n.*?```yaml\n(.*?)```", page, re.S)[1]


def test_the_file_holds_defaults_and_flags_win(migrate, commit, repo):
    commit({CONFIG: "version: 1\nto: {capi: v1alpha3}\n", "hub/a.yaml": OLD_CLUSTER})
    migrate("check", cwd=repo / "hub")
    migrate("check", "--to", "karmada=v1.17")
    migrate("check", "--to", "capi=v1beta1", exits=1)


@pytest.mark.parametrize(
    "setting, code, flags",
    [
        ("unsafe: true", 1, ["--unsafe=false"]),
        ("fail-on: fix", 0, ["--fail-on=manual"]),
        ("skip: [capi-*]", 0, ["--skip=karmada-*"]),
        ("only: karmada-*", 0, ["--only=capi-*"]),
        ("exclude: [pool.*]", 0, ["--exclude=!pool.yaml"]),
    ],
)
def test_each_setting_and_the_flag_that_undoes_it(migrate, write, setting, code, flags):
    write({CONFIG: f"version: 1\n{setting}\n", "pool.yaml": OLD_POOL})
    migrate("check", exits=code)
    migrate("check", *flags, exits=3)


@pytest.mark.parametrize(
    "text, error",
    [
        ("version: 1\nexlude: [a]\n", r':2: unknown key "exlude".*"exclude"'),
        ("version: 2\nnew: key\n", ":1: .*version 1"),
        ("version: 1\nto: [\n", r":\d: "),
        ("- a\n", ":1: expected a map"),
        ("skip: []\nskip: []\n", ":2: .*repeats"),
        ("to:\n  karmda: v1.18\n", ":2: .*karmada"),
        ("skip:\n  - capi-*\n  - karmada-lease-flag\n", ":3: .*karmada-lease-flags"),
        ("unsafe: maybe\n", ":1: .*maybe"),
        ("ignore:\n  - rule: capi-*\n    pth: a\n", r':3: unknown key "pth".*"path"'),
        ("ignore:\n  - path: a\n", ":2: an ignore needs a rule"),
    ],
)
def test_mistakes_name_their_line(migrate, write, text, error):
    write({CONFIG: text})
    assert re.match(f"error: {re.escape(CONFIG)}{error}", migrate("check", exits=2).stderr, re.S)


def test_an_ignore_covers_its_path_and_is_noted_once_stale(migrate, write, repo):
    config = f"version: 1\nignore:\n  - rule: {SCRIPT_RULE}\n    path: old/\n    reason: retired\n"
    write({CONFIG: config, "old/a.sh": OLD_SCRIPT, "b.sh": OLD_SCRIPT})
    migrate("rewrite")
    assert (repo / "old/a.sh").read_text() == OLD_SCRIPT != (repo / "b.sh").read_text()
    assert migrate("check").stdout == ""
    (repo / "old/a.sh").unlink()
    assert migrate("check").stdout.startswith(f"{CONFIG}:3:1: note: ")


def test_a_comment_acknowledges_a_finding(migrate, write):
    write({"pool.yaml": "# karmada-migrate: ignore capi-*\n" + OLD_POOL})
    assert migrate("check").stdout == ""


def test_the_documented_file_is_valid(migrate, write):
    write({CONFIG: documented("The file"), "hack/our-rules.yaml": documented("Your own rules")})
    migrate("check")


def test_the_documented_rule_works_from_a_flag_and_from_the_file(migrate, write, repo):
    script = "karmada-scheduler --region-weights=eu=2\n"
    write({"rules.yaml": documented("Your own rules"), "run.sh": script})
    patch = migrate("diff", "--rules", "rules.yaml", exits=1).stdout
    assert "+karmada-scheduler --zone-weights=eu=2" in patch
    write({CONFIG: "rules: rules.yaml\n"})
    migrate("rewrite")
    assert (repo / "run.sh").read_text() == script.replace("region", "zone")
    assert (repo / "rules.yaml").read_text() == documented("Your own rules")


def test_a_mistake_in_a_rule_file_names_its_line(migrate, write):
    rules = documented("Your own rules")
    write({"rules.yaml": rules.replace("    title:", "    titel:")})
    line = rules[: rules.index("    title:")].count("\n") + 1
    assert f"rules.yaml:{line}:" in migrate("check", "--rules", "rules.yaml", exits=2).stderr
    assert "nowhere.yaml" in migrate("check", "--rules", "nowhere.yaml", exits=2).stderr
