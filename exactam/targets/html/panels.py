"""The two views of an attempt: the question to answer, and what was submitted."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from exactam.problem.rounding import instruction
from exactam.problem.structure import is_choice
from exactam.problem.text import plain
from exactam.targets.html.attempt import Attempt
from exactam.targets.html.blocks import placed
from exactam.targets.html.boxes import VERDICTS, Entered, Inputs, part_letter
from exactam.targets.html.inline import Maths, shielded

if TYPE_CHECKING:
    from exactam.problem.model import Block, StoredPart, StoredProblem

_ORDER = "Type them in order, separated by commas, or press the buttons."
_TICKS = "Tick the boxes on the figure."
_INFINITY = "For infinity, type inf or -inf."
_ARITHMETIC = "You may leave a number as a calculation with + - * / ^ and parentheses."


def question_panel(
    problem: StoredProblem,
    maths: Maths,
    attempt: Attempt,
    *,
    editable: bool = True,
    choices: Mapping[str, str] = {},
) -> str:
    """``choices`` has the inputs of choice parts by part id, for a target that writes its own."""
    writer = Inputs(problem, maths, attempt, editable=editable)
    slots = _slots(problem)
    html = [_notice(attempt, "alert"), writer.blocks(problem["statement"])]
    for index, part in enumerate(problem["parts"]):
        hints = "".join(
            f' <span class="xm-hint">{writer.text(hint)}</span>' for hint in _hints(problem, part, slots)
        )
        inputs = choices.get(part["id"]) or _unplaced(writer, part, slots)
        body = f"<p>{writer.text(part['prompt'])}{hints}</p>{writer.blocks(part['blocks'])}{inputs}"
        html.append(lettered(problem, index, body + _remarks(writer, part, f' id="xm-errors-{index}"')))
    return panel(*html)


def submission_panel(
    problem: StoredProblem, maths: Maths, attempt: Attempt, *, choices: Mapping[str, str] = {}
) -> str:
    writer = Entered(problem, maths, attempt)
    slots = _slots(problem)
    html = [_notice(attempt, "note"), writer.blocks(with_slots(problem["statement"]))]
    for index, part in enumerate(problem["parts"]):
        body = writer.blocks(with_slots(part["blocks"]))
        if "[[" in part["prompt"]:
            body = f"<p>{writer.text(part['prompt'])}</p>{body}"
        body += choices.get(part["id"]) or _unplaced(writer, part, slots)
        html.append(lettered(problem, index, (body or "<p>As entered above.</p>") + _remarks(writer, part)))
    return panel(*html)


def panel(*html: str) -> str:
    return f'<div class="xm" spellcheck="false">{"".join(html)}</div>'


def lettered(problem: StoredProblem, index: int, html: str) -> str:
    if len(problem["parts"]) == 1:
        return f'<div class="xm-part"><div>{html}</div></div>'
    return f'<div class="xm-part"><b>{part_letter(index)}</b><div>{html}</div></div>'


def with_slots(blocks: list[Block]) -> list[Block]:
    return [block for block in blocks if placed([block])]


def _slots(problem: StoredProblem) -> set[tuple[str, str | None]]:
    prompts: list[Block] = [{"type": "paragraph", "text": part["prompt"]} for part in problem["parts"]]
    return placed(
        [*problem["statement"], *prompts, *(b for part in problem["parts"] for b in part["blocks"])]
    )


def _hints(problem: StoredProblem, part: StoredPart, slots: set[tuple[str, str | None]]) -> Iterator[str]:
    kinds = {box["kind"] for box in part["boxes"]}
    if rounding := instruction(part):
        yield rounding
    if "number" in kinds and problem["arithmetic"]:
        yield _ARITHMETIC
    # Judged by the prompt, since a hint that came only with an infinite key would give it away.
    if "number" in kinds and ("infinit" in part["prompt"] or "infty" in part["prompt"]):
        yield _INFINITY
    if any(option and box["id"] == placed_box for placed_box, option in slots for box in part["boxes"]):
        yield _TICKS
    if "order" in kinds:
        yield _ORDER
    if len(problem["parts"]) > 1:
        yield f"({part['weight'] / sum(other['weight'] for other in problem['parts']):.0%} of the marks)"


def _unplaced(writer: Entered, part: StoredPart, slots: set[tuple[str, str | None]]) -> str:
    """The boxes that no slot places, each after its label."""
    lines = []
    for box in part["boxes"]:
        if is_choice(part) or (box["id"], None) not in slots:
            options = [option for option in box["options"] if (box["id"], option[0]) not in slots]
            label = f'<span class="xm-label">{writer.text(box["label"])}</span>' if box["label"] else ""
            lines.append(
                f'<div class="xm-entry xm-entry-{box["kind"]}">{label}{writer.set_out(box, options)}</div>'
            )
    return f'<div class="xm-entries">{"".join(lines)}</div>' if lines else ""


def _notice(attempt: Attempt, role: str) -> str:
    return f'<p class="xm-error" role="{role}">{shielded(attempt.notice)}</p>' if attempt.notice else ""


def _remarks(writer: Entered, part: StoredPart, errors_id: str = "") -> str:
    """Why a box cannot be read and, once marked, the part's score and feedback."""
    errors = []
    for box in part["boxes"]:
        if cause := writer.attempt.errors.get(box["id"]):
            label = plain(box["label"])
            errors.append(
                f"<div>{shielded(f'{label}: {cause}' if label else cause[0].upper() + cause[1:])}</div>"
            )
    html = f'<div class="xm-error"{errors_id}>{"".join(errors)}</div>' if errors else ""
    if (result := writer.attempt.results.get(part["id"])) is None:
        return html
    score = result["score"]
    verdict = "right" if score == 1 else "partly" if score else "wrong"
    said = {"right": "Full marks", "partly": f"Part marks: {min(score, 0.99):.0%}", "wrong": "No marks"}[
        verdict
    ]
    notes = [writer.text(result["feedback"])]
    if "follows" in result["verdicts"].values():
        sign = VERDICTS["follows"][0]
        notes.append(
            f"A box marked {sign} is not right, but follows from your other answers and earns its marks."
        )
    return f'{html}<p class="xm-result xm-{verdict}"><b>{said}.</b> {" ".join(notes).strip()}</p>'
