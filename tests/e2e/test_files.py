"""Which files are read, and files as people save them."""
import json
import os
import random
import shutil
import subprocess

import pytest
from samples import LINKED, NEW_CLUSTER, NEW_SCRIPT, OLD_CLUSTER, OLD_SCRIPT, commit, git, snapshot


@pytest.fixture
def found(migrate):
    """The files with a finding."""

    def files(*words, **options):
        report = json.loads(migrate("check", "-o", "json", *words, exits=(0, 1, 3), **options).stdout)
        return sorted({finding["file"] for finding in report["findings"]})

    return files


def test_ignores_agree_with_git(found, git, write):
    names = ["a", "b", "ab", ".a", "a b"]
    leaves = ["x.sh", "y.sh", "ax.sh"]
    folders = [""] + [f"{a}/" for a in names] + [f"{a}/{b}/" for a in names for b in names[:3]]
    write({folder + leaf: OLD_SCRIPT for folder in folders for leaf in leaves})
    parts = [*names, *leaves, "*", "**", "*.sh", "a*", "?", "[ab]", "[!x].sh", "a\\ b", "[[:alpha:]]b"]
    choose = random.Random(5)

    def pattern():
        middle = "/".join(choose.choices(parts, k=choose.choice([1, 1, 2, 3])))
        return choose.choice(["", "", "/", "!", "!/"]) + middle + choose.choice(["", "", "/", " "]) + "\n"

    for _ in range(60):
        places = [".gitignore", "a/.gitignore", "a/b/.gitignore", ".git/info/exclude"]
        ignores = {place: "".join(pattern() for _ in range(3)) for place in places}
        write(ignores)
        listed = git("ls-files", "-z", "--others", "--exclude-standard", "*.sh").split("\0")[:-1]
        assert found() == sorted(listed), ignores


@pytest.mark.parametrize("index", ["--index-version=2", "--index-version=4", "--split-index"])
def test_tracked_files_are_never_ignored(found, commit, git, write, index):
    commit({".gitignore": "out/\n*.gen\n", "out/deep/kept.sh": OLD_SCRIPT, "kept.gen": OLD_CLUSTER})
    git("update-index", "--skip-worktree", ".gitignore")
    git("update-index", *index.split("="))
    write({"out/deep/loose.sh": OLD_SCRIPT, "loose.gen": OLD_CLUSTER})
    assert found() == ["kept.gen", "out/deep/kept.sh"]


def test_the_users_own_excludes(found, git, write, tmp_path):
    write({"a.sh": OLD_SCRIPT, "b.sh": OLD_SCRIPT})
    (tmp_path / "home/.config/git").mkdir(parents=True)
    (tmp_path / "home/.config/git/ignore").write_text("a.sh\n")
    assert found() == ["b.sh"]
    (tmp_path / "home/mine").write_text("b.sh\n")
    git("config", "--global", "core.excludesFile", "~/mine")
    assert found() == ["a.sh"]


def test_naming_an_ignored_or_vendored_path_migrates_it(found, write):
    write({".gitignore": "out/\n", "out/a.sh": OLD_SCRIPT, "vendor/a.sh": OLD_SCRIPT})
    assert found() == []
    assert found("out/a.sh", "vendor") == ["out/a.sh", "vendor/a.sh"]


def test_an_ignored_file_stays_even_when_another_file_names_it(migrate, write, repo):
    write({**LINKED, ".gitignore": "paused.yaml\n"})
    before = snapshot(repo)
    assert "ignored by git" in migrate("rewrite", exits=3).stderr
    assert snapshot(repo) == before


def test_exclude_counts_from_the_root_or_the_working_directory(found, commit, repo):
    commit({"a/old/x.sh": OLD_SCRIPT, "a/new/x.sh": OLD_SCRIPT})
    for pattern in ("old", "old/x.sh", "./old/", "/a/old", str(repo / "a/old")):
        assert found("--exclude", pattern, cwd=repo / "a") == ["new/x.sh"], pattern


def test_another_repository_inside_is_skipped_unless_named(migrate, found, git, write):
    write({"inner/a.sh": OLD_SCRIPT})
    git("init", "-q", "inner")
    assert "Skipped inner/a.sh" in migrate("check").stderr
    assert found("inner") == ["inner/a.sh"]


def test_links_are_not_followed(migrate, write, repo, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/a.yaml").write_text(OLD_CLUSTER)
    (repo / "folder").symlink_to("../outside")
    (repo / "file.yaml").symlink_to("../outside/a.yaml")
    write({"kustomization.yaml": "resources: [file.yaml, folder/a.yaml, ../outside/a.yaml]\n"})
    migrate("rewrite")
    assert "symbolic link" in migrate("rewrite", "file.yaml", exits=3).stderr
    assert (tmp_path / "outside/a.yaml").read_text() == OLD_CLUSTER


def test_pipes_loops_and_huge_files_are_reported_and_the_rest_migrates(migrate, found, write, repo):
    write({"a.sh": OLD_SCRIPT, "huge.yaml": "# comment\n" * 10000, "huge.iso": "\0"})
    for name in ("huge.yaml", "huge.iso"):
        os.truncate(repo / name, 1 << 30)
    os.mkfifo(repo / "pipe.yaml")
    (repo / "loop").symlink_to("loop")
    assert "128 MiB" in migrate("rewrite", exits=3).stderr
    assert (repo / "a.sh").read_text() == NEW_SCRIPT
    assert found() == ["huge.yaml", "loop", "pipe.yaml"]


def test_a_mention_far_into_a_file_is_found(found, write):
    write({"a.yaml": "# comment\n" * 50000 + OLD_CLUSTER})
    assert found() == ["a.yaml"]


SECRET = "---\nkind: Secret\napiVersion: v1\nstringData:\n  password: hunter2\n---\n"
SAVED = {
    "UTF-16LE": ("a.yaml", lambda text: ("\ufeff# 上\n" + text).replace("\n", "\r\n").encode("utf-16-le")),
    "UTF-16BE": ("a.yaml", lambda text: ("\ufeff" + text).encode("utf-16-be")),
    "BOM": ("a.yaml", lambda text: text.encode("utf-8-sig")),
    "Latin-1": ("a.sh", lambda text: (text + "# déjà vu\n").encode("latin-1")),
    "mixed line ends": ("a.yaml", lambda text: text.replace("\n", "\r\n", 2).encode()),
    "no final newline": ("a.sh", lambda text: text.rstrip().encode()),
    "tabs and trailing spaces": ("a.sh", lambda text: text.replace("\n", " \n\t").encode()),
    "beside a Secret": ("a.yaml", lambda text: (SECRET + text + SECRET).encode()),
    "spaces in the name": ("my dir/a b.yaml", str.encode),
    "quotes and accents in the name": ("-é \"'\\$(x).yaml", str.encode),
    "control characters in the name": ("a\n\t\x1b.yaml", str.encode),
    "a very long name": ("n" * 235 + ".yaml", str.encode),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_form_survives_every_route(binary, migrate, write, repo, tool, tmp_path, form):
    name, save = SAVED[form]
    old, new = (OLD_SCRIPT, NEW_SCRIPT) if name.endswith(".sh") else (OLD_CLUSTER, NEW_CLUSTER)
    write({name: save(old)})
    patch = subprocess.run([binary, "diff"], cwd=repo, capture_output=True, check=False).stdout
    assert b"hunter2" not in patch
    for command in ([tool("git"), "apply"], [tool("patch"), "-p1", "--binary", "--fuzz=0"]):
        copy = shutil.copytree(repo, tmp_path / command[1])
        subprocess.run(command, cwd=copy, input=patch, check=True)
        assert snapshot(copy) == {name: save(new)}
    migrate("rewrite", "--quiet")
    assert snapshot(repo) == {name: save(new)}
