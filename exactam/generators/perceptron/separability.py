"""Which plotted data sets a perceptron can learn without error."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import Annotated, Any, NamedTuple, TypeVar

from exactam.authoring import (
    Content,
    Difficulty,
    Drawing,
    Figure,
    InputError,
    Limit,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    Subset,
    YesNo,
    bullets,
    dec,
    form,
    listed,
    side_by_side,
)
from exactam.generators.perceptron.notation import vector
from exactam.generators.perceptron.plot import Plot, reach
from exactam.solvers.perceptron import Separator, Vector, conflict, separator

Coordinate = Annotated[Q, Limit(-10, 10)]
Points = Annotated[tuple[tuple[Coordinate, Coordinate], ...], Limit(1, 15)]
Spot = TypeVar("Spot", tuple[int, int], Vector)
_POINTS = {"easy": 5, "medium": 6, "hard": 9}
_SETS = 4
_TOP = 5  # sampled coordinates run from 0 to this


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class DataSet(NamedTuple):
    positive: Points
    negative: Points

    def check(self) -> None:
        if shared := [point for point in self.positive if point in self.negative]:
            raise InputError(
                f"({shared[0][0]}, {shared[0][1]}) is in both classes, which a plot cannot show."
            )


class DataSets(NamedTuple):
    sets: Annotated[tuple[DataSet, ...], Limit(1, 8)]

    def named(self) -> dict[str, DataSet]:
        return {str(number): data for number, data in enumerate(self.sets, 1)}


@lru_cache(maxsize=256)
def _gap(data: DataSet) -> Separator | None:
    return separator(*data)


def data_sets(rng: Rng, rules: Rules) -> Iterator[DataSets]:
    """Twins share their plots: each place has a separable one and one that is not, made when first wanted."""
    made: dict[tuple[int, bool], DataSet] = {}
    while True:
        wanted = [(place, rng.chance(1, 2)) for place in range(_SETS)]
        for key in wanted:
            made[key] = made.get(key) or _data_set(rng, _POINTS[rules.difficulty], separable=key[1])
        yield DataSets(tuple(made[key] for key in wanted))


def _data_set(rng: Rng, count: int, *, separable: bool) -> DataSet:
    """Points on both sides of a slanting line. Exchanging two labels can then spoil the separation."""
    while True:
        a, b = rng.choice((-2, -1, 1, 2)), rng.choice((-2, -1, 1, 2))
        level = a * rng.between(2, 3) + b * rng.between(2, 3)
        sides: list[list[tuple[int, int]]] = [[], []]
        for x, y in product(range(_TOP + 1), repeat=2):
            if 1 <= abs(height := a * x + b * y - level) <= 2 * max(abs(a), abs(b)) + 1:
                sides[height < 0].append((x, y))
        taken = count // 2 + rng.below(count % 2 + 1)
        first, second = rng.sample(sides[0], taken), rng.sample(sides[1], count - taken)
        if not separable:
            first[0], second[0] = second[0], first[0]
        if separable or _crossing(first, second):
            return DataSet(*(tuple((Q(x), Q(y)) for x, y in sorted(side)) for side in (first, second)))


def _crossing(first: Sequence[Spot], second: Sequence[Spot]) -> list[list[Spot]] | None:
    """A segment of each class, if two cross away from their ends. The eye then need not judge a near miss."""

    def turn(p: Spot, q: Spot, r: Spot) -> Q | int:
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    for (a, b), (c, d) in product(combinations(first, 2), combinations(second, 2)):
        if turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0:
            return [[a, b], [c, d]]
    return None


def _witness(data: DataSet) -> Sequence[Sequence[Vector]]:
    """The points of each class that show most plainly that no line separates them."""
    return _crossing(*data) or conflict(*data)


def facts(data: DataSets, rules: Rules) -> dict[str, Any]:
    return {"separable": [_gap(one) is not None for one in data.sets]}


@form("perceptron/separability", "Linear separability", sample=data_sets, facts=facts)
def separability(data: DataSets, rules: Rules) -> Problem:
    """On which plotted data sets does the perceptron rule end with no errors?"""
    named = data.named()
    key = [name for name, one in named.items() if _gap(one)]
    ends = "is training sure to reach weights that classify every point correctly?"
    part = (
        Part(
            "separable",
            f"On which of the data sets, if any, {ends}",
            Subset(key, list(named)),
            _mistakes(named, key),
        )
        if len(named) > 1
        else Part("separable", ends.capitalize(), YesNo(bool(key)))
    )
    points = sum(len(one.positive + one.negative) for one in data.sets)
    return Problem(_statement(named), [part], _explain(named), workload=points)


def _mistakes(named: dict[str, DataSet], key: list[str]) -> Iterator[Mistake]:
    yield Mistake(
        "always-converges", "The boundary is one straight line, which cannot split every data set.", named
    )
    feedback = "Read again whether the question asks where training succeeds or where it fails."
    yield Mistake("opposite", feedback, set(named) - set(key))
    upright = [
        name
        for name, data in named.items()
        if any(
            max(point[axis] for point in one) < min(point[axis] for point in other)
            for one, other in (data, data[::-1])
            for axis in (0, 1)
        )
    ]
    yield Mistake("upright-lines-only", "The boundary may slant.", upright)
    origin = [(Q(0), Q(0))]
    unbiased = [
        name
        for name in key
        if separator([*named[name].positive, *((-x, -y) for x, y in named[name].negative)], origin)
    ]
    yield Mistake("bias-ignored", "With a bias, the boundary need not pass through the origin.", unbiased)


def _draw(name: str, data: DataSet, solved: bool) -> Figure:
    points = [*data.positive, *data.negative]
    high = reach(points, _TOP)
    low = -high if min(map(min, points)) < 0 else 0
    plot = Plot(Drawing(), low, high, 80 if high - low == _TOP else 160)
    gap = _gap(data)
    if solved and gap:
        plot.shade(_weights(gap))
    plot.grid()
    if solved and gap:
        plot.boundary(_weights(gap))
    elif solved:
        for side in _witness(data):
            for ends in combinations(side, 2):
                plot.drawing.line(*(plot.at(x, y) for x, y in ends), pen="bold")
    for point in points:
        plot.dot(point, filled=point in data.positive)
    plot.drawing.label((plot.side / 2, -26 if low else -12), f"**Set {name}**")
    return plot.drawing.figure(
        f"Data set {name}. Positive: {_points(data.positive)}. Negative: {_points(data.negative)}."
    )


def _weights(gap: Separator) -> Vector:
    return (*gap.normal, -(gap.low + gap.high) / 2)


def _points(points: Sequence[Vector]) -> str:
    return listed(f"${vector(point)}$" for point in points)


def _statement(named: dict[str, DataSet]) -> Content:
    yield (
        "A perceptron with inputs $x_1$ and $x_2$ and a bias is trained by the perceptron rule, passing "
        "over a data set again and again. In each plot, filled points are positive and hollow points are "
        "negative."
    )
    yield side_by_side(*(_draw(name, data, solved=False) for name, data in named.items()))


def _explain(named: dict[str, DataSet]) -> Content:
    yield (
        "Training ends with no errors exactly when the data are linearly separable: some straight line "
        "has the positive points on one side and the negative points on the other."
    )
    yield side_by_side(*(_draw(name, data, solved=True) for name, data in named.items()))
    yield bullets(f"Set {name} is {_reason(data)}" for name, data in named.items())


def _reason(data: DataSet) -> str:
    if gap := _gap(data):
        first, second, bias = _weights(gap)
        return (
            f"separable, for example with $w_1 = {dec(first)}$, $w_2 = {dec(second)}$ and $b = {dec(bias)}$."
        )
    positive, negative = (
        ("the point", "the segment joining", "the triangle with corners")[len(side) - 1] + f" {_points(side)}"
        for side in _witness(data)
    )
    return (
        f"not separable: {positive} (positive) meets {negative} (negative), so no line can pass between them."
    )
