"""A change is withheld when it needs an edit in a file that the run may not write or cannot read."""
import json

import pytest
import yaml
from cluster import deployment
from samples import LINKED, NEW_CLUSTER, OLD_CLUSTER, commit, git, snapshot

BASE = {name: text for name, text in LINKED.items() if name.startswith("base/")}
CONFIG = ".karmada-migrate.yaml"
IN_PLACE_OR_BRANCH = pytest.mark.parametrize("route", [(), ("--branch", "upgrade")], ids=["in place", "branch"])


def overlay_of(base):
    return {"prod/kustomization.yaml": f"resources: [{base}]\npatches: [{{path: paused.yaml}}]\n", "prod/paused.yaml": LINKED["prod/paused.yaml"]}


def flux_overlay_of(base):
    return {"prod/shop.yaml": f"""\
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {{name: shop}}
spec:
  path: ./{base}
  patches:
    - target: {{kind: Cluster, version: v1alpha3}}
      patch: '[{{op: add, path: /spec, value: {{paused: true}}}}]'
"""}


@pytest.fixture
def inner(git, write, repo):
    """inner("a", files) makes the folder `a` a repository of its own, and returns its path."""

    def make(folder, files):
        write({f"{folder}/{name}": text for name, text in files.items()})
        for words in (["init", "-q"], ["config", "user.name", "Test"], ["config", "user.email", "test@example.com"],
                      ["add", "--all"], ["commit", "-qm", "Add files"]):
            git(*words, cwd=repo / folder)
        return repo / folder

    return make


@pytest.fixture
def withheld(migrate, repo):
    """Runs `rewrite`, which must change nothing and ask for a person. Returns what it said."""

    def run(*words, cwd=repo):
        before = snapshot(repo)
        done = migrate("rewrite", *words, cwd=cwd, exits=3)
        assert snapshot(repo) == before and "Committed" not in done.stderr
        return done.stderr

    return run


@pytest.mark.parametrize("options", [["base"], ["--sparse-index", "base"], ["--no-cone", "/base/"]], ids=" ".join)
def test_an_overlay_outside_a_sparse_checkout(withheld, migrate, commit, git, repo, options):
    commit(LINKED)
    git("sparse-checkout", "set", *options)
    assert "outside the sparse checkout" in withheld()
    git("sparse-checkout", "disable")
    migrate("rewrite")
    assert (repo / "base/cluster.yaml").read_text() == NEW_CLUSTER


def test_a_script_outside_a_sparse_checkout_that_patches_by_position(withheld, commit, git):
    manager = deployment("karmada-controller-manager", "hub", "--cluster-lease-duration=60s", "--leader-elect=true")
    operation = {"op": "replace", "path": "/spec/template/spec/containers/0/command/3", "value": "--leader-elect=false"}
    script = f"kubectl patch deployment karmada-controller-manager --type=json -p '{json.dumps([operation])}'\n"
    commit({"base/manager.yaml": yaml.safe_dump(manager), "hack/deploy.sh": script})
    git("sparse-checkout", "set", "base")
    assert "hack/deploy.sh" in withheld()


def test_a_sparse_checkout_holds_back_nothing_else(migrate, commit, git, repo):
    commit({**BASE, "other/cluster.yaml": OLD_CLUSTER.replace("shop", "till")})
    git("sparse-checkout", "set", "base")
    assert "other/cluster.yaml" in migrate("rewrite").stderr
    assert (repo / "base/cluster.yaml").read_text() == NEW_CLUSTER


def test_a_configuration_outside_a_sparse_checkout_is_refused(migrate, commit, git):
    commit({**BASE, CONFIG: "exclude: [base/]\n"})
    git("sparse-checkout", "set", "--no-cone", "/base/")
    assert CONFIG in migrate("rewrite", exits=2).stderr


@IN_PLACE_OR_BRANCH
@pytest.mark.parametrize("overlay", [overlay_of("../base"), flux_overlay_of("base")], ids=["kustomize", "flux"])
def test_an_overlay_that_a_partial_clone_has_not_fetched(migrate, commit, git, repo, tmp_path, route, overlay):
    commit({**BASE, **overlay})
    git("config", "uploadpack.allowFilter", "true")
    clone = tmp_path / "clone"
    git("clone", "-q", "--filter=blob:none", "--sparse", "-c", "user.name=Test", "-c", "user.email=test@example.com", repo.as_uri(), clone)
    git("sparse-checkout", "set", "base", cwd=clone)
    assert "prod/" in migrate("rewrite", "base", *route, cwd=clone, exits=3).stderr
    assert git("status", "--short", cwd=clone) == git("branch", "--list", "upgrade", cwd=clone) == ""


@IN_PLACE_OR_BRANCH
def test_a_base_behind_a_symbolic_link(migrate, write, commit, git, repo, route):
    write({**BASE, **overlay_of("linked")})
    (repo / "prod/linked").symlink_to("../base")
    commit({})
    assert "prod/paused.yaml" in migrate("rewrite", "base", *route, exits=3).stderr


@IN_PLACE_OR_BRANCH
@pytest.mark.parametrize("overlay", [overlay_of("../deep/library/base"), flux_overlay_of("deep/library/base")], ids=["kustomize", "flux"])
def test_an_overlay_in_the_superproject(withheld, inner, commit, route, overlay):
    library = inner("deep/library", BASE)
    commit(overlay)
    withheld(*route, cwd=library)


@IN_PLACE_OR_BRANCH
def test_a_base_in_a_submodule(withheld, inner, commit, route):
    inner("library", BASE)
    commit(overlay_of("../library/base"))
    withheld(*route)


def test_a_submodule_that_no_overlay_uses_is_migrated(migrate, inner, commit):
    library = inner("library", BASE)
    commit({"cluster.yaml": OLD_CLUSTER})
    migrate("rewrite", cwd=library)
    assert (library / "base/cluster.yaml").read_text() == NEW_CLUSTER
    assert (library / "../cluster.yaml").read_text() == OLD_CLUSTER


def test_a_branch_sees_an_overlay_that_git_stores_through_a_filter(withheld, commit, git):
    git("config", "filter.scramble.clean", "tr a-z b-za")
    commit({**LINKED, ".gitattributes": "prod/* filter=scramble\n"})
    assert "git filter" in withheld("--branch", "upgrade")


def test_a_kustomization_that_is_a_link(withheld, write, repo):
    patch = "patches:\n  - target: {kind: Cluster, version: v1alpha3}\n    patch: '[{op: add, path: /spec, value: {}}]'\n"
    write({**BASE, "prod/shared.txt": "resources: [../base]\n" + patch})
    (repo / "prod/kustomization.yaml").symlink_to("shared.txt")
    withheld()


def test_an_overlay_beside_the_path_outside_git(withheld, write):
    write(LINKED)
    assert "prod/paused.yaml" in withheld("base")


@pytest.fixture
def two_repositories(git, repo):
    (repo / ".git").rename(repo / "../unused")


@pytest.mark.parametrize("overlay", [overlay_of("../base"), flux_overlay_of("base")], ids=["kustomize", "flux"])
def test_paths_in_two_repositories_see_the_whole_of_each(withheld, inner, two_repositories, overlay):
    inner("one", {**BASE, **overlay})
    inner("two", {"notes.txt": "\n"})
    assert "one/prod/" in withheld("one/base", "two")


@pytest.mark.parametrize("paths", [("one", "two"), ("one/archive", "two"), (".",)], ids=" ".join)
def test_a_configuration_that_would_not_be_obeyed_is_refused(migrate, inner, two_repositories, repo, paths):
    inner("one", {CONFIG: "exclude: [archive/]\n", "archive/a.yaml": OLD_CLUSTER})
    inner("two", {"a.yaml": OLD_CLUSTER})
    assert f"one/{CONFIG}" in migrate("rewrite", *paths, exits=2).stderr
    migrate("rewrite", *paths, "--exclude", "one/")
    assert (repo / "one/archive/a.yaml").read_text() == OLD_CLUSTER
    assert (repo / "two/a.yaml").read_text() == NEW_CLUSTER


def test_ignored_files_outside_git_are_listed(migrate, write):
    write({".gitignore": "templates/\n", "templates/a.yaml": OLD_CLUSTER, "templates/b.yaml": "{}\n"})
    report = json.loads(migrate("check", "-o", "json").stdout)
    assert [each["file"] for each in report["skipped"]] == ["templates/a.yaml"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "utf-32"])
@pytest.mark.parametrize("comments", [0, 9000])
def test_an_encoding_that_cannot_be_parsed_is_reported(migrate, write, encoding, comments):
    write({"a.yaml": ("# a\n" * comments + OLD_CLUSTER).encode(encoding), "b.rc": "nothing old\n".encode(encoding)})
    done = migrate("check", exits=3)
    assert "save it as UTF-8" in done.stdout and "b.rc" not in done.stdout
