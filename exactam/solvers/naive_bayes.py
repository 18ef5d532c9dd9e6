"""Naive Bayes: smoothed estimates, the posterior over labels, and the prior at which the label changes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from exactam.rational import Q
from exactam.solvers.probability import Table, Update, bayes_rule, product, smoothed


class WordModel(NamedTuple):
    """One class's bag of words. ``outcomes`` is the number of slots that smoothing adds ``k`` to."""

    counts: Mapping[str, int]
    outcomes: int
    k: Q

    @property
    def tokens(self) -> int:
        return sum(self.counts.values())

    def likelihood(self, word: str) -> Q:
        return smoothed(self.counts.get(word, 0), self.tokens, self.outcomes, self.k)


def vocabulary(counts: Sequence[Mapping[str, int]]) -> list[str]:
    """The words listed for any class, in order of first appearance."""
    return list(dict.fromkeys(word for words in counts for word in words))


def word_models(counts: Sequence[Mapping[str, int]], k: Q, unseen_slot: bool) -> list[WordModel]:
    """A model for each class, over their shared vocabulary and perhaps one slot for all other words."""
    outcomes = len(vocabulary(counts)) + unseen_slot
    return [WordModel(words, outcomes, k) for words in counts]


def feature_factors(p_present: Sequence[Q], present: Sequence[int]) -> list[Q]:
    """One class's factors for yes-or-no features. An absent feature is evidence too."""
    return [p if is_present else 1 - p for p, is_present in zip(p_present, present, strict=True)]


def classify(priors: Sequence[Q], factors: Table) -> Update:
    """The posterior over classes, from a row of likelihood factors for each."""
    return bayes_rule(priors, [product(row) for row in factors])


def tipping_prior(first: Q, second: Q) -> Q:
    """The first class's prior at which two classes with these likelihoods tie."""
    return second / (first + second)
