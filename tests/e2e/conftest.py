"""Fixtures for the tests that run the built plugin beside real tools."""
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

pytest_plugins = ["api_server"]

# A shell's background job ignores Ctrl-C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def missing(what):
    """Skips visibly, unless every partner is required, as in CI."""
    if os.environ.get("KARMADA_MIGRATE_REQUIRE_ALL"):
        pytest.fail(f"{what} is required")
    pytest.skip(f"needs {what}")


@pytest.fixture(scope="session")
def binary():
    return Path(os.environ.get("KARMADA_MIGRATE_BINARY", ROOT / "build/kubectl-karmada_migrate"))


@pytest.fixture(scope="session")
def tool():
    """tool("helm") is that program's path."""
    return lambda name: shutil.which(name) or missing(name)


@pytest.fixture(scope="session")
def old_kubectl():
    """The path of kubectl 1.31, which builds and requests differently from the current one."""
    return os.environ.get("KARMADA_MIGRATE_OLD_KUBECTL") or missing("KARMADA_MIGRATE_OLD_KUBECTL")


@pytest.fixture(scope="session")
def shared():
    """The folder that holds upstream/. It is no part of a clone, so it is never required."""
    folder = os.environ.get("KARMADA_MIGRATE_SHARED")
    return Path(folder).resolve() if folder else pytest.skip("needs KARMADA_MIGRATE_SHARED")


@pytest.fixture
def repo(tmp_path):
    """An empty folder to migrate."""
    folder = tmp_path / "repo"
    folder.mkdir()
    return folder


@pytest.fixture
def write(repo):
    """write({"a/b.yaml": text}) puts files into the repository."""

    def write_files(files):
        for name, text in files.items():
            path = repo / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())

    return write_files


@pytest.fixture
def migrate(binary, repo):
    """migrate("diff", exits=1) runs the plugin in the repository and checks its exit code."""

    def run(*words, exits=0, stdin="", cwd=repo, env=None):
        done = subprocess.run(
            [binary, *words],
            cwd=cwd,
            input=stdin,
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=120,
            check=False,
        )
        assert done.returncode in (exits if isinstance(exits, tuple) else (exits,)), done.stderr
        return done

    return run
