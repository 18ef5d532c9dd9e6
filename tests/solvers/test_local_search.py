import itertools
import math
import random

import pytest
import sympy

from exactam.rational import Q
from exactam.solvers import local_search as ls


@pytest.mark.parametrize("diagonals", [False, True])
@pytest.mark.parametrize(("aim", "sign"), [("maximize", 1), ("minimize", -1)])
@pytest.mark.parametrize("move", ["best", "first"])
def test_each_move_of_a_climb_is_the_one_that_a_scan_of_the_grid_picks(diagonals, aim, sign, move):
    rng = random.Random(2)
    cells = list(itertools.product(range(3), range(4)))
    reach = 1.5 if diagonals else 1
    for _ in range(15):
        grid = [[rng.randint(-5, 9) for _ in range(4)] for _ in range(3)]
        height = {(r, c): sign * grid[r][c] for r, c in cells}
        summits = ls.summits(grid, aim, diagonals, move)
        for start in cells:
            path = ls.hill_climb(grid, start, aim, diagonals, move)
            assert summits[start] == path[-1]
            for here, there in itertools.zip_longest(path, path[1:]):
                better = [c for c in cells if math.dist(c, here) <= reach and height[c] > height[here]]
                if move == "best":
                    better.sort(key=lambda cell: -height[cell])
                assert there == next(iter(better), None)


@pytest.mark.parametrize("x", ["1/1000", "1/4", "2/3", "1", "3/2", "6", "25"])
def test_decay_agrees_with_sympy_far_beyond_float_precision(x):
    x = sympy.Rational(x)
    units = int((sympy.exp(-x) * 10**40).evalf(60))
    exact = Q(x.p, x.q)
    assert ls.below_decay(Q(units, 10**40), exact)
    assert not ls.below_decay(Q(units + 1, 10**40), exact)
    assert abs(ls.decay(exact) - Q(units, 10**40)) * 10**24 <= Q(1, 2)


def test_annealing_matches_the_textbook_loop():
    rng = random.Random(3)
    for _ in range(100):
        values = [rng.randint(0, 9) for _ in range(6)]
        moves = [rng.choice([-1, 1]) for _ in range(5)]
        draws = [rng.randrange(100) for _ in range(5)]
        temperatures = [8, 4, 2, 1, 1]
        trials = ls.anneal(values, 0, moves, temperatures, [Q(u, 100) for u in draws], "maximize")
        state = 0
        for trial, move, temperature, draw in zip(trials, moves, temperatures, draws, strict=True):
            if draw / 100 < math.exp((values[(state + move) % 6] - values[state]) / temperature):
                state = (state + move) % 6
            assert trial.after == state
