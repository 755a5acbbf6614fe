"""What a rewrite keeps besides a file's text, and whose name a commit carries."""
import os
import struct

import pytest
from samples import NEW_CLUSTER, OLD_CLUSTER, commit, git, snapshot

ACCESS_LIST = "system.posix_acl_access"


def access_list(owner_rights):
    """The owner, user 1234, no rights for the group, a mask, and none for others."""
    entries = [(0x01, owner_rights, -1), (0x02, 6, 1234), (0x04, 0, -1), (0x10, 6, -1), (0x20, 0, -1)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


def attributes(path):
    return {name: os.getxattr(path, name) for name in os.listxattr(path)}, path.stat().st_mode


def test_access_lists_and_extended_attributes_survive(migrate, write, repo):
    write({"listed.yaml": OLD_CLUSTER, "plain.yaml": OLD_CLUSTER})
    try:
        os.setxattr(repo / "listed.yaml", "user.origin", b"shop\0")
        os.setxattr(repo / "listed.yaml", ACCESS_LIST, access_list(4))
        os.setxattr(repo, "system.posix_acl_default", access_list(7))
    except (OSError, AttributeError):
        pytest.skip("needs a file system with Linux's access lists")
    before = {path: attributes(path) for path in repo.iterdir()}
    migrate("rewrite")
    assert set(snapshot(repo).values()) == {NEW_CLUSTER.encode()}
    assert {path: attributes(path) for path in repo.iterdir()} == before


def test_only_our_own_untracked_files_are_leftovers(migrate, commit, write, repo):
    commit({"a.yaml": OLD_CLUSTER, "notes/.karmada-migrate-0123456789abcdef.staged": "ours\n", "notes/.karmada-migrate-journal": "ours\n"})
    write({".karmada-migrate-plan.staged": "ours\n"})
    before = snapshot(repo)
    migrate("rewrite")
    assert snapshot(repo) == {**before, "a.yaml": NEW_CLUSTER.encode()}


def test_a_tracked_file_with_the_journals_name_is_not_overwritten(migrate, commit, repo):
    commit({"a.yaml": OLD_CLUSTER, ".karmada-migrate-journal": "ours\n"})
    before = snapshot(repo)
    assert "in the way" in migrate("rewrite", exits=2).stderr
    assert snapshot(repo) == before


CONDITIONS = [
    *(f"hasconfig:remote.*.url:{url}" for url in ("https://git.example.com/**", "https://git.example.com/*", "https://*/shop/*", "**/fleet")),
    *(f"gitdir:{folder}" for folder in ("repo/", "REPO/", "repo", "repo/.git", "~/linked/", "~/other/")),
    "gitdir/i:REPO/", "onbranch:main", "onbranch:ma*", "onbranch:main/", "unknown:main",
]


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_commit_has_the_identity_that_git_would_use(migrate, commit, git, repo, tmp_path, monkeypatch, condition):
    commit({"a.yaml": OLD_CLUSTER})
    git("config", "--remove-section", "user")
    git("remote", "add", "origin", "https://git.example.com/shop/fleet")
    home = tmp_path / "home"
    (home / "linked").symlink_to(repo)
    monkeypatch.setenv("PWD", str(home / "linked"))
    (home / "work").write_text("[user]\nname = Work\nemail = work@example.com\n")
    (home / "choices").write_text(f'[includeIf "{condition}"]\npath = work\n')
    (home / ".gitconfig").write_text("[user]\nemail = home@example.com\n[include]\npath = choices\n[user]\nname = Later\n")
    migrate("rewrite", "--branch", "upgrade")
    assert git("log", "-1", "--format=%an%n%ae", "upgrade") == git("config", "user.name") + git("config", "user.email")
