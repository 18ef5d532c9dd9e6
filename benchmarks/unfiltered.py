"""What the quality rules buy: the five core forms with them, and as a plain generator would make them.

The plain generator keeps every instance that the form's sampler yields, and offers the key, the named
mistakes' answers and, to make up five, values near the key.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any
from unittest.mock import patch

from benchmarks.timing import print_table
from exactam.checking import cells
from exactam.forms.catalogue import Catalogue
from exactam.forms.form import Form, Part
from exactam.forms.preparing import prepare
from exactam.forms.rng import Rng
from exactam.forms.sampling import Band, Candidate
from exactam.quality.report import Subject, sweep

CORE = [
    "game-tree/pruning",
    "route-choice/mixed-equilibrium",
    "gridworld/value-iteration",
    "fairness/parity",
    "pinhole/projection",
]
COUNT = 2000


def _first_instance(form: Form, options: Any, band: Band, rng: Rng) -> Iterator[Candidate]:
    instance = next(form.sample(rng, options))
    yield Candidate(instance, form.pose(instance, options))


def _key_and_mistakes(part: Part, twins: object, rng: Rng) -> list[Any]:
    answer = part.answer
    values = chain(
        [answer.key], (wrong.value for wrong in part.wrong()), (answer.nearby(rng) for _ in range(60))
    )
    return rng.shuffled(list({answer.show(value): value for value in values}.values())[: part.choices])


def main() -> None:
    forms = map(Catalogue().form, CORE)
    subjects = [
        Subject(form.name, {"entry": prepare(form), "choice": prepare(form, format="choice")})
        for form in forms
    ]
    ours = sweep(subjects, COUNT, jobs=1)
    with (
        patch("exactam.forms.recipe.twins", _first_instance),
        patch("exactam.forms.choices.offer", _key_and_mistakes),
    ):
        plain = sweep(subjects, COUNT, jobs=1)
    print_table(
        ["Form", "Workload", "unfiltered", "Guessing", "key and mistakes"],
        (
            (one.name, *(cells(row)[column] for column in (0, 3) for row in (one, other)))
            for one, other in zip(ours, plain, strict=True)
        ),
    )
