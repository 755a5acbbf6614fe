"""filter under Helm and kustomize, the pre-commit hooks, and shell completion."""
import shlex
import shutil
import subprocess

import pytest
import yaml
from conftest import ROOT
from samples import (NEW_CLUSTER, NEW_SCRIPT, OLD_CLUSTER, OLD_POOL, OLD_SCRIPT, on_path, output_of)
from terminal import Terminal

PLUGIN = "kubectl-karmada_migrate"


def test_filter_rewrites_a_stream_and_exits_0(migrate):
    done = migrate("filter", stdin=f"{OLD_CLUSTER}---\n{OLD_POOL}")
    assert done.stdout == f"{NEW_CLUSTER}---\n{OLD_POOL}"
    assert "<stdin>:6:" in done.stderr


@pytest.mark.parametrize("text", ["", NEW_CLUSTER, "not: [yaml", "\0binary v1alpha3"])
def test_filter_passes_on_what_it_does_not_change(migrate, text):
    assert migrate("filter", stdin=text).stdout == text


def test_filter_takes_other_languages(migrate):
    assert migrate("filter", stdin=OLD_SCRIPT).stdout == NEW_SCRIPT
    recipe = "up:\n\t$(CLUSTERCTL) config cluster shop\n"
    assert "generate cluster" in migrate("filter", "--stdin-name", "Makefile", stdin=recipe).stdout


def test_filter_migrates_a_resource_list_with_its_options(migrate):
    given = {
        "apiVersion": "config.kubernetes.io/v1",
        "kind": "ResourceList",
        "items": [yaml.safe_load(OLD_POOL)],
        "functionConfig": {"apiVersion": "v1", "kind": "ConfigMap", "data": {"unsafe": "true"}},
    }
    result = yaml.safe_load(migrate("filter", stdin=yaml.safe_dump(given)).stdout)
    given["items"][0]["apiVersion"] = "cluster.x-k8s.io/v1beta1"
    assert result == given
    given["functionConfig"] = {"kind": "KarmadaMigrate", "spec": {"unsaef": True}}
    assert '"unsafe"' in migrate("filter", stdin=yaml.safe_dump(given), exits=2).stderr


def test_helm_runs_the_filter_as_a_post_renderer(tool, on_path, write, repo, tmp_path, monkeypatch):
    for folder in ("CACHE", "CONFIG", "DATA"):
        monkeypatch.setenv(f"HELM_{folder}_HOME", str(tmp_path / folder))
    write({"Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n", "templates/a.yaml": OLD_CLUSTER})
    helm = tool("helm")
    if output_of(helm, "version", "--short").startswith("v3"):
        renderer = [PLUGIN, "--post-renderer-args", "filter"]
    else:
        output_of(helm, "plugin", "install", ROOT / "plugin-manifest/helm4")
        renderer = ["karmada-migrate"]
    template = [helm, "template", repo, "--post-renderer", *renderer]
    assert yaml.safe_load(output_of(*template)) == yaml.safe_load(NEW_CLUSTER)
    assert "/v1alpha3" in output_of(*template, "--post-renderer-args=--skip=capi-*")


def test_the_helm_plugin_has_the_programs_version(migrate):
    plugin = yaml.safe_load((ROOT / "plugin-manifest/helm4/plugin.yaml").read_text())
    assert migrate("version").stdout.startswith(f"karmada-migrate v{plugin['version']}\n")


def test_kustomize_runs_the_filter_as_a_function(tool, on_path, write, repo):
    shutil.copytree(ROOT / "plugin-manifest/kustomize", repo, dirs_exist_ok=True)
    kustomization = "resources: [a.yaml]\ntransformers: [transformer.yaml]\n"
    write({"a.yaml": OLD_CLUSTER, "kustomization.yaml": kustomization})
    built = output_of(tool("kustomize"), "build", "--enable-alpha-plugins", "--enable-exec", repo)
    assert built == NEW_CLUSTER


def test_the_pre_commit_hooks_run(on_path, write, repo):
    write({"a.yaml": OLD_CLUSTER})
    check, rewrite = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    for hook, code in ((check, 1), (rewrite, 0), (check, 0)):
        assert hook.keys() >= {"id", "name", "language"} and hook["pass_filenames"] is False
        assert subprocess.run(shlex.split(hook["entry"]), cwd=repo, check=False).returncode == code


@pytest.mark.parametrize(
    "words, candidates",
    [
        (["rew"], ["rewrite", ":4"]),
        (["rewrite", "--br"], ["--branch", ":4"]),
        (["diff", ""], [":0"]),
        (["check", "-o", "s"], ["sarif", ":4"]),
        (["diff", "--only", "karmada-lease-fl"], ["karmada-lease-flags", ":4"]),
        (["diff", "--to=karmada=v1.18,capi=v1beta2"], ["karmada=v1.18,capi=v1beta2", ":4"]),
        (["diff", "--to", "capi=v1b"], ["capi=v1beta1", "capi=v1beta2", ":4"]),
        (["completion", "z"], ["zsh", ":4"]),
    ],
)
def test_candidates(migrate, words, candidates):
    assert [line.split("\t")[0] for line in migrate("__complete", *words).stdout.splitlines()] == candidates


SHELLS = {
    "bash": (["--norc"], f"source <({PLUGIN} completion bash)"),
    "zsh": (["-f"], f"autoload compinit; compinit -uD; source <({PLUGIN} completion zsh)"),
    "fish": (["--no-config", "--private"], f"{PLUGIN} completion fish | source"),
}


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_in_a_real_shell(tool, on_path, write, repo, tmp_path, shell):
    write({"clusters.sh": OLD_SCRIPT})
    flags, load = SHELLS[shell]
    terminal = Terminal([tool(shell), *flags], repo, {"HOME": str(tmp_path)})
    terminal.type(f"{load}; echo load''ed\n")
    terminal.wait_for("loaded")
    terminal.type(f"{PLUGIN} dif\t --unsa\t --fail-on=nev\t --skip karmada-lease-fl\t clu\t\nexit\n")
    assert "rewrite --skip karmada-lease-flags --unsafe clusters.sh" in terminal.finish()
