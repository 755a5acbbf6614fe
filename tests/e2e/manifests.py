"""Reading and preparing Cluster API manifests for real tools."""
import json
import re
import shutil

import yaml

VARIABLE = re.compile(r"\$\$|\$\{\s*(\w+)\s*(?::?[=-]((?:[^{}]|\{[^{}]*\})*)|[^{}]*)\}")


def value_for(name):
    if name.endswith(("_COUNT", "_PORT", "_REPLICAS")):
        return "1"
    if "VERSION" in name:
        return "v1.21"  # EKS takes no patch level.
    if "CIDR" in name:
        return "10.0.0.0/16"
    if name.endswith(("_TIMEOUT", "_DURATION")):
        return "60s"
    return "{}" if name.endswith("_RESOURCES") else "sample"


def substitute(text):
    """Expands variables as clusterctl would, with defaults or plausible values."""
    return VARIABLE.sub(lambda m: "$" if m[0] == "$$" else m[2] or value_for(m[1]), text)


def documents(text):
    return [document for document in yaml.load_all(text, yaml.CSafeLoader) if document]


def objects_with_lines(path):
    """(first line, last line, object) for each document, variables substituted."""
    text = substitute(path.read_text())
    nodes = [node for node in yaml.compose_all(text, yaml.SafeLoader) if node.value]
    for node, document in zip(nodes, documents(text), strict=True):
        yield node.start_mark.line + 1, node.end_mark.line, document


def copy_writable(source, target):
    shutil.copytree(source, target, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for path in [target, *target.rglob("*")]:
        path.chmod(0o755 if path.is_dir() else 0o644)


def dry_run(api_server, objects):
    """A strict one, on the server. The object at each position is named `oPOSITION`."""
    items = [{**o, "metadata": {**o["metadata"], "name": f"o{i}", "namespace": "default"}} for i, o in enumerate(objects)]
    # kubectl would validate a List itself, without the schemas' defaults.
    stream = "\n".join(json.dumps(item, default=str) for item in items)
    words = ["create", "--dry-run=server", "--validate=strict", "--output=name", "-f", "-"]
    return api_server.kubectl(*words, stdin=stream, check=False)


def accepted(api_server, objects):
    """The positions of the objects that the server takes."""
    return {int(line.rpartition("/o")[2]) for line in dry_run(api_server, objects).stdout.splitlines()}


def refusals(api_server, objects):
    """What the server says against the objects, or ''."""
    done = dry_run(api_server, objects)
    return done.stderr if done.returncode != 0 else ""


def sort_migrated(migrate, repo, version, *options):
    """Migrates, and returns the Cluster API objects at `version` and the count of those left.

    Each one that is left must have been reported. Those that the tool says no server accepts are
    not returned.
    """
    before = json.loads(migrate("check", "-o", "json", "--unsafe", *options, exits=1).stdout)
    invalid = {f["file"] for f in before["findings"] if "at any version" in f["message"]}
    migrate("rewrite", "--quiet", "--unsafe", *options, exits=(0, 3))
    report = json.loads(migrate("check", "-o", "json", "--unsafe", *options, exits=(0, 3)).stdout)
    manual = [(f["file"], f["line"]) for f in report["findings"] if f["level"] == "manual"]
    converted, left = [], 0
    for path in sorted(repo.rglob("*.yaml")):
        name = str(path.relative_to(repo))
        for first, last, document in objects_with_lines(path):
            if "cluster.x-k8s.io/" not in document.get("apiVersion", ""):
                continue
            if document["apiVersion"].endswith("/" + version):
                if name not in invalid or document["kind"] not in ("KubeadmControlPlane", "AWSMachinePool"):
                    converted.append(document)
                continue
            left += 1
            assert any(f == name and first <= line <= last for f, line in manual), f"{name}:{first}"
    return converted, left
