"""From a perceptron's weights to its decision boundary on a plot."""

from collections.abc import Iterator
from math import gcd
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    Drawing,
    Figure,
    InputError,
    Limit,
    Mistake,
    Number,
    Part,
    Problem,
    Q,
    Rng,
    Subset,
    dec,
    factor,
    form,
    frac,
    listed,
    table,
)
from exactam.generators.perceptron.notation import vector
from exactam.generators.perceptron.plot import Plot, Point, reach, score
from exactam.solvers.perceptron import Vector

Coordinate = Annotated[int, Limit(-6, 6)]
_LETTERS = "PQRSTUVWXYZ"  # not A to E, which letter the choices
_POINTS = {"easy": 4, "medium": 6, "hard": 9}


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class Classifier(NamedTuple):
    w: tuple[Q, Q]
    b: Q
    points: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Limit(1, len(_LETTERS))]

    def check(self) -> None:
        if not any(self.w):
            raise InputError("with both weights 0 there is no boundary.", "w")
        if len(set(self.points)) < len(self.points):
            raise InputError("a point is given twice.", "points")

    def named(self) -> dict[str, Point]:
        return {name: (Q(x), Q(y)) for name, (x, y) in zip(_LETTERS, self.points, strict=False)}

    def positive(self, weights: Vector) -> list[str]:
        return [name for name, point in self.named().items() if score(weights, point) > 0]


def classifiers(rng: Rng, rules: Rules) -> Iterator[Classifier]:
    """Twins rearrange three numbers and their signs, so every choice is a quotient of numbers on the page.

    Points are lettered at random, so every subset of them is a likely key.
    """
    count, sizes = _POINTS[rules.difficulty], rng.sample(range(1, 8), 3)
    while max(sizes) > 4 * min(sizes) or gcd(*sizes) > 1:  # both crossings lie on the plot
        sizes = rng.sample(range(1, 8), 3)
    while True:
        first, second, bias = (rng.choice((-1, 1)) * size for size in rng.shuffled(sizes))
        points = tuple((place // 9 - 4, place % 9 - 4) for place in rng.sample(range(81), count))
        if all(first * x + second * y + bias for x, y in points):
            yield Classifier((Q(first), Q(second)), Q(bias), points)


def facts(classifier: Classifier, rules: Rules) -> dict[str, Any]:
    return {"scores": [score((*classifier.w, classifier.b), point) for point in classifier.named().values()]}


@form("perceptron/boundary", "A perceptron's decision boundary", sample=classifiers, facts=facts)
def boundary(classifier: Classifier, rules: Rules) -> Problem:
    """Where the decision boundary crosses the axes, and which plotted points are classified as positive."""
    weights = (*classifier.w, classifier.b)
    positive = classifier.positive(weights)
    parts = [
        Part(
            f"x{axis + 1}-crossing",
            f"At what value of $x_{axis + 1}$ does the decision boundary cross the $x_{axis + 1}$ axis?",
            Number(-classifier.b / weight, f"$x_{axis + 1}$"),
            _crossing_mistakes(weight, classifier.w[1 - axis], classifier.b),
        )
        for axis, weight in enumerate(classifier.w)
        if weight
    ]
    parts.append(
        Part(
            "positive",
            "Which of the points are classified as positive?",
            Subset(positive, list(classifier.named())),
            _side_mistakes(classifier),
            weight=2,
        )
    )
    return Problem(
        statement=_statement(classifier),
        parts=parts,
        solution=_explain(classifier),
        workload=len(classifier.points) + 2,
        worthwhile=0 < len(positive) < len(classifier.points),
    )


def _crossing_mistakes(weight: Q, other: Q, bias: Q) -> Iterator[Mistake]:
    yield Mistake("sign-dropped", "The bias changes sign when it moves to the other side.", bias / weight)
    yield Mistake(
        "other-axis", "On one axis, it is the other coordinate that is 0.", -bias / other if other else None
    )
    yield Mistake("upside-down", "The quotient is upside down.", -weight / bias if bias else None)
    yield Mistake("weight-ignored", "The coordinate is multiplied by its weight.", -bias)


def _side_mistakes(classifier: Classifier) -> Iterator[Mistake]:
    (first, second), bias = classifier.w, classifier.b
    for name, feedback, weights in (
        ("wrong-side", "Check the side by working out one point's score.", (-first, -second, -bias)),
        ("bias-ignored", "This boundary passes through the origin. Include the bias.", (first, second, Q(0))),
        ("bias-subtracted", "The bias is added to the score, not subtracted.", (first, second, -bias)),
        ("axes-swapped", "$x_1$ is the horizontal coordinate and $x_2$ the vertical.", (second, first, bias)),
    ):
        yield Mistake(name, feedback, classifier.positive(weights))


def _draw(classifier: Classifier, solved: bool) -> Figure:
    points, weights = classifier.named(), (*classifier.w, classifier.b)
    limit = reach(list(points.values()), 4) + 1
    plot = Plot(Drawing(), -limit, limit, 20 * 2 * limit)
    if solved:
        plot.shade(weights)
    plot.grid()
    if solved:
        plot.boundary(weights)
    for name, point in points.items():
        plot.dot(point)
        x, y = plot.at(*point)
        # The letter goes in the middle of a square of the grid, on the side away from the boundary.
        away = (1 if score(weights, point) > 0 else -1) * solved
        across, up = (-1 if away * weight < 0 else 1 for weight in classifier.w)
        plot.drawing.label((x + 9 * across, y - 9 * up), name, size=9)
    where = listed(f"{name} at ${vector(point)}$" for name, point in points.items())
    return plot.drawing.figure(f"A grid with the points {where}." + " The positive side is shaded." * solved)


def _statement(classifier: Classifier) -> Content:
    yield (
        f"A perceptron has weights $w_1 = {dec(classifier.w[0])}$ and $w_2 = {dec(classifier.w[1])}$, and "
        f"bias $b = {dec(classifier.b)}$. It classifies the point $(x_1, x_2)$ as positive if "
        "$w_1 x_1 + w_2 x_2 + b > 0$, and otherwise as negative. Its decision boundary is the line where "
        "that sum is 0."
    )
    yield _draw(classifier, solved=False)


def _explain(classifier: Classifier) -> Content:
    weights, points = (*classifier.w, classifier.b), classifier.named()
    for axis, weight in enumerate(classifier.w, 1):
        if weight:
            yield (
                f"On the $x_{axis}$ axis $x_{3 - axis} = 0$, so "
                rf"${dec(weight)} \cdot x_{axis} + {factor(dec(classifier.b))} = 0$ and "
                f"$x_{axis} = {frac(-classifier.b / weight)}$."
            )
    yield f"The vector ${vector(classifier.w)}$ of the weights points to the positive side, which is shaded."
    yield _draw(classifier, solved=True)
    yield table(
        [
            ["Point", *points],
            ["Score", *(f"${dec(score(weights, point))}$" for point in points.values())],
        ],
        header_columns=1,
    )
    yield f"The points with a positive score: {listed(classifier.positive(weights))}."
