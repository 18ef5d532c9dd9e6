"""CPU time to draw one variant of each form, worked solution included."""

import time
from statistics import median

from benchmarks.timing import print_table
from exactam.forms.catalogue import Catalogue
from exactam.forms.form import Form
from exactam.forms.preparing import Format, prepare
from exactam.workers import collect_less_often

SEEDS = range(50_000, 50_100)
CASES: list[tuple[Format, str]] = [
    ("entry", "easy"),
    ("entry", "medium"),
    ("entry", "hard"),
    ("choice", "easy"),
    ("choice", "medium"),
    ("choice", "hard"),
]


def _milliseconds(form: Form, format: Format, difficulty: str) -> str:
    recipe, times = prepare(form, {"difficulty": difficulty}, format=format), []
    for seed in SEEDS:
        start = time.process_time()
        recipe.draw(seed)
        times.append(1000 * (time.process_time() - start))
    return f"{median(times):.1f} / {max(times):.0f}"


def main() -> None:
    collect_less_often()  # as every command does
    print_table(
        ["Form: median / worst ms", *(", ".join(case) for case in CASES)],
        ([form.name, *(_milliseconds(form, *case) for case in CASES)] for form in Catalogue().all()),
    )
