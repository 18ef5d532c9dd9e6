"""Names, options and wording that the reinforcement-learning forms share."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import (
    Convention,
    Cosmetic,
    InputError,
    Limit,
    Name,
    Q,
    Symbol,
    Table,
    dec,
    factor,
    table,
)
from exactam.rational import decimal_places

Share = Annotated[Q, Limit(0, 1)]
Agent = Annotated[Name, Cosmetic]
Values = Annotated[dict[Symbol, Q], Limit(2, 8)]
"""A number for each action."""
QTable = Annotated[dict[Symbol, Annotated[dict[Symbol, Q], Limit(1, 8)]], Limit(1, 20)]
TargetName = Annotated[
    Literal["local", "target", "sample"],
    Convention(
        "What the one-step estimate of Q is called.",
        {"uw-cs540": "target", "aima": "target", "berkeley-cs188": "sample"},
    ),
]
TARGETS = {"local": r"Q_{\text{local}}", "target": r"\text{target}", "sample": r"\text{sample}"}
METHODS = {"q-learning": "Q-learning", "sarsa": "SARSA"}
OTHER_METHOD = "Q-learning looks ahead to the best next action, and SARSA to the one that was really taken."
NO_DISCOUNT = r"The value ahead is multiplied by $\gamma$."


class Story(NamedTuple):
    agent: str
    actions: tuple[str, ...]  # any first few of them make sense together


STORIES = (
    Story("A delivery robot", ("left", "right", "ahead", "back", "wait")),
    Story("A survey drone", ("climb", "dive", "hover", "turn", "land")),
    Story("A game character", ("run", "jump", "duck", "hide", "rest")),
    Story("A cleaning robot", ("sweep", "move", "mop", "charge", "wait")),
    Story("A greenhouse controller", ("heat", "vent", "water", "shade", "idle")),
    Story("A planetary rover", ("drive", "drill", "scan", "send", "sleep")),
)


def word(name: str) -> str:
    """A state or action, for use inside maths."""
    return rf"\text{{{name}}}"


def entry(state: str, action: str) -> str:
    return f"Q({word(state)}, {word(action)})"


def term(number: Q) -> str:
    """The number, fit to follow an operator."""
    return factor(dec(number))


def products(left: Iterable[Q], right: Iterable[Q]) -> str:
    return " + ".join(rf"{term(one)} \cdot {term(other)}" for one, other in zip(left, right, strict=True))


def short(numbers: Iterable[Q], places: int = 2) -> bool:
    """Whether all can be written in so many decimal places."""
    return all(decimal_places(number, places) is not None for number in numbers)


def digits(numbers: Iterable[Q]) -> int:
    """The workload of a short calculation: a step for each number written, and for each of its digits."""
    return sum(1 + len(dec(abs(number)).replace(".", "").lstrip("0")) for number in numbers)


def action_table(rows: Mapping[str, Mapping[str, str]]) -> Table:
    """A column for each action. A row that lacks one has a dash there."""
    actions = list(dict.fromkeys(action for row in rows.values() for action in row))
    body = ([label, *(row.get(action, "–") for action in actions)] for label, row in rows.items())
    return table([["Action", *actions], *body], header_columns=1)


def cells(values: Mapping[str, Q]) -> dict[str, str]:
    return {action: f"${dec(value)}$" for action, value in values.items()}


def q_table(values: Mapping[str, Mapping[str, Q]]) -> Table:
    block = action_table({state: cells(row) for state, row in values.items()})
    block["rows"][0][0] = "$Q$"
    return block


def check_entry(values: Mapping[str, Mapping[str, Q]], state: str, action: str | None, place: str) -> None:
    if state not in values:
        raise InputError(f'the table has no row for the state "{state}".', place)
    if action is not None and action not in values[state]:
        raise InputError(f'the table has no action "{action}" in the state "{state}".', place)
