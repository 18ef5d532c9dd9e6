"""Checking a form's keys against an oracle: a second route to the answers that shares no code with it."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from exactam.forms.form import Form
from exactam.forms.preparing import options_used, prepare
from exactam.forms.reading import to_data
from exactam.problem.model import Box, StoredPart

Oracle = Callable[[dict[str, Any], dict[str, Any]], Mapping[str, Any]]
"""From the instance and options, as ``show --json`` prints them, to the answer of every part by id.

An answer is a number (a float only if irrational or infinite), a bool, an option's id, a set or a list of
ids, ``AnyOf`` several of those, or, for a part with several boxes, a dict of them by name.
"""


class AnyOf:
    """All the answers that are right."""

    def __init__(self, answers: Iterable[Any]) -> None:
        self.answers = list(answers)

    def __repr__(self) -> str:
        return f"AnyOf({self.answers})"


def assert_agrees(
    form: Form,
    oracle: Oracle,
    seeds: Iterable[int],
    options: Mapping[str, object] | None = None,
    instance: object = None,
) -> None:
    """Raise ``AssertionError``, naming the seed and part, unless the oracle gives every key."""
    recipe = prepare(form, options, parts="all", instance=instance)
    for seed in seeds:
        drawn, problem = recipe.draw(seed)
        expected = oracle(to_data(drawn), options_used(recipe, drawn))
        for part in problem["parts"]:
            where = f"{form.name}, options {dict(options or {})}, seed {seed}, part {part['id']}"
            if part["id"] not in expected:
                raise AssertionError(f"{where}: the oracle has no answer")
            if not _part_agrees(part, expected[part["id"]]):
                keys = {box["id"]: box["keys"] for box in part["boxes"]}
                raise AssertionError(
                    f"{where}: the key is {keys}, but the oracle says {expected[part['id']]}"
                )


def _part_agrees(part: StoredPart, expected: Any) -> bool:
    by_box = (
        {f"{part['id']}.{name}": one for name, one in expected.items()}
        if isinstance(expected, Mapping)
        else {part["id"]: expected}
    )
    boxes = {box["id"]: box for box in part["boxes"]}
    return by_box.keys() == boxes.keys() and all(_box_agrees(boxes[box], by_box[box]) for box in boxes)


def _box_agrees(box: Box, expected: Any) -> bool:
    if box["kind"] == "number":
        key = str(box["keys"][0])
        if key.endswith("inf"):
            return str(expected) == key
        tolerance = Fraction(1, 10**10) if box["style"] == "rounded" else 0
        return abs(expected) != float("inf") and abs(Fraction(key) - Fraction(expected)) <= tolerance
    shapes: dict[str, Callable[[Any], Any]] = {"subset": frozenset, "order": tuple, "select": _option}
    shape = shapes[box["kind"]]
    answers = expected.answers if isinstance(expected, AnyOf) else [expected]
    return set(map(shape, box["keys"])) == set(map(shape, answers))


def _option(answer: Any) -> str:
    return answer if isinstance(answer, str) else "yes" if answer else "no"
