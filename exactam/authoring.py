"""Everything that a family needs, built in or an instructor's own. See docs/writing-a-family.md."""

from exactam.errors import InputError
from exactam.forms.answers import (
    Boxes,
    Number,
    OneOf,
    Order,
    Rounded,
    Subset,
    Whole,
    YesNo,
    coordinates,
    interval,
)
from exactam.forms.blocks import (
    Content,
    bullets,
    counted,
    factor,
    formula,
    listed,
    side_by_side,
    steps,
    table,
)
from exactam.forms.drawing import PAGE_WIDTH, XY, Drawing, Node, between, text_width
from exactam.forms.fields import Convention, Cosmetic, Difficulty, Limit, Name, Option, Symbol
from exactam.forms.form import Mistake, Part, Problem, form
from exactam.forms.rng import Rng
from exactam.forms.rules import Term, argmax, argmin, entered, greatest, least, total
from exactam.problem.model import Figure, Items, Pen, Table
from exactam.problem.rounding import Real, dec, frac
from exactam.problem.text import literal
from exactam.rational import Q

__all__ = [
    "PAGE_WIDTH",
    "XY",
    "Boxes",
    "Content",
    "Convention",
    "Cosmetic",
    "Difficulty",
    "Drawing",
    "Figure",
    "InputError",
    "Items",
    "Limit",
    "Mistake",
    "Name",
    "Node",
    "Number",
    "OneOf",
    "Option",
    "Order",
    "Part",
    "Pen",
    "Problem",
    "Q",
    "Real",
    "Rng",
    "Rounded",
    "Subset",
    "Symbol",
    "Table",
    "Term",
    "Whole",
    "YesNo",
    "argmax",
    "argmin",
    "between",
    "bullets",
    "coordinates",
    "counted",
    "dec",
    "entered",
    "factor",
    "form",
    "formula",
    "frac",
    "greatest",
    "interval",
    "least",
    "listed",
    "literal",
    "side_by_side",
    "steps",
    "table",
    "text_width",
    "total",
]
