"""Small inputs and helpers that the command-line tests share."""
import os
import subprocess

import pytest

OLD_CLUSTER = "apiVersion: cluster.x-k8s.io/v1alpha3\nkind: Cluster\nmetadata:\n  name: shop\n"
NEW_CLUSTER = OLD_CLUSTER.replace("v1alpha3", "v1beta1")
OLD_SCRIPT = "#!/bin/sh\nkarmadactl init --etcd-init-image=alpine --namespace hub\n"
NEW_SCRIPT = "#!/bin/sh\nkarmadactl init --namespace hub\n"
SCRIPT_RULE = "karmada-etcd-init-image"
# A change of API group: manual without --unsafe.
OLD_POOL = "apiVersion: exp.cluster.x-k8s.io/v1alpha3\nkind: MachinePool\nmetadata:\n  name: batch\n"
# An old flag in a language that no rule reads: manual.
UNREAD_FLAG = "FLAGS = ['--cluster-lease-renew-interval-fraction=0.5']\n"
# An object and the patch aimed at it, which are one change.
LINKED = {
    "base/cluster.yaml": OLD_CLUSTER,
    "base/kustomization.yaml": "resources: [cluster.yaml]\n",
    "prod/kustomization.yaml": "resources: [../base]\npatches:\n  - path: paused.yaml\n",
    "prod/paused.yaml": OLD_CLUSTER + "spec:\n  paused: true\n",
}


def snapshot(folder, with_git=False):
    """Every regular file's bytes, by its path from the folder."""
    files = (p for p in folder.rglob("*") if p.is_file() and not p.is_symlink())
    names = {str(p.relative_to(folder)): p for p in files}
    return {n: p.read_bytes() for n, p in names.items() if with_git or ".git" not in n.split("/")}


@pytest.fixture
def git(repo, tmp_path, monkeypatch, tool):
    """Makes the folder a git repository, away from the user's own settings. git("status") runs git."""
    for name in [name for name in os.environ if name.startswith("GIT_")] + ["EMAIL", "XDG_CONFIG_HOME"]:
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")

    def run(*words, cwd=repo):
        done = subprocess.run(
            [tool("git"), *words], cwd=cwd, capture_output=True, errors="surrogateescape", check=False
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("init", "-q", "-b", "main")
    run("config", "user.name", "Test")
    run("config", "user.email", "test@example.com")
    return run


@pytest.fixture
def commit(git, write):
    """commit({"a.yaml": text}) writes and commits files."""

    def commit_files(files):
        write(files)
        git("add", "--all", "--force")
        git("commit", "-q", "-m", "Add files")

    return commit_files


@pytest.fixture
def on_path(binary, tmp_path, monkeypatch):
    """Puts the plugin on PATH, and returns the folder that it is in."""
    folder = tmp_path / "bin"
    folder.mkdir()
    (folder / "kubectl-karmada_migrate").symlink_to(binary)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    return folder


def output_of(*command, **options):
    """The standard output of a command that must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
