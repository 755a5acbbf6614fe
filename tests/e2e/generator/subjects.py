"""The objects that generated builds are made of.

Each rule that edits gives one through its example in the catalog, so a new rule is covered at once.
objects.yaml adds larger ones, with more fields for patches and templates to aim at.
"""
import copy
import shlex
from dataclasses import dataclass
from pathlib import Path

import yaml
from conftest import ROOT
from oracle import documents

JUMPS = [("--to=karmada=v1.19", "--from=karmada=v1.0"), ("--to=capi=v1.14",), ("--to=openstack=v1beta2",)]
NEUTRAL_FLAGS = ["--kubeconfig=/etc/hub", "--leader-elect=true", "--kube-api-qps=40", "--profiling=false"]


@dataclass(frozen=True)
class Upgrade:
    """Options for the plugin, and objects that they change."""

    options: tuple
    objects: list


def workload(words, image):
    container = {"name": "main", "image": image, "command": words}
    return {"apiVersion": "apps/v1", "kind": "Deployment", "spec": {"template": {"spec": {"containers": [container]}}}}


def object_for(example):
    """The example as a Kubernetes object, or None for one that no build can hold, such as Go code."""
    name, text = example["file"], example["before"]
    if name.endswith(".sh"):
        words = shlex.split(text)
        if words[0].startswith(("karmada", "clusterctl")):
            return workload(words, f"docker.io/karmada/{words[0]}:latest")
        return {"apiVersion": "v1", "kind": "ConfigMap", "data": {name: "#!/bin/sh\n" + text}}
    if not name.endswith(".yaml") or "{{ ." in text:
        return None
    document = documents(text)[0]
    if name == "values.yaml":
        spec = {"chart": {"spec": {"chart": "karmada"}}, "values": document}
        return {"apiVersion": "helm.toolkit.fluxcd.io/v2", "kind": "HelmRelease", "spec": spec}
    if "expr" in document:
        spec = {"groups": [{"name": "hub", "rules": [{"alert": "Down", **document}]}]}
        return {"apiVersion": "monitoring.coreos.com/v1", "kind": "PrometheusRule", "spec": spec}
    return {"apiVersion": "v1", **document} if "kind" in document else None


def options_for(product, release):
    """From the release before, so that rules which write an old default run too."""
    major, minor = map(int, release.lstrip("v").split(".")[:2])
    running = [f"--from={product}=v{major}.{minor - 1}"] if product == "karmada" and minor > 0 else []
    return (f"--to={product}={release}", *running, "--only=*", "--unsafe")


def catalog_upgrades():
    objects = {}
    for path in sorted((ROOT / "transforms/catalog/data").rglob("*.yaml")):
        catalog = yaml.load(path.read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        for rule in catalog.get("rules", []):
            example = rule.get("example", {})
            if example.get("after") and (made := object_for(example)):
                objects.setdefault(options_for(catalog["product"], str(catalog["release"])), []).append(made)
    upgrades = [Upgrade(options, found) for options, found in objects.items()]
    return upgrades + [one_jump(upgrades, *options) for options in JUMPS]


def one_jump(upgrades, target, *others):
    """The examples of all releases of the target's product together, so that rules meet in one object."""
    product = target.rpartition("=")[0] + "="
    objects = [each for upgrade in upgrades if upgrade.options[0].startswith(product) for each in upgrade.objects]
    return Upgrade((target, *others, "--unsafe"), objects)


def written_upgrades():
    groups = documents((Path(__file__).parent / "objects.yaml").read_text())
    return [Upgrade(tuple(group["options"]), group["objects"]) for group in groups]


def containers_of(manifest):
    return manifest["spec"]["template"]["spec"]["containers"] if manifest["kind"] == "Deployment" else []


def vary_command(container, rng):
    """Puts other flags among a component's own, and sometimes moves them all to `args`."""
    words = container["command"]
    if not words[0].startswith(("karmada-", "proxy")):
        return
    for flag in rng.sample(NEUTRAL_FLAGS, rng.randint(1, 3)):
        if not any(word.startswith(flag.split("=")[0]) for word in words):
            words.insert(rng.randint(1, len(words)), flag)
    if rng.random() < 0.3:
        container.update(command=words[:1], args=words[1:])


def pick_objects(upgrade, rng, tag):
    """Up to three of the upgrade's objects and perhaps someone else's, with `tag` in their names."""
    chosen = [copy.deepcopy(rng.choice(upgrade.objects)) for _ in range(rng.randint(1, 3))]
    if rng.random() < 0.5:
        # Its flags are spelled like Karmada's, and must stay.
        flags = [word for each in chosen for box in containers_of(each) for word in box["command"][1:]]
        chosen.append(workload(["proxy", *dict.fromkeys(flags[:3])], "example.com/proxy:1"))
    rng.shuffle(chosen)
    for letter, manifest in zip("abcd", chosen):
        metadata = manifest.setdefault("metadata", {})
        metadata.update(name=f"{tag}-{letter}", namespace=rng.choice(["east", "west"]))
        metadata.setdefault("labels", {})["tier"] = rng.choice(["hub", "edge"])
        for container in containers_of(manifest):
            vary_command(container, rng)
        if containers_of(manifest) and rng.random() < 0.2:
            containers_of(manifest).insert(rng.randint(0, 1), {"name": "log", "image": "example.com/log:1", "command": ["log", "--a", "--b"]})
    return chosen
