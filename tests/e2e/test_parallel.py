"""Enough files for every parallel path to use several threads. CI also runs this under TSan."""
import shutil

from conftest import ROOT
from samples import commit, git


def test_many_files_give_one_result_by_every_route(migrate, commit, git, write, repo):
    for copy in range(40):
        shutil.copytree(ROOT / "testdata/example", repo / f"team{copy}")
    commit({".gitignore": "hack/\n*.log\n"} | {f"docs/{n // 200}/{n}.txt": f"{n}\n" for n in range(2200)})
    write({f"team{copy}/run.log": "" for copy in range(40)})

    patch = migrate("diff", exits=1).stdout
    assert patch.count("diff --git") == 160
    assert migrate("diff", exits=1).stdout == patch
    assert migrate("rewrite", "--branch", "up").stdout == patch
    assert migrate("rewrite").stdout == patch
    assert git("diff", "up") == ""
