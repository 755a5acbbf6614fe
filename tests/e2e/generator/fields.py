"""Paths into objects, and the changes that patches and values make at them. A path is a tuple."""
import copy
import re

# Changing these would make it another object, or another program.
FIXED_KEYS = {"apiVersion", "kind", "metadata", "image", "name", "chart"}
DURATION = re.compile(r"\d+[smh]")


def value_at(value, path):
    for step in path:
        value = value[step]
    return value


def paths_in(value, path=()):
    """Every path below the top level that may change, parents first."""
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for step, child in children:
        if step in FIXED_KEYS or (step == 0 and path[-1] == "command"):
            continue
        if path:
            yield (*path, step)
        yield from paths_in(child, (*path, step))


def is_free(path):
    """Whether the value can go or be replaced without taking a container's program along."""
    return "containers" not in path and path[-1] not in ("spec", "template") or path[-2] in ("command", "args")


def other_value(value, rng):
    """A value of the same meaning and type."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + rng.randint(1, 3)
    if isinstance(value, dict):
        return {key: item if key in FIXED_KEYS else other_value(item, rng) for key, item in value.items()}
    if isinstance(value, str) and DURATION.fullmatch(value):
        return rng.choice(["90s", "7m", "1h30m"])
    if isinstance(value, str) and re.search(r"(^|=)\d+s?$", value):
        return re.sub(r"\d+", str(rng.randint(3, 9)), value)
    if isinstance(value, str) and value.startswith("--kubeconfig="):
        return f"--kubeconfig=/etc/{rng.randrange(100)}"
    return copy.deepcopy(value)


def take_spare_fields(manifest, rng):
    """Removes a few fields or flags, for patches to add. Returns their paths and values."""
    spare = []
    for _ in range(rng.randint(0, 2)):
        paths = [path for path in paths_in(manifest) if is_free(path) and len(value_at(manifest, path[:-1])) > 1]
        if not paths:
            break
        path = rng.choice(paths)
        is_subcommand = path[-2] in ("command", "args") and not value_at(manifest, path).startswith("--")
        if not is_subcommand:
            spare.append((path, value_at(manifest, path[:-1]).pop(path[-1])))
    return spare
