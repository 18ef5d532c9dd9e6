"""The course element's phases. They read the stored problem, and import no family.

PrairieLearn compiles whatever is imported on every request, so each phase imports only what it needs.
Choice parts are stock elements inside ours: it places them, and they parse and mark themselves.
"""

import json
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from exactam.problem.model import StoredProblem, Value, is_choice
from exactam.targets.html.attempt import (
    NOT_MARKED,
    NOTHING_ENTERED,
    Attempt,
    Result,
    as_posted,
    read_posted,
    results_of,
)
from exactam.targets.html.inline import field_name, mathjax

if TYPE_CHECKING:
    from exactam.problem.marking import Marks

Data = dict[str, Any]
Settings = Mapping[str, str]
"""The element's attributes, which docs/prairielearn.md lists."""

_WHOLE = "exactam"
_STAFF_PAGE = re.compile(r"/pl/(course/\d+|course_instance/\d+/instructor)")
_UNREADABLE = "Your answer is saved, but a box that cannot be read will earn nothing."


def render(settings: Settings, stock: Mapping[str, str], data: Data) -> str:
    """``stock`` is the HTML of each ``pl-multiple-choice``, by its name."""
    problem = _problem(data)
    staff = data.get("manual_grading") or bool(_STAFF_PAGE.fullmatch(data["options"].get("base_url", "")))
    released = staff or _has_come(settings["solutions"])
    if data["panel"] == "answer":
        return _solution(problem) if released else "<p>The solution has not been released.</p>"

    from exactam.targets.html.panels import question_panel, submission_panel

    attempt = _attempt(problem, data, feedback=released or settings["feedback"] == "true")
    choices = {part["id"]: stock[field_name(part["id"])] for part in problem["parts"] if is_choice(part)}
    if data["panel"] == "submission":
        return submission_panel(problem, mathjax, attempt, choices=choices)
    html = question_panel(problem, mathjax, attempt, editable=data["editable"], choices=choices)
    if staff and not data.get("correct_answer_shown"):
        summary = f"Key and solution, shown to staff only (seed {data['variant_seed']})"
        html += f'<details class="xm-staff"><summary>{summary}</summary>{_solution(problem)}</details>'
    return html


def parse(settings: Settings, stock: Mapping[str, str], data: Data) -> None:
    posted = data["raw_submitted_answers"]
    _refuse(settings, data, posted, chosen=any(posted.get(name) for name in stock))


def grade(settings: Settings, stock: Mapping[str, str], data: Data) -> None:
    if problem := _entry_parts(data):
        _score(problem, _marks(problem, data["raw_submitted_answers"]), data)


def test(settings: Settings, stock: Mapping[str, str], data: Data) -> None:
    """Fill in a submission, and what should come of it, for PrairieLearn's question tests."""
    from exactam.problem.marking import as_responses

    if (problem := _entry_parts(data)) is None:
        return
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
    posted = as_posted(problem, responses)
    data["raw_submitted_answers"].update(posted)
    if data["test_type"] == "incorrect":
        _refuse(settings, data, posted, chosen=bool(stock))
        _score(problem, _marks(problem, posted), data)


def _problem(data: Data) -> StoredProblem:
    problem: StoredProblem = json.loads(data["params"]["problem"])
    return problem


def _entry_parts(data: Data) -> StoredProblem | None:
    problem = _problem(data)
    problem["parts"] = [part for part in problem["parts"] if not is_choice(part)]
    return problem if problem["parts"] else None


def _marks(problem: StoredProblem, posted: Mapping[str, Value]) -> "Marks":
    from exactam.problem.marking import mark

    return mark(problem, read_posted(problem, posted))


def _refuse(settings: Settings, data: Data, posted: Mapping[str, Value], *, chosen: bool) -> None:
    """Set the format errors, with which PrairieLearn neither marks a submission nor counts it."""
    problem = _entry_parts(data)
    marks = _marks(problem, posted) if problem else None
    if marks is None or marks.blank:
        if not chosen:
            data["format_errors"][_WHOLE] = NOTHING_ENTERED
        return
    verdicts = {said for part in marks.parts.values() for said in part.verdicts.values()}
    errors = {field_name(box): cause for box, cause in marks.errors.items()}
    # Where marking waits for the end of the exam, a refusal would cost the marks of every other box.
    if errors and settings["marked"] == "at-end" and (chosen or verdicts - {"unreadable", "blank"}):
        data["feedback"][_WHOLE] = errors
    else:
        data["format_errors"].update(errors)


def _score(problem: StoredProblem, marks: "Marks", data: Data) -> None:
    results = results_of(marks)
    for part in problem["parts"]:
        result = results[part["id"]]
        data["partial_scores"][field_name(part["id"])] = {
            "score": result["score"],
            "weight": part["weight"],
            "feedback": {"verdicts": result["verdicts"], "text": result["feedback"]},
        }


def _attempt(problem: StoredProblem, data: Data, *, feedback: bool) -> Attempt:
    refused, warned = data["format_errors"], data["feedback"].get(_WHOLE, {})
    errors, results = {}, {}
    for part in (part for part in problem["parts"] if not is_choice(part)):
        for box in part["boxes"]:
            if cause := refused.get(field_name(box["id"])) or warned.get(field_name(box["id"])):
                errors[box["id"]] = cause
        if marked := data["partial_scores"].get(field_name(part["id"])):
            said = marked["feedback"]
            results[part["id"]] = Result(
                score=marked["score"], verdicts=said["verdicts"], feedback=said["text"] * feedback
            )
    notice = refused.get(_WHOLE) or (_UNREADABLE if warned else NOT_MARKED) * bool(errors and not results)
    return Attempt(read_posted(problem, data["raw_submitted_answers"]), errors, results, notice)


def _has_come(when: str) -> bool:
    return when == "always" or (when != "never" and datetime.fromisoformat(when) <= datetime.now(UTC))


def _solution(problem: StoredProblem) -> str:
    from exactam.targets.html.solution import answer_panel

    return answer_panel(problem, mathjax)
