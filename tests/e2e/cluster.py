"""Objects for a test cluster, and a way to run the plugin that proves it changed nothing."""
import contextlib
import http.client
import http.server
import json
import shlex
import socket
import ssl
import threading


def manifest(api_version, kind, name, namespace=None, **fields):
    metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def deployment(name, namespace, *flags, image=None):
    container = {"name": name, "image": image or f"docker.io/karmada/{name}:v1.17.5", "command": [f"/bin/{name}", "--v=2", *flags]}
    template = {"metadata": {"labels": {"app": name}}, "spec": {"containers": [container]}}
    return manifest("apps/v1", "Deployment", name, namespace, spec={"selector": {"matchLabels": {"app": name}}, "template": template})


def policy(name, namespace, **spec):
    selectors = [{"apiVersion": "apps/v1", "kind": "Deployment"}]
    return manifest("policy.karmada.io/v1alpha1", "PropagationPolicy", name, namespace, spec={"resourceSelectors": selectors, **spec})


class Cluster:
    def __init__(self, server):
        self.server = server
        self.log = server.folder / "calls.log"
        self.kubectl = server.folder / "logging-kubectl"
        real, log = shlex.quote(server.tool("kubectl")), shlex.quote(str(self.log))
        self.kubectl.write_text(f'#!/bin/sh\necho "$*" >> {log}\nexec {real} "$@"\n')
        self.kubectl.chmod(0o755)

    def apply(self, *objects):
        self.server.kubectl("apply", "--server-side", "-f", "-", stdin="\n".join(map(json.dumps, objects)))

    def connection(self):
        trust = ssl.create_default_context(cafile=self.server.folder / "apiserver.crt")
        return contextlib.closing(http.client.HTTPSConnection("127.0.0.1", self.server.port, context=trust))

    def create_many(self, path, objects):
        """Much faster than kubectl, which limits its own rate."""
        headers = {"Authorization": "Bearer token-admin", "Content-Type": "application/json"}
        with self.connection() as connection:
            for each in objects:
                connection.request("POST", path, json.dumps(each), headers)
                with connection.getresponse() as response:
                    answer = response.read()
                assert response.status == 201, answer

    def writes(self):
        """The server's own count of requests that may store something, its own housekeeping aside."""
        lines = self.server.kubectl("get", "--raw", "/metrics").stdout.splitlines()
        return sorted(
            line for line in lines
            if line.startswith("apiserver_request_total{") and 'dry_run=""' in line
            and not any(f'verb="{verb}"' in line for verb in ("GET", "LIST", "WATCH"))
            and 'resource="leases"' not in line and 'subresource="status"' not in line
        )

    def calls(self):
        """The arguments of each kubectl that the last run started."""
        return self.log.read_text().splitlines()

    def run(self, migrate, command, *words, exits, user="admin"):
        kubeconfig = f"--kubeconfig={self.server.write_kubeconfig(user)}"
        self.log.write_text("")
        before = self.writes()
        env = {"KUBECTL_PATH": str(self.kubectl), "KUBECACHEDIR": str(self.server.folder / "cache")}
        done = migrate("cluster", command, kubeconfig, "--context=loopback", *words, exits=exits, env=env)
        assert before and self.writes() == before
        for call in self.calls():
            assert call.startswith(("config view ", "get --raw ", "apply --dry-run=server ")), call
            assert kubeconfig in call and "--context=loopback" in call
        return done

    @contextlib.contextmanager
    def proxied_kubeconfig(self, folder, prefix):
        """Points at a proxy that serves the cluster below `prefix`. Also gives the requests for other paths."""
        stray, connect, files = [], self.connection, self.server.folder

        class Proxy(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                if not self.path.startswith((f"{prefix}/api", f"{prefix}/version")):
                    stray.append(self.path)
                with connect() as connection:
                    connection.request("GET", self.path.removeprefix(prefix), headers={"Authorization": self.headers["Authorization"]})
                    with connection.getresponse() as response:
                        self.send_response(response.status)
                        self.send_header("Content-Type", "application/json")
                        self.end_headers()
                        self.wfile.write(response.read())

        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(files / "apiserver.crt", files / "apiserver.key")
        names = set()
        tls.sni_callback = lambda _socket, name, _context: names.add(name)
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
            proxy.socket = tls.wrap_socket(proxy.socket, server_side=True)
            config = json.loads(self.server.kubeconfig.read_text())
            config["clusters"][0]["cluster"].update({"server": f"https://127.0.0.1:{proxy.server_port}{prefix}/", "tls-server-name": "kubernetes"})
            (folder / "proxied.kubeconfig").write_text(json.dumps(config))
            threading.Thread(target=proxy.serve_forever).start()
            try:
                yield folder / "proxied.kubeconfig", stray
            finally:
                proxy.shutdown()
        assert names == {"kubernetes"}

    @contextlib.contextmanager
    def silent_kubeconfig(self, folder):
        """Points at a port that this test holds and never answers on."""
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = listener.getsockname()[1]
            path = folder / "silent.kubeconfig"
            path.write_text(self.server.kubeconfig.read_text().replace(f":{self.server.port}", f":{port}"))
            yield path
