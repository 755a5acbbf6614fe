"""A real API server with the providers' CRDs judges what their cases are converted to."""
import re

import pytest
from conftest import ROOT
from manifests import documents, refusals, substitute

CRDS = [
    "openstack-v0.15.0-beta.0",
    "vsphere-v1.16.1",
    "metal3-v1.13.2",
    "proxmox-v0.9.0",
    "rke2-v0.25.0",
    "ibm-v0.14.0",
    "capi-operator-v0.28.0",
]
KINDS = re.compile(r"(OpenStack|VSphere|Metal3|Proxmox|RKE2|IBM)\w+|\w+Provider")
# The cases that convert something, except in a chart, whose templates are no objects.
CASES = [
    case
    for case in sorted((ROOT / "testdata/cases/providers").glob("*.txtar"))
    if "\n-- want/" in case.read_text() and "\n-- Chart.yaml" not in case.read_text()
]


@pytest.fixture(scope="module")
def server(api_server):
    api_server.install(*CRDS)
    return api_server


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_converted_objects_are_accepted(server, repo, write, migrate, case):
    header, *parts = re.split(r"^-- (.+) --\n", case.read_text(), flags=re.M)
    files = dict(zip(parts[::2], parts[1::2], strict=True))
    write({name: text for name, text in files.items() if not name.startswith("want/")})
    migrate("rewrite", "--quiet", *re.findall(r"^args: (.*)", header, re.M)[0].split(), exits=(0, 3))

    # A patch is no whole object, so the server gets what kustomize makes of it.
    texts = [server.kubectl("kustomize", path.parent).stdout for path in repo.rglob("kustomization.yaml")]
    if not texts:
        texts = [(repo / name).read_text() for name in files if f"want/{name}" in files]
    objects = [o for text in texts for o in documents(substitute(text)) if KINDS.fullmatch(o["kind"])]
    assert objects
    assert refusals(server, objects) == ""
