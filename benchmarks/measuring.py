"""Timing whole processes, for the other scripts here."""

import compileall
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

TUTOR = [sys.executable, "-m", "tutor"]

# pip compiles what it installs, but not a checkout. With PYTHONDONTWRITEBYTECODE set, each run would time the compiler.
compileall.compile_dir(str(files("tutor")), quiet=1)

# A child's peak memory starts at its parent's, so a small process stands between.
LAUNCHER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
started = time.perf_counter()
_, ended, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(os.waitstatus_to_exitcode(ended), time.perf_counter() - started, usage.ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest single process."""


def process_cost(command: Sequence[object], repeats: int = 3, status: int = 0, cwd: Path | None = None) -> Cost:
    """The best of several runs."""
    costs = []
    for _ in range(repeats):
        words = list(map(str, command))
        launched = subprocess.run([sys.executable, "-S", "-c", LAUNCHER, *words], capture_output=True, cwd=cwd)
        ended, seconds, kilobytes = launched.stdout.split()
        if int(ended) != status:
            raise SystemExit(f"status {int(ended)} from: {' '.join(words)}")
        costs.append(Cost(float(seconds), int(kilobytes) / 1024))
    return min(costs)


def call_seconds(call: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return min(times)


def table(*titles: str) -> None:
    print(f"\n| {' | '.join(titles)} |\n|{'---|' * len(titles)}")


def row(*cells: object) -> None:
    print(
        "| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True
    )
