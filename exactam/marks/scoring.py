"""A script's points. What cannot be read gets none, not zero, and keeps the total out of the gradebook."""

from typing import NamedTuple

from exactam.errors import InputError
from exactam.exam.papers import Asked, asked_parts
from exactam.exam.plan import Item
from exactam.marks.adjustments import Rulings
from exactam.marks.cells import box_responses, date_cause, is_date, read_points
from exactam.marks.matching import Finding, Script
from exactam.marks.responses import Column, is_blank
from exactam.problem.marking import mark
from exactam.problem.model import Value, WrongAnswer
from exactam.rational import Q

NO_COLUMN = "no column"


class PartScore(NamedTuple):
    asked: Asked
    points: Q | None
    answer: str = ""
    mistake: WrongAnswer | None = None
    remark: str = ""
    trouble: str = ""  # the kind of finding that the remark is


class ProblemScore(NamedTuple):
    item: Item
    parts: list[PartScore]
    points: Q | None
    worth: Q
    remark: str
    own: Q | None  # the share that the student earned, before any dropping or giving


class Score(NamedTuple):
    script: Script
    problems: list[ProblemScore]
    total: Q | None
    worth: Q
    findings: list[Finding]


def score_script(script: Script, rulings: Rulings) -> Score:
    items, student = script.printed.paper.items, script.student.id
    parts = asked_parts(items)
    answers = [cell for (kind, _), cell in script.cells.items() if kind != "points"]
    # With points but not one answer, it is likelier that nobody has typed the answers in yet.
    is_typed = not all(map(is_blank, answers))
    problems = [
        _problem(script, item, asked, rulings, is_typed) for item, asked in zip(items, parts, strict=True)
    ]
    findings = [
        Finding(part.trouble, student, part.asked.label, part.remark)
        for problem in problems
        for part in problem.parts
        if part.trouble
    ]
    expected = {column for asked in parts for one in asked for column in _columns(one)}
    strays = [
        column for column, cell in script.cells.items() if column not in expected and not is_blank(cell)
    ]
    for _, label in strays:
        cause = f"there is something under question {label}, which this student's paper does not have."
        findings.append(Finding("extra column", student, "", cause))
    total = None if strays else _sum([problem.points for problem in problems])
    return Score(script, problems, total, sum((problem.worth for problem in problems), Q(0)), findings)


def _columns(asked: Asked) -> list[Column]:
    """Where its answer may be, and then its points and its problem's."""
    return [
        ("answer", asked.label),
        ("row", str(asked.row)),
        ("points", asked.label),
        ("points", str(asked.number)),
    ]


def _sum(points: list[Q | None]) -> Q | None:
    known = [one for one in points if one is not None]
    return sum(known, Q(0)) if len(known) == len(points) else None


def _problem(
    script: Script, item: Item, asked: list[Asked], rulings: Rulings, is_typed: bool
) -> ProblemScore:
    student, number = script.student.id, str(asked[0].number)
    parts = _parts(script, item, asked, is_typed)
    whole, remark, cell = None, "", script.cells.get(("points", number), "")
    if len(asked) > 1 and not is_blank(cell):
        try:
            whole = read_points(cell, item.points)
            if any(script.cells.get(("points", one.label)) for one in asked) and whole != _sum(
                [p.points for p in parts]
            ):
                raise InputError(f"the points of the parts do not add up to the problem's {cell}.")
        except InputError as error:
            whole, parts = None, [PartScore(one, None, "", None, error.cause, "unreadable") for one in asked]
    if len(asked) > 1 and (ruling := rulings.adjusted.get((student, number))):
        whole, remark = ruling.points, f"Adjusted. {ruling.reason}"
    for at, part in enumerate(parts):
        if ruling := rulings.adjusted.get((student, part.asked.label)):
            if whole is not None:
                raise InputError(
                    f"problem {number} was marked as a whole. Adjust it as a whole.", ruling.where
                )
            parts[at] = part._replace(points=ruling.points, remark=f"Adjusted. {ruling.reason}", trouble="")
    own = _sum([part.points for part in parts]) if whole is None else whole
    dropped = [one for one in asked if (student, one.label) in rulings.dropped]
    given = [one for one in asked if (student, one.label) in rulings.given]
    if whole is not None and 0 < len(dropped + given) < len(asked):
        raise InputError(
            f"problem {number} of {student} has points as a whole, so one part cannot be dropped or given."
        )
    for at, part in enumerate(parts):
        if part.asked in dropped:
            parts[at] = part._replace(points=Q(0), remark="Dropped: it counts for nobody.", trouble="")
        elif part.asked in given:
            parts[at] = part._replace(points=part.asked.points, remark="Given to all.", trouble="")
        elif whole is not None:
            parts[at] = part._replace(points=None, remark="", trouble="")
    points = _sum([part.points for part in parts]) if whole is None or dropped or given else whole
    worth = item.points - sum((one.points for one in dropped), Q(0))
    return ProblemScore(item, parts, points, worth, remark, None if own is None else own / item.points)


def _parts(script: Script, item: Item, asked: list[Asked], is_typed: bool) -> list[PartScore]:
    """The answers are marked together, so that one can follow from another."""
    responses: dict[str, Value] = {}
    parts = []
    for one in asked:
        *answers, points = (script.cells.get(column) for column in _columns(one)[:3])
        typed = sorted({cell for cell in answers if cell and not is_blank(cell)})
        part = PartScore(one, None, "; ".join(typed))
        try:
            if points and not is_blank(points):
                part = part._replace(points=read_points(points, one.points))
            elif typed:
                responses |= box_responses(one, part.answer)
            elif points is not None or ("points", str(one.number)) in script.cells:
                part = part._replace(remark="no points have been entered.", trouble="not marked")
            elif answers == [None, None]:
                remark = f'no file has answers under "Q{one.label}", or a column "Q{one.label} points".'
                part = part._replace(remark=remark, trouble=NO_COLUMN)
            elif not is_typed:
                part = part._replace(
                    remark="this student has points, but no answers at all.", trouble="not marked"
                )
            else:
                part = part._replace(points=Q(0), remark="left blank, for 0 points.", trouble="blank")
        except InputError as error:
            part = part._replace(
                remark=error.cause, trouble="date" if "is a date" in error.cause else "unreadable"
            )
        parts.append(part)
    marks = mark(item.problem, responses)
    for at, part in enumerate(parts):
        boxes = [box["id"] for box in part.asked.part["boxes"]]
        if cause := next((marks.errors[box] for box in boxes if box in marks.errors), None):
            trouble = "double mark" if "more than one" in cause else "unreadable"
            remark = cause if f'"{part.answer}"' in cause else f'"{part.answer[:60]}": {cause}'
            if is_date(part.answer):
                remark, trouble = date_cause(part.answer), "date"
            parts[at] = part._replace(remark=remark, trouble=trouble)
        elif boxes[0] in responses:
            earned = marks.parts[part.asked.part["id"]]
            remark = "It follows from your other answers." * ("follows" in earned.verdicts.values())
            parts[at] = part._replace(
                points=earned.score * part.asked.points, mistake=earned.mistake, remark=remark
            )
    return parts
