"""Mixed Nash equilibria: by indifference in a 2 by 2 game, and all the extreme ones of any game."""

from collections.abc import Sequence
from math import gcd, lcm
from typing import NamedTuple

from exactam.rational import Q
from exactam.solvers.matrix_game import COL, ROW, Game, Matrix, transpose

Strategy = tuple[Q, ...]


class Equilibrium(NamedTuple):
    row: Strategy
    col: Strategy
    payoffs: tuple[Q, Q]


def expectation(payoffs: Sequence[Q], chances: Sequence[Q]) -> Q:
    return sum((payoff * chance for payoff, chance in zip(payoffs, chances, strict=True)), Q(0))


def play(game: Game, row: Strategy, col: Strategy) -> Equilibrium:
    """The pair of strategies with its expected payoffs."""
    first, second = (expectation([expectation(line, col) for line in matrix], row) for matrix in game)
    return Equilibrium(row, col, (first, second))


def indifference(own: Matrix) -> Q | None:
    """The chance of the opponent's second action that makes a player's two actions pay the same.

    It may lie outside [0, 1]. None means that no chance does, or that every chance does.
    """
    (w, x), (y, z) = own
    slope = (w - y) + (z - x)
    return (w - y) / slope if slope else None


def fully_mixed(game: Game) -> Equilibrium | None:
    """The equilibrium of a 2 by 2 game in which both players use both actions, if there is exactly one."""
    p, q = indifference(game.seen_by(COL)), indifference(game.seen_by(ROW))
    if p is None or q is None or not (0 < p < 1 and 0 < q < 1):
        return None
    # Each player is indifferent, so the first action earns the whole expected payoff.
    ((w, x), _), ((y, _), (z, _)) = game
    return Equilibrium((1 - p, p), (1 - q, q), (w + (x - w) * q, y + (z - y) * p))


class Vertex(NamedTuple):
    """A corner of one player's best-response polyhedron."""

    strategy: Strategy
    unused: int  # bit i is set if the player never takes action i
    replies: int  # bit j is set if the opponent's action j is a best response


class Equilibria(NamedTuple):
    extreme: list[Equilibrium]
    degenerate: bool  # some strategy has more best responses than it has actions in use
    infinitely_many: bool


def equilibria(game: Game) -> Equilibria:
    """Every extreme equilibrium. Any other is a mixture of extreme ones that can be paired freely.

    Two vertices form an equilibrium when each action is unused or a best response. Unlike support
    enumeration, this test also holds in degenerate games.
    """
    rows, columns = vertices(game.col_payoffs), vertices(transpose(game.row_payoffs))
    every_row, every_column = ((1 << len(side[0].strategy)) - 1 for side in (rows, columns))
    pairs = sorted(
        (x.strategy, y.strategy)
        for x in rows
        for y in columns
        if x.unused | y.replies == every_row and y.unused | x.replies == every_column
    )
    return Equilibria(
        [play(game, row, col) for row, col in pairs],
        degenerate=any(
            vertex.unused.bit_count() + vertex.replies.bit_count() > len(vertex.strategy)
            for vertex in rows + columns
        ),
        # Two equilibria that share a strategy are joined by a segment of equilibria.
        infinitely_many=any(len(set(side)) < len(side) for side in zip(*pairs, strict=True)),
    )


class _Ray(NamedTuple):
    coordinates: list[int]
    tight: int  # one bit for each inequality that holds with equality


def vertices(opponent: Matrix) -> list[Vertex]:
    """The corners of {(x, v): x is a strategy, and no reply earns the opponent more than v}.

    ``opponent[i][j]`` is what reply j earns against action i. The corners are the extreme rays of a cone,
    found by the double description method: start from the positive orthant and cut it once for each reply.
    """
    size = len(opponent)
    axes = range(size + 1)
    orthant = (1 << size + 1) - 1
    rays = [_Ray([int(i == axis) for i in axes], orthant ^ (1 << axis)) for axis in axes]
    for reply, payoffs in enumerate(zip(*_positive_integers(opponent), strict=True)):
        rays = _cut(rays, [*(-payoff for payoff in payoffs), 1], 1 << size + 1 + reply)
    found = []
    for (*weights, _), tight in rays:
        if total := sum(weights):
            strategy = tuple(Q(weight, total) for weight in weights)
            found.append(Vertex(strategy, tight & (orthant >> 1), tight >> size + 1))
    return found


def _positive_integers(matrix: Matrix) -> list[list[int]]:
    """The same preferences in whole numbers from 1 up, so that the bound v >= 0 adds no corner."""
    lowest = min(min(row) for row in matrix)
    scale = lcm(*(int(entry.denominator) for row in matrix for entry in row))
    return [[int(((entry - lowest) * scale).numerator) + 1 for entry in row] for row in matrix]


def _cut(rays: list[_Ray], normal: list[int], bit: int) -> list[_Ray]:
    """The extreme rays of the part of the cone where ``normal`` has a non-negative product."""
    sides = [(sum(a * b for a, b in zip(normal, ray.coordinates, strict=True)), ray) for ray in rays]
    kept = [ray if side else _Ray(ray.coordinates, ray.tight | bit) for side, ray in sides if side >= 0]
    needed = len(normal) - 2
    for depth, outer in sides:
        if depth >= 0:
            continue
        # Two rays share an edge if their common equalities leave two dimensions, and no third ray meets them.
        near = [(side, ray) for side, ray in sides if (ray.tight & outer.tight).bit_count() >= needed]
        for height, inner in near:
            shared = inner.tight & outer.tight
            if height > 0 and sum(ray.tight & shared == shared for _, ray in near) == 2:
                ends = zip(inner.coordinates, outer.coordinates, strict=True)
                point = [height * b - depth * a for a, b in ends]
                divisor = gcd(*point)
                kept.append(_Ray([value // divisor for value in point], shared | bit))
    return kept
