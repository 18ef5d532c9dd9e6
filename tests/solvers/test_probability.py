import random

import numpy as np
import pytest
from scipy.stats import rv_discrete

from exactam.rational import Q
from exactam.solvers.probability import bayes_rule, expectation, independent, normalise, smoothed, variance


def test_a_table_is_independent_exactly_when_its_rank_is_one():
    rng = random.Random(1)
    verdicts = set()
    for _ in range(300):
        table = [[rng.randint(1, 2) * scale for _ in range(3)] for scale in (1, rng.randint(1, 3))]
        verdict = independent([[Q(entry) for entry in row] for row in table])
        assert verdict == (np.linalg.matrix_rank(table) == 1)
        verdicts.add(verdict)
    assert verdicts == {True, False}


def test_moments_agree_with_scipy():
    rng = random.Random(2)
    for _ in range(30):
        values = rng.sample(range(-5, 9), 4)
        probabilities = normalise(Q(rng.randint(1, 9)) for _ in values).posterior
        reference = rv_discrete(values=(values, [float(p) for p in probabilities]))
        assert float(expectation(values, probabilities)) == pytest.approx(reference.mean())
        assert float(variance(values, probabilities)) == pytest.approx(reference.var())


def test_bayes_rule_agrees_with_counting_a_population():
    # Of 1,000 parts, 100 are faulty and 90 of those fail a test; so do 180 of the 900 sound ones.
    update = bayes_rule([Q(1, 10), Q(9, 10)], [Q(9, 10), Q(1, 5)])
    assert update.evidence == Q(90 + 180, 1000)
    assert update.posterior == (Q(90, 270), Q(180, 270))
    assert update.likeliest == [1]


def test_smoothing_is_counting_with_extra_observations():
    draws = list("aaab") + list("abc") * 2
    assert [smoothed(count, 4, 3, 2) for count in (3, 1, 0)] == [Q(draws.count(x), len(draws)) for x in "abc"]
