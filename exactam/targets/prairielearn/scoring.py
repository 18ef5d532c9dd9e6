"""Marking a problem's entry parts, in the terms of PrairieLearn's data."""

from __future__ import annotations

from typing import TYPE_CHECKING

from exactam.problem.marking import Marks, as_responses, mark
from exactam.targets.html.attempt import NOTHING_ENTERED, WHOLE, as_posted, read_posted, results_of
from exactam.targets.html.inline import field_name

if TYPE_CHECKING:
    from exactam.problem.model import StoredProblem, Value
    from exactam.targets.prairielearn.element import Data, Settings


def refuse(settings: Settings, problem: StoredProblem, data: Data, *, chosen: bool) -> None:
    """Set the format errors, with which PrairieLearn neither marks a submission nor counts it."""
    marks = _marks(problem, data) if problem["parts"] else None
    if marks is None or marks.blank:
        if not chosen:
            data["format_errors"][WHOLE] = NOTHING_ENTERED
        return
    verdicts = {said for part in marks.parts.values() for said in part.verdicts.values()}
    errors = {field_name(box): cause for box, cause in marks.errors.items()}
    # Where marking waits for the end of the exam, a refusal would cost the marks of every other box.
    if errors and settings["marked"] == "at-end" and (chosen or verdicts - {"unreadable", "blank"}):
        data["feedback"][WHOLE] = errors
    else:
        data["format_errors"].update(errors)


def score(problem: StoredProblem, data: Data) -> None:
    results = results_of(_marks(problem, data))
    for part in problem["parts"]:
        result = results[part["id"]]
        data["partial_scores"][field_name(part["id"])] = {
            "score": result["score"],
            "weight": part["weight"],
            "feedback": {"verdicts": result["verdicts"], "text": result["feedback"]},
        }


def fill_in(settings: Settings, problem: StoredProblem, data: Data, *, chosen: bool) -> None:
    """Make a submission, and say what should come of it, for PrairieLearn's question tests."""
    responses: dict[str, Value] = {}
    for part in problem["parts"]:
        if data["test_type"] == "correct":
            responses |= as_responses(part)
            verdicts = {box["id"]: "right" for box in part["boxes"]}
            expected = {"score": 1, "weight": part["weight"], "feedback": {"verdicts": verdicts, "text": ""}}
            data["partial_scores"][field_name(part["id"])] = expected
        elif data["test_type"] == "invalid":
            responses[part["boxes"][0]["id"]] = "?!"
            data["format_errors"][field_name(part["boxes"][0]["id"])] = "unreadable"
        elif part["mistakes"]:
            responses |= as_responses(part, part["mistakes"][0]["values"])
    data["raw_submitted_answers"].update(as_posted(problem, responses))
    if data["test_type"] == "incorrect":
        refuse(settings, problem, data, chosen=chosen)
        score(problem, data)


def _marks(problem: StoredProblem, data: Data) -> Marks:
    return mark(problem, read_posted(problem, data["raw_submitted_answers"]))
