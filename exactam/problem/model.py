"""A finished problem: plain JSON data that is stored, rendered and marked with no solver in sight.

PrairieLearn forgets the order of a dict's keys and turns 3.0 into 3, so order lives in lists and
coordinates are printed with ``:g``. Every ``Text`` is in the markup of ``exactam.problem.text``.
"""

from typing import Any, Literal, TypeAlias, TypedDict

FORMAT = 1
"""Stored with every problem. A change that old data does not satisfy needs a new number and a migration."""

Text: TypeAlias = str
Point: TypeAlias = list[float]
"""``[x, y]`` in printer's points, with y downward."""
Pen: TypeAlias = Literal["thin", "bold", "dashed", "faint", "none"]
Anchor: TypeAlias = Literal["start", "middle", "end"]


class Path(TypedDict):
    type: Literal["path"]
    points: list[Point]
    closed: bool
    pen: Pen
    fill: int | None  # percent of black: 0 is white, None is see-through


class Curve(TypedDict):
    type: Literal["curve"]
    points: list[Point]  # start, control point and end of a quadratic curve
    pen: Pen


class Circle(TypedDict):
    type: Literal["circle"]
    x: float
    y: float
    radius: float
    pen: Pen
    fill: int | None


class Label(TypedDict):
    type: Literal["label"]
    x: float
    y: float  # the middle of a capital letter: the baseline lies 0.35 * size lower
    text: Text
    size: float
    anchor: Anchor
    white: bool


class Slot(TypedDict):
    """Where a box is answered: a number or select box, or the tick for one option of a subset."""

    type: Literal["slot"]
    x: float  # the centre
    y: float
    width: float
    height: float
    box: str
    option: str | None
    line: list[Point] | None  # a line that, clicked, stands for the tick


Shape: TypeAlias = Path | Curve | Circle | Label | Slot


class Figure(TypedDict):
    type: Literal["figure"]
    left: float
    top: float
    width: float
    height: float
    shapes: list[Shape]  # in painting order
    alt: Text  # holds everything that the figure contributes to the problem


class Paragraph(TypedDict):
    type: Literal["paragraph"]
    text: Text


class Formula(TypedDict):
    type: Literal["formula"]
    tex: str


class Items(TypedDict):
    type: Literal["items"]
    items: list[Text]
    numbered: bool


class Table(TypedDict):
    type: Literal["table"]
    rows: list[list[Text]]
    header_rows: int
    header_columns: int
    caption: Text


class Row(TypedDict):
    """Small tables and figures side by side, wrapping where the page is too narrow."""

    type: Literal["row"]
    blocks: list[Table | Figure]


Block: TypeAlias = Paragraph | Formula | Items | Table | Figure | Row

Value: TypeAlias = str | list[str]
"""A number (``"3/4"``, ``"-inf"``), an option's id, or the ids in a subset or an order."""

Rule: TypeAlias = str | list[Any]
"""How a box follows from other boxes: a constant, or ``[operation, *arguments]``. See ``follow``."""


class Box(TypedDict):
    """One marked entry. A box that no slot places is set out below its prompt, after its label."""

    id: str  # "part" or "part.name"
    kind: Literal["number", "select", "subset", "order", "choice"]
    label: Text
    keys: list[Value]  # every right answer; the first is the one to print
    options: list[list[str]]  # [id, text]; a choice's ids are its letters
    free: list[str]  # neither earn nor cost: in a subset, these options; in an order, this opening
    places: int | None  # the rounding that is accepted; None if only the exact number is
    style: Literal["fraction", "decimal", "rounded"]
    follows: Rule | None


class WrongAnswer(TypedDict):
    name: str
    feedback: Text
    values: list[Value]  # one for each box of the part


class StoredPart(TypedDict):
    id: str
    prompt: Text
    weight: int
    blocks: list[Block]  # shown below the prompt: the table or figure to fill in
    boxes: list[Box]  # in the choice format, one box of kind "choice"
    key: Text
    mistakes: list[WrongAnswer]


class StoredProblem(TypedDict):
    format: int
    form: str
    title: str
    statement: list[Block]  # slots here belong to the parts below
    parts: list[StoredPart]
    solution: list[Block]
    workload: int
    arithmetic: bool  # whether a number may be left as unevaluated arithmetic
