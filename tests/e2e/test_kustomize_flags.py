"""Real kustomize builds the overlays before and after their base loses and gains flags."""
import itertools
import subprocess

import pytest
import yaml

COMMAND = "/spec/template/spec/containers/{}/command"

FILES = {
    "base/kustomization.yaml": "resources: [manager.yaml]\n",
    "base/manager.yaml": """\
apiVersion: apps/v1
kind: Deployment
metadata: {name: karmada-controller-manager}
spec:
  template:
    spec:
      containers:
        - name: manager
          image: docker.io/karmada/karmada-controller-manager:v1.17.5
          command:
            - /bin/karmada-controller-manager
            - --cluster-lease-duration=60s
            - --kube-api-qps=40
            - --bind-address=0.0.0.0
            - --secure-port=10357
            - --kube-api-burst=60
            - --failover-eviction-timeout
            - 1m
            - --v=4
""",
    # The merge patch puts its sidecar first, so the manager is container 1 from here on.
    "region/kustomization.yaml": f"""\
resources: [../base]
patches:
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata: {{name: karmada-controller-manager}}
      spec:
        template:
          spec:
            containers:
              - {{name: proxy, image: example.com/proxy, command: [proxy, --a, --b, --c]}}
  - target: {{kind: Deployment}}
    patch: |-
      - {{op: replace, path: {COMMAND.format(0)}/3, value: --d}}
      - {{op: replace, path: {COMMAND.format(1)}/2, value: --kube-api-qps=80}}
      - {{op: add, path: {COMMAND.format(1)}/2, value: --cluster-lease-renew-interval-fraction=0.5}}
""",
    "site/kustomization.yaml": """\
resources: [../region]
patchesJson6902:
  - target: {kind: Deployment, name: karmada-controller-manager}
    path: tuning.yaml
  - target: {kind: Deployment, name: karmada-controller-manager}
    path: lease.yaml
""",
    "site/tuning.yaml": f"""\
- {{op: test, path: {COMMAND.format(1)}/6, value: --kube-api-burst=60}}
- {{op: replace, path: {COMMAND.format(1)}/6, value: --kube-api-burst=120}}
- {{op: test, path: {COMMAND.format(1)}/9, value: --v=4}}
""",
    "site/lease.yaml": f"""\
- {{op: add, path: {COMMAND.format(1)}/-, value: --cluster-lease-duration=2m}}
""",
}

# What each rule should do to the words that the manager finally receives. None deletes a word.
INTENDED = {
    "karmada-lease-flags": {
        "--cluster-lease-duration=60s": None,
        "--cluster-lease-duration=2m": None,
        "--cluster-lease-renew-interval-fraction=0.5": None,
    },
    "karmada-address-flags": {
        "--bind-address=0.0.0.0": "--health-probe-bind-address=0.0.0.0:10357",
        "--secure-port=10357": None,
    },
    "karmada-failover-eviction-timeout": {"--failover-eviction-timeout": None, "1m": None},
    "karmada-log-verbosity": {"--v=4": "--v=2"},
}
SUBSETS = [rules for n in range(1, 5) for rules in itertools.combinations(INTENDED, n)]


@pytest.fixture
def build(tool, repo):
    """build() is the Deployment of each kustomization, as data."""

    def build_one(folder):
        command = [tool("kustomize"), "build", repo / folder]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return yaml.safe_load(done.stdout)

    return lambda: [build_one(folder) for folder in ("base", "region", "site")]


def manager_of(deployment):
    return deployment["spec"]["template"]["spec"]["containers"][-1]


def with_rules(deployments, rules):
    changes = {old: new for rule in rules for old, new in INTENDED[rule].items()}
    for deployment in deployments:
        manager = manager_of(deployment)
        words = [changes.get(word, word) for word in manager["command"]]
        manager["command"] = [word for word in words if word is not None]
    return deployments


@pytest.mark.parametrize("rules", SUBSETS, ids="+".join)
def test_builds_differ_only_as_intended(rules, write, migrate, build):
    write(FILES)
    original = build()
    migrate("rewrite", *[f"--only={rule}" for rule in rules])
    assert build() == with_rules(original, rules)
    migrate("rewrite")
    assert build() == with_rules(original, INTENDED)
    assert migrate("diff").stdout == ""


@pytest.mark.parametrize("answers", ["yn", "ny"])
def test_any_answers_keep_the_overlays_aimed(answers, write, migrate, build):
    write(FILES)
    migrate("rewrite", "-i", stdin="\n".join(answers * 10) + "\n", exits=(0, 1))
    site = manager_of(build()[-1])["command"]
    tuned = [word for word in site if "kube-api" in word]
    assert tuned == ["--kube-api-qps=80", "--kube-api-burst=120"]


def test_the_base_alone_is_withheld(tool, repo, write, migrate, build):
    write(FILES)
    subprocess.run([tool("git"), "init", "-q", repo], check=True)
    original = build()
    migrate("rewrite", "base", exits=3)
    assert build() == original
