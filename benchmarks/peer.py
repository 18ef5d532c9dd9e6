"""The benchmark exam, beside R/exams where it is installed."""

import json
import shutil
import subprocess
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import EXACTAM, HERE, added, print_table

_PRELUDE = "library(exams); set.seed(1); options(tinytex.install_packages = FALSE)"
_NAMES = {"nash": "a game", "grid": "a gridworld", "tree": "a tree, with its figure"}


def _ours(blueprint: Path, arguments: str, few: int, many: int) -> float:
    return added(
        lambda n: [*EXACTAM, "build", blueprint, *arguments.split(), "--jobs", 1, "--versions", n], few, many
    )


def _theirs(call: str, folder: Path, few: int, many: int) -> float | None:
    if (
        not shutil.which("Rscript")
        or subprocess.run(["Rscript", "-e", "library(exams)"], capture_output=True).returncode
    ):
        return None
    start = f"{_PRELUDE}; here <- {json.dumps(str(folder))}"
    return added(
        lambda n: ["Rscript", "-e", f"{start}; {call}, n = {n}, edir = here, dir = getwd())"], few, many
    )


def _rows(folder: Path, scratch: Path) -> Iterator[tuple[str, float, float | None]]:
    exam = HERE / "exam.toml"
    call = 'exams2pdf(rep(c("tree.Rnw", "nash.Rnw", "grid.Rnw"), 8), template = file.path(here, "paper.tex")'
    paper = _theirs(call, folder, 1, 5)
    yield "a PDF paper", _ours(exam, "--to pdf --only papers", 10, 110), paper
    if shutil.which("pdflatex"):
        yield (
            "a PDF paper through LaTeX",
            _ours(exam, "--to pdf --only papers --engine latex", 10, 110),
            paper,
        )
    blueprint = tomllib.loads(exam.read_text("utf-8"))
    for entry in sorted(blueprint["problems"], key=lambda entry: list(_NAMES).index(entry["id"])):
        alone = scratch / f"{entry['id']}.json"
        alone.write_text(json.dumps(blueprint | {"problems": [entry | {"count": 1}]}))
        call = f'options(figfmt = "svg"); exams2moodle("{entry["id"]}.Rnw"'
        theirs = _theirs(call, folder, 2, 12 if entry["id"] == "tree" else 102)
        yield f"Moodle XML: {_NAMES[entry['id']]}", _ours(alone, "--to moodle", 100, 3100), theirs


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        print_table(
            ["One more of", "exactam, CPU ms", "R/exams, CPU ms", "Times faster"],
            (
                (
                    name,
                    f"{ours:.3g}",
                    *((f"{theirs:.0f}", f"{theirs / ours:.0f}") if theirs else ("not installed", "")),
                )
                for name, ours, theirs in _rows(folder.resolve(), Path(scratch))
            ),
        )
