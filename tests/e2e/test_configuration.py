""".karmada-migrate.yaml, ignores and a team's own rules."""
import os
import re
import shlex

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
        ("unsafe: Yes", 1, ["--unsafe=false"]),
        ("exclude: [./pool.yaml]", 0, ["--exclude=!pool.yaml"]),
        ("skip: [machine-pool-group, capi-*]", 0, ["--skip=karmada-*"]),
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
        ("ignore:\n  - {rule: a, manual: b}\n", ":2: .*a file and a fingerprint"),
        ("version: 1\n---\nexclude: [a]\n", ":3: .*one YAML document"),
        ("  version: 1\nexclude: [a]\n", ":2: "),
        ("exclude:\n  - ../a\n", ":2: .*from the root"),
        ("exclude:\n  - !a\n", ":2: expected a single value"),
        ("show-secrets: true\n", ":1: unknown key"),
        pytest.param(f"exclude: [&a {'a' * 9999}{', *a' * 999}]\n", ":1: aliases repeat", id="aliases"),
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


@pytest.mark.parametrize("pattern", ["./old/", "old//a.sh", "old/./a.sh", "./*/a.sh", "/old", "**/old/[a].sh", "."])
@pytest.mark.parametrize("setting", ["exclude: ['{}']", "ignore: [{{rule: '*', path: '{}'}}]"])
def test_a_path_is_obeyed_however_it_is_spelled(migrate, write, setting, pattern):
    write({CONFIG: "---\n# Ours.\n---\n" + setting.format(pattern), "old/a.sh": OLD_SCRIPT})
    migrate("check")


def test_a_misnamed_file_is_refused(migrate, write):
    write({".karmada-migrate.yml": "exclude: [a.sh]\n", "a.sh": OLD_SCRIPT})
    assert f"name it {CONFIG}" in migrate("rewrite", exits=2).stderr


@pytest.mark.parametrize("path", ["../outside.yaml", "{outside}", "link.yaml", "up/outside.yaml", ".git/a.yaml", "pipe", "."])
def test_the_file_names_only_regular_files_of_the_repository(migrate, git, write, repo, tmp_path, path):
    outside = tmp_path / "outside.yaml"
    outside.write_text("hunter2: a\n")
    write({CONFIG: f"rules: [{path.format(outside=outside)}]\n", ".git/a.yaml": "hunter2: a\n"})
    (repo / "link.yaml").symlink_to(outside)
    (repo / "up").symlink_to("..")
    os.mkfifo(repo / "pipe")
    error = migrate("check", exits=2).stderr
    assert error.startswith(f"error: {CONFIG}:1: ") and "not a regular file inside the repository" in error


def test_the_file_itself_is_no_pipe_and_no_link_to_the_outside(migrate, repo, tmp_path):
    (tmp_path / "outside.yaml").write_text("hunter2: a\n")
    (repo / CONFIG).symlink_to("../outside.yaml")
    assert "inside the repository" in migrate("check", exits=2).stderr
    (repo / CONFIG).unlink()
    os.mkfifo(repo / CONFIG)
    assert "not a regular file" in migrate("check", exits=2).stderr


def test_a_rule_file_from_the_command_line_may_be_anywhere(migrate, tmp_path):
    (tmp_path / "rules.yaml").write_text(documented("Your own rules"))
    assert "ours-zone-weights" in migrate("rules", "--rules", "../rules.yaml").stdout


def test_the_summary_names_the_settings_that_weaken_the_check(migrate, write):
    write({CONFIG: "to: {karmada: v1.18, capi: v1alpha3}\nfail-on: never\nexclude: [a, b, c, d]\nunsafe: False\n"
                   "skip: [karmada-*]\nignore: [{rule: capi-*}]\n"})
    wanted = "exclude: a, b, c and 1 more; fail-on: never; ignore: capi-*; skip: karmada-*; to: capi=v1alpha3."
    assert wanted in migrate("check").stderr
    assert "fail-on: never" in migrate("check", "-o", "markdown").stdout
    assert "fail-on" not in migrate("check", "--fail-on", "manual").stderr


def test_printed_commands_quote_a_products_name(migrate, write):
    name = "hangar;touch stray"
    head = f'format: 1\nproduct: "{name}"\nrelease: v1.1\n'
    product = f'products: [{{name: "{name}", title: Hangar, default: v1.1, targets: [{{name: v1.0}}, {{name: v1.1}}]}}]\n'
    rule = "rules: [{id: ours, title: t, why: w, action: a, shape: word, with: {words: [oldword], becomes: new, say: s}}]\n"
    write({CONFIG: f'rules: [rules.yaml]\nfrom: {{"{name}": v1.0}}\n', "rules.yaml": head + product + rule, "a.sh": "run oldword\n"})
    commands = re.findall(r"^ *\$ (.*)", migrate("plan").stdout, re.M)
    assert commands and all(";" not in shlex.shlex(line, posix=True, punctuation_chars=True) for line in commands)


@pytest.mark.parametrize("comment", ["ignore", "ignore -- it is old", "ignore etcd-init-image"])
def test_an_ignore_without_a_known_rule_says_what_to_type(migrate, write, comment):
    write({"a.sh": f"karmadactl init --etcd-init-image=a  # karmada-migrate: {comment}\n"})
    note = migrate("check", exits=1).stdout.splitlines()[-1]
    assert note.startswith("a.sh:1:") and ("ignore RULE" in note or SCRIPT_RULE in note)


def test_a_mistake_is_an_error_even_in_a_rule_that_does_not_run(migrate, write):
    write({"rules.yaml": documented("Your own rules").replace("rename:", "renam:")})
    assert '"renam"' in migrate("check", "--rules", "rules.yaml", "--only", "capi-*", exits=2).stderr


@pytest.mark.parametrize("entry", ["exclude:\n{}", "ignore:\n- rule: '*'\n  path:\n{}"])
def test_hundreds_of_patterns_mean_the_same_as_a_few(migrate, write, entry):
    forms = ["d/{}/", "/d/{}/a.sh", "**/{}/*.sh", "{}", "[d]/{}/?.sh"]
    patterns = [forms[n % 5].format(n) for n in range(400)] + ["!d/1/a.sh"]
    write({f"d/{n}/a.sh": OLD_SCRIPT for n in (*range(10), 400)})
    write({CONFIG: entry.format("".join(f"  - '{pattern}'\n" for pattern in patterns))})
    assert re.findall(r"^d/(\d+)/", migrate("check", exits=1).stdout, re.M) == ["1", "400"]
