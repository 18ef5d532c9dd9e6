import random
from collections import Counter

import pytest

from exactam.rational import Q
from exactam.solvers.naive_bayes import classify, feature_factors, tipping_prior, word_models


@pytest.mark.parametrize("unseen_slot", [False, True])
def test_smoothing_is_counting_in_a_padded_text(unseen_slot):
    rng = random.Random(1)
    for _ in range(100):
        texts = [rng.choices("abcde", k=rng.randint(1, 8)) for _ in range(2)]
        k = rng.randint(0, 3)
        slots = sorted({*texts[0], *texts[1]}) + ["?"] * unseen_slot
        for text, model in zip(texts, word_models(list(map(Counter, texts)), k, unseen_slot), strict=True):
            padded = text + slots * k
            assert [model.likelihood(w) for w in slots] == [Q(padded.count(w), len(padded)) for w in slots]


def test_the_label_changes_at_the_tipping_prior():
    rng = random.Random(2)
    for _ in range(100):
        present = [rng.random() < 0.5 for _ in range(2)]
        factors = [feature_factors([Q(rng.randint(1, 9), 10) for _ in present], present) for _ in range(2)]
        tip = tipping_prior(*(first * second for first, second in factors))
        priors = [tip + Q(step, 10**6) for step in (-1, 0, 1)]
        assert [classify([p, 1 - p], factors).likeliest for p in priors] == [[1], [0, 1], [0]]


def test_an_absent_feature_contributes_its_complement():
    assert feature_factors([Q(1, 5), Q(1, 5)], [True, False]) == [Q(1, 5), Q(4, 5)]
