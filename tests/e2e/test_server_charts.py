"""Real Helm renders the converted charts, and a real API server judges what comes out."""
import shlex

import pytest
from cases import own_cases
from manifests import refusals
from oracle import built, documents

CHARTS = [
    case
    for case in own_cases()
    if case.name.startswith("charts/") and "capi=v1beta2" in case.words("args") and case.words("quiet")
]
ARGUMENT_LISTS = ("extraArgs", "kubeletExtraArgs")


def argument_lists(value):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from [inner] if key in ARGUMENT_LISTS and inner else argument_lists(inner)


@pytest.fixture(scope="module")
def rendered(tmp_path_factory, tool):
    """The objects of every chart, for each set of values that its case names."""
    objects = []
    for case in CHARTS:
        folder = tmp_path_factory.mktemp("chart")
        for name, text in case.want.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text)
        for program, *words in map(shlex.split, case.lines("build")):
            objects += documents(built([tool(program), *words], folder))
    return objects


def test_the_server_strictly_accepts_every_rendering(api_server, rendered):
    api_server.install("cluster-api-v1.14.0")
    assert len(rendered) > 30
    assert {each["apiVersion"].split("/")[1] for each in rendered} == {"v1beta2"}
    assert refusals(api_server, rendered) == ""


def test_arguments_render_sorted_by_name(rendered):
    names = [[item["name"] for item in items] for each in rendered for items in argument_lists(each)]
    assert len(names) > 10
    assert names == [sorted(set(each)) for each in names]
