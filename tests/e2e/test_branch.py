"""rewrite --branch, checked with real git."""
import subprocess
import tempfile

import pytest
from samples import (NEW_CLUSTER, NEW_SCRIPT, OLD_CLUSTER, OLD_POOL, OLD_SCRIPT, SCRIPT_RULE, commit,
                     git, output_of, snapshot)

TO_BRANCH = ("rewrite", "--branch", "up")


def test_only_objects_and_the_branch_are_added(migrate, commit, git, write, repo):
    write({"hack/init.sh": OLD_SCRIPT})
    (repo / "hack/init.sh").chmod(0o755)
    commit({"a.yaml": OLD_CLUSTER})
    before = snapshot(repo, with_git=True)
    assert "git switch up" in migrate(*TO_BRANCH).stderr
    after = snapshot(repo, with_git=True)
    assert {name: after[name] for name in before} == before
    assert git("show", "up:hack/init.sh", "up:a.yaml") == NEW_SCRIPT + NEW_CLUSTER
    assert git("ls-tree", "up", "hack/init.sh").startswith("100755")
    assert git("rev-parse", "up^") == git("rev-parse", "HEAD")
    git("fsck", "--strict")


def test_uncommitted_work_stays_out_with_a_warning(migrate, commit, git, write):
    commit({"a.yaml": OLD_CLUSTER})
    write({"a.yaml": OLD_CLUSTER + "# draft\n", "new.yaml": OLD_CLUSTER})
    assert "a.yaml has uncommitted changes" in migrate(*TO_BRANCH).stderr
    assert git("ls-tree", "--name-only", "up") == "a.yaml\n"
    assert git("show", "up:a.yaml") == NEW_CLUSTER


def test_the_message_says_what_was_done_and_what_is_left(migrate, commit, git):
    commit({"a.yaml": OLD_CLUSTER, "init.sh": OLD_SCRIPT, "pool.yaml": OLD_POOL})
    migrate(*TO_BRANCH, "-m", "Prepare $(the) upgrade", exits=3)
    subject, body = git("log", "-1", "--format=%B", "up").split("\n\n", 1)
    assert subject == "Prepare $(the) upgrade"
    for part in (SCRIPT_RULE, "Cluster API v1.0 or later", "Left for a person:\n- pool.yaml:1"):
        assert part in body


def test_the_repository_may_be_named_from_outside(migrate, commit, git, tmp_path):
    commit({"a.yaml": OLD_CLUSTER})
    assert "Next: git -C repo switch up" in migrate(*TO_BRANCH, "repo", cwd=tmp_path).stderr
    assert git("show", "up:a.yaml") == NEW_CLUSTER


def test_nothing_to_change_makes_no_branch(migrate, commit, git):
    commit({"a.yaml": NEW_CLUSTER})
    assert "no branch was made" in migrate(*TO_BRANCH).stderr
    assert git("branch", "--list", "up") == ""


@pytest.mark.parametrize(
    "name, words",
    [("main", "already exists"), ("main/x", "already exists"), ("a..b", "not a valid"), ("", "not a valid")],
)
def test_bad_names_change_nothing(migrate, commit, repo, name, words):
    commit({"a.yaml": OLD_CLUSTER})
    before = snapshot(repo, with_git=True)
    assert words in migrate("rewrite", "--branch", name, exits=2).stderr
    assert snapshot(repo, with_git=True) == before


def test_outside_git(migrate, write):
    write({"a.yaml": OLD_CLUSTER})
    assert "needs a git repository" in migrate(*TO_BRANCH, exits=2).stderr


def test_before_the_first_commit(migrate, git):
    assert "no commit yet" in migrate(*TO_BRANCH, exits=2).stderr


def test_identity_is_needed_and_may_come_from_the_environment(migrate, commit, git):
    commit({"a.yaml": OLD_CLUSTER})
    git("config", "--remove-section", "user")
    assert "no identity" in migrate(*TO_BRANCH, exits=2).stderr
    env = {"GIT_AUTHOR_NAME": "Bot", "GIT_AUTHOR_EMAIL": "bot@example.com", "GIT_COMMITTER_NAME": "CI"}
    migrate(*TO_BRANCH, env=env)
    assert git("log", "-1", "--format=%an %ae %cn", "up") == "Bot bot@example.com CI\n"


def test_a_conditional_include_sets_the_identity(migrate, commit, git, repo, tmp_path):
    commit({"a.yaml": OLD_CLUSTER})
    git("config", "--remove-section", "user")
    (tmp_path / "work").write_text("[user]\nname = Work\nemail = work@example.com\n")
    git("config", "--global", f"includeIf.gitdir:{repo}/.path", str(tmp_path / "work"))
    migrate(*TO_BRANCH)
    assert git("log", "-1", "--format=%an", "up") == "Work\n"


def test_a_format_that_libgit2_cannot_open_still_rewrites_in_place(migrate, git, write, repo):
    inner = repo / "inner"
    git("init", "-q", "--object-format=sha256", inner)
    write({"inner/a.yaml": OLD_CLUSTER, "inner/.gitignore": "*.yaml\n"})
    git("add", "-f", ".", cwd=inner)
    assert "without --branch" in migrate(*TO_BRANCH, cwd=inner, exits=2).stderr
    migrate("rewrite", cwd=inner)
    assert (inner / "a.yaml").read_text() == NEW_CLUSTER


@pytest.mark.parametrize(
    "preparation",
    [
        ["update-index", "--split-index"],
        ["sparse-checkout", "set", "--sparse-index", "other"],
        ["checkout", "-q", "--detach"],
        ["gc", "-q"],
    ],
    ids=lambda words: words[0],
)
def test_other_states_of_a_repository(migrate, commit, git, preparation):
    commit({"hub/a.yaml": OLD_CLUSTER, "other/file": ""})
    git(*preparation)
    assert "warning" not in migrate(*TO_BRANCH, "hub").stderr
    assert git("show", "up:hub/a.yaml") == NEW_CLUSTER


def test_a_linked_work_tree_uses_its_own_head(migrate, commit, git, tmp_path):
    commit({"a.yaml": OLD_CLUSTER})
    git("worktree", "add", "-q", "-b", "side", tmp_path / "side")
    commit({"later": ""})
    migrate(*TO_BRANCH, cwd=tmp_path / "side")
    assert git("rev-parse", "up^") == git("rev-parse", "side")


def test_files_behind_a_filter_are_skipped(migrate, commit, git):
    git("config", "filter.scramble.clean", "tr a-z n-za-m")
    attributes = "secret/** filter=scramble\nsecret/plain.yaml -filter\nsame.yaml filter=same\n"
    commit({".gitattributes": attributes, "same.yaml": OLD_CLUSTER,
            "secret/a.yaml": OLD_CLUSTER, "secret/plain.yaml": OLD_CLUSTER})
    summary = migrate(*TO_BRANCH).stderr
    assert "Skipped same.yaml, secret/a.yaml (stored through a git filter)." in summary
    assert git("diff", "--name-only", "main", "up") == "secret/plain.yaml\n"


def test_ssh_signatures_verify(migrate, commit, git, tool, tmp_path):
    commit({"a.yaml": OLD_CLUSTER})
    output_of(tool("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / "key")
    (tmp_path / "signers").write_text("test@example.com " + (tmp_path / "key.pub").read_text())
    git("config", "commit.gpgsign", "true")
    git("config", "gpg.format", "ssh")
    git("config", "user.signingkey", tmp_path / "key")
    git("config", "gpg.ssh.allowedSignersFile", tmp_path / "signers")
    migrate(*TO_BRANCH)
    git("verify-commit", "up")


def test_openpgp_signatures_verify_and_a_failure_makes_no_branch(migrate, commit, git, tool, monkeypatch):
    commit({"a.yaml": OLD_CLUSTER})
    git("config", "commit.gpgsign", "true")
    # The agent's socket needs a short path.
    with tempfile.TemporaryDirectory() as keys:
        monkeypatch.setenv("GNUPGHOME", keys)
        try:
            assert "cannot sign" in migrate(*TO_BRANCH, exits=2).stderr
            assert git("branch", "--list", "up") == ""
            owner = "Test <test@example.com>"
            output_of(tool("gpg"), "--batch", "--passphrase", "", "--quick-gen-key", owner, "ed25519")
            migrate(*TO_BRANCH)
            git("verify-commit", "up")
        finally:
            subprocess.run([tool("gpgconf"), "--kill", "all"], check=False)
