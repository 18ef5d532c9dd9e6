"""Marking, written once for PrairieLearn, the preview and paper."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import takewhile
from typing import TYPE_CHECKING, Literal, NamedTuple

from exactam.errors import InputError
from exactam.problem.follow import followed, sources
from exactam.problem.responses import read_response
from exactam.problem.rounding import agrees, stored_number
from exactam.problem.structure import NONE
from exactam.rational import Q

if TYPE_CHECKING:
    from exactam.problem.model import Box, StoredPart, StoredProblem, Value, WrongAnswer

Verdict = Literal["right", "follows", "partly", "wrong", "blank", "unreadable"]


class PartMarks(NamedTuple):
    score: Q  # from 0 to 1
    verdicts: dict[str, Verdict]  # by box id
    mistake: WrongAnswer | None


class Marks(NamedTuple):
    score: Q  # from 0 to 1
    parts: dict[str, PartMarks]
    errors: dict[str, str]  # by box id: why its text cannot be read, as plain text
    blank: bool


def mark(problem: StoredProblem, responses: Mapping[str, Value]) -> Marks:
    """Mark responses given by box id. An unreadable box earns nothing and is listed in ``errors``."""
    values: dict[str, Value] = {}
    errors: dict[str, str] = {}
    for part in problem["parts"]:
        for box in part["boxes"]:
            try:
                value = read_response(box, responses.get(box["id"], ""), arithmetic=problem["arithmetic"])
            except InputError as error:
                errors[box["id"]] = error.cause
            else:
                if value is not None:
                    values[box["id"]] = value
    numbers = _numbers(problem, values)
    parts = {part["id"]: _mark_part(part, values, numbers, errors) for part in problem["parts"]}
    earned = sum((parts[part["id"]].score * part["weight"] for part in problem["parts"]), Q(0))
    total = sum(part["weight"] for part in problem["parts"])
    return Marks(earned / total, parts, errors, blank=not values and not errors)


def as_responses(part: StoredPart, values: list[Value] | None = None) -> dict[str, Value]:
    """The responses that give these values, one for each box; by default, the key."""
    values = values or [box["keys"][0] for box in part["boxes"]]
    return {box["id"]: value or [NONE] for box, value in zip(part["boxes"], values, strict=True)}


def _numbers(problem: StoredProblem, values: Mapping[str, Value]) -> dict[str, Q]:
    """The student's numbers that follow-through may start from.

    A part filled with one number throughout shows no work, and the max of zeros is zero, so it gives none.
    """
    numbers: dict[str, Q] = {}
    for part in problem["parts"]:
        given = {
            box["id"]: number
            for box in part["boxes"]
            if box["kind"] == "number" and box["id"] in values
            if not isinstance(number := stored_number(str(values[box["id"]])), float)
        }
        one_slip_at_most = sum(box["id"] in given and not _is_key(box, values) for box in part["boxes"]) <= 1
        if len(set(given.values())) > 1 or one_slip_at_most:
            numbers |= given
    return numbers


def _is_key(box: Box, values: Mapping[str, Value]) -> bool:
    return any(_credit(box, values[box["id"]], key) == 1 for key in box["keys"])


def _mark_part(
    part: StoredPart, values: Mapping[str, Value], numbers: Mapping[str, Q], errors: Mapping[str, str]
) -> PartMarks:
    verdicts: dict[str, Verdict] = {}
    earned = Q(0)
    for box in part["boxes"]:
        if box["id"] not in values:
            verdicts[box["id"]] = "unreadable" if box["id"] in errors else "blank"
            continue
        value = values[box["id"]]
        credit = max(_credit(box, value, key) for key in box["keys"])
        verdicts[box["id"]] = "right" if credit == 1 else "partly" if credit else "wrong"
        if credit < 1 and _follows(box, value, numbers):
            credit, verdicts[box["id"]] = Q(1), "follows"
        earned += credit
    score = earned / len(part["boxes"])
    matches = (wrong for wrong in part["mistakes"] if _matches(part, values, wrong))
    return PartMarks(score, verdicts, next(matches, None) if score < 1 else None)


def _follows(box: Box, value: Value, numbers: Mapping[str, Q]) -> bool:
    rule = box["follows"]
    if rule is None or (box["kind"] == "number" and _copied(rule, value, numbers)):
        return False
    return any(_credit(box, value, key) == 1 for key in followed(rule, numbers))


def _copied(rule: Value, value: Value, numbers: Mapping[str, Q]) -> bool:
    """Whether this box and every number that the student gave are one and the same."""
    return bool(sources(rule)) and {str(number) for number in numbers.values()} == {value}


def _matches(part: StoredPart, values: Mapping[str, Value], wrong: WrongAnswer) -> bool:
    return all(
        box["id"] in values and _credit(box, values[box["id"]], value) == 1
        for box, value in zip(part["boxes"], wrong["values"], strict=True)
    )


def _credit(box: Box, value: Value, key: Value) -> Q:
    if box["kind"] == "number":
        return Q(int(agrees(stored_number(str(value)), stored_number(str(key)), box["places"])))
    if box["kind"] == "subset":
        free = set(box["free"])
        return _subset_credit(set(value) - free, set(key) - free, len(box["options"]) - len(free))
    if box["kind"] == "order":
        return _order_credit(list(value), list(key), len(box["free"]))
    return Q(int(value == key))


def _subset_credit(ticked: set[str], key: set[str], options: int) -> Q:
    """The share of the key that is ticked, less a cost for each false tick. Ticking all earns nothing."""
    if ticked == key:
        return Q(1)
    if not 0 < len(key) < options:
        return Q(0)
    return max(Q(0), Q(len(ticked & key), len(key)) - Q(len(ticked - key), min(len(key), options - len(key))))


def _order_credit(given: list[str], key: list[str], free: int) -> Q:
    """The share that comes before the first wrong item, not counting an opening that is always the same."""
    if given == key:
        return Q(1)
    right = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(given, key, strict=False))))
    return Q(right - free, max(len(given), len(key)) - free) if right > free else Q(0)
