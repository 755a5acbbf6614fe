"""Random patches, and enough of kustomize to keep them valid. The real program has the last word."""
import copy
import re

from .fields import is_free, other_value, paths_in, value_at
from .subjects import containers_of


class Resource:
    """An object as a layer sees it."""

    def __init__(self, manifest, spare):
        self.manifest = manifest
        self.spare = spare
        self.first_name = self.metadata["name"]
        self.first_namespace = self.metadata["namespace"]

    @property
    def metadata(self):
        return self.manifest["metadata"]

    @property
    def group_and_version(self):
        group, _, version = self.manifest["apiVersion"].rpartition("/")
        return group, version

    def sort(self):
        """The kind and, for a workload, what it runs."""
        return self.manifest["kind"], [container["image"] for container in containers_of(self.manifest)]

    def header(self):
        metadata = {key: self.metadata[key] for key in ("name", "namespace")}
        return {"apiVersion": self.manifest["apiVersion"], "kind": self.manifest["kind"], "metadata": metadata}


# Each selector, with the test of an object's labels or annotations that it stands for.
LABEL_SELECTORS = {
    "tier=hub": lambda labels: labels.get("tier") == "hub",
    "tier!=hub": lambda labels: labels.get("tier") != "hub",
    "tier in (edge, lab)": lambda labels: labels.get("tier") in ("edge", "lab"),
    "tier notin (edge)": lambda labels: labels.get("tier") != "edge",
    "stage": lambda labels: "stage" in labels,
    "!stage,tier=edge": lambda labels: "stage" not in labels and labels.get("tier") == "edge",
}


def random_target(resource, rng):
    """It usually selects the resource, and often others too."""
    group, version = resource.group_and_version
    name = rng.choice([resource.first_name, resource.metadata["name"]])
    choices = {
        "kind": (0.85, [resource.manifest["kind"]] * 4 + [resource.manifest["kind"][:4] + ".*"]),
        "name": (0.55, [name] * 3 + [name[:-1] + ".", f"{name}|other", ".*-[ab]", "other"]),
        "group": (0.25, [group]),
        "version": (0.3, [version] * 4 + ["v1.*", f"{version}|v2", "v1alpha.", "v1alpha3", "v1beta1", "v1beta2"]),
        "namespace": (0.15, [resource.metadata["namespace"], "east", "e.*|lab"]),
        "labelSelector": (0.25, list(LABEL_SELECTORS)),
        "annotationSelector": (0.05, ["stage", "tier!=hub"]),
    }
    target = {key: rng.choice(values) for key, (chance, values) in choices.items() if rng.random() < chance}
    return target or {"name": name}


def selects(target, resource):
    metadata = resource.metadata
    group, version = resource.group_and_version
    values = {
        "kind": [resource.manifest["kind"]],
        "group": [group],
        "version": [version],
        "name": [resource.first_name, metadata["name"]],
        "namespace": [resource.first_namespace, metadata["namespace"]],
    }
    maps = {"labelSelector": metadata.get("labels", {}), "annotationSelector": metadata.get("annotations", {})}
    return all(
        LABEL_SELECTORS[wanted](maps[key]) if key in maps else not wanted or any(re.fullmatch(wanted, v) for v in values[key])
        for key, wanted in target.items()
    )


def apply_operation(manifest, verb, path, value):
    """Raises LookupError or TypeError where kustomize would fail."""
    parent, step = value_at(manifest, path[:-1]), path[-1]
    if isinstance(parent, list) != (isinstance(step, int) or step == "-"):
        raise TypeError(path)
    if verb == "add" and isinstance(parent, list):
        if step != "-" and step > len(parent):
            raise IndexError(path)
        parent.insert(len(parent) if step == "-" else step, copy.deepcopy(value))
        return
    old = None if verb == "add" else parent[step]
    if verb == "test" and old != value:
        raise LookupError(path)
    if verb == "remove":
        del parent[step]
    else:
        parent[step] = copy.deepcopy(value)


def random_operation(resource, rng):
    """A verb, a path and a value, or None."""
    if resource.spare and rng.random() < 0.35:
        path, value = rng.choice(resource.spare)
        return "add", (*path[:-1], "-") if isinstance(path[-1], int) and rng.random() < 0.5 else path, value
    paths = [path for path in paths_in(resource.manifest) if is_free(path)]
    if not paths:
        return None
    path = rng.choice(paths)
    value = value_at(resource.manifest, path)
    if path[-2] in ("command", "args") and rng.random() < 0.4:
        return "add", (*path[:-1], rng.choice([path[-1], "-"])), rng.choice([f"--extra-{rng.randrange(100)}=1"] * 3 + ["--v=6"])
    verb = rng.choice(["replace", "replace", "replace", "remove", "test", "add"])
    return verb, path, value if verb == "test" else other_value(value, rng)


def try_on_all(resources, operation):
    """Changes all the resources, or none."""
    results = [copy.deepcopy(resource.manifest) for resource in resources]
    try:
        for result in results:
            apply_operation(result, *operation)
    except (LookupError, TypeError):
        return False
    for resource, result in zip(resources, results):
        resource.manifest = result
    return True


def json_patch(model, selected, rng):
    """Operations that suit `model` and apply to all of `selected`. The list may be empty."""
    operations = []
    selected = selected or [copy.deepcopy(model)]
    for _ in range(rng.randint(1, 3)):
        operation = random_operation(model if model in selected else selected[0], rng)
        if operation and try_on_all(selected, operation):
            verb, path, value = operation
            pointer = "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)
            operations.append({"op": verb, "path": pointer, **({} if verb == "remove" else {"value": value})})
    return operations


def merge_patch(model, selected, rng):
    """The body of a merge patch that makes one change, or None. It suits objects of one sort only."""
    changed = copy.deepcopy(model)
    operation = random_operation(changed, rng)
    if not operation or any(each.sort() != model.sort() for each in selected):
        return None
    if model.manifest["kind"] == "Pod" or not try_on_all([changed], operation):
        return None
    verb, path, _ = operation
    # A merge patch replaces a list whole. Only containers are merged, by name.
    lists = [at for at, step in enumerate(path) if not isinstance(step, str) or step == "-"]
    path = path[: next((at for at in lists if path[at - 1] != "containers"), len(path))]
    body = None if verb == "remove" and path == operation[1] else value_at(changed.manifest, path)
    for resource in selected:
        try_on_all([resource], ("remove" if body is None else "add", path, body))
    for at in reversed(range(len(path))):
        is_container = isinstance(path[at], int)
        body = [{"name": value_at(model.manifest, path[: at + 1])["name"], **body}] if is_container else {path[at]: body}
    return copy.deepcopy(body)
