"""Inverse: the weights of a perceptron from its plotted decision boundary."""

from collections.abc import Iterator
from math import gcd
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    Drawing,
    InputError,
    Limit,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    Whole,
    coordinates,
    dec,
    factor,
    form,
)
from exactam.generators.perceptron.notation import products, vector
from exactam.generators.perceptron.plot import Plot, Point, reach, score
from exactam.solvers.perceptron import Vector

Coordinate = Annotated[int, Limit(-10, 10)]
GridPoint = tuple[Coordinate, Coordinate]
_STEPS = {"easy": (1, 2, 3), "medium": (1, 2, 3, 4, 5), "hard": (3, 4, 5, 6, 7)}


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class Line(NamedTuple):
    through: tuple[GridPoint, GridPoint]
    inside: GridPoint  # any point on the positive side

    def check(self) -> None:
        if self.through[0] == self.through[1]:
            raise InputError("a line needs two different points.", "through")
        if not score(self.weights(), _exact(self.inside)):
            raise InputError("this lies on the line. Give a point on its positive side.", "inside")

    def weights(self) -> Vector:
        """(w1, w2, b), in whole numbers with no common factor."""
        (a, b), (c, d) = self.through
        divisor = gcd(c - a, d - b)
        first, second = (d - b) // divisor, (a - c) // divisor
        found = Q(first), Q(second), Q(-first * a - second * b)
        return found if score(found, _exact(self.inside)) > 0 else tuple(-value for value in found)


def _exact(point: GridPoint) -> Point:
    return Q(point[0]), Q(point[1])


def lines(rng: Rng, rules: Rules) -> Iterator[Line]:
    """Twins are turns and mirror images of one line, so the sizes of the numbers give nothing away."""
    while True:
        across, up = rng.sample(_STEPS[rules.difficulty], 2)
        x, y = rng.between(-4, 4 - across), rng.between(-4, 4 - up)
        if gcd(across, up) == 1 and 0 < abs(up * x - across * y) <= 20:
            break
    while True:
        flip_x, flip_y, side, order = (rng.choice((-1, 1)) for _ in range(4))
        moved = [(flip_x * a, flip_y * b) for a, b in ((x, y), (x + across, y + up), (x, y + side))]
        start, end, inside = ((a, b) if order > 0 else (b, a) for a, b in moved)
        yield Line((min(start, end), max(start, end)), inside)


def facts(line: Line, rules: Rules) -> dict[str, Any]:
    *w, b = line.weights()
    return {"w": w, "b": b}


@form(
    "perceptron/weights-from-boundary",
    "Weights from a decision boundary",
    sample=lines,
    facts=facts,
    variants=2000,
)
def weights_from_boundary(line: Line, rules: Rules) -> Problem:
    """Inverse: the weights and bias that give a plotted decision boundary and positive side."""
    weights = line.weights()
    names = {"w1": "$w_1$", "w2": "$w_2$", "b": "$b$"}
    part = Part(
        "weights",
        "Find $(w_1, w_2, b)$.",
        coordinates(
            {name: Whole(value, label) for (name, label), value in zip(names.items(), weights, strict=True)}
        ),
        _mistakes(*weights),
    )
    # Two differences, the sum for the bias and a test of the side; a weight of 1 needs no multiplying.
    return Problem(
        _statement(line), [part], _explain(line), workload=4 + sum(abs(w) > 1 for w in weights[:2])
    )


def _mistakes(first: Q, second: Q, bias: Q) -> Iterator[Mistake]:
    feedback = "This is the right line with the wrong side positive. Test a shaded point."
    yield Mistake("wrong-side", feedback, (-first, -second, -bias))
    yield Mistake(
        "bias-sign", "A point on the line must score 0. Check the sign of the bias.", (first, second, -bias)
    )
    feedback = "The vector of weights is at right angles to the line, not along it."
    yield Mistake("along-the-line", feedback, (second, -first, bias))
    yield Mistake("along-the-line", feedback, (-second, first, bias))
    yield Mistake("axes-swapped", "$w_1$ goes with the horizontal axis.", (second, first, bias))
    feedback = "This line slopes the other way. Check that both marked points score 0."
    yield Mistake("slope-sign", feedback, (-first, second, bias))
    yield Mistake("slope-sign", feedback, (first, -second, bias))


def _statement(line: Line) -> Content:
    weights, marked = line.weights(), [_exact(point) for point in line.through]
    yield (
        "A perceptron classifies the point $(x_1, x_2)$ as positive if $w_1 x_1 + w_2 x_2 + b > 0$. Its "
        "decision boundary passes through the two marked grid points, and the positive side is shaded. "
        "The numbers $w_1$, $w_2$ and $b$ are integers whose greatest common divisor is 1."
    )
    limit = reach(marked, 4) + 1
    plot = Plot(Drawing(), -limit, limit, 180)
    plot.shade(weights)
    plot.grid()
    plot.boundary(weights)
    for point in marked:
        plot.dot(point)
    yield plot.drawing.figure(
        f"A grid with a line through ${vector(marked[0])}$ and ${vector(marked[1])}$. "
        f"The side that holds ${vector(_exact(line.inside))}$ is shaded."
    )


def _explain(line: Line) -> Content:
    (start, end), inside = map(_exact, line.through), _exact(line.inside)
    weights = line.weights()
    first, second, bias = weights
    yield (
        f"From ${vector(start)}$ to ${vector(end)}$ the line runs along "
        f"${vector((end[0] - start[0], end[1] - start[1]))}$. The vector $(w_1, w_2)$ is at right angles "
        f"to that, so in lowest terms it is ${vector((first, second))}$ or ${vector((-first, -second))}$. "
        f"It points to the positive side, so it is ${vector((first, second))}$."
    )
    yield f"A point on the line scores 0: ${products((first, second), start)} + b = 0$, so $b = {dec(bias)}$."
    yield (
        f"As a check, the shaded point ${vector(inside)}$ scores ${products((first, second), inside)} + "
        f"{factor(dec(bias))} = {dec(score(weights, inside))}$, which is positive."
    )
