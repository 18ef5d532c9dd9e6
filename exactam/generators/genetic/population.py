"""Individuals, their fitness and how they are shown."""

from collections.abc import Sequence
from string import ascii_uppercase, digits
from typing import Annotated

from exactam.authoring import PAGE_WIDTH, Drawing, Figure, InputError, Limit, Option, Order, Rng, Table, table
from exactam.solvers.genetic import Fitness, attacking_pairs, fitness

Individual = Annotated[str, Limit(2, 16)]
Population = Annotated[tuple[Individual, ...], Limit(2, 12)]
Measure = Annotated[Fitness, Option("How fitness is measured.")]

NAMES = ascii_uppercase
LENGTHS: dict[Fitness, dict[str, int]] = {
    "ones": {"easy": 8, "medium": 10, "hard": 12},
    "digit-sum": {"easy": 6, "medium": 7, "hard": 9},
    "binary": {"easy": 4, "medium": 5, "hard": 6},
    "queens": {"easy": 4, "medium": 5, "hard": 6},
}
_SQUARE = 12


def alphabet(measure: Fitness, length: int) -> str:
    return {"digit-sum": digits, "queens": digits[1 : length + 1]}.get(measure, "01")


def check_strings(strings: Sequence[str], measure: Fitness) -> None:
    length = len(strings[0])
    if measure == "queens" and length > 9:
        raise InputError(f"a board has at most 9 queens, not {length}.", "population")
    allowed = alphabet(measure, length)
    for index, one in enumerate(strings):
        if len(one) != length:
            raise InputError(
                f"this has {len(one)} digits, but the first has {length}.", f"population[{index}]"
            )
        if not set(one) <= set(allowed):
            raise InputError(
                f"only the digits {allowed[0]} to {allowed[-1]} may stand here.", f"population[{index}]"
            )


def random_string(rng: Rng, symbols: str, length: int) -> str:
    return "".join(rng.choice(symbols) for _ in range(length))


def as_answer(individual: str, symbols: str, label: str) -> Order:
    return Order(individual, list(symbols), label, joint=" ")


def describe(measure: Fitness, length: int) -> str:
    return {
        "ones": "An individual is a string of bits, and its fitness is its number of 1s.",
        "digit-sum": "An individual is a string of digits, and its fitness is their sum.",
        "binary": "An individual is a string of bits, and its fitness is the number "
        "that it spells in binary, highest bit first.",
        "queens": (
            f"An individual places {length} queens on a {length} by {length} board: from left to right, "
            "its digits give the row of the queen in each column, with row 1 at the bottom. "
            "Its fitness is the number of pairs of queens that do **not** attack each other. "
            "Two queens attack if they share a row or a diagonal, even with another queen between them."
        ),
    }[measure]


def worked_fitness(individual: str, measure: Fitness) -> str:
    score = fitness(individual, measure)
    if measure == "queens":
        pairs = attacking_pairs(individual)
        which = (
            f" (attacks between columns {'; '.join(f'{i + 1} and {j + 1}' for i, j in pairs)})"
            if pairs
            else ""
        )
        return f"${score + len(pairs)} - {len(pairs)} = {score}${which}"
    if measure == "ones":
        return f"${score}$"
    values = [
        int(digit) * (2**place if measure == "binary" else 1) for place, digit in enumerate(individual[::-1])
    ]
    return f"${' + '.join(str(value) for value in values[::-1] if value) or 0} = {score}$"


def digit_table(rows: dict[str, str], bold: dict[str, Sequence[int]] | None = None) -> Table:
    """A named string in each row, under its positions."""
    length = len(next(iter(rows.values())))
    body = (
        [
            name,
            *(
                f"**{digit}**" if at in (bold or {}).get(name, ()) else digit
                for at, digit in enumerate(string)
            ),
        ]
        for name, string in rows.items()
    )
    return table([["Position", *map(str, range(1, length + 1))], *body], header_columns=1)


def boards(population: Sequence[str], *, attacks: bool = False) -> Figure:
    drawing, size = Drawing(), len(population[0])
    side = size * _SQUARE
    pitch, across = side + 30, PAGE_WIDTH // (side + 30)
    for place, board in enumerate(population):
        left, top = place % across * pitch, place // across * pitch
        queens = [
            (left + (column + 0.5) * _SQUARE, top + side - (int(row) - 0.5) * _SQUARE)
            for column, row in enumerate(board)
        ]
        for at in range(_SQUARE, side, _SQUARE):
            drawing.line((left + at, top), (left + at, top + side), pen="faint")
            drawing.line((left, top + at), (left + side, top + at), pen="faint")
        drawing.rectangle((left + side / 2, top + side / 2), side, side)
        for one, other in attacking_pairs(board) if attacks else ():
            drawing.line(queens[one], queens[other])
        for queen in queens:
            drawing.circle(queen, 3.2, fill=100)
        drawing.label((left + side / 2, top + side + 10), f"{NAMES[place]}: {board}", size=9)
    named = ", ".join(f"{name} is {board}" for name, board in zip(NAMES, population, strict=False))
    return drawing.figure(f"The boards: {named}.{' Lines join the queens that attack.' * attacks}")
