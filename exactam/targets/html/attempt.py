"""What a student posted and how it was marked, as the panels need it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from exactam.problem.text import plain
from exactam.targets.html.inline import field_name

if TYPE_CHECKING:
    from exactam.problem.marking import Marks
    from exactam.problem.model import Box, StoredProblem, Text, Value
    from exactam.rational import Q

WHOLE = "exactam"
"""The key, among fields' names, of an error or a warning that is about no single box."""
NOTHING_ENTERED = "Nothing was entered."
NOT_MARKED = "A box cannot be read, so this was not marked and used no attempt."


class Result(TypedDict):
    """One part's marks, as JSON."""

    score: float
    verdicts: dict[str, str]
    feedback: Text


class Attempt(NamedTuple):
    responses: Mapping[str, Value] = {}  # by box id, as typed
    errors: Mapping[str, str] = {}  # by box id
    results: Mapping[str, Result] = {}  # by part id; empty until it is marked
    notice: str = ""  # about the whole attempt


def all_boxes(problem: StoredProblem) -> dict[str, Box]:
    return {box["id"]: box for part in problem["parts"] for box in part["boxes"]}


def read_posted(problem: StoredProblem, posted: Mapping[str, Value]) -> dict[str, Value]:
    """Responses by box id. A field may come as one string or as a list, whatever its kind."""
    responses: dict[str, Value] = {}
    for box_id, box in all_boxes(problem).items():
        given = posted.get(field_name(box_id)) or []
        values = [given] if isinstance(given, str) else given
        responses[box_id] = values if box["kind"] == "subset" else " ".join(values)
    return responses


def as_posted(problem: StoredProblem, responses: Mapping[str, Value]) -> dict[str, Value]:
    """The fields that a browser sends for responses such as ``marking.as_responses`` gives."""
    boxes = all_boxes(problem)
    posted = {}
    for box_id, value in responses.items():
        if boxes[box_id]["kind"] == "order" and isinstance(value, list):
            names = {option: plain(text) for option, text in boxes[box_id]["options"]}
            value = ", ".join(names[option] for option in value)
        posted[field_name(box_id)] = value
    return posted


def as_float(number: Q) -> float:
    return int(number.numerator) / int(number.denominator)


def results_of(marks: Marks) -> dict[str, Result]:
    return {
        part_id: Result(
            score=as_float(part.score),
            verdicts=dict(part.verdicts),
            feedback=part.mistake["feedback"] if part.mistake else "",
        )
        for part_id, part in marks.parts.items()
    }
