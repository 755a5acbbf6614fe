"""What real kustomize and Helm make of a migration, judged apart from the plugin's own proof.

The rule: building the migrated files means the same as migrating the built original. The plugin
takes part only through `filter`, which sees plain objects and no build.
"""
import difflib
import os
import re
import subprocess
from dataclasses import dataclass, field

import yaml

from samples import output_of

HASH_SUFFIX = re.compile(r"-[2456789bcdfghkmt]{10}\b")
# Kubernetes, Helm and Cluster API read these the same when they are empty as when they are missing.
# A generated object that has lost all of its spec is refused either way.
SAME_WHEN_EMPTY = {"args", "webhooks", "values", "clusterConfiguration", "spec", "image", "clusterTolerations"}
# Repeating one of these flags adds to its list. Of any other flag, the last use wins.
LIST_FLAGS = {"--controllers", "--feature-gates", "--skipped-propagating-namespaces"}
LOG_LEVEL = re.compile(r"--?v=")


class Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
    """Reads dates and `=` as strings, as Kubernetes does, and refuses a repeated key."""

    def construct_mapping(self, node, deep=False):
        keys = [key.value for key, _ in node.value if key.value != "<<"]
        assert all(keys.count(key) == 1 for key in keys), f"a key repeats near line {node.start_mark.line + 1}"
        return super().construct_mapping(node, deep)


Loader.add_constructor("tag:yaml.org,2002:timestamp", Loader.construct_scalar)
Loader.add_constructor("tag:yaml.org,2002:value", Loader.construct_scalar)


def documents(text):
    return [document for document in yaml.load_all(text, Loader) if document is not None]


def run_build(command, folder):
    """The finished process. The settings only spare Go's runtime some work."""
    quick = {**os.environ, "GOGC": "off", "GOMEMLIMIT": "1GiB", "GOMAXPROCS": "1"}
    return subprocess.run(command, cwd=folder, env=quick, capture_output=True, text=True, check=False)


def built(command, folder):
    done = run_build(command, folder)
    assert done.returncode == 0, done.stderr
    return done.stdout


def with_each_flag_once(words):
    """Keeps the last use of each `--name=value`, and gives a list the items of its earlier uses."""
    flags = [word.split("=", 1) if isinstance(word, str) and re.match(r"--[\w-]+=", word) else [None, None] for word in words]
    kept = []
    for at, (word, (name, _)) in enumerate(zip(words, flags)):
        values = [value for other, value in flags if other == name]
        if name and any(other == name for other, _ in flags[at + 1 :]):
            continue
        kept.append(f"{name}={','.join(sorted(set(','.join(values).split(','))))}" if name in LIST_FLAGS else word)
    return kept


def normalised(value, without=()):
    """Drops nulls and the keys in `without`, and writes a command line as its program reads it.

    That is one list of `command` and `args`, with each flag once, the last flags sorted and the log level at the end.
    """
    if isinstance(value, dict):
        kept = {key: item for key, item in value.items() if item is not None and key not in without}
        if isinstance(kept.get("command"), list) and isinstance(kept.get("args"), list):
            kept["command"] = kept["command"] + kept.pop("args")
        inner = {key: normalised(item, without) for key, item in kept.items()}
        return {key: item for key, item in inner.items() if item or key not in SAME_WHEN_EMPTY}
    if isinstance(value, list):
        value = with_each_flag_once(value)
        levels = [item for item in value if isinstance(item, str) and LOG_LEVEL.match(item)]
        items = [normalised(item, without) for item in value if item not in levels and item is not None]
        flags = []
        while items and isinstance(items[-1], str) and re.match(r"--\w", items[-1]):
            flags.insert(0, items.pop())
        return items + sorted(flags, key=lambda flag: flag.split("=")[0]) + levels
    return value


def without_default_level(value):
    """On purpose, the plugin adds no log level to a template or a patch, and keeps one that values choose."""
    if isinstance(value, dict):
        return {key: without_default_level(item) for key, item in value.items()}
    return [without_default_level(item) for item in value if item not in ("--v=2", "--v=4")] if isinstance(value, list) else value


def shown(title, wanted, found):
    lines = difflib.unified_diff(*(yaml.safe_dump(each).splitlines() for each in (wanted, found)), lineterm="", n=2)
    return "\n".join([title, *list(lines)[2:40]])


@dataclass
class Judgement:
    """How the build went wrong, and the objects that it leaves to be migrated."""

    faults: list = field(default_factory=list)
    unmigrated: list = field(default_factory=list)


def name_of(manifest):
    metadata = manifest.get("metadata") or {}
    return f"{manifest.get('kind')} {metadata.get('namespace')}/{metadata.get('name')}"


def judge_objects(before, after, before_migrated, after_migrated):
    """Takes four lists of objects. `filter` keeps their order, so the last two follow the first two."""
    old = sorted(zip(before, before_migrated), key=lambda pair: name_of(pair[1]))
    new = sorted(zip(after, after_migrated), key=lambda pair: name_of(pair[1]))
    old_names, new_names = ([name_of(migrated) for _, migrated in side] for side in (old, new))
    if old_names != new_names:
        return Judgement([shown("other objects are built", old_names, new_names)])
    judgement = Judgement()
    for name, (original, wanted), (result, finished) in zip(old_names, old, new):
        # An object may stop at a version in between, and then counts as left to be migrated.
        has_new_version = original.get("apiVersion") != result.get("apiVersion") == finished.get("apiVersion")
        if normalised(wanted) != normalised(finished):
            judgement.faults.append(shown(f"{name} differs", normalised(wanted), normalised(finished)))
        elif has_new_version and normalised(result, {"apiVersion"}) != normalised(finished, {"apiVersion"}):
            judgement.faults.append(shown(f"{name} is half converted", finished, result))
        elif without_default_level(normalised(result)) != without_default_level(normalised(finished)):
            judgement.unmigrated.append(name)
    return judgement


def filtered(binary, options, stream):
    return output_of(binary, "filter", *options, input=stream, cwd="/")


def judge(binary, options, before, after):
    """Takes the output of one build of the original files, and of the migrated ones."""
    before, after = HASH_SUFFIX.sub("", before), HASH_SUFFIX.sub("", after)
    streams = before, after, filtered(binary, options, before), filtered(binary, options, after)
    return judge_objects(*map(documents, streams))
