#!/usr/bin/env python3
"""Seeded inputs that behave like whole repositories: most files hold a trigger word, and few need a change."""
import random

from inputs import WORDS, Files, cluster_template, control_plane, manager, workload

RELEASE = "v1.8.0"


def paragraph(rng: random.Random) -> str:
    return " ".join(rng.choices([*WORDS, "Karmada", "karmadactl", "`karmada-agent`"], k=rng.randrange(30, 120))) + ".\n"


def policy(rng: random.Random) -> str:
    return f"""\
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata:
  name: {rng.choice(WORDS)}
spec:
  resourceSelectors:
    - {{apiVersion: apps/v1, kind: Deployment, name: {rng.choice(WORDS)}}}
  placement:
    clusterAffinity:
      clusterNames: [{", ".join(rng.sample(WORDS, 3))}]
"""


def page(rng: random.Random) -> str:
    code = [f"```yaml\n{policy(rng)}```\n", f"```yaml\n{workload(rng.choice(WORDS), rng)}```\n",
            f"```sh\nkubectl --kubeconfig karmada.config get clusters {rng.choice(WORDS)}\n```\n"]
    if rng.random() < 0.03:
        code.append("```sh\nkarmadactl init --etcd-init-image=alpine\nkarmadactl get pods\n```\n")
    return "\n".join(paragraph(rng) if rng.random() < 0.8 else rng.choice(code) for _ in range(rng.randrange(10, 50)))


def website(count: int) -> Files:
    """A manual with a copy for each earlier release."""
    rng = random.Random(8)
    yield "install.md", f"```sh\nhelm install karmada karmada-charts/karmada --version {RELEASE}\n```\n"
    for number in range(count):
        release = number % 8
        yield (f"versioned_docs/version-v1.{release}/" if release else "docs/") + f"{number // 100}/{number}.md", page(rng)


def go_source(rng: random.Random) -> str:
    imports = ["github.com/karmada-io/karmada/pkg/util", "sigs.k8s.io/cluster-api/api/v1beta1", "k8s.io/klog/v2"]
    functions = "".join(
        f'\n// {rng.choice(WORDS)} reconciles a cluster.\nfunc f{n}(name string) error {{\n'
        f'\treturn fmt.Errorf("{" ".join(rng.choices(WORDS, k=8))}: %s", name)\n}}\n'
        for n in range(rng.randrange(5, 120)))
    return "package work\n\nimport (\n" + "".join(f'\t"{path}"\n' for path in rng.sample(imports, 2)) + f")\n{functions}"


def definition(number: int, rng: random.Random) -> str:
    fields = "".join(f"            {word}{n}:\n              description: {paragraph(rng)}              type: string\n"
                     for n in range(8) for word in WORDS)
    return ("apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n"
            f"metadata:\n  name: kind{number}s.example.karmada.io\nspec:\n  group: example.karmada.io\n  versions:\n"
            f"    - name: v1\n      schema:\n        openAPIV3Schema:\n          properties:\n{fields}")


def component(number: int, rng: random.Random) -> str:
    """A manager that needs an edit at several stops."""
    old = "".join(f"            - --{flag}\n" for flag in
                  ("bind-address=0.0.0.0", "secure-port=10357", "failover-eviction-timeout=30s", "cluster-lease-duration=60s"))
    text = workload(f"manager-{number}", rng, "/bin/karmada-controller-manager", old)
    start = text.index("registry.example.com")
    return f"{text[:start]}docker.io/karmada/karmada-controller-manager:{RELEASE}{text[text.index(chr(10), start):]}"


def source_tree(count: int) -> Files:
    """A Go project with its vendored code, definitions and manifests."""
    rng = random.Random(9)
    for number in range(count):
        folder = f"{'vendor/example.com' if number % 2 else 'pkg'}/{number // 40}"
        if number % 200 == 0:
            yield f"config/crds/{number}.yaml", definition(number, rng)
        elif number % 500 == 1:
            yield f"deploy/{number}.yaml", component(number, rng) + "---\n" + cluster_template(number, rng)
        elif number % 20 == 2:
            yield f"samples/{number}.yaml", policy(rng)
        else:
            yield f"{folder}/{number}.go", go_source(rng)


def fleet(count: int) -> Files:
    rng = random.Random(10)
    for number in range(count):
        yield f"hubs/{number}/manager.yaml", component(number, rng)


def charts(count: int) -> Files:
    rng = random.Random(11)
    for number in range(count):
        plane = control_plane("{{ .Release.Name }}", "v1alpha4", "DockerMachineTemplate", rng)
        yield f"{number}/Chart.yaml", f"apiVersion: v2\nname: chart-{number}\nversion: 0.1.0\n"
        yield f"{number}/values.yaml", "kubelet: {max-pods: \"200\"}\n"
        yield f"{number}/templates/plane.yaml", (plane + "    joinConfiguration:\n      nodeRegistration:\n"
                                                 "        kubeletExtraArgs: {{- toYaml .Values.kubelet | nindent 10 }}\n")


def unsafe_flags(count: int) -> Files:
    """One manual finding in each file."""
    rng = random.Random(12)
    for number in range(count):
        yield f"hubs/{number // 50}/{number}.yaml", manager("hub", rng).replace(
            "--kube-api-qps=40", "--feature-gates=Failover=true\n            - --failover-eviction-timeout=30s")
