"""Installing from source and from the archive, and running through kubectl."""
import hashlib
import os
import re
import shutil
import subprocess
import tarfile

import pytest
import yaml
from conftest import ROOT, missing
from samples import NEW_CLUSTER, OLD_CLUSTER, commit, git, on_path, output_of

URL = "https://downloads.example.com/v1"
DIST = ROOT / "build/dist"
CPUS = {"amd64": "x86_64", "arm64": "aarch64"}


@pytest.fixture(scope="module")
def archives(tool):
    """Each archive, by the CPU that it is for."""
    tool("dpkg-query")
    said = output_of(ROOT / "scripts/package", "--quick", URL)
    return {CPUS[arch]: ROOT / path for path, arch in re.findall(r"Wrote (\S+_linux_(\w+)\.tar\.gz)", said)}


def test_the_archive_works_in_an_empty_chroot(archives, commit, git, repo, tmp_path, tool):
    if os.geteuid() != 0:
        missing("root, for chroot")
    commit({"a.yaml": OLD_CLUSTER})
    jail = tmp_path / "jail"
    with tarfile.open(archives[os.uname().machine]) as files:
        files.extractall(jail)
    inside = shutil.copytree(repo, jail / "repo")
    plugin = [tool("chroot"), jail, "/kubectl-karmada_migrate"]
    output_of(*plugin, "rewrite", "--branch", "up", "/repo", env={})
    assert git("show", "up:a.yaml", cwd=inside) == NEW_CLUSTER
    output_of(*plugin, "rewrite", "/repo", env={})
    assert (inside / "a.yaml").read_text() == NEW_CLUSTER
    assert output_of(jail / "kubectl-karmada-migrate", "version").startswith("karmada-migrate v")
    assert output_of(jail / "kubectl_complete-karmada_migrate", "rew").startswith("rewrite")


def test_the_cross_built_archive_migrates_the_example_under_qemu(archives, binary, commit, git, repo, tmp_path, tool):
    (cpu,) = set(archives) - {os.uname().machine}
    with tarfile.open(archives[cpu]) as files:
        files.extractall(tmp_path / "unpacked")
    plugin = [tool(f"qemu-{cpu}"), tmp_path / "unpacked/kubectl-karmada_migrate"]
    shutil.copytree(ROOT / "testdata/example", repo, dirs_exist_ok=True)
    commit({})
    rewrite = ["rewrite", "--fail-on=never"]
    patch = output_of(binary, *rewrite, "--branch", "native", cwd=repo)
    assert "+++ b/clusters/shop.yaml" in patch
    assert output_of(*plugin, *rewrite, "--branch", "emulated", cwd=repo) == patch
    output_of(*plugin, *rewrite, cwd=repo)
    assert git("diff", "native") == git("diff", "emulated") == ""


@pytest.mark.parametrize("arch", CPUS)
def test_the_krew_manifest_meets_krews_rules(archives, arch):
    archive = archives[CPUS[arch]]
    manifest = yaml.safe_load((DIST / "karmada-migrate.yaml").read_text())
    assert manifest["apiVersion"] == "krew.googlecontainertools.github.com/v1alpha2"
    assert manifest["kind"] == "Plugin"
    assert manifest["metadata"]["name"] == "karmada-migrate"
    spec = manifest["spec"]
    assert re.fullmatch(r"v\d+\.\d+\.\d+", spec["version"])
    assert re.fullmatch(r".{1,50}", spec["shortDescription"]) and spec["description"]
    (platform,) = [each for each in spec["platforms"] if each["selector"] == {"matchLabels": {"os": "linux", "arch": arch}}]
    assert platform["uri"] == f"{URL}/{archive.name}"
    assert platform["sha256"] == hashlib.sha256(archive.read_bytes()).hexdigest()
    # Without `files`, krew installs the whole archive.
    assert "files" not in platform
    with tarfile.open(archive) as files:
        assert all(member.isfile() or member.isdir() for member in files)
        assert files.getmember(platform["bin"]).mode & 0o111
        assert files.getmember("LICENSE").size > 0
        assert b"libgit2" in files.extractfile("THIRD_PARTY_NOTICES").read()


def test_a_clone_builds_installs_and_runs_under_kubectl(tool, write, repo, tmp_path, monkeypatch):
    kubectl = tool("kubectl")
    if not (ROOT / ".git").exists():
        missing("a git checkout of the project")
    clone, prefix = tmp_path / "clone", tmp_path / "prefix"
    output_of(tool("git"), "clone", "--quiet", ROOT.as_uri(), clone)
    monkeypatch.setenv("CCACHE_BASEDIR", str(clone))
    output_of(clone / "scripts/build", "-DWARNINGS_AS_ERRORS=ON")
    assert "+++ b/clusters/shop.yaml" in output_of(clone / "scripts/run")
    output_of("cmake", "--install", clone / "build", "--prefix", prefix)
    shutil.rmtree(clone)

    monkeypatch.setenv("PATH", f"{prefix}/bin:{os.environ['PATH']}")
    monkeypatch.setenv("KUBECONFIG", os.devnull)
    for name in (["karmada-migrate"], ["karmada", "migrate"]):
        write({"a.yaml": OLD_CLUSTER})
        output_of(kubectl, *name, "rewrite", cwd=repo)
        assert (repo / "a.yaml").read_text() == NEW_CLUSTER
        assert output_of(kubectl, "__complete", *name, "rewrite", "--br").startswith("--branch")


def test_upstream_files_through_kubectl_in_all_three_modes(tool, shared, on_path, commit, git, repo):
    for folder in ("capi-v0.3.25/examples", "capi-v0.3.25/templates", "karmada-v1.17.5/deploy"):
        shutil.copytree(shared / "upstream/inputs" / folder, repo / folder, copy_function=shutil.copyfile)
    commit({})

    def plugin(*words, answers=b""):
        command = [tool("kubectl"), "karmada-migrate", *words]
        done = subprocess.run(command, cwd=repo, input=answers, capture_output=True, check=False)
        assert done.returncode in (0, 1, 3), done.stderr
        return done.stdout

    patch = plugin("diff", "--unsafe")
    assert b"+  machineTemplate:" in patch
    plugin("rewrite", "--unsafe", "--branch", "batch")
    plugin("rewrite", "-i", "--branch", "reviewed", answers=b"y\n" * 1000)
    assert git("rev-parse", "batch^{tree}") == git("rev-parse", "reviewed^{tree}")
    assert plugin("rewrite", "--unsafe") == patch
    assert git("diff", "batch") == ""
    assert plugin("diff", "--unsafe") == b""
