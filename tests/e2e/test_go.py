"""Migrated Go code passes the real gofmt, and compiles against the signatures of v1.0."""
import os
import subprocess

import pytest

CAPI = "sigs.k8s.io/cluster-api"

# Stand-ins for the packages of the old releases and of v1.0.
TYPES = "type Cluster struct{ Name string }\ntype Machine struct{}\nconst TemplateSuffix = \"Template\"\n"
IMAGES = "func ModifyImageRepository(image, name string) (string, error)\nfunc ModifyImageTag(image, tag string) (string, error)\nfunc ImageTagIsValid(tag string) bool\nfunc SemverToOCIImageTag(version string) string\n"
PAUSES = "func IsPaused(cluster, object interface{}) bool\nfunc HasPausedAnnotation(object interface{}) bool\n"
KINDS = {
    "exp/api": "MachinePool",
    "exp/addons/api": "ClusterResourceSet",
    "bootstrap/kubeadm/api": "KubeadmConfig",
    "controlplane/kubeadm/api": "KubeadmControlPlane",
    "test/infrastructure/docker/api": "DockerCluster",
    "test/infrastructure/docker/exp/api": "DockerMachinePool",
}
OLD = {
    "api/v1alpha4": TYPES + 'const ClusterTopologyLabelName, MachineNodeNameIndex, MachineProviderIDIndex = "a", "b", "c"\n',
    "api/v1alpha4/index": "func AddDefaultIndexes(ctx, manager interface{}) error\n",
    "cmd/version": "func Get() string\n",
    "controllers/external": 'const TemplateSuffix = "Template"\n',
    "controllers/noderefutil": "func AddMachineNodeIndex(ctx, manager interface{}) error\n",
    "util": "func RandomString(n int) string\nfunc ParseMajorMinorPatch(version string) (int, error)\n" + IMAGES + PAUSES,
    "util/conversion": "func ConvertReferenceAPIContract(ctx int, client string, config bool, ref *int) error\n",
    **{f"{package}/v1alpha4": f"type {kind} struct{{}}\n" for package, kind in KINDS.items()},
}
NEW = {
    "api/v1beta1": TYPES + 'const ClusterTopologyOwnedLabel = "a"\n',
    "api/v1beta1/index": 'func AddDefaultIndexes(ctx, manager interface{}) error\nfunc ByMachineNode(ctx, manager interface{}) error\nconst MachineNodeNameField, MachineProviderIDField = "b", "c"\n',
    "version": "func Get() string\n",
    "util": "func RandomString(n int) string\n",
    "util/annotations": PAUSES,
    "util/container": IMAGES,
    "util/conversion": "func UpdateReferenceAPIContract(ctx int, client string, ref *int) error\n",
    "util/version": "func ParseMajorMinorPatchTolerant(version string) (int, error)\n",
    **{f"{package}/v1beta1": f"type {kind} struct{{}}\n" for package, kind in KINDS.items()},
}

MODULE = {
    "go.mod": f"module example.com/rack\n\ngo 1.13\n\nrequire {CAPI} v0.4.8\n\nreplace {CAPI} => ../cluster-api\n",
    "stamp.go": 'package rack\n\nvar container = "dev"\n',
    "kinds.go": f"""package rack

import (
	bootstrapv1 "{CAPI}/bootstrap/kubeadm/api/v1alpha4"
	. "{CAPI}/controlplane/kubeadm/api/v1alpha4"
	addonsv1 "{CAPI}/exp/addons/api/v1alpha4"
	"{CAPI}/exp/api/v1alpha4"
	dockerv1 "{CAPI}/test/infrastructure/docker/api/v1alpha4"
	_ "{CAPI}/test/infrastructure/docker/exp/api/v1alpha4"
)

type Site struct {{
	Config bootstrapv1.KubeadmConfig
	Plane  KubeadmControlPlane
	Addons addonsv1.ClusterResourceSet
	Docker dockerv1.DockerCluster

	Pool v1alpha4.MachinePool `json:"pool"` // workers
	Size int                  `json:"size"` // per zone
}}
""",
    "helpers.go": f"""package rack

import (
	"{CAPI}/api/v1alpha4"         // types
	"{CAPI}/cmd/version"          // stamp
	"{CAPI}/controllers/external" // suffix
	"{CAPI}/controllers/noderefutil"
	"{CAPI}/util"
	"{CAPI}/util/conversion"
)

var keys = map[string]string{{
	v1alpha4.ClusterTopologyLabelName: version.Get(),           // owned
	v1alpha4.MachineNodeNameIndex:     external.TemplateSuffix, // node
	v1alpha4.MachineProviderIDIndex:   util.RandomString(3),    // provider
}}

func setup(cluster *v1alpha4.Cluster, config bool, annotations []string) error {{
	util.ParseMajorMinorPatch(cluster.Name)      // tolerant
	util.ModifyImageRepository("a", container)   // mirror
	util.ModifyImageTag("a", "b")                // tag
	util.ImageTagIsValid(util.SemverToOCIImageTag("c"))
	if util.IsPaused(cluster, nil) || util.HasPausedAnnotation(annotations) {{
		v1alpha4 := v1alpha4.Cluster{{}}
		return conversion.ConvertReferenceAPIContract(0, v1alpha4.Name, config, nil)
	}}
	return noderefutil.AddMachineNodeIndex(nil, nil)
}}
""",
    "indexes.go": f"""package rack

import "{CAPI}/api/v1alpha4/index"

var addIndexes = index.AddDefaultIndexes
""",
}


@pytest.fixture
def go(tool, repo, tmp_path):
    """go(packages) builds the repository offline, against stand-ins for these packages."""

    def build(packages):
        root = tmp_path / "cluster-api"
        for old in root.glob("**/*.go"):
            old.unlink()
        for package, declarations in packages.items():
            lines = (line + " { panic(0) }" * line.startswith("func") for line in declarations.splitlines())
            (root / package).mkdir(parents=True, exist_ok=True)
            (root / package / "api.go").write_text(f"package {package.split('/')[-1]}\n" + "\n".join(lines) + "\n")
        (root / "go.mod").write_text(f"module {CAPI}\n")
        offline = {"GOPROXY": "off", "GOTOOLCHAIN": "local", "GOWORK": "off", "GOFLAGS": "", "CGO_ENABLED": "0"}
        folders = {"GOCACHE": str(tmp_path / "cache"), "GOPATH": str(tmp_path / "gopath")}
        command = [tool("go"), "build", "./..."]
        return subprocess.run(command, cwd=repo, env={**os.environ, **offline, **folders}, capture_output=True, text=True, check=False)

    return build


def gofmt(tool, repo, flag):
    return subprocess.run([tool("gofmt"), flag, "."], cwd=repo, capture_output=True, text=True, check=True).stdout


def test_a_module_with_every_moved_symbol_compiles_and_is_formatted(tool, repo, write, migrate, go):
    write(MODULE)
    gofmt(tool, repo, "-w")
    assert go(OLD).stderr == ""
    assert go(NEW).returncode != 0

    migrate("rewrite")

    assert go(NEW).stderr == ""
    assert gofmt(tool, repo, "-l") == ""
    assert f"go 1.16\n\nrequire {CAPI} v1.0.5\n" in (repo / "go.mod").read_text()
    assert migrate("diff").stdout == ""


def test_part_of_a_module_is_not_migrated_alone(repo, write, migrate):
    write(MODULE)
    done = migrate("rewrite", "--exclude", "go.mod", exits=3)
    assert "go.mod" in done.stderr
    assert {name: (repo / name).read_text() for name in MODULE} == MODULE
