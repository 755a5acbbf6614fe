"""Every v1beta1 field in the real CRDs is kept, moved, dropped or reported."""
import gzip
import json

import pytest
import yaml
from manifests import documents

DURATIONS = ("Timeout", "timeout", "Period", "ttl", "timeoutForControlPlane")


def schemas(shared, name):
    text = gzip.decompress((shared / f"upstream/crds/{name}.yaml.gz").read_bytes())
    for crd in documents(text):
        versions = {v["name"]: v["schema"]["openAPIV3Schema"] for v in crd["spec"]["versions"]}
        if "v1beta1" in versions and "v1beta2" in versions:
            yield crd["spec"]["group"], crd["spec"]["names"]["kind"], versions


def samples(schema, key=""):
    """For each leaf of the schema, the smallest value that has it."""
    if "properties" in schema:
        for name, inner in schema["properties"].items():
            yield from ({name: sample} for sample in samples(inner, name))
    elif "items" in schema:
        yield from ([sample] for sample in samples(schema["items"], key))
    elif isinstance(schema.get("additionalProperties"), dict):
        yield from ({"key": sample} for sample in samples(schema["additionalProperties"]))
    elif key.endswith(DURATIONS):
        yield "90s"
    elif key == "apiVersion":
        yield "example.com/v1"
    else:
        yield {"integer": 7, "boolean": True, "object": {"key": "text"}}.get(schema.get("type"), "text")


def misfits(value, schema, path="spec"):
    """The paths in the value that the schema lacks, or gives another type."""
    kinds = {"object": dict, "array": list, "string": str, "integer": int, "boolean": bool}
    if not isinstance(value, kinds.get(schema.get("type"), object)):
        yield f"{path} is no {schema['type']}"
    elif isinstance(value, list) and "items" in schema:
        for item in value:
            yield from misfits(item, schema["items"], path + "[]")
    elif isinstance(value, dict) and "properties" in schema:
        for key, inner in value.items():
            if key in schema["properties"]:
                yield from misfits(inner, schema["properties"][key], f"{path}.{key}")
            else:
                yield f"{path}.{key}"


def with_required(kind, spec):
    """Adds what the conversion demands, so that the sample's own field decides the outcome."""
    demanded = {
        "Cluster": {"paused": True},
        "ClusterResourceSet": {"resources": [{"name": "text"}]},
        "ClusterResourceSetBinding": {"clusterName": "text"},
    }
    return {**demanded.get(kind, {}), **spec}


@pytest.mark.parametrize("crds", ["cluster-api-v1.14.0", "aws-v2.11.1"])
def test_no_field_is_forgotten(shared, repo, migrate, crds):
    expected = {}
    for group, kind, versions in schemas(shared, crds):
        for number, spec in enumerate(samples(versions["v1beta1"]["properties"]["spec"])):
            name = f"{kind}-{number}.yaml"
            manifest = {"apiVersion": f"{group}/v1beta1", "kind": kind, "spec": with_required(kind, spec)}
            (repo / name).write_text(yaml.dump(manifest, Dumper=yaml.CSafeDumper))
            expected[name] = versions["v1beta2"]["properties"]["spec"]
    options = ("--to", "capi=v1beta2,aws=v1beta2")
    findings = json.loads(migrate("check", "-o", "json", *options, exits=1).stdout)["findings"]
    reported = {f["file"] for f in findings if f["level"] == "manual"}
    refused = [f for f in findings if "left as it is" in f["message"]]
    migrate("rewrite", "--quiet", *options, exits=(0, 3))

    forgotten = []
    for name in sorted(expected.keys() - reported):
        (result,) = documents((repo / name).read_text())
        assert result["apiVersion"].endswith("/v1beta2"), name
        forgotten += [f"{name}: {path}" for path in misfits(result.get("spec", {}), expected[name])]
    print(f"{crds}: {len(expected)} fields, {len(reported)} reported")
    assert forgotten == []
    assert refused == []
    assert len(reported) < len(expected) / 10
