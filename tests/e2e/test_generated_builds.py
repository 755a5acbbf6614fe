"""Without proof, the plugin's model of kustomize and Helm alone must give no wrong build.

KARMADA_MIGRATE_BATCHES sets how many batches of trees are tried; there are a quarter as many of
charts. KARMADA_MIGRATE_FIRST_BATCH sets the first seed. With `pytest -rP` each batch shows how many
objects were withheld. A failure names the folder that holds its files, before and after.
"""
import json
import os
import random
import re
import shutil
from collections import defaultdict

import pytest
from generator.charts import random_chart
from generator.subjects import catalog_upgrades, written_upgrades
from generator.trees import random_tree
from manifests import accepted, refusals
from oracle import documents, filtered, judge_objects, name_of, run_build

BATCH_SIZE = 10
BATCHES = int(os.environ.get("KARMADA_MIGRATE_BATCHES", 8))
FIRST_BATCH = int(os.environ.get("KARMADA_MIGRATE_FIRST_BATCH", 0))
ANY_FILE = "--load-restrictor=LoadRestrictionsNone"
TAG = re.compile(r"gen\d+x\d+")


@pytest.fixture(scope="module")
def upgrade_for():
    """Two in three seeds take larger objects, and the others go round the catalog's examples."""
    written, examples = written_upgrades(), catalog_upgrades()
    return lambda seed: examples[seed // 3 % len(examples)] if seed % 3 == 2 else written[(seed - seed // 3) % len(written)]


def build_together(build, sources):
    """Starting a program costs more than a small build, so `build` takes many sources at once.

    Returns what those that succeed build, and the errors of the others by tag.
    """
    if not sources:
        return "", {}
    done = build(sources)
    if done.returncode == 0:
        return done.stdout + "\n---\n", {}
    if len(sources) == 1:
        return "", {sources[0].tag: done.stderr}
    (first, first_errors), (rest, errors) = (build_together(build, sources[start::2]) for start in (0, 1))
    return first + rest, {**first_errors, **errors}


def objects_by_tag(stream):
    objects = defaultdict(list)
    for manifest in documents(stream):
        objects[TAG.search(manifest["metadata"]["name"])[0]].append(manifest)
    return objects


class Batch:
    """Trees or charts in one repository, migrated by one run."""

    def __init__(self, binary, migrate, write, repo, options, sources):
        write({f"{source.tag}/{name}": text for source in sources for name, text in source.files.items()})
        self.binary, self.options, self.after = binary, options, repo
        self.before = shutil.copytree(repo, repo.parent / "before")
        migrate("rewrite", "--quiet", "--no-prove", *options, exits=(0, 3))
        findings = json.loads(migrate("check", "-o", "json", "--no-prove", *options, exits=(0, 1, 3)).stdout)["findings"]
        self.faults = [f"{each['file']}: a second run would change more" for each in findings if each["level"] == "fix"]
        self.reported = {each["file"].split("/")[0] for each in findings if each["level"] == "manual"}
        # Each object whose version rose, as it was built before and after.
        self.converted = []
        self.built = set()
        self.obsolete = self.withheld = 0

    def judge(self, name, build, sources, has_all_inputs=True):
        """`build(root, sources)` runs the program. A source that did not build before is left out.

        What stays obsolete needs a finding only if the repository has all that went into the build.
        """
        before, invalid = build_together(lambda some: build(self.before, some), sources)
        sources = [source for source in sources if source.tag not in invalid]
        after, errors = build_together(lambda some: build(self.after, some), sources)
        self.faults += [f"{tag} no longer builds ({name}): {error}" for tag, error in errors.items()]
        migrated = (filtered(self.binary, self.options, stream) for stream in (before, after))
        sides = [objects_by_tag(stream) for stream in (before, after, *migrated)]
        for tag in (source.tag for source in sources if source.tag not in errors):
            judgement = judge_objects(*(side[tag] for side in sides))
            self.faults += [f"{tag} ({name}): {fault}" for fault in judgement.faults]
            if has_all_inputs and judgement.unmigrated and tag not in self.reported:
                self.faults.append(f"{tag} ({name}): nothing is reported for {judgement.unmigrated}")
            self.built.add(tag)
            pairs = zip(*(sorted(side[tag], key=name_of) for side in sides[:2]))
            self.converted += [(old, new) for old, new in pairs if old["apiVersion"] != new["apiVersion"]]
            self.obsolete += sum(old != new for old, new in zip(sides[0][tag], sides[2][tag]))
            self.withheld += len(judgement.unmigrated)

    def assert_right(self):
        print(f"{len(self.built)} built; of {self.obsolete} obsolete objects {self.withheld} withheld")
        assert not self.faults, "\n".join([f"{' '.join(self.options)} in {self.after.parent}", *self.faults])
        assert len(self.built) > BATCH_SIZE / 2


@pytest.fixture
def make_batch(binary, migrate, write, repo, upgrade_for):
    def make(random_source, seed, upgrade=None):
        upgrade = upgrade or upgrade_for(seed)
        tags = [f"gen{seed}x{number}" for number in range(BATCH_SIZE)]
        sources = [random_source(upgrade, random.Random(tag), tag) for tag in tags]
        return Batch(binary, migrate, write, repo, upgrade.options, sources), sources

    return make


@pytest.mark.parametrize("seed", range(FIRST_BATCH, FIRST_BATCH + BATCHES))
def test_kustomize_trees(tool, old_kubectl, make_batch, tmp_path, seed):
    batch, trees = make_batch(random_tree, seed)
    (tmp_path / "all").mkdir()

    def builder(command, folder):
        def build(root, some):
            resources = [f"../{root.name}/{tree.tag}/{folder}" for tree in some]
            (tmp_path / "all/kustomization.yaml").write_text(json.dumps({"resources": resources}))
            return run_build(command, tmp_path / "all")

        return build

    for folder in ("base", "region", "prod", "test"):
        batch.judge(folder, builder([tool("kustomize"), "build", ANY_FILE], folder), [tree for tree in trees if folder in tree.builds])
    for folder in ("prod", "test"):
        build = builder([old_kubectl, "kustomize", ANY_FILE], folder)
        _, errors = build_together(lambda some: build(batch.after, some), [tree for tree in trees if folder in tree.builds])
        for tree in trees:
            if tree.tag in errors and build(batch.before, [tree]).returncode == 0:
                batch.faults.append(f"{tree.tag} ({folder}) no longer builds with the old kubectl: {errors[tree.tag]}")
    batch.assert_right()


def judge_charts(tool, batch, charts, tmp_path):
    umbrella = tmp_path / "all"

    def builder(values_of):
        def build(root, some):
            shutil.rmtree(umbrella, ignore_errors=True)
            for chart in some:
                shutil.copytree(root / chart.tag, umbrella / "charts" / chart.tag)
            (umbrella / "Chart.yaml").write_text("apiVersion: v2\nname: all\nversion: 0.1.0\n")
            (tmp_path / "values.json").write_text(json.dumps({chart.tag: values_of(chart) for chart in some}))
            return run_build([tool("helm"), "template", "demo", ".", "--values", tmp_path / "values.json"], umbrella)

        return build

    batch.judge("defaults", builder(lambda chart: {}), charts)
    batch.judge("every condition flipped", builder(lambda chart: chart.overrides[0]), charts, has_all_inputs=False)
    batch.judge("some conditions flipped", builder(lambda chart: chart.overrides[1]), charts, has_all_inputs=False)
    batch.assert_right()


CHART_SEEDS = range(FIRST_BATCH, FIRST_BATCH + max(BATCHES // 4, 4))


@pytest.mark.parametrize("seed", CHART_SEEDS)
def test_charts(tool, make_batch, tmp_path, seed):
    judge_charts(tool, *make_batch(random_chart, seed), tmp_path)


@pytest.fixture(scope="module")
def server(api_server):
    api_server.install("cluster-api-v1.14.0")
    return api_server


@pytest.mark.parametrize("seed", CHART_SEEDS)
def test_the_server_still_accepts_what_a_converted_chart_renders(tool, server, make_batch, tmp_path, seed):
    # This server no longer takes the alpha versions.
    upgrades = [each for each in written_upgrades() if "--to=capi=v1beta2" in each.options and "alpha" not in str(each.objects)]
    batch, charts = make_batch(random_chart, seed, upgrades[seed % len(upgrades)])
    judge_charts(tool, batch, charts, tmp_path)
    were_valid = accepted(server, [old for old, _ in batch.converted])
    print(f"{len(were_valid)} of {len(batch.converted)} converted objects were valid")
    assert were_valid
    assert refusals(server, [batch.converted[position][1] for position in sorted(were_valid)]) == ""
