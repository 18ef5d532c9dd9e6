"""How courses write the values of true-or-false variables."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from exactam.authoring import Convention, InputError
from exactam.generators.probability.working import word

Style = Literal["equals", "negation", "signs"]
Notation = Annotated[
    Style,
    Convention(
        'How true and false are written: "A = T" and "A = F", "a" and "not a", or "+a" and "-a".',
        {"aima": "negation", "berkeley-cs188": "signs"},
    ),
]


def value(name: str, holds: bool, style: Style) -> str:
    if style == "equals":
        return rf"{word(name)} = \mathrm{{{'T' if holds else 'F'}}}"
    marks = ("", r"\neg ") if style == "negation" else ("{+}", "{-}")
    return marks[not holds] + word(name.lower())


def probability(event: Mapping[str, bool], given: Mapping[str, bool], style: Style) -> str:
    sides = (", ".join(value(*item, style) for item in side.items()) for side in (event, given) if side)
    return "P(" + r" \mid ".join(sides) + ")"


def legend(example: str, style: Style) -> str:
    if style == "equals":
        return "Each variable is true (T) or false (F)."
    return (
        f"Each variable is true (T) or false (F): ${value(example, True, style)}$ means that "
        f"${word(example)}$ is true, and ${value(example, False, style)}$ that it is false."
    )


def code(values: Mapping[str, bool]) -> str:
    """A setting of some variables as it is typed: ``TF``."""
    return "".join("T" if holds else "F" for holds in values.values())


def check_names(names: Sequence[str], place: str) -> None:
    if len({name.lower() for name in names}) < len(names):
        raise InputError("two variables have the same name, apart from letter case at most.", place)
