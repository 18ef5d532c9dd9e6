import random

from exactam.rational import Q
from exactam.solvers.chance_tree import Line, first_switch


def test_the_first_switch_agrees_with_a_scan_even_among_tied_lines():
    rng = random.Random(2)
    between = [Q(2 * n + 1, 120) for n in range(60)]  # Slopes differ by at most 6, so lines cross at n/60.
    for _ in range(150):
        lines = [Line(Q(rng.randint(0, 3)), Q(rng.randint(0, 3))) for _ in range(3)]
        pick = rng.choice([max, min])
        best = [
            [move for move, line in enumerate(lines) if line.at(p) == pick(one.at(p) for one in lines)]
            for p in between
        ]
        change = next((n for n in range(60) if best[n] != best[0]), None)
        expected = change and (Q(change, 60), best[0][0], best[change])
        assert first_switch(lines, pick is max) == expected
