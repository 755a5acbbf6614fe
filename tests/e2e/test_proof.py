"""Proof, with real kustomize and Helm. A rule file plants the wrong edits."""
import base64
import io
import json
import os
import signal
import socket
import subprocess
import tarfile
import time

import pytest
from oracle import built, documents
from samples import LINKED, NEW_CLUSTER, OLD_CLUSTER, OLD_SCRIPT, commit, git, snapshot
from terminal import Terminal

# It renames a word, and knows nothing of the patterns and templates that depend on it.
RULE = {
    ".karmada-migrate.yaml": "rules: [rules.yaml]\n",
    "rules.yaml": """\
format: 1
product: karmada
release: v1.18
rules:
  - {id: our-colours, title: Rename, why: It is old., action: Rename it., shape: word,
     with: {words: [lavender], becomes: amethyst, say: "{} is renamed"}}
""",
}
POOL = "apiVersion: example.com/v1\nkind: Pool\nmetadata: {name: lavender}\nspec: {replicas: 1}\n"


def overlay(operation="{op: replace, path: /spec/replicas, value: 5}"):
    return f"resources: [../base]\npatches:\n  - target: {{name: lav.*}}\n    patch: '- {operation}'\n"


# Once the pool is renamed, the patch misses it. The cluster's edit is right.
PLANTED = {
    **RULE,
    "base/kustomization.yaml": "resources: [cluster.yaml, pool.yaml]\n",
    "base/cluster.yaml": OLD_CLUSTER,
    "base/pool.yaml": POOL,
    "prod/kustomization.yaml": overlay(),
}
CHART = {"chart/Chart.yaml": "apiVersion: v2\nname: shop\nversion: 0.1.0\n", "chart/templates/cluster.yaml": OLD_CLUSTER}
# With `large` set, the template depends on the old name.
PLANTED_CHART = {
    **RULE,
    **CHART,
    "chart/values.yaml": "colour: lavender\n",
    "chart/templates/pool.yaml": """\
apiVersion: example.com/v1
kind: Pool
metadata: {name: a}
spec:
  colour: {{ .Values.colour }}
  replicas: {{ if and .Values.large (hasPrefix "lav" .Values.colour) }}5{{ else }}1{{ end }}
""",
}


@pytest.fixture(autouse=True)
def programs(tool):
    return {name: tool(name) for name in ("kustomize", "helm")}


@pytest.fixture
def check(migrate, write):
    """check(files) returns the JSON report, with the manual findings and the builds by name."""

    def run(files, *words, **options):
        write(files)
        report = json.loads(migrate("check", "-o", "json", *words, exits=(0, 1, 3), **options).stdout)
        manual = {each["file"]: each["message"] for each in report["findings"] if each["level"] == "manual"}
        builds = {" with ".join(filter(None, (b["path"], b.get("with")))): b.get("reason", b["status"]) for b in report["builds"]}
        return manual, builds

    return run


@pytest.fixture
def stand_in(tmp_path):
    """stand_in(kustomize="exit 1") returns an environment whose PATH starts with such scripts."""

    def install(**scripts):
        (tmp_path / "bin").mkdir(exist_ok=True)
        (tmp_path / "tmp").mkdir(exist_ok=True)
        for name, script in scripts.items():
            (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / "bin" / name).chmod(0o755)
        return {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}", "TMPDIR": str(tmp_path / "tmp")}

    return install


@pytest.fixture
def counted(stand_in, programs, tmp_path):
    """An environment in which the real programs note each start, and a function that counts those."""
    log = tmp_path / "starts"
    log.touch()
    env = stand_in(**{name: f'echo >>{log}; exec {path} "$@"' for name, path in programs.items()})
    return env, lambda: len(log.read_text())


def test_a_wrong_edit_is_withheld_and_the_rest_is_made(migrate, write, repo):
    write(PLANTED)
    errors = " ".join(migrate("rewrite", exits=3).stderr.split())
    assert "kustomize build of prod would have `1` instead of `5` at spec.replicas of Pool amethyst" in errors
    assert (repo / "base/pool.yaml").read_text() == POOL
    assert (repo / "base/cluster.yaml").read_text() == NEW_CLUSTER
    assert migrate("diff", exits=3).stdout == ""


def test_without_proof_the_wrong_edit_is_made(migrate, write, repo, programs):
    write(PLANTED)
    migrate("rewrite", "--no-prove")
    assert documents(built([programs["kustomize"], "build", "prod"], repo))[1]["spec"] == {"replicas": 1}


def test_only_the_responsible_changes_are_withheld(check):
    names = [f"{n:02}.yaml" for n in range(12)]
    files = {f"base/{name}": OLD_CLUSTER.replace("shop", f"shop{name[:2]}") for name in names}
    files |= {"base/03.yaml": POOL, "base/10.yaml": POOL.replace("Pool", "Pond"), "base/kustomization.yaml": f"resources: {names}\n"}
    manual, builds = check({**RULE, **files, "prod/kustomization.yaml": overlay(), "test/kustomization.yaml": overlay()})
    assert manual.keys() == {"base/03.yaml", "base/10.yaml"}
    assert builds == dict.fromkeys(["base", "prod", "test"], "proved")


def test_an_edit_that_breaks_the_build_is_withheld(check):
    manual, _ = check({**RULE, "kustomization.yaml": "resources: [lavender]\n", "lavender": OLD_CLUSTER})
    assert "would fail" in manual["kustomization.yaml"]


def test_the_report_names_the_builds_that_change(check, migrate):
    files = {**LINKED, **CHART, "other/kustomization.yaml": "resources: []\n"}
    assert check(files) == ({}, dict.fromkeys(["base", "chart", "prod"], "proved"))
    assert "3 of 3 builds" in migrate("check", exits=1).stderr
    assert check(files, "--no-prove") == ({}, {})


def test_what_was_accepted_is_what_is_proved(migrate, write, repo, counted):
    env, starts = counted
    write(PLANTED)
    migrate("rewrite", "-i", stdin="n\nn\n", exits=1, env=env)
    assert starts() == 0
    assert "would have" not in migrate("rewrite", "-i", stdin="y\nn\n", exits=1).stderr
    assert (repo / "base/cluster.yaml").read_text() == NEW_CLUSTER
    assert "spec.replicas" in migrate("rewrite", "-i", stdin="y\n", exits=3).stderr
    assert (repo / "base/pool.yaml").read_text() == POOL


def test_a_branch_is_proved_with_the_files_of_head(migrate, commit, git, write):
    commit({**PLANTED, **CHART, "remote/kustomization.yaml": "resources: [../base, missing.yaml]\n"})
    write({"prod/kustomization.yaml": "resources: []\n", "chart/templates/broken.yaml": "{{ fail }}"})
    migrate("rewrite", "--branch", "up", exits=3)
    assert git("diff", "--name-only", "main", "up").split() == ["base/cluster.yaml", "chart/templates/cluster.yaml"]
    message = " ".join(git("log", "-1", "--format=%B", "up").split())
    assert "3 of 4 builds" in message and "remote/missing.yaml is missing" in message


@pytest.mark.parametrize(
    "name, text",
    [
        ("chart/ci/large.yaml", "large: true\n"),
        ("chart/values-large.yaml", "large: true\n"),
        ("deploy.sh", "helm upgrade shop ./chart --set large=true\n"),
        ("argo.yaml", "apiVersion: argoproj.io/v1alpha1\nkind: Application\nspec: {source: {path: chart, helm: {values: 'large: true'}}}\n"),
        (
            "flux.yaml",
            "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\n"
            "spec: {chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository}}}, values: {large: true}}\n",
        ),
    ],
)
def test_a_chart_is_rendered_with_each_set_of_values(check, name, text):
    manual, builds = check({**PLANTED_CHART, name: text})
    assert f"helm template of chart with {name} would have `1` instead of `5`" in manual.pop("chart/values.yaml")
    assert (manual, builds) == ({}, {"chart": "proved", f"chart with {name}": "proved"})


def test_edited_inline_values_reach_the_chart(check):
    values = "{large: true, colour: lavender}"
    application = f"apiVersion: argoproj.io/v1alpha1\nkind: Application\nspec: {{source: {{path: chart, helm: {{valuesObject: {values}}}}}}}\n"
    files = {**PLANTED_CHART, "chart/values.yaml": "", "chart/templates/cluster.yaml": "", "argo.yaml": application}
    assert check(files)[0].keys() == {"argo.yaml"}


def test_a_library_is_proved_through_the_charts_that_use_it(check):
    files = {
        "common/Chart.yaml": "apiVersion: v2\nname: common\nversion: 0.1.0\ntype: library\n",
        "common/templates/_cluster.tpl": '{{- define "cluster" }}\n' + OLD_CLUSTER + "{{- end }}\n",
        "chart/Chart.yaml": CHART["chart/Chart.yaml"] + "dependencies: [{name: common, version: 0.1.0, repository: 'file://../common'}]\n",
        "chart/templates/cluster.yaml": '{{ include "cluster" . }}\n',
    }
    assert check(files) == ({}, {"chart": "proved"})


@pytest.mark.parametrize("has_kustomization", [True, False])
def test_the_patches_of_a_flux_object_are_proved(check, has_kustomization):
    patches = overlay().partition("\n")[2].replace("\n", "\n  ")
    files = {**PLANTED, "prod/kustomization.yaml": "resources: []\n"}
    files["flux.yaml"] = f"apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nspec:\n  path: ./base\n  {patches}\n"
    if not has_kustomization:
        del files["base/kustomization.yaml"]
    manual, builds = check(files)
    assert manual.keys() == {"base/pool.yaml"} and builds["base with flux.yaml"] == "proved"


def test_random_output_and_hashes_do_not_count(check):
    noise = """\
apiVersion: v1
kind: Pod
metadata:
  name: test-{{ randAlphaNum 8 | lower }}
  annotations:
    checksum/cluster: {{ include "shop/templates/cluster.yaml" . | sha256sum }}
    started: {{ now.UnixNano | quote }}
"""
    generators = "configMapGenerator: [{name: a, files: [init.sh]}]\nsecretGenerator: [{name: b, files: [init.sh, cluster.yaml]}]\n"
    pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {volumes: [{name: a, configMap: {name: a}}]}\n"
    files = {"jobs/kustomization.yaml": generators + "resources: [pod.yaml]\n", "jobs/pod.yaml": pod}
    files |= {**CHART, "chart/templates/noise.yaml": noise, "jobs/init.sh": OLD_SCRIPT, "jobs/cluster.yaml": OLD_CLUSTER}
    assert check(files) == ({}, {"chart": "proved", "jobs": "proved"})


def test_random_output_hides_no_other_difference(check):
    token = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {token: {{ randAlphaNum 9 | quote }} }\n"
    manual, _ = check({**PLANTED_CHART, "chart/values.yaml": "colour: lavender\nlarge: true\n", "chart/templates/token.yaml": token})
    assert manual.keys() == {"chart/values.yaml"}


def test_an_edit_that_follows_from_files_outside_the_build_stands(check):
    rules = "apiVersion: monitoring.coreos.com/v1\nkind: PrometheusRule\nmetadata: {name: a}\nspec:\n  groups:\n  - name: a\n    rules:\n"
    files = {
        "records.yaml": rules + "    - {record: 'member:ready', expr: min by (cluster_name) (cluster_ready_state)}\n",
        "alerts/alerts.yaml": rules + "    - {alert: Down, expr: 'member:ready{cluster_name=\"a\"} == 0'}\n",
        "alerts/kustomization.yaml": "resources: [alerts.yaml]\n",
    }
    assert check(files) == ({}, {"alerts": "proved"})


@pytest.mark.parametrize(
    "victim, operation",
    [
        ("kind: Secret\nstringData: {a: b}", "{op: replace, path: /stringData/a, value: hunter2-hunter2}"),
        ("kind: Secret\ndata: {a: Yg==}", "{op: replace, path: /data/a, value: aHVudGVyMi1odW50ZXIy}"),
        ("kind: Pool\nspec: {}", "{op: add, path: /spec/adminPassword, value: hunter2-hunter2}"),
    ],
)
def test_a_difference_shows_no_secret(check, victim, operation):
    manifest = f"apiVersion: v1\nmetadata: {{name: lavender}}\n{victim}\n"
    manual, _ = check({**PLANTED, "base/pool.yaml": manifest, "prod/kustomization.yaml": overlay(operation)})
    assert "hunter2" not in manual["base/pool.yaml"] and base64.b64encode(b"hunter2")[:8].decode() not in manual["base/pool.yaml"]


def test_a_failure_shows_no_secret(check):
    files = {**CHART, "chart/values.yaml": "a: hunter2\n", "chart/templates/a.yaml": "{{ fail .Values.a }}"}
    files |= {**LINKED, "prod/kustomization.yaml": "resources: [../base]\nsecretGenerator: [{name: a, literals: [hunter2]}]\n"}
    _, builds = check(files)
    assert builds["chart"].startswith("the original does not build") and builds["prod"].startswith("the original does not build")
    assert "hunter2" not in str(builds)


@pytest.fixture
def url():
    """The address of a server of this test's own, which nothing may connect to."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}/a.yaml"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


PLUGIN = '{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: "URL"}'


@pytest.mark.parametrize(
    "lines",
    [
        "bases: [URL]",
        "Components: [URL]",
        "crds: [URL]",
        "crds: []\nCrds: [URL]\ncRds: []",
        "configurations: [URL]",
        "openapi: {path: URL}",
        "patches: [{path: URL}]",
        "patchesStrategicMerge: [URL]",
        "replacements: [{path: URL}]",
        "configMapGenerator: [{name: a, files: [a=URL]}]",
        "secretGenerator: [{name: a, envs: [URL]}]",
        "transformers: [URL]",
        f"transformers: ['{PLUGIN}']",
        "transformers: [plugin.yaml]",
        "transformers: [../plugins]",
        "helmCharts: [{name: a, repo: URL}]",
        "generators: ['{apiVersion: example.com/v1, kind: Script, metadata: {name: a}}']",
        "configMapGenerator: [{name: a, files: [../../outside.txt]}]",
    ],
)
def test_a_kustomization_that_reaches_out_is_unproved(check, url, lines):
    files = {"base/kustomization.yaml": "configMapGenerator: [{name: init, files: [init.sh]}]\n", "base/init.sh": OLD_SCRIPT}
    files |= {"prod/kustomization.yaml": f"resources: [../base]\n{lines}\n", "prod/plugin.yaml": PLUGIN, "../outside.txt": "a"}
    files["plugins/plugin.yaml"] = PLUGIN.replace("URL", "plugin.yaml")
    files["plugins/kustomization.yaml"] = "resources: [plugin.yaml]\npatches: [{target: {name: a}, patch: '- {op: add, path: /path, value: \"URL\"}'}]\n"
    _, builds = check({name: text.replace("URL", url) for name, text in files.items()})
    assert builds["base"] == "proved" != builds["prod"]


def test_a_remote_resource_is_named_even_if_it_holds_back_every_change(check, url):
    patch = "{target: {kind: Cluster, version: v1alpha3}, patch: '- {op: add, path: /spec, value: {paused: true}}'}"
    files = {**LINKED, "prod/kustomization.yaml": f"resources: [../base, '{url}']\npatches: [{patch}]\n"}
    assert check(files)[1]["prod"] == "it needs the network"


@pytest.mark.parametrize("schema", ['{"$ref": "URL"}', '{"properties": {"a": {"\\u0024ref": "URL"}}}', '{"$schema": "URL"}'])
def test_a_schema_that_refers_elsewhere_is_unproved(check, url, schema):
    assert "would fetch" in check({**CHART, "chart/values.schema.json": schema.replace("URL", url)})[1]["chart"]


def test_a_schema_of_its_own_is_applied(check):
    schema = {"$schema": "http://json-schema.org/draft-07/schema#", "properties": {"colour": {"$ref": "#/definitions/a"}}}
    schema["definitions"] = {"a": {"pattern": "^lav"}}
    assert "would fail" in check({**PLANTED_CHART, "chart/values.schema.json": json.dumps(schema)})[0]["chart/values.yaml"]


def test_a_packed_dependency_is_used_and_none_is_fetched(check, url):
    dependency = f"dependencies: [{{name: inner, version: 0.1.0, repository: '{url}'}}]\n"
    files = {**CHART, "chart/Chart.yaml": CHART["chart/Chart.yaml"] + dependency}
    assert "missing in charts" in check(files)[1]["chart"]
    packed = io.BytesIO()
    inner = {"Chart.yaml": b"apiVersion: v2\nname: inner\nversion: 0.1.0\n", "values.schema.json": json.dumps({"$ref": url}).encode()}
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, text in {**inner, "filler": os.urandom(100_000)}.items():
            entry = tarfile.TarInfo(f"inner/{name}")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text))
    assert check({"chart/charts/inner-0.1.0.tgz": packed.getvalue(), ".gitignore": "*.tgz\n"})[1] == {"chart": "proved"}


def test_helm_sees_no_cluster_and_no_name_server(check, url, tmp_path):
    context = {"name": "a", "context": {"cluster": "a", "namespace": "from-kubeconfig"}}
    kubeconfig = {"clusters": [{"name": "a", "cluster": {"server": url}}], "contexts": [context], "current-context": "a"}
    (tmp_path / "kubeconfig").write_text(json.dumps(kubeconfig))
    seen = '(lookup "v1" "Namespace" "" "") (getHostByName "localhost") (ne .Release.Namespace "default")'
    files = {**CHART, "chart/templates/a.yaml": f'{{{{ if or {seen} }}}}{{{{ fail "seen" }}}}{{{{ end }}}}'}
    assert check(files, env={"KUBECONFIG": str(tmp_path / "kubeconfig")})[1] == {"chart": "proved"}


def test_without_its_program_a_build_is_unproved(check):
    manual, builds = check({**LINKED, **CHART}, env={"PATH": "/nonexistent"})
    assert manual == {} and (builds["prod"], builds["chart"]) == ("kustomize is not installed", "helm is not installed")


def test_kubectl_stands_in_for_kustomize(check, tool):
    manual, builds = check(PLANTED, env={"PATH": "/nonexistent", "KUBECTL_PATH": tool("kubectl")})
    assert manual.keys() == {"base/pool.yaml"} and builds["prod"] == "proved"


def test_a_program_in_the_repository_is_not_run(check, write, repo):
    write({"kustomize": "#!/bin/sh\n"})
    (repo / "kustomize").chmod(0o755)
    assert check(LINKED, env={"PATH": ".:"})[1]["prod"] == "kustomize is not installed"


def test_each_build_starts_two_programs_and_no_change_starts_none(migrate, write, counted, tmp_path):
    env, starts = counted
    write({**LINKED, **CHART})
    migrate("rewrite", env=env)
    assert starts() == 6
    write({"init.sh": OLD_SCRIPT})
    migrate("rewrite", env=env)
    assert starts() == 6 and os.listdir(tmp_path / "tmp") == []


def has_ended(process_id):
    state = subprocess.run(["ps", "-o", "stat=", "-p", process_id], capture_output=True, text=True, check=False).stdout
    return state.strip()[:1] in ("", "Z")


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never happened")


@pytest.fixture
def hanging(stand_in, tmp_path):
    """An environment in which kustomize waits for a child of its own. Neither may outlive the test."""
    children = tmp_path / "children"
    yield stand_in(kustomize=f"sleep 600 & echo $$ $! >>{children}; wait")
    wait_until(lambda: all(map(has_ended, children.read_text().split())))
    assert os.listdir(tmp_path / "tmp") == []


def test_a_build_past_the_time_limit_is_unproved(check, hanging, migrate):
    assert check(LINKED, "--build-timeout=1", env=hanging)[1]["prod"] == "kustomize took longer than 1 s"
    assert "number of seconds" in migrate("check", "--build-timeout=soon", exits=2).stderr


@pytest.mark.parametrize("command, code", [("check", -signal.SIGINT), ("rewrite", 2)])
def test_ctrl_c_leaves_no_copy_and_no_child(binary, write, repo, hanging, tmp_path, command, code):
    write(LINKED)
    before = snapshot(repo)
    terminal = Terminal([binary, command], repo, hanging)
    terminal.wait_for("Proving builds")
    wait_until((tmp_path / "children").exists)
    terminal.type("\x03")
    terminal.finish()
    assert terminal.process.returncode == code and snapshot(repo) == before
