#!/usr/bin/env python3
"""Timing commands in turn, on trees that are put back between runs."""
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from inputs import Files


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Command:
    words: Sequence[str]
    exits: Sequence[int] = (0,)
    stdin: str | None = None


class Tree:
    def __init__(self, root: Path, files: Files) -> None:
        self.root = root
        self.names = []
        self.megabytes = 0.0
        for name, text in files:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            self.megabytes += (root / name).write_text(text) / 1e6
            self.names.append(name)

    def git(self, *words: str) -> None:
        subprocess.run(["git", *words], cwd=self.root, check=True, stdout=subprocess.DEVNULL)

    def commit(self) -> None:
        self.git("init", "--quiet")
        for key, value in [("user.name", "Benchmark"), ("user.email", "benchmark@example.com"),
                           ("commit.gpgsign", "false"), ("gc.auto", "0")]:
            self.git("config", key, value)
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message=Inputs")
        self.git("gc", "--quiet")

    def restore(self) -> None:
        self.git("checkout", "--quiet", "--", ".")
        os.sync()

    def drop(self, branch: str) -> None:
        self.git("update-ref", "-d", f"refs/heads/{branch}")

    def run(self, command: Command) -> Cost:
        """GNU time reports the peak memory, because a child of Python starts with Python's own."""
        source = self.root / command.stdin if command.stdin else Path(os.devnull)
        with open(source, "rb") as stdin, tempfile.NamedTemporaryFile() as peak:
            start = time.perf_counter()
            done = subprocess.run(["time", "--quiet", "--format=%M", f"--output={peak.name}", *command.words],
                                  cwd=self.root, stdin=stdin, stdout=subprocess.PIPE,
                                  stderr=subprocess.DEVNULL, check=False)
            seconds = time.perf_counter() - start
            kilobytes = int(peak.read())
        if done.returncode not in command.exits:
            raise SystemExit(f"{' '.join(command.words[:4])} exited {done.returncode}")
        return Cost(seconds, kilobytes / 1000)

    def race(self, commands: Sequence[Command], rounds: int, reset: Callable[[], None] | None = None) -> list[Cost]:
        """The median cost of each command, over rounds in which they take turns."""
        costs: list[list[Cost]] = [[] for _ in commands]
        for _ in range(rounds):
            for command, own in zip(commands, costs):
                own.append(self.run(command))
                if reset:
                    reset()
        return [Cost(statistics.median(c.seconds for c in own), max(c.megabytes for c in own)) for own in costs]
