"""Timing whole commands, with every process that they start."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

HERE = Path(__file__).parent
EXACTAM = (sys.executable, "-m", "exactam")


class Cost(NamedTuple):
    cpu: float  # seconds
    wall: float


def once(command: Sequence[object], folder: Path | None = None) -> Cost:
    """Run in an empty folder, unless one is given."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryDirectory() as scratch:
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        words = list(map(str, command))
        run = subprocess.run(words, cwd=folder or scratch, env=environment, capture_output=True, text=True)
        after, wall = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter() - start
    if run.returncode:
        sys.exit(f"{' '.join(words)} failed:\n{run.stdout}{run.stderr}")
    return Cost(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall)


def cost(command: Sequence[object], runs: int = 3) -> Cost:
    return Cost(*map(median, zip(*(once(command) for _ in range(runs)), strict=True)))


def added(command: Callable[[int], Sequence[object]], few: int, many: int) -> float:
    """CPU milliseconds for each item beyond the first few."""
    return 1000 * (cost(command(many)).cpu - cost(command(few)).cpu) / (many - few)


def print_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
