import random
from itertools import combinations, product

import nashpy
import numpy as np
import pytest
from scipy.optimize import linprog

from exactam.rational import Q
from exactam.solvers import matrix_game as solver
from exactam.solvers.equilibria import equilibria, fully_mixed
from exactam.solvers.sequential_game import backward_induction, normal_form, plans


def games(count, top, sizes=(1, 2, 3, 4)):
    """Seeded games as the solver's type and as arrays. A small ``top`` makes most of them degenerate."""
    rng = random.Random(top)
    for _ in range(count):
        m, n = rng.choice(sizes), rng.choice(sizes)
        sides = [[[rng.randint(-top, top) for _ in range(n)] for _ in range(m)] for _ in range(2)]
        yield solver.Game(*([[Q(v) for v in row] for row in side] for side in sides)), *map(np.array, sides)


def rounded(strategy):
    return tuple(round(float(p), 7) + 0.0 for p in strategy)


def corners(opponent):
    """Brute force: make every choice of m inequalities tight, and keep the feasible solutions."""
    m, n = opponent.shape
    bounds = np.block([[-np.eye(m), np.zeros((m, 1))], [opponent.T, -np.ones((n, 1))]])
    found = set()
    for tight in combinations(range(m + n), m):
        system = np.vstack([bounds[list(tight)], [1] * m + [0]])
        if abs(np.linalg.det(system)) > 0.5:
            point = np.linalg.solve(system, [0] * m + [1])
            if (bounds @ point < 1e-9).all():
                found.add(rounded(point[:m]))
    return found


@pytest.mark.parametrize("top", [1, 2, 9])
def test_extreme_equilibria_agree_with_brute_force(top):
    for game, a, b in games(40, top):
        expected = {
            (x, y)
            for x, y in product(corners(b), corners(a.T))
            if x @ a @ y > max(a @ y) - 1e-5 and x @ b @ y > max(x @ b) - 1e-5
        }
        found = [(rounded(e.row), rounded(e.col)) for e in equilibria(game).extreme]
        assert sorted(found) == sorted(expected)


def test_generic_games_agree_with_nashpy():
    for game, a, b in games(15, 10**4, sizes=(2, 3, 4)):
        found = equilibria(game)
        expected = sorted((rounded(x), rounded(y)) for x, y in nashpy.Game(a, b).vertex_enumeration())
        assert [(rounded(e.row), rounded(e.col)) for e in found.extreme] == expected
        assert not found.degenerate and not found.infinitely_many
        for e in found.extreme:
            x, y = (np.array([float(p) for p in side]) for side in (e.row, e.col))
            assert [float(u) for u in e.payoffs] == pytest.approx([x @ a @ y, x @ b @ y])


def test_a_coordination_game_has_an_equilibrium_for_every_support():
    identity = [[Q(int(i == j), 3) for j in range(6)] for i in range(6)]
    assert len(equilibria(solver.Game(identity, identity)).extreme) == 2**6 - 1


def test_indifference_finds_the_only_fully_mixed_equilibrium():
    for game, _, _ in games(300, 4, sizes=(2,)):
        inside = [e for e in equilibria(game).extreme if all(e.row) and all(e.col)]
        assert fully_mixed(game) == (inside[0] if inside else None)


def test_pure_concepts_follow_their_definitions():
    for game, a, b in games(200, 2):
        cells = list(np.ndindex(a.shape))
        assert solver.pure_nash(game) == [
            (i, j) for i, j in cells if a[i, j] == a[:, j].max() and b[i, j] == b[i].max()
        ]
        assert solver.pareto_optimal(game) == [
            c for c in cells if not ((a >= a[c]) & (b >= b[c]) & (a + b > a[c] + b[c])).any()
        ]
        for player, own in enumerate((a, b.T)):
            gaps = [row - np.delete(own, i, axis=0) for i, row in enumerate(own)]
            for kind, holds in {
                "strict": lambda gap: (gap > 0).all(),
                "weak": lambda gap: (gap >= 0).all() and gap.any(axis=1).all(),
                "never-worse": lambda gap: (gap >= 0).all(),
            }.items():
                assert solver.dominant_actions(game, player, kind) == [
                    i for i, gap in enumerate(gaps) if holds(gap)
                ]


def test_strict_removal_gives_what_removing_one_at_a_time_gives():
    for game, a, b in games(200, 5):
        left = [list(range(size)) for size in a.shape]
        while beaten := [
            (player, worse)
            for player, own in enumerate((a, b.T))
            for worse, better in product(left[player], repeat=2)
            if (own[better] > own[worse])[left[1 - player]].all()
        ]:
            player, worse = beaten[-1]
            left[player].remove(worse)
        assert solver.iterated_removal(game, "strict").survivors == left


def test_security_levels_bracket_the_value_and_meet_at_saddle_points():
    for game, a, _ in games(40, 3):
        m, n = a.shape
        bounds = [(0, None)] * m + [(None, None)]
        best = linprog([0] * m + [-1], np.c_[-a.T, np.ones(n)], [0] * n, [[1] * m + [0]], [1], bounds)
        levels = solver.security(game.row_payoffs)
        assert float(levels.maximin) - 1e-9 <= -best.fun <= float(levels.minimax) + 1e-9
        zero_sum = solver.Game(game.row_payoffs, solver.negated(game.row_payoffs))
        assert levels.saddle_points == solver.pure_nash(zero_sum)


def test_backward_induction_picks_the_equilibria_without_empty_threats():
    for tree, _, b in games(100, 2, sizes=(2, 3)):
        credible = [all(b[i, j] == b[i].max() for i, j in enumerate(plan)) for plan in plans(tree)]
        expected = [cell for cell in solver.pure_nash(normal_form(tree)) if credible[cell[1]]]
        assert backward_induction(tree) == expected
