"""The course element's ``render``: its three panels, and who may see the key. It imports no family."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from exactam.problem.structure import is_choice
from exactam.targets.html.attempt import NOT_MARKED, WHOLE, Attempt, Result, read_posted
from exactam.targets.html.inline import field_name, mathjax
from exactam.targets.html.panels import question_panel, submission_panel
from exactam.targets.html.solution import answer_panel

if TYPE_CHECKING:
    from exactam.problem.model import StoredProblem
    from exactam.targets.prairielearn.element import Data, Settings

_STAFF_PAGE = re.compile(r"/pl/(course/\d+|course_instance/\d+/instructor)")
_UNREADABLE = "Your answer is saved, but a box that cannot be read will earn nothing."


def render(settings: Settings, stock: Mapping[str, str], data: Data) -> str:
    """``stock`` is the HTML of each ``pl-multiple-choice``, by its name."""
    problem: StoredProblem = json.loads(data["params"]["problem"])
    staff = data.get("manual_grading") or bool(_STAFF_PAGE.fullmatch(data["options"].get("base_url", "")))
    released = staff or _has_come(settings["solutions"])
    if data["panel"] == "answer":
        return answer_panel(problem, mathjax) if released else "<p>The solution has not been released.</p>"
    attempt = _attempt(problem, data, feedback=released or settings["feedback"] == "true")
    choices = {part["id"]: stock[field_name(part["id"])] for part in problem["parts"] if is_choice(part)}
    if any("options" in choice for choice in data["params"]["choices"]):
        # Release 0.1.0 stored options whose dollar signs are not shielded.
        choices = {part: f'<div class="mathjax_ignore">{html}</div>' for part, html in choices.items()}
    if data["panel"] == "submission":
        return submission_panel(problem, mathjax, attempt, choices=choices)
    html = question_panel(problem, mathjax, attempt, editable=data["editable"], choices=choices)
    if staff and not data.get("correct_answer_shown"):
        summary = f"Key and solution, shown to staff only (seed {data['variant_seed']})"
        # As text until it is unfolded, since PrairieLearn takes time over every element.
        folded = f'<script type="text/html">{answer_panel(problem, mathjax)}</script>'
        html += f'<details class="xm-staff"><summary>{summary}</summary>{folded}</details>'
    return html


def _attempt(problem: StoredProblem, data: Data, *, feedback: bool) -> Attempt:
    refused, warned = data["format_errors"], data["feedback"].get(WHOLE, {})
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
    notice = refused.get(WHOLE) or (_UNREADABLE if warned else NOT_MARKED) * bool(errors and not results)
    return Attempt(read_posted(problem, data["raw_submitted_answers"]), errors, results, notice)


def _has_come(when: str) -> bool:
    return when == "always" or (when != "never" and datetime.fromisoformat(when) <= datetime.now(UTC))
