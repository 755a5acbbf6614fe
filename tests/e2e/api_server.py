"""A real kube-apiserver with its etcd, on loopback."""
import gzip
import json
import socket
import subprocess
import time

import pytest

TOKENS = {"admin": "system:masters", "limited": "limited"}


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


class ApiServer:
    def __init__(self, folder, tool, shared):
        self.folder, self.tool, self.shared = folder, tool, shared
        self.port = free_port()
        self.processes = []
        self.kubeconfig = self.write_kubeconfig("admin")

    def write_kubeconfig(self, user):
        """`admin` may do anything; `limited` only what a test grants it."""
        cluster = {
            "server": f"https://127.0.0.1:{self.port}",
            "certificate-authority": str(self.folder / "apiserver.crt"),
        }
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "loopback",
            "clusters": [{"name": "loopback", "cluster": cluster}],
            "users": [{"name": user, "user": {"token": f"token-{user}"}}],
            "contexts": [{"name": "loopback", "context": {"cluster": "loopback", "user": user}}],
        }
        path = self.folder / f"{user}.kubeconfig"
        path.write_text(json.dumps(config))
        return path

    def spawn(self, name, *flags):
        with open(self.folder / f"{name}.log", "wb") as log:
            self.processes.append(subprocess.Popen([self.tool(name), *flags], stdout=log, stderr=log))

    def start(self):
        client, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
        key, tokens = self.folder / "accounts.key", self.folder / "tokens.csv"
        subprocess.run([self.tool("openssl"), "genrsa", "-out", key], check=True, capture_output=True)
        tokens.write_text("".join(f"token-{u},{u},{u},{group}\n" for u, group in TOKENS.items()))
        self.spawn(
            "etcd",
            f"--data-dir={self.folder}/etcd",
            f"--listen-client-urls={client}",
            f"--advertise-client-urls={client}",
            f"--listen-peer-urls={peer}",
            f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
            "--unsafe-no-fsync",
        )
        self.spawn(
            "kube-apiserver",
            f"--etcd-servers={client}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            f"--secure-port={self.port}",
            f"--cert-dir={self.folder}",
            f"--token-auth-file={tokens}",
            "--authorization-mode=RBAC",
            "--disable-admission-plugins=ServiceAccount",
            f"--service-account-key-file={key}",
            f"--service-account-signing-key-file={key}",
            "--service-account-issuer=https://127.0.0.1",
        )
        deadline = time.monotonic() + 120
        while self.kubectl("get", "namespace", "default", check=False).returncode != 0:
            assert time.monotonic() < deadline, (self.folder / "kube-apiserver.log").read_text()
            time.sleep(0.3)

    def stop(self):
        for process in reversed(self.processes):
            process.kill()
            process.wait()

    def kubectl(self, *words, stdin="", check=True):
        command = [self.tool("kubectl"), f"--kubeconfig={self.kubeconfig}"]
        command += [f"--cache-dir={self.folder}/cache", *words]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
        assert not check or done.returncode == 0, done.stderr
        return done

    def install(self, *crd_sets):
        """Installs sets from upstream/crds, such as `cluster-api-v1.0.5`."""
        for name in crd_sets:
            text = gzip.decompress((self.shared / f"upstream/crds/{name}.yaml.gz").read_bytes())
            self.kubectl("apply", "--server-side", "-f", "-", stdin=text.decode())
        self.kubectl("wait", "--for=condition=Established", "--timeout=120s", "crd", "--all")


@pytest.fixture(scope="module")
def api_server(tmp_path_factory, tool, shared):
    """An empty cluster for one test module."""
    server = ApiServer(tmp_path_factory.mktemp("cluster"), tool, shared)
    try:
        server.start()
        yield server
    finally:
        server.stop()
