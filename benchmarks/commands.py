"""Each command from start to finish, and how it grows with its input and with a second core."""

import csv
import json
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from benchmarks.timing import EXACTAM, cost, once, print_table
from exactam.starters import examples

_EXAM = examples() / "exam.toml"
_COMMANDS = [
    "--version",
    "--help",
    "list",
    "show gridworld/value-iteration",
    f"solve {examples() / 'instances' / 'lecture-question-14.toml'}",
    "sheet game-tree",
    "sheet reinforcement",
    "demo",
]


def _blueprint(folder: Path, problems: int) -> Path:
    forms = [
        "game-tree/pruning",
        "route-choice/mixed-equilibrium",
        "gridworld/value-iteration",
        "fairness/parity",
    ]
    path = folder / f"{problems}.json"
    entries = [{"form": form, "count": problems // len(forms)} for form in forms]
    path.write_text(json.dumps({"title": "Long", "seed": "benchmark", "problems": entries}))
    return path


def _marking(folder: Path, students: int) -> Sequence[object]:
    """A class in which everyone has answered A throughout."""
    built = folder / f"class-{students}"
    once([*EXACTAM, "build", _EXAM, "--to", "latex", "--only", "papers", "--versions", students, "-o", built])
    [blank] = (built / "marking").glob("*responses*.csv")
    with blank.open(encoding="utf-8-sig", newline="") as file:
        heads, *rows = csv.reader(file)
    with (built / "filled.csv").open("w", encoding="utf-8", newline="") as file:
        filled = ([row[0], f"s{at}", *row[2:-24], *"A" * 24] for at, row in enumerate(rows))
        csv.writer(file).writerows([heads, *filled])
    return ["mark", built, built / "filled.csv", "-o", "marks"]


def _growth(folder: Path) -> Iterator[Sequence[object]]:
    def build(arguments: str) -> Callable[[int], Sequence[object]]:
        return lambda n: ["build", _EXAM, *arguments.split(), "--versions", n, "--jobs", 1]

    jobs: list[tuple[str, int, Callable[[int], Sequence[object]]]] = [
        ("students, to pdf with keys and solutions", 10, build("--to pdf")),
        ("students, to latex", 10, build("--to latex")),
        ("variants, to moodle", 20, build("--to moodle")),
        ("variants, to canvas", 10, build("--to canvas")),
        ("problems, to pdf", 20, lambda n: ["build", _blueprint(folder, n), "--to", "pdf", "--jobs", 1]),
        ("problems, to prairielearn", 20, lambda n: ["build", _blueprint(folder, n), "--to", "prairielearn"]),
        ("responses, marked", 40, lambda n: _marking(folder, n)),
        ("variants, checked", 200, lambda n: ["check", "fairness/parity", "--count", n, "--jobs", 1]),
    ]
    for name, few, arguments in jobs:
        small, large = (once([*EXACTAM, *arguments(n)]).cpu for n in (few, 10 * few))
        yield f"{few} and {10 * few} {name}", f"{small:.1f}", f"{large:.1f}", f"{large / small:.1f}"


def _cores() -> Iterator[Sequence[object]]:
    for name, arguments in {
        "400 papers": ["build", _EXAM, "--to", "pdf", "--only", "papers", "--versions", 400],
        "check of one family": ["check", "game-tree"],
    }.items():
        one, two = (once([*EXACTAM, *arguments, "--jobs", jobs]).wall for jobs in (1, 2))
        yield name, f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}"


def main() -> None:
    timed = ((words, cost([*EXACTAM, *words.split(" ", 1)])) for words in _COMMANDS)
    print_table(
        ["Command", "Wall s", "CPU s"],
        (
            (f"`{words.replace(f'{examples().parent}/', '')}`", f"{took.wall:.2f}", f"{took.cpu:.2f}")
            for words, took in timed
        ),
    )
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Ten times the input", "Small, CPU s", "Large, CPU s", "Ratio"], _growth(Path(folder)))
    print_table(["Job", "One core, wall s", "Two cores, wall s", "Ratio"], _cores())
