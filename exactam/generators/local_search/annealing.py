"""Simulated annealing's probability of accepting a move, and the temperature behind a probability."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    Rounded,
    Whole,
    bullets,
    dec,
    form,
    table,
)
from exactam.generators.graph_search.graphs import inline
from exactam.generators.local_search.grids import AimRule, Value
from exactam.rational import to_decimal
from exactam.solvers.local_search import Aim, decay, exponent, gain

_TABLED = [Q(quarters, 4) for quarters in range(1, 13)]
_HOTTEST = 16
_PUZZLES = [(t, x) for t in range(2, _HOTTEST + 1) for x in _TABLED if x != 1 and t % x.denominator == 0]
_MOST_EXPONENT = 20


class Rules(NamedTuple):
    aim: AimRule = "maximize"
    difficulty: Difficulty = "medium"


class Proposal(NamedTuple):
    current: Value
    proposed: Value
    temperature: Value

    def check(self) -> None:
        if self.temperature <= 0:
            raise InputError("a temperature must be above 0.", "temperature")


class Puzzle(NamedTuple):
    """A move that is worse by ``loss`` is accepted with probability exp(-exponent)."""

    loss: Value
    exponent: Value

    def check(self) -> None:
        if self.loss <= 0 or self.exponent <= 0:
            raise InputError("the loss and the exponent must be above 0.")


class Proposals(NamedTuple):
    moves: Annotated[tuple[Proposal, ...], Limit(1, 12)]
    inverse: Puzzle | None = None


def rule(aim: Aim) -> str:
    worse = "lower" if aim == "maximize" else "higher"
    return (
        f"Simulated annealing is used to **{aim}** a function $f$. If a move makes $f$ {worse} by "
        r"$\Delta$, it is accepted with probability $e^{-\Delta / T}$, where $T$ is the temperature. A "
        f"move that does not make $f$ {worse} is always accepted."
    )


def proposals(rng: Rng, rules: Rules) -> Iterator[Proposals]:
    count, sign = {"easy": 3, "medium": 4, "hard": 6}[rules.difficulty], 1 if rules.aim == "maximize" else -1
    while True:
        moves, better = [], rng.below(count + 1)
        for place, x in enumerate(rng.sample(_TABLED, count)):
            temperature = rng.choice([t for t in (2, 2, 3, 4, 4, 5, 6, 8, 12) if t % x.denominator == 0])
            loss, low = int(temperature * x.numerator // x.denominator), rng.between(1, 40)
            pair = (low + loss, low)[:: -sign if place == better else sign]
            moves.append(Proposal(pair[0], pair[1], temperature))
        hidden, x = rng.choice(_PUZZLES)
        yield Proposals(tuple(moves), Puzzle(int(hidden * x.numerator // x.denominator), x))


def facts(given: Proposals, rules: Rules) -> dict[str, Any]:
    exponents = [exponent(*move, rules.aim) for move in given.moves]
    return {
        "log_probabilities": [-x for x in exponents],
        "probabilities": [to_decimal(decay(x), 6) for x in exponents],
    }


@form("local-search/acceptance", "Annealing's acceptance probability", sample=proposals, facts=facts)
def acceptance(given: Proposals, rules: Rules) -> Problem:
    """The probability that annealing accepts each move and, inversely, the temperature behind one."""
    exponents = [exponent(*move, rules.aim) for move in given.moves]
    for index, x in enumerate(exponents):
        if x > _MOST_EXPONENT:
            raise InputError(
                f"the loss may be at most {_MOST_EXPONENT} times the temperature.", f"moves[{index}]"
            )
    tabled = [decay(x) for x in _tabled(exponents)]
    boxes = {str(n): Rounded(decay(x), f"Move {n}", among=tabled) for n, x in enumerate(exponents, 1)}
    first = next((str(n) for n, x in enumerate(exponents, 1) if x), "1")
    # One rounding rule is printed for the whole part, so every box must be marked by it.
    places = max(box.places or 0 for box in boxes.values())
    for box in boxes.values():
        box.places = places
    parts = [
        Part(
            "probabilities",
            "With what probability is each move accepted?",
            Boxes(boxes),
            _mistakes(given, rules.aim, exponents),
            weight=3,
            choice_prompt=f"With what probability is move {first} accepted?",
            choice_box=first,
            main=True,
        )
    ]
    if given.inverse:
        parts.append(_inverse(given.inverse))
    return Problem(
        statement=_statement(given, rules.aim, exponents, places),
        parts=parts,
        solution=_explain(given, rules.aim, exponents, places),
        workload=len(exponents) + sum(map(bool, exponents)),
    )


def _tabled(exponents: list[Q]) -> list[Q]:
    return sorted({*_TABLED, *filter(None, exponents)})


def _inverse(puzzle: Puzzle) -> Part:
    loss, x = Q(1) * puzzle.loss, Q(1) * puzzle.exponent
    return Part(
        "temperature",
        f"Another move makes $f$ worse by ${dec(loss)}$, and is accepted with probability "
        f"$e^{{-{inline(x)}}}$. What is the temperature?",
        Whole(loss / x, within=(0, max(_HOTTEST, 2 * loss / x))),
        [
            Mistake("multiplied-by-t", r"The exponent is $\Delta$ divided by $T$.", x / loss),
            Mistake("exponent-given", r"This is $\Delta / T$, not yet $T$.", x),
            Mistake("solved-wrongly", r"If $\Delta / T = x$, then $T$ is not $\Delta$ times $x$.", x * loss),
        ],
        weight=2,
    )


def _mistakes(given: Proposals, aim: Aim, exponents: list[Q]) -> Iterator[Mistake]:
    feedback = "This is the probability of rejecting a worse move."
    yield Mistake("rejection-probability", feedback, [1 - decay(x) if x else 1 for x in exponents])
    sizes = [abs(Q(1) * move.current - move.proposed) / move.temperature for move in given.moves]
    if max(sizes) <= _MOST_EXPONENT:
        feedback = "The formula is only for moves that make $f$ worse."
        yield Mistake("formula-for-every-move", feedback, [decay(size) for size in sizes])
        feedback = f"This treats the wrong moves as worse. The aim is to {aim} $f$."
        yield Mistake(
            "wrong-direction", feedback, [decay(size - x) for size, x in zip(sizes, exponents, strict=True)]
        )
    losses = [x * move.temperature for x, move in zip(exponents, given.moves, strict=True)]
    if max(losses) <= 2 * _MOST_EXPONENT:
        yield Mistake(
            "temperature-ignored", r"This leaves out the division by $T$.", list(map(decay, losses))
        )
    if all(x * _MOST_EXPONENT >= 1 for x in exponents if x):
        feedback = r"The exponent is $\Delta / T$, not $T / \Delta$."
        yield Mistake("ratio-inverted", feedback, [decay(1 / x) if x else 1 for x in exponents])


def _statement(given: Proposals, aim: Aim, exponents: list[Q], places: int) -> Content:
    yield f"{rule(aim)} Each row below is a separate proposed move."
    rows = [[str(n), *(f"${dec(number)}$" for number in move)] for n, move in enumerate(given.moves, 1)]
    yield table([["Move", "Current $f$", "Proposed $f$", "$T$"], *rows], header_columns=1)
    yield "You may use these values of $e^{-x}$."
    tabled = _tabled(exponents)
    for at in range(0, len(tabled), 6):
        xs = tabled[at : at + 6]
        values = [f"${to_decimal(decay(x), places)}$" for x in xs]
        yield table(
            [["$x$", *(f"${dec(x)}$" for x in xs)], ["$e^{-x}$", *values]], header_rows=0, header_columns=1
        )


def _explain(given: Proposals, aim: Aim, exponents: list[Q], places: int) -> Content:
    lines = []
    for n, (move, x) in enumerate(zip(given.moves, exponents, strict=True), 1):
        change = f"Move {n} takes $f$ from ${dec(move.current)}$ to ${dec(move.proposed)}$"
        loss = dec(-gain(move.current, move.proposed, aim))
        lines.append(
            f"{change}, which is worse. "
            rf"$\Delta / T = \frac{{{loss}}}{{{dec(move.temperature)}}} = {dec(x)}$, so the probability is "
            f"${to_decimal(decay(x), places)}$."
            if x
            else f"{change}, which is no worse, so the probability is $1$."
        )
    yield bullets(lines)
    if given.inverse:
        loss, x = dec(given.inverse.loss), Q(1) * given.inverse.exponent
        yield (
            rf"For the temperature, compare exponents: $\Delta / T = {dec(x)}$. With $\Delta = {loss}$, "
            f"that gives $T = {dec(given.inverse.loss / x)}$."
        )
    yield "A worse move is less likely to be accepted the more it loses, and the lower the temperature."
