#!/usr/bin/env python3
"""Seeded inputs for the benchmark. Each generator yields (path, text) for a given size."""
import json
import random
from collections.abc import Callable, Iterator

Files = Iterator[tuple[str, str]]
Generator = Callable[[int], Files]

WORDS = """amber basalt cedar delta ember fjord garnet harbour indigo juniper kelp lumen maple nickel
onyx pearl quartz rowan slate tundra umber violet willow yarrow zinc cluster service""".split()


def reference(group: str, version: str, kind: str, name: str, indent: int, rng: random.Random) -> str:
    lines = [f"apiVersion: {group}.cluster.x-k8s.io/{version}", f"kind: {kind}", f"name: {name}"]
    rng.shuffle(lines)
    return "".join(f"{' ' * indent}{line}\n" for line in lines)


def header(group: str, version: str, kind: str, name: str) -> str:
    prefix = f"{group}." if group else ""
    return f"apiVersion: {prefix}cluster.x-k8s.io/{version}\nkind: {kind}\nmetadata:\n  name: {name}\n"


def control_plane(name: str, version: str, machine: str, rng: random.Random) -> str:
    text = header("controlplane", version, "KubeadmControlPlane", name)
    text += f"spec:\n  replicas: {rng.choice([1, 3, 5])}\n  version: v1.20.{rng.randrange(15)}\n"
    if version == "v1alpha3":
        text += "  infrastructureTemplate:\n" + reference("infrastructure", version, machine, name, 4, rng)
        text += rng.choice(["", "  nodeDrainTimeout: 5m  # long jobs\n"])
    else:
        text += "  machineTemplate:\n    infrastructureRef:\n"
        text += reference("infrastructure", version, machine, name, 6, rng)
    return text + f"""\
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        certSANs: [localhost, 127.0.0.1, {rng.choice(WORDS)}.example.com]
      controllerManager:
        extraArgs: {{enable-hostpath-provisioner: "true"}}
    initConfiguration:
      nodeRegistration:
        criSocket: /var/run/containerd/containerd.sock
        kubeletExtraArgs:
          eviction-hard: nodefs.available<{rng.randrange(20)}%,imagefs.available<0%
"""


def cluster_template(number: int, rng: random.Random) -> str:
    version = rng.choice(["v1alpha3", "v1alpha3", "v1alpha4"])
    provider = rng.choice(["Docker", "AWS", "GCP"])
    name = rng.choice(['"${CLUSTER_NAME}"', f"{rng.choice(WORDS)}-{number}"])
    machine = f"{provider}MachineTemplate"
    documents = [
        f"# The {rng.choice(WORDS)} site.\n" + header("", version, "Cluster", name)
        + f"spec:\n  clusterNetwork:\n    pods:\n      cidrBlocks: [10.{number % 250}.0.0/16]\n"
        + "  controlPlaneRef:\n" + reference("controlplane", version, "KubeadmControlPlane", name, 4, rng)
        + "  infrastructureRef:\n" + reference("infrastructure", version, f"{provider}Cluster", name, 4, rng),
        header("infrastructure", version, f"{provider}Cluster", name),
        control_plane(name, version, machine, rng),
        header("infrastructure", version, machine, name)
        + f"spec:\n  template:\n    spec:\n      instanceType: {rng.choice(WORDS)}.large\n",
    ]
    if rng.random() < 0.7:
        documents.append(
            header("", version, "MachineDeployment", name)
            + f"spec:\n  clusterName: {name}\n  replicas: {rng.randrange(9)}\n  template:\n    spec:\n"
            + f"      clusterName: {name}\n      bootstrap:\n        dataSecretName: {rng.choice(WORDS)}\n"
            + "      infrastructureRef:\n" + reference("infrastructure", version, machine, name, 8, rng)
        )
    return "---\n".join(documents)


def dense(count: int) -> Files:
    rng = random.Random(1)
    for number in range(count):
        yield f"sites/{number // 40}/cluster-{number}.yaml", cluster_template(number, rng)


def workload(name: str, rng: random.Random, command: str = "/bin/app", flags: str = "") -> str:
    variables = "".join(
        f"            - {{name: {word.upper()}, value: {rng.choice(WORDS)}}}\n"
        for word in rng.sample(WORDS, rng.randrange(1, 20))
    )
    return f"""\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {name}
spec:
  selector:
    matchLabels: {{app: {name}}}
  template:
    spec:
      containers:
        - name: main
          image: registry.example.com/{name}:{rng.randrange(99)}
          command:
            - {command}
{flags}            - --v=2
          env:
{variables}"""


def manager(name: str, rng: random.Random) -> str:
    flags = "            - --cluster-lease-duration=60s\n            - --kube-api-qps=40\n"
    return workload(name, rng, "/bin/karmada-controller-manager", flags)


def sparse(count: int) -> Files:
    rng = random.Random(2)
    yield ".gitignore", "".join(f"{word}-cache/\n*.{word}\n" for word in WORDS)
    for number in range(count):
        stem = f"{WORDS[number % 23]}/{number // 500}/{rng.choice(WORDS)}-{number}"
        prose = "\n".join(" ".join(rng.choices(WORDS, k=12)) for _ in range(rng.randrange(5, 60)))
        if number % 1000 == 0:
            yield stem + ".yaml", cluster_template(number, rng)
        elif number % 3 == 0:
            yield stem + ".yaml", workload(rng.choice(WORDS), rng)
        else:
            yield stem + rng.choice([".md", ".go", ".txt"]), prose + "\n"


def repeated(suffix: str, text: Callable[[int, random.Random], str]) -> Generator:
    def generate(count: int) -> Files:
        rng = random.Random(3)
        for number in range(count):
            yield f"{number // 50}/templates/{number}{suffix}", text(number, rng)

    return generate


def dashboard(number: int, rng: random.Random) -> str:
    metrics = ["cluster_ready_state", "cluster_node_number", "up", "http_requests_total"]
    panels = [
        {"title": rng.choice(WORDS), "type": "timeseries", "gridPos": {"h": 8, "w": 12, "x": 0, "y": panel},
         "targets": [{"expr": f'sum by (cluster_name) ({rng.choice(metrics)}{{cluster_name=~"$name"}})',
                      "legendFormat": "{{cluster_name}}", "refId": "A"}]}
        for panel in range(20)
    ]
    return json.dumps({"title": str(number), "schemaVersion": 39, "panels": panels}, indent=2)


def helm_template(number: int, rng: random.Random) -> str:
    body = control_plane(f"{{{{ .Release.Name }}}}-{number}", "v1alpha3", "DockerMachineTemplate", rng)
    return f"{{{{- if .Values.enabled }}}}\n{body}{{{{- end }}}}\n---\n" + manager("{{ .Release.Name }}", rng)


def go_file(number: int, rng: random.Random) -> str:
    functions = "".join(
        f"\nfunc {word}{number}(c *v1alpha4.Cluster) bool {{\n\treturn c.Spec.Paused // {rng.choice(WORDS)}\n}}\n"
        for word in WORDS
    )
    return f'package fleet\n\nimport "sigs.k8s.io/cluster-api/api/v1alpha4"\n{functions}'


def guide(number: int, rng: random.Random) -> str:
    return (
        f"# Site {number}\n\nRun `clusterctl config cluster demo`.\n\n```yaml\n{cluster_template(number, rng)}```\n\n"
        "```sh\nkarmadactl init \\\n  --etcd-init-image=alpine \\\n  --etcd-replicas=3\n```\n"
    )


def overlays(count: int) -> Files:
    rng = random.Random(4)
    yield "base/kustomization.yaml", "resources: [plane.yaml, manager.yaml]\n"
    yield "base/plane.yaml", control_plane("main", "v1alpha3", "DockerMachineTemplate", rng)
    yield "base/manager.yaml", manager("manager", rng)
    for number in range(count):
        yield f"overlays/{number}/kustomization.yaml", f"""\
resources: [../../base]
patches:
  - target: {{group: controlplane.cluster.x-k8s.io, version: v1alpha3, kind: KubeadmControlPlane}}
    patch: |-
      - {{op: add, path: /spec/infrastructureTemplate/name, value: {rng.choice(WORDS)}}}
  - target: {{kind: Deployment}}
    patch: |-
      - {{op: replace, path: /spec/template/spec/containers/0/command/2, value: --kube-api-qps={number}}}
"""


def one_file(count: int) -> Files:
    rng = random.Random(5)
    planes = (control_plane(f"c{n}", "v1alpha3", "DockerMachineTemplate", rng) for n in range(count))
    yield "all.yaml", "---\n".join(planes)


def minified_list(count: int) -> Files:
    """One line, with no line break at its end."""
    rng = random.Random(7)

    def plane(name: str) -> dict[str, object]:
        template = {"apiVersion": "infrastructure.cluster.x-k8s.io/v1alpha3", "kind": "DockerMachineTemplate"}
        files = [{"path": f"/etc/{word}", "content": " ".join(rng.choices(WORDS, k=9))} for word in WORDS[:5]]
        return {"apiVersion": "controlplane.cluster.x-k8s.io/v1alpha3", "kind": "KubeadmControlPlane",
                "metadata": {"name": name},
                "spec": {"infrastructureTemplate": template | {"name": name}, "kubeadmConfigSpec": {"files": files}}}

    items = [plane(f"c{number}") for number in range(count)]
    yield "all.json", json.dumps({"apiVersion": "v1", "kind": "List", "items": items}, separators=(",", ":"))


def namesakes(count: int) -> Files:
    rng = random.Random(6)
    for number in range(count // 2):
        template = header("infrastructure", "v1alpha4", "DockerMachineTemplate", "same")
        yield f"templates/{number // 100}/{number}.yaml", template
        yield f"planes/{number // 100}/{number}.yaml", control_plane("same", "v1alpha4", "DockerMachineTemplate", rng)
