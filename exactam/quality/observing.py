"""Drawing variants and noting what the report needs from each. This is what runs in the worker processes."""

import json
import time
from typing import NamedTuple

from exactam.forms.failures import describe_failure
from exactam.forms.reading import to_data
from exactam.forms.recipe import Recipe
from exactam.forms.rng import derive
from exactam.problem.marking import mark
from exactam.problem.model import StoredPart, StoredProblem, Text, Value
from exactam.problem.structure import is_choice
from exactam.problem.text import plain
from exactam.quality.faults import Fault, key_faults, page_faults

_PAGES_EVERY = 10
_FILLINGS = ("0", "1", "-1", "1/2", "2", "5", "10")


class SeenPart(NamedTuple):
    key: str
    options: int | None  # how many answers exist, where they can be counted
    choices: list[Text]  # empty in the entry format
    position: int
    mistakes: int  # named mistakes that give a wrong answer or, in the choice format, are offered


class Seen(NamedTuple):
    seed: int
    milliseconds: float
    faults: list[Fault]
    workload: int = 0
    fingerprint: int = 0
    parts: dict[str, SeenPart] = {}  # noqa: RUF012
    blind: dict[str, float] = {}  # noqa: RUF012  # the score of each way to fill the boxes without reading


def observe(recipe: Recipe, seeds: range) -> list[Seen]:
    return [_observe(recipe, seed) for seed in seeds]


def _observe(recipe: Recipe, seed: int) -> Seen:
    try:
        start = time.process_time()
        instance, problem = recipe.draw(seed)
        milliseconds = 1000 * (time.process_time() - start)
        faults = list(key_faults(problem))
        if tuple(part["id"] for part in problem["parts"]) != recipe.parts:
            return Seen(seed, milliseconds, [("", "its parts differ from those of other variants")])
        closely = seed % _PAGES_EVERY == 0
        faults += page_faults(problem) if closely else []
        return Seen(
            seed,
            milliseconds,
            faults,
            problem["workload"],
            derive(json.dumps(to_data(instance, cosmetic=False))),
            {part["id"]: _seen_part(part) for part in problem["parts"]},
            _blind_scores(problem) if closely else {},
        )
    except Exception as error:  # a form is someone's code, and whatever it raises is a finding
        return Seen(seed, 0, [("", describe_failure(error))])


def _seen_part(part: StoredPart) -> SeenPart:
    first = part["boxes"][0]
    mistakes = len({wrong["name"] for wrong in part["mistakes"]})
    if is_choice(part):
        letters, texts = zip(*first["options"], strict=True)
        return SeenPart(plain(part["key"]), None, list(texts), letters.index(first["keys"][0]), mistakes)
    options = len(first["options"]) if first["kind"] == "select" and len(part["boxes"]) == 1 else None
    return SeenPart(str([box["keys"][0] for box in part["boxes"]]), options, [], 0, mistakes)


def _blind_scores(problem: StoredProblem) -> dict[str, float]:
    """Number boxes all get one constant, and subsets get every tick or none. Other boxes stay blank."""
    boxes = [box for part in problem["parts"] for box in part["boxes"]]
    numbers = [box for box in boxes if box["kind"] == "number"]
    subsets = [box for box in boxes if box["kind"] == "subset"]
    fillings: dict[str, dict[str, Value]] = {}
    for constant in _FILLINGS if numbers else ():
        fillings[f"{constant} in every box"] = {box["id"]: constant for box in numbers}
    if subsets:
        fillings["ticking everything"] = {
            box["id"]: [option for option, _ in box["options"]] for box in subsets
        }
        fillings["ticking nothing"] = {box["id"]: "none" for box in subsets}
    return {name: float(mark(problem, responses).score) for name, responses in fillings.items()}
