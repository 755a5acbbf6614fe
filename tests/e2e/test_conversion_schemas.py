"""Every field of an old version in the real CRDs is kept, moved, dropped or reported."""
import gzip
import json

import pytest
import yaml
from manifests import documents

DURATIONS = ("Timeout", "timeout", "Period", "ttl", "timeoutForControlPlane")
# Values for the fields that take only certain texts or numbers, by key.
VALUES = {
    "apiVersion": "example.com/v1",
    "cloneMode": "fullClone",
    "interfaces": "net1",
    "mtu": 1500,
    "url": "https://example.com/",
}
VSPHERE_DEVICE = {"networkName": "text", "addressesFromPools": [{"apiGroup": "text"}]}
# What a conversion demands of a spec, so that a sample's own field decides the outcome.
DEMANDED = {
    "Cluster": {"paused": True},
    "ClusterResourceSet": {"resources": [{"name": "text"}]},
    "ClusterResourceSetBinding": {"clusterName": "text"},
    "IBMVPCMachine": {"image": "text"},
    "Metal3DataTemplate": {"metaData": {"strings": [{"value": "text"}]}},
    "ProxmoxCluster": {
        "dnsServers": ["text"],
        "ipv4Config": {"gateway": "text"},
        "ipv6Config": {"gateway": "text"},
    },
    "ProxmoxMachine": {
        "sourceNode": "text",
        "templateID": 7,
        "network": {"default": {"bridge": "text"}},
    },
    "RKE2ControlPlane": {"version": "text", "machineTemplate": {"infrastructureRef": {"name": "text"}}},
    "VSphereCluster": {"server": "text"},
    "VSphereClusterIdentity": {"secretName": "text"},
    "VSphereDeploymentZone": {"failureDomain": "text"},
    "VSphereFailureDomain": {"topology": {"networkConfigurations": [VSPHERE_DEVICE]}},
    "VSphereMachine": {"network": {"devices": [VSPHERE_DEVICE]}},
    "VSphereVM": {"network": {"devices": [VSPHERE_DEVICE]}},
}


def schemas(shared, name, old, new, part="spec"):
    """(group, kind, old schema, new schema) of one part, for each CRD that has both versions."""
    text = gzip.decompress((shared / f"upstream/crds/{name}.yaml.gz").read_bytes())
    for crd in documents(text):
        specs = {v["name"]: v["schema"]["openAPIV3Schema"]["properties"].get(part) for v in crd["spec"]["versions"]}
        if specs.get(old) and specs.get(new):
            yield crd["spec"]["group"], crd["spec"]["names"]["kind"], specs[old], specs[new]


def samples(schema, key=""):
    """For each leaf of the schema, the smallest value that has it."""
    if "properties" in schema:
        for name, inner in schema["properties"].items():
            yield from ({name: sample} for sample in samples(inner, name))
    elif "items" in schema:
        yield from ([sample] for sample in samples(schema["items"], key))
    elif isinstance(schema.get("additionalProperties"), dict):
        yield from ({"key": sample} for sample in samples(schema["additionalProperties"]))
    elif key.endswith(DURATIONS) and schema.get("type") == "string":
        yield "120s"
    else:
        usual = {"integer": 7, "boolean": True, "object": {"key": "text"}}.get(schema.get("type"), "text")
        yield VALUES.get(key, usual)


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


def merged(base, over):
    """Lays a sample over what is demanded. Both have at most one item in a list."""
    if isinstance(base, dict) and isinstance(over, dict):
        return {**base, **{key: merged(base.get(key), value) for key, value in over.items()}}
    if isinstance(base, list) and isinstance(over, list):
        return [merged(base[0], over[0])]
    return over


def demanded(group, kind):
    if group.startswith("vmware."):
        return {}
    if kind in DEMANDED or not kind.endswith("Template"):
        return DEMANDED.get(kind, {})
    inner = DEMANDED.get(kind.removesuffix("Template"))
    return {"template": {"spec": inner}} if inner else {}


each_conversion = pytest.mark.parametrize(
    ("crds", "old", "new", "targets"),
    [
        ("cluster-api-v1.14.0", "v1beta1", "v1beta2", "capi=v1beta2"),
        ("aws-v2.11.1", "v1beta1", "v1beta2", "aws=v1beta2"),
        ("openstack-v0.15.0-beta.0", "v1beta1", "v1beta2", "openstack=v1beta2"),
        ("vsphere-v1.16.1", "v1beta1", "v1beta2", "vsphere=v1beta2"),
        ("metal3-v1.13.2", "v1beta1", "v1beta2", "metal3=v1beta2"),
        ("rke2-v0.25.0", "v1beta1", "v1beta2", "rke2=v1beta2"),
        ("proxmox-v0.9.0", "v1alpha1", "v1alpha2", "proxmox=v1alpha2"),
        ("ibm-v0.14.0", "v1beta1", "v1beta2", "ibm=v1beta2"),
    ],
)


@each_conversion
def test_no_field_is_forgotten(shared, repo, migrate, crds, old, new, targets):
    expected = {}
    for group, kind, old_schema, new_schema in schemas(shared, crds, old, new):
        for spec in samples(old_schema):
            name = f"{kind}-{len(expected)}.yaml"
            manifest = {"apiVersion": f"{group}/{old}", "kind": kind, "spec": merged(demanded(group, kind), spec)}
            (repo / name).write_text(yaml.dump(manifest, Dumper=yaml.CSafeDumper))
            expected[name] = new_schema
    findings = json.loads(migrate("check", "-o", "json", "--to", targets, exits=1).stdout)["findings"]
    reported = {f["file"] for f in findings if f["level"] == "manual"}
    refused = [f for f in findings if "left as it is" in f["message"] or "cannot be converted whole" in f["message"]]
    migrate("rewrite", "--quiet", "--to", targets, exits=(0, 3))

    forgotten = []
    for name in sorted(expected.keys() - reported):
        (result,) = documents((repo / name).read_text())
        assert result["apiVersion"].endswith("/" + new), name
        forgotten += [f"{name}: {path}" for path in misfits(result.get("spec", {}), expected[name])]
    print(f"{crds}: {len(expected)} fields, {len(reported)} reported")
    assert forgotten == []
    assert [f for f in refused if "--unsafe" not in f["message"]] == []
    assert len(reported) < len(expected) / 10


def paths_in(schema, path):
    """Each path, with its type."""
    for key, inner in schema.get("properties", {}).items():
        yield f"{path}.{key}", inner.get("type")
        yield from paths_in(inner.get("items", inner), f"{path}.{key}{'[0]' if 'items' in inner else ''}")


@each_conversion
def test_a_script_is_reported_where_it_reads_a_field_that_is_gone(shared, repo, migrate, crds, old, new, targets):
    gone, current = [], []
    for part in ("spec", "status"):
        for group, kind, *versions in schemas(shared, crds, old, new, part):
            before, after = (dict(paths_in(schema, part)) for schema in versions)
            name = f"{kind.lower()}.{group}"
            gone += [(name, path) for path in before if path not in after]
            current += [(name, path) for path in after if before.get(path, after[path]) == after[path]]
    reads = gone + current
    (repo / "read.sh").write_text("".join(f"kubectl get {name} edge -o jsonpath='{{.{path}}}'\n" for name, path in reads))
    findings = json.loads(migrate("check", "-o", "json", "--to", targets, exits=3).stdout)["findings"]
    reported = {reads[each["line"] - 1] for each in findings if each["level"] == "manual"}
    assert [read for read in gone if read not in reported] == []
    # No Metal3 bond converts, so whatever reads one is reported.
    assert [read for read in current if read in reported and ".bonds" not in read[1]] == []
