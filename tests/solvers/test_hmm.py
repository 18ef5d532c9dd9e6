import random
from itertools import product
from math import prod

import pytest

from exactam.rational import Q
from exactam.solvers import hmm


def distribution(rng, size):
    weights = [rng.randint(1, 3) for _ in range(size)]
    return [Q(weight, sum(weights)) for weight in weights]


def every_path(model, symbols):
    weights = {}
    for path in product(range(len(model.initial)), repeat=len(symbols)):
        weight = model.initial[path[0]]
        for time, state in enumerate(path):
            weight *= model.emission[state][symbols[time]]
            weight *= model.transition[path[time - 1]][state] if time else 1
        weights[path] = weight
    return weights


def belief(weights, time, states):
    whole = sum(weights.values())
    return tuple(sum(w for path, w in weights.items() if path[time] == s) / whole for s in range(states))


@pytest.mark.parametrize("states", [2, 3])
def test_every_algorithm_agrees_with_listing_all_paths(states):
    rng = random.Random(states)
    uniqueness = set()
    for _ in range(80):
        model = hmm.Model(
            distribution(rng, states),
            [distribution(rng, states) for _ in range(states)],
            [distribution(rng, 2) for _ in range(states)],
        )
        symbols = [rng.randrange(2) for _ in range(rng.randint(1, 4))]
        weights = every_path(model, symbols)
        steps = hmm.forward(model, symbols)
        assert (
            prod(step.update.evidence for step in steps)
            == hmm.likelihood(model, symbols)
            == sum(weights.values())
        )
        for time, step in enumerate(steps):
            assert step.update.posterior == belief(every_path(model, symbols[: time + 1]), time, states)
        assert hmm.smooth(model, symbols) == [belief(weights, time, states) for time in range(len(symbols))]

        trellis = hmm.viterbi(model, symbols)
        paths, best = list(hmm.best_paths(trellis)), max(weights.values())
        assert sorted(map(tuple, paths)) == [path for path, weight in weights.items() if weight == best]
        assert (
            trellis[-1][paths[0][-1]].value
            == prod(map(prod, hmm.path_factors(model, paths[0], symbols)))
            == best
        )
        uniqueness.add(len(paths) == 1)
    assert uniqueness == {True, False}
