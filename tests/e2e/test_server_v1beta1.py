"""A real API server judges upstream's manifests after their move to v1beta1."""
import pytest
from manifests import copy_writable, refusals, sort_migrated


@pytest.fixture(scope="module")
def server(api_server):
    api_server.install("cluster-api-v1.0.5", "aws-v1.0.0")
    return api_server


@pytest.mark.parametrize("folder", ["capi-v0.3.25", "capi-v0.4.8", "aws-v0.6.9"])
def test_every_object_is_accepted_or_reported(server, shared, repo, migrate, folder):
    copy_writable(shared / "upstream/inputs" / folder, repo)
    converted, left = sort_migrated(migrate, repo, "v1beta1")
    print(f"{folder}: {len(converted)} converted, {left} reported")
    assert len(converted) > 10 * left
    assert refusals(server, converted) == ""


def test_the_server_refuses_a_version_swap(server):
    swapped = {
        "apiVersion": "controlplane.cluster.x-k8s.io/v1beta1",
        "kind": "KubeadmControlPlane",
        "metadata": {},
        "spec": {"version": "v1.21.2", "kubeadmConfigSpec": {}, "infrastructureTemplate": {}},
    }
    assert "infrastructureTemplate" in refusals(server, [swapped])
