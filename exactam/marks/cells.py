"""Reading one cell of a response table: an answer, or points."""

import re

from exactam.errors import InputError
from exactam.exam.papers import Asked, points_text
from exactam.problem.model import Value
from exactam.problem.numerals import read_number
from exactam.rational import Q

_MONTH = "(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
_DATE = re.compile(
    rf"(\d{{1,4}}([-/.])\d{{1,2}}\2\d{{1,4}}([ T]\d+:\d.*)?"
    rf"|\d{{1,2}}[-/. ]+{_MONTH}([-/. ]+\d+)?|{_MONTH}[-/. ]+\d[\d, ]*)",
    re.I,
)
# The number that a spreadsheet keeps behind a date of these decades.
_SERIAL = re.compile(r"4[4-9]\d{3}")


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell) or _SERIAL.fullmatch(cell))


def date_cause(cell: str) -> str:
    return (
        f'"{cell}" is a date, which a spreadsheet has made of what was typed. '
        "Format the column as text and type it again."
    )


def refuse_date(cell: str) -> None:
    if is_date(cell):
        raise InputError(date_cause(cell))


def read_points(cell: str, worth: Q) -> Q:
    refuse_date(cell)
    if re.search(r"\d ?[/%⁄]", cell):
        raise InputError(f'"{cell[:40]}" could be points, or a share of them. Write the points as a decimal.')
    points = read_number(cell)
    if not isinstance(points, float) and points_text(worth) == points_text(points):
        return worth  # as the paper rounds it
    if isinstance(points, float) or not 0 <= points <= worth:
        raise InputError(f"{cell[:40]} is not from 0 to {points_text(worth)} points.")
    return points


def box_responses(asked: Asked, cell: str) -> dict[str, Value]:
    """A part with several boxes takes their answers in order, with semicolons between."""
    boxes = asked.part["boxes"]
    answers = [answer.strip() for answer in cell.split(";")] if len(boxes) > 1 else [cell]
    if len(answers) != len(boxes):
        if boxes[0]["kind"] == "number":
            refuse_date(cell)
        raise InputError(
            f"this part has {len(boxes)} boxes, to be separated by semicolons, not {len(answers)}."
        )
    for box, answer in zip(boxes, answers, strict=True):
        if box["kind"] == "number" and answer not in box["keys"]:
            refuse_date(answer)
    return {box["id"]: answer for box, answer in zip(boxes, answers, strict=True)}
