"""Random kustomize trees: a base, perhaps a layer above it, and one or two overlays."""
import copy
from dataclasses import dataclass, field

import yaml

from .fields import other_value, paths_in, take_spare_fields, value_at
from .patches import Resource, json_patch, merge_patch, random_target, selects, try_on_all
from .subjects import pick_objects

Dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


@dataclass
class Tree:
    """Every object that it builds has `tag` in its name."""

    tag: str
    files: dict = field(default_factory=dict)
    # The folders to build.
    builds: list = field(default_factory=list)


def text_of(value, rng):
    # A copy by way of its own text shares no part, and so is written without anchors.
    unshared = yaml.load(yaml.dump(value, Dumper=Dumper, sort_keys=False), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return yaml.dump(unshared, Dumper=Dumper, sort_keys=False, width=200, default_flow_style=rng.choice([False, False, None]))


class Layer:
    """Writes one kustomization, step by step in the order in which kustomize works."""

    def __init__(self, tree, folder, resources, rng):
        self.tree, self.folder, self.resources, self.rng = tree, folder, resources, rng
        self.kustomization = {}

    def add(self, key, entry):
        self.kustomization.setdefault(key, []).append(entry)

    def file(self, value):
        name = f"{len(self.tree.files)}.yaml"
        self.tree.files[f"{self.folder}/{name}"] = text_of(value, self.rng)
        return name

    def inline_or_file(self, value):
        return {"patch": text_of(value, self.rng)} if self.rng.random() < 0.5 else {"path": self.file(value)}

    def aim(self, exact=False):
        """A resource, a target that is meant for it, and what that selects."""
        model = self.rng.choice(self.resources)
        target = random_target(model, self.rng)
        if exact:
            group, version = model.group_and_version
            target = {"group": group, "version": version, "kind": model.manifest["kind"], "name": model.metadata["name"]}
        return model, target, [each for each in self.resources if selects(target, each)]

    def targeted_patch(self, exact=False):
        model, target, selected = self.aim(exact)
        if exact or self.rng.random() < 0.7:
            patch = json_patch(model, selected, self.rng)
        elif patch := merge_patch(model, selected, self.rng):
            # With a target, the header of a merge patch is not read.
            any_header = {"apiVersion": "example.com/v1", "kind": "Any", "metadata": {"name": "any"}}
            patch = {**self.rng.choice([model.header(), model.header(), any_header]), **patch}
        return patch and {"target": target, **self.inline_or_file(patch)}

    def untargeted_patch(self):
        model = self.rng.choice(self.resources)
        patch = merge_patch(model, [model], self.rng)
        return patch and {**model.header(), **patch}

    def add_patches(self):
        if self.rng.random() < 0.15 and (patch := self.untargeted_patch()):
            self.add("patchesStrategicMerge", self.file(patch))
        for _ in range(self.rng.choice([0, 1, 1, 2])):
            if self.rng.random() < 0.25:
                entry = (patch := self.untargeted_patch()) and self.inline_or_file(patch)
            else:
                entry = self.targeted_patch()
            if entry:
                self.add("patches", entry)

    def add_component(self):
        component = Layer(self.tree, f"{self.folder}/extra", self.resources, self.rng)
        component.add_patches()
        if component.kustomization:
            component.write({"apiVersion": "kustomize.config.k8s.io/v1alpha1", "kind": "Component"})
            self.add("components", "extra")

    def add_names_and_labels(self):
        changes = {
            "namespace": ("lab", lambda metadata: metadata.update(namespace="lab")),
            "namePrefix": ("my-", lambda metadata: metadata.update(name="my-" + metadata["name"])),
            "nameSuffix": ("-z", lambda metadata: metadata.update(name=metadata["name"] + "-z")),
            "labels": ([{"pairs": {"tier": "hub"}}], lambda metadata: metadata["labels"].update(tier="hub")),
            "commonLabels": ({"stage": "one"}, lambda metadata: metadata["labels"].update(stage="one")),
            "commonAnnotations": ({"stage": "one"}, lambda metadata: metadata.update(annotations={"stage": "one"})),
        }
        for key, (value, change) in changes.items():
            if self.rng.random() < 0.1:
                self.kustomization[key] = value
                for resource in self.resources:
                    change(resource.metadata)

    def add_replacement(self):
        model = self.rng.choice(self.resources)
        paths = [path for path in paths_in(model.manifest) if isinstance(value_at(model.manifest, path), str)]
        paths = [path for path in paths if not any("." in str(step) for step in path)]
        if not paths:
            return
        path = self.rng.choice(paths)
        value = other_value(value_at(model.manifest, path), self.rng)
        # It may also bring in a field that the object lacks, or a flag in the place of another.
        spare = [(at, text) for at, text in model.spare if isinstance(text, str) and "." not in "".join(map(str, at))]
        if spare and self.rng.random() < 0.6:
            path, value = self.rng.choice(spare)
        if not try_on_all([model], ("replace" if isinstance(path[-1], int) else "add", path, value)):
            return
        metadata = {"name": f"{self.tree.tag}-{self.folder}", "annotations": {"config.kubernetes.io/local-config": "true"}}
        self.add("resources", self.file({"apiVersion": "example.com/v1", "kind": "Settings", "metadata": metadata, "value": value}))
        select = {"kind": model.manifest["kind"], "name": model.metadata["name"]}
        if self.rng.random() < 0.3:
            select["version"] = model.group_and_version[1]
        source = {"kind": "Settings", "name": f"{self.kustomization.get('namePrefix', '')}{metadata['name']}{self.kustomization.get('nameSuffix', '')}", "fieldPath": "value"}
        self.add("replacements", {"source": source, "targets": [{"select": select, "fieldPaths": [".".join(map(str, path))], "options": {"create": True}}]})

    def add_everything(self):
        if self.rng.random() < 0.1:
            self.add_component()
        self.add_patches()
        self.add_names_and_labels()
        if self.rng.random() < 0.15 and (entry := self.targeted_patch(exact=True)):
            self.add("patchesJson6902", entry)
        if self.rng.random() < 0.07:
            self.add_replacement()
        if self.rng.random() < 0.07 and (entry := self.targeted_patch()):
            header = {"apiVersion": "builtin", "kind": "PatchTransformer", "metadata": {"name": "patch"}}
            self.add("transformers", self.file({**header, **entry}))

    def share_patches_of(self, other):
        """Applies another overlay's patch files last. A build in which they do not apply is not judged."""
        for entry in other.kustomization.get("patches", []):
            if "path" in entry and not self.kustomization.keys() & {"patchesJson6902", "replacements", "transformers"}:
                self.add("patches", {**entry, "path": f"../{other.folder}/{entry['path']}"})
        self.write()

    def write(self, header=None):
        self.tree.files[f"{self.folder}/kustomization.yaml"] = text_of({**(header or {}), **self.kustomization}, self.rng)


def random_tree(upgrade, rng, tag):
    tree = Tree(tag)

    def finish(layer, is_plain=False):
        if not is_plain:
            layer.add_everything()
        layer.write()
        tree.builds.append(layer.folder)
        return layer

    def above(lower, folder):
        layer = Layer(tree, folder, copy.deepcopy(lower.resources), rng)
        layer.add("resources", f"../{lower.folder}")
        return finish(layer)

    base = Layer(tree, "base", [], rng)
    for manifest in pick_objects(upgrade, rng, tag):
        spare = take_spare_fields(manifest, rng)
        base.add("resources", base.file(manifest))
        base.resources.append(Resource(manifest, spare))
    shared = finish(base, is_plain=rng.random() < 0.7)
    if rng.random() < 0.4:
        shared = above(shared, "region")
    overlays = [above(shared, folder) for folder in ["prod", "test"][: rng.choice([1, 2])]]
    if len(overlays) == 2 and rng.random() < 0.6:
        overlays[1].share_patches_of(overlays[0])
    return tree
