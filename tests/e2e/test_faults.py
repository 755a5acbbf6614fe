"""Full disks, signals and other accidents. strace makes them happen at a chosen system call."""
import itertools
import os
import resource
import signal
import subprocess

import pytest
from samples import LINKED, NEW_SCRIPT, OLD_SCRIPT, snapshot
from terminal import Terminal

FILES = {**LINKED, "init.sh": OLD_SCRIPT}
OLD = {name: text.encode() for name, text in FILES.items()}
NEW = {name: text.replace(b"v1alpha3", b"v1beta1") for name, text in OLD.items()} | {
    "init.sh": NEW_SCRIPT.encode()
}
RENAME = "?renameat,?renameat2"


@pytest.fixture
def run(binary, repo):
    def run_plugin(*words, under=(), **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.run([*under, binary, *words], cwd=repo, text=True, check=False, **options)

    return run_plugin


@pytest.fixture
def rewrite_with(run, write, tool):
    """Rewrites fresh files, with a fault at the given occurrence of a system call."""

    def rewrite(call, fault, when):
        write(FILES)
        strace = [tool("strace"), "-fo", os.devnull, "-e", f"inject={call}:{fault}:when={when}"]
        return run("rewrite", "--quiet", "--no-prove", under=strace)

    return rewrite


@pytest.fixture
def unprivileged(tool):
    """A prefix under which file modes count, for root too."""
    if os.geteuid() != 0:
        return []
    return [tool("setpriv"), "--inh-caps=-all", "--bounding-set=-dac_override,-dac_read_search"]


@pytest.mark.parametrize("call", ["write", RENAME])
@pytest.mark.parametrize("when", [1, 2, 3, 4])
def test_a_full_disk_leaves_the_tree_as_it_was(rewrite_with, repo, call, when):
    done = rewrite_with(call, "error=ENOSPC", when)
    assert done.returncode == 2 and "No space left" in done.stderr
    assert snapshot(repo) == OLD


def test_a_file_size_limit_leaves_the_tree_as_it_was(run, write, repo):
    write(FILES)
    done = run("rewrite", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (80, 80)))
    assert (done.returncode, snapshot(repo)) == (2, OLD)


def test_a_read_only_folder_leaves_the_tree_as_it_was(run, write, repo, unprivileged):
    write(FILES)
    (repo / "prod").chmod(0o555)
    done = run("rewrite", under=unprivileged)
    assert done.returncode == 2 and "cannot write prod/paused.yaml" in done.stderr
    assert snapshot(repo) == OLD


@pytest.mark.parametrize("name, mode", [("hub/a.sh", 0o000), ("hub", 0o000), ("hub", 0o444)])
def test_what_cannot_be_read_is_not_called_clean(run, write, repo, unprivileged, name, mode):
    write({"hub/a.sh": OLD_SCRIPT, "b.sh": OLD_SCRIPT})
    (repo / name).chmod(mode)
    done = run("rewrite", under=unprivileged)
    assert done.returncode == 3 and "Permission denied" in done.stderr
    assert (repo / "b.sh").read_text() == NEW_SCRIPT


@pytest.mark.parametrize("call, code, files", [("fchmod", 2, OLD), (RENAME, 0, NEW)])
def test_ctrl_c_leaves_all_or_nothing(rewrite_with, repo, call, code, files):
    assert rewrite_with(call, "signal=INT", 2).returncode == code
    assert snapshot(repo) == files


@pytest.mark.parametrize("call", ["fchown", "fchmod", RENAME, "unlinkat"])
def test_the_next_run_finishes_a_killed_one(rewrite_with, migrate, repo, call):
    for when in itertools.count(1):
        if rewrite_with(call, "signal=KILL", when).returncode != -signal.SIGKILL:
            break
        killed = snapshot(repo)
        assert all(killed[name] in (OLD[name], NEW[name]) for name in FILES)
        migrate("check", exits=1)
        assert snapshot(repo) == killed
        migrate("rewrite")
        assert snapshot(repo) == NEW
    assert when > 1


def test_finishing_keeps_an_edit_made_after_the_kill(rewrite_with, migrate, write, repo):
    rewrite_with(RENAME, "signal=KILL", 3)
    write({"init.sh": OLD_SCRIPT + "echo done\n"})
    migrate("rewrite")
    assert snapshot(repo) == NEW | {"init.sh": NEW["init.sh"] + b"echo done\n"}


@pytest.mark.parametrize("command, files", [("diff", OLD), ("rewrite", NEW)])
def test_a_closed_pipe_ends_quietly(run, write, repo, command, files):
    write(FILES)
    reader, writer = os.pipe()
    os.close(reader)
    done = run(command, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr, snapshot(repo)) == (-signal.SIGPIPE, "", files)


@pytest.mark.parametrize("command, code", [("diff", 2), ("rewrite", 0)])
def test_output_that_cannot_be_stored_is_said(run, write, command, code):
    write(FILES)
    with open("/dev/full", "wb") as full:
        done = run(command, stdout=full)
    assert done.returncode == code and "No space left" in done.stderr


@pytest.mark.parametrize(
    "words", ["diff", "check", "check -o json", "check -o github", "check -o markdown", "rewrite -i"]
)
def test_control_characters_cannot_drive_the_terminal(binary, write, repo, words):
    controls = "\x1b]0;title\x07\u009b2J\u202e"
    write({f"{controls}.sh": f"{OLD_SCRIPT}# {controls}\n"})
    terminal = Terminal([binary, *words.split(), "--color=never"], repo)
    terminal.type("y\n")
    shown = terminal.finish()
    assert "title" in shown and not set(shown) & set("\x1b\x07\u009b\u202e")


def test_a_pipe_that_does_not_block_gets_the_whole_patch(binary, write, repo):
    write({"a.sh": OLD_SCRIPT * 2000})
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with subprocess.Popen([binary, "diff"], cwd=repo, stdout=writer), open(reader, "rb", 0) as pipe:
        os.close(writer)
        patch = b"".join(iter(lambda: pipe.read(16), b""))
    assert patch.count(b"\n+karmadactl") == 2000
