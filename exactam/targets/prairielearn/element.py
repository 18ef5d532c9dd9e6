"""The course element's phases that mark. They read the stored problem, and import no family.

PrairieLearn imports everything afresh in every phase, so each imports only what it needs.
Choice parts are stock elements inside ours: they parse and mark themselves.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from exactam.problem.structure import is_choice

if TYPE_CHECKING:
    from exactam.problem.model import StoredProblem

Data = dict[str, Any]
Settings = Mapping[str, str]
"""The element's attributes, which docs/prairielearn.md lists."""


def parse(settings: Settings, stock: Mapping[str, str], data: Data) -> None:
    posted = data["raw_submitted_answers"]
    chosen = any(posted.get(name) for name in stock)
    if (problem := _entry_parts(data))["parts"] or not chosen:
        from exactam.targets.prairielearn.scoring import refuse

        refuse(settings, problem, data, chosen=chosen)


def grade(settings: Settings, stock: Mapping[str, str], data: Data) -> None:
    if (problem := _entry_parts(data))["parts"]:
        from exactam.targets.prairielearn.scoring import score

        score(problem, data)


def test(settings: Settings, stock: Mapping[str, str], data: Data) -> None:
    if (problem := _entry_parts(data))["parts"]:
        from exactam.targets.prairielearn.scoring import fill_in

        fill_in(settings, problem, data, chosen=bool(stock))


def _entry_parts(data: Data) -> StoredProblem:
    problem: StoredProblem = json.loads(data["params"]["problem"])
    problem["parts"] = [part for part in problem["parts"] if not is_choice(part)]
    return problem
