"""Enough files for every parallel path to use several threads. CI also runs this under TSan."""
import shutil

from conftest import ROOT
from samples import OLD_CLUSTER, commit, git

COPIES = 150


def test_many_files_give_one_result_by_every_route(migrate, commit, git, write, repo):
    for copy in range(COPIES):
        shutil.copytree(ROOT / "testdata/example", repo / f"team{copy}")
    commit({".gitignore": "hack/\n*.log\n"} | {f"docs/{n // 200}/{n}.txt": f"{n}\n" for n in range(2200)})
    write({f"team{copy}/run.log": "" for copy in range(COPIES)})

    patch = migrate("diff", exits=1).stdout
    assert patch.count("diff --git") == 4 * COPIES
    assert migrate("diff", exits=1).stdout == patch
    assert migrate("rewrite", "--branch", "up").stdout == patch
    assert migrate("rewrite").stdout == patch
    assert git("diff", "up") == ""


def test_one_kustomization_over_many_files(migrate, write):
    names = [f"{n}.yaml" for n in range(600)]
    write({name: OLD_CLUSTER.replace("shop", f"shop{n}") for n, name in enumerate(names)})
    target = "{group: cluster.x-k8s.io, version: v1alpha3, kind: Cluster}"
    patch = "'[{op: add, path: /spec/paused, value: true}]'"
    write({"kustomization.yaml": f"resources: {names}\npatches: [{{target: {target}, patch: {patch}}}]\n"})

    assert migrate("diff", exits=1).stdout.count("v1beta1") == len(names) + 1
