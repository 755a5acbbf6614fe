#!/usr/bin/env python3
"""Prints the tables of docs/performance.md."""
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import inputs
import repositories
from measure import Command, Cost, Tree

ROUNDS = 9
BRANCH = "upgrade"
PENDING = (1,)
ANY_RESULT = (0, 1, 3)
TRIGGERS = "karmada|cluster\\.x-k8s\\.io|cluster-api"
SWAP = """\
id: swap
language: yaml
rule: {kind: string_scalar, regex: 'cluster\\.x-k8s\\.io/v1alpha[34]$', pattern: $OLD}
transform:
  NEW: {replace: {source: $OLD, replace: 'v1alpha[34]', by: v1beta1}}
fix: $NEW
"""
YQ_SWAP = '(.. | select(tag == "!!str" and test("x-k8s.io/v1alpha[34]$"))) |= sub("v1alpha[34]", "v1beta1")'

# Name, generator, usual size, the plugin's words.
SCALED: list[tuple[str, inputs.Generator, int, list[str]]] = [
    ("cluster templates", inputs.dense, 2000, ["diff"]),
    ("to v1beta2", inputs.dense, 2000, ["diff", "--to", "capi=v1beta2"]),
    ("dashboards", inputs.repeated(".json", inputs.dashboard), 100, ["diff"]),
    ("Helm templates", inputs.repeated(".yaml", inputs.helm_template), 500, ["diff"]),
    ("Go files", inputs.repeated(".go", inputs.go_file), 500, ["diff"]),
    ("Markdown guides", inputs.repeated(".md", inputs.guide), 500, ["diff"]),
    ("overlays on one base", inputs.overlays, 500, ["diff"]),
    ("documents in one file", inputs.one_file, 5000, ["diff"]),
    ("one file to v1beta2", inputs.one_file, 5000, ["diff", "--to", "capi=v1beta2"]),
    ("items on one line of JSON", inputs.minified_list, 2000, ["diff"]),
    ("one line of JSON, sarif", inputs.minified_list, 2000, ["check", "-o", "sarif"]),
    ("objects with one name", inputs.namesakes, 2000, ["diff"]),
    ("documents through filter", inputs.one_file, 5000, ["filter"]),
    ("charts to v1beta2", repositories.charts, 100, ["diff", "--to", "capi=v1beta2"]),
    ("hubs, --pins", repositories.fleet, 200, ["diff", "--pins"]),
    ("hubs, --stepwise", repositories.fleet, 200, ["rewrite", "--quiet", "--stepwise", "--branch", BRANCH]),
    ("acknowledged findings", repositories.unsafe_flags, 1000, ["check"]),
    ("templates, plan", inputs.dense, 2000, ["plan"]),
    *((f"templates, {form}", inputs.dense, 2000, ["check", "-o", form])
      for form in ("text", "json", "sarif", "github", "markdown")),
]


def row(work: str, ours: Cost, peer: str, theirs: Cost) -> None:
    ratio = theirs.seconds / ours.seconds
    print(f"| {work} | {ours.seconds:.3f} s, {ours.megabytes:.0f} MB | {peer} | {theirs.seconds:.3f} s "
          f"| {ratio:.2f} |", flush=True)


def race_dense(plugin: str, scratch: Path) -> None:
    tree = Tree(scratch / "dense", inputs.dense(2000))
    tree.commit()
    scan = ["ast-grep", "scan", "--inline-rules", SWAP]
    diff, further, peer = tree.race(
        [Command([plugin, "diff"], PENDING), Command([plugin, "diff", "--to", "capi=v1beta2"], PENDING), Command(scan)],
        ROUNDS)
    row(f"`diff`, 2,000 templates ({tree.megabytes:.1f} MB)", diff, "`ast-grep scan`", peer)
    row("`diff --to capi=v1beta2`, the same", further, "`ast-grep scan`", peer)
    rewrite, peer = tree.race([Command([plugin, "rewrite", "--quiet"]), Command([*scan, "-U"])], ROUNDS, tree.restore)
    row("`rewrite --quiet`, the same", rewrite, "`ast-grep scan -U`", peer)
    each = ["find", "sites", "-type", "f", "-exec", "yq", "-i", YQ_SWAP, "{}", ";"]
    row("`rewrite --quiet`, the same", rewrite, "`yq -i` per file", tree.race([Command(each)], 1, tree.restore)[0])
    small = Tree(scratch / "small", inputs.dense(1))
    check, peer = small.race([Command([plugin, "check", small.names[0]], PENDING),
                              Command(["yq", YQ_SWAP, small.names[0]])], 10 * ROUNDS)
    row("`check`, one small file", check, "`yq`", peer)


def race_sparse(plugin: str, scratch: Path) -> None:
    tree = Tree(scratch / "sparse", inputs.sparse(50_000))
    tree.commit()
    check, peer = tree.race([Command([plugin, "check"], PENDING), Command(["rg", "-l", "v1alpha[34]", "."])], ROUNDS)
    row(f"`check`, 50,000 files ({tree.megabytes:.0f} MB), 50 hits", check, "`rg -l`", peer)

    branch, peer = tree.race([Command([plugin, "rewrite", "--quiet", "--branch", BRANCH]),
                              Command(["git", "grep", "-l", "v1alpha", "HEAD"])], ROUNDS, partial(tree.drop, BRANCH))
    row("`rewrite --branch`, the same", branch, "`git grep -l WORD HEAD`", peer)


def race_repository(plugin: str, name: str, tree: Tree) -> None:
    check, plan, peer = tree.race([Command([plugin, "check", "--no-prove"], ANY_RESULT), Command([plugin, "plan"], ANY_RESULT),
                                   Command(["rg", "-l", TRIGGERS, "."])], ROUNDS)
    row(f"`check --no-prove`, {name}", check, "`rg -l`", peer)
    row("`plan`, the same", plan, "`check --no-prove`", check)


def race_triggered(plugin: str, scratch: Path) -> None:
    for name, generate, count in [("manual", repositories.website, 4000), ("project", repositories.source_tree, 8000)]:
        tree = Tree(scratch / name, generate(count))
        race_repository(plugin, f"a {name} of {count:,} files ({tree.megabytes:.0f} MB)", tree)


def race_proof(plugin: str, scratch: Path) -> None:
    before, after = (Tree(scratch / name, inputs.overlays(75)) for name in ("before", "after"))
    after.run(Command([plugin, "rewrite", "--quiet", "--no-prove"]))
    loop = 'for each in overlays/*; do kustomize build "$each" && kustomize build "../after/$each"; done'
    proof, peer = before.race([Command([plugin, "check"], PENDING), Command(["sh", "-ec", loop])], 3)
    row("`check` with proof, 75 overlays", proof, "`kustomize build` of each, before and after", peer)


def scale(plugin: str, scratch: Path, names: list[str]) -> None:
    print("| Input | Count | Time | At ten times | Growth | Input there | Peak memory there |\n|---|--:|--:|--:|--:|--:|--:|")
    for name, generate, count, words in SCALED:
        if names and not any(part in name for part in names):
            continue
        costs = []
        for size in (count, 10 * count):
            tree = Tree(scratch / "scaled", generate(size))
            if BRANCH in words:
                tree.commit()
            if "acknowledged" in name:
                tree.run(Command([plugin, "check", "--acknowledge"], ANY_RESULT))
            unproved = [] if words[0] in ("filter", "plan") else ["--no-prove"]
            command = Command([plugin, *words, *unproved], ANY_RESULT, tree.names[0] if words == ["filter"] else None)
            costs += tree.race([command], 3, partial(tree.drop, BRANCH) if BRANCH in words else None)
            shutil.rmtree(tree.root)
        usual, large = costs
        print(f"| {name} | {count:,} | {usual.seconds:.3f} s | {large.seconds:.3f} s | {large.seconds / usual.seconds:.1f} "
              f"| {tree.megabytes:.1f} MB | {large.megabytes:.0f} MB |", flush=True)


def main(plugin: str, part: str = "", *names: str) -> None:
    plugin = str(Path(plugin).resolve())
    with tempfile.TemporaryDirectory() as folder:
        if part in ("", "race"):
            print("| Work | karmada-migrate | Peer | Its time | Times as fast |\n|---|--:|---|--:|--:|")
            for name, race in [("dense", race_dense), ("sparse", race_sparse), ("triggered", race_triggered), ("proof", race_proof)]:
                if not names or name in names:
                    race(plugin, Path(folder))
            print()
        if part == "folders":
            for name in names:
                race_repository(plugin, Path(name).name, Tree(Path(name).resolve(), iter(())))
        if part in ("", "scale"):
            scale(plugin, Path(folder), list(names))


if __name__ == "__main__":
    main(*sys.argv[1:])
