"""rewrite -i."""
import json

import pytest
from samples import (LINKED, NEW_CLUSTER, NEW_SCRIPT, OLD_CLUSTER, OLD_POOL, OLD_SCRIPT, SCRIPT_RULE, commit, git,
                     snapshot)
from terminal import Terminal

FILES = {"a.sh": OLD_SCRIPT, "b.yaml": OLD_CLUSTER, "c.sh": OLD_SCRIPT, "d.sh": OLD_SCRIPT}
PROMPT = "[y,n,a,d,f,i,u,q,?]"


def changed(repo):
    return "".join(sorted(name[0] for name, text in snapshot(repo).items() if text != FILES[name].encode()))


@pytest.mark.parametrize(
    "answers, written, code",
    [
        ("y y y y", "abcd", 0),
        ("y n y n", "ad", 1),
        ("a n", "acd", 1),
        ("n a y", "bcd", 1),
        ("d y", "b", 1),
        ("y q", "a", 1),
        ("q", "", 1),
        ("y u n y n n", "c", 1),
        ("a u n n n y", "b", 1),
        ("u ? what y y y y", "abcd", 0),
    ],
)
def test_answers(migrate, write, repo, answers, written, code):
    write(FILES)
    migrate("rewrite", "-i", stdin=answers.replace(" ", "\n") + "\n", exits=code)
    assert changed(repo) == written


def test_changes_come_rule_by_rule_with_the_reason_once(migrate, write):
    write(FILES)
    shown = migrate("rewrite", "-i", stdin="n\n" * 4, exits=1).stdout
    places = [shown.index(text) for text in ("(1/4)", "a.sh", "(2/4)", "c.sh", "(4/4)", "b.yaml")]
    assert places == sorted(places)
    why = json.loads(migrate("rules", SCRIPT_RULE, "-o", "json").stdout)["rules"][0]["why"]
    assert " ".join(shown.split()).count(why) == 1


def test_f_applies_the_rest_of_the_file(migrate, write, repo):
    script = OLD_SCRIPT + "clusterctl config cluster shop\n" + OLD_SCRIPT
    write({"a.sh": script, "b.sh": OLD_SCRIPT})
    assert migrate("rewrite", "-i", stdin="f\nn\n", exits=1).stdout.count(PROMPT) == 2
    assert (repo / "b.sh").read_text() == OLD_SCRIPT
    migrate("check", "a.sh")


def test_a_dashboard_is_one_question(migrate, write):
    queries = [f'cluster_ready_state{{cluster_name="{name}"}}' for name in "abc"]
    dashboard = json.dumps({"panels": [{"targets": [{"expr": query}]} for query in queries]}, indent=2)
    write({"a.json": dashboard, "b.json": dashboard})
    shown = migrate("rewrite", "-i", stdin="y\nn\n", exits=1).stdout
    assert shown.count(PROMPT) == 2
    migrate("check", "a.json")


def test_i_declines_one_change_for_good(migrate, write, repo):
    kept = "karmadactl init --etcd-init-image=ours\n"
    write({"a.sh": kept + OLD_SCRIPT})
    migrate("rewrite", "-i", stdin="i\ny\n")
    assert (repo / "a.sh").read_text() == kept + NEW_SCRIPT
    write({"a.sh": OLD_SCRIPT + kept})
    migrate("rewrite")
    assert (repo / "a.sh").read_text() == NEW_SCRIPT + kept


def test_the_end_of_input_writes_nothing(migrate, write, repo):
    write(FILES)
    assert "nothing was written" in migrate("rewrite", "-i", stdin="y\ny\n", exits=2).stderr
    assert changed(repo) == ""


def test_ctrl_c_writes_nothing(binary, write, repo):
    write(FILES)
    terminal = Terminal([binary, "rewrite", "-i"], repo)
    terminal.type("y\n")
    terminal.wait_for("(2/4)")
    terminal.type("\x03")
    assert "nothing was written" in terminal.finish()
    assert (terminal.process.returncode, changed(repo)) == (2, "")


def test_a_file_edited_during_the_review_stops_everything(binary, write, repo):
    write(FILES)
    terminal = Terminal([binary, "rewrite", "-i"], repo)
    terminal.wait_for(PROMPT)
    write({"c.sh": OLD_SCRIPT.replace("hub", "buh")})
    before = snapshot(repo)
    terminal.type("a\ny\n")
    assert "c.sh has changed" in terminal.finish()
    assert (terminal.process.returncode, snapshot(repo)) == (2, before)


def test_linked_files_are_one_question(migrate, write):
    write(LINKED)
    shown = migrate("rewrite", "-i", stdin="y\n").stdout
    assert shown.count(PROMPT) == 1
    assert "--- base/cluster.yaml" in shown and "--- prod/paused.yaml" in shown


def test_an_unsafe_fix_is_offered_with_its_warning(migrate, write, repo):
    write({"pool.yaml": OLD_POOL})
    assert "unsafe" in migrate("rewrite", "-i", stdin="y\n").stdout
    assert (repo / "pool.yaml").read_text().startswith("apiVersion: cluster.x-k8s.io/v1beta1\n")


def test_accepting_a_rule_does_not_accept_an_unseen_risk(migrate, write, repo):
    write({"a.yaml": OLD_CLUSTER, "pool.yaml": OLD_POOL})
    migrate("rewrite", "-i", stdin="a\nn\n", exits=1)
    assert snapshot(repo) == {"a.yaml": NEW_CLUSTER.encode(), "pool.yaml": OLD_POOL.encode()}


def test_a_branch_holds_only_what_was_accepted(migrate, commit, git, repo):
    commit(FILES)
    migrate("rewrite", "-i", "--branch", "up", stdin="d\ny\n", exits=1)
    assert git("diff", "--name-only", "main", "up") == "b.yaml\n"
    assert "karmada-etcd" not in git("log", "-1", "up")
    assert changed(repo) == ""
