"""A real API server judges upstream's manifests after their move to v1beta2."""
import pytest
from manifests import copy_writable, refusals, sort_migrated

TARGETS = ("--to", "capi=v1beta2,aws=v1beta2")


@pytest.fixture(scope="module")
def server(api_server):
    api_server.install("cluster-api-v1.14.0", "aws-v2.11.1")
    return api_server


@pytest.mark.parametrize("folder", ["capi-v0.3.25", "capi-v0.4.8", "capi-v1.10.10", "aws-v0.6.9"])
def test_every_object_is_accepted_or_reported(server, shared, repo, migrate, folder):
    copy_writable(shared / "upstream/inputs" / folder, repo)
    converted, left = sort_migrated(migrate, repo, "v1beta2", *TARGETS)
    print(f"{folder}: {len(converted)} converted, {left} reported")
    assert len(converted) > 3 * left
    assert refusals(server, converted) == ""


@pytest.mark.parametrize("folder", ["capi-v0.3.25", "capi-v0.4.8", "aws-v0.6.9"])
def test_one_run_equals_two(shared, tmp_path, migrate, folder):
    def after(name, *runs):
        root = tmp_path / name
        copy_writable(shared / "upstream/inputs" / folder, root)
        for options in runs:
            migrate("rewrite", "--quiet", "--unsafe", *options, cwd=root, exits=(0, 3))
        return {path.relative_to(root): path.read_text() for path in root.rglob("*.yaml")}

    assert after("one", TARGETS) == after("two", (), TARGETS)
