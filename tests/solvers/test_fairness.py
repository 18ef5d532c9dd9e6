import random
from fractions import Fraction
from itertools import combinations

from exactam.rational import Q
from exactam.solvers import fairness
from exactam.solvers.fairness import CELLS, Admissions, Confusion

# Each rate as an event and a condition on one person's (truth, prediction).
DEFINITIONS = {
    fairness.POSITIVE_RATE: (lambda y, p: p, lambda y, p: True),
    fairness.BASE_RATE: (lambda y, p: y, lambda y, p: True),
    fairness.ACCURACY: (lambda y, p: y == p, lambda y, p: True),
    fairness.PRECISION: (lambda y, p: y, lambda y, p: p),
    fairness.RECALL: (lambda y, p: p, lambda y, p: y),
    fairness.FALSE_POSITIVE_RATE: (lambda y, p: p, lambda y, p: not y),
    fairness.FALSE_NEGATIVE_RATE: (lambda y, p: not p, lambda y, p: y),
}


def by_counting_people(rate, group):
    event, condition = DEFINITIONS[rate]
    people = [(1, 1)] * group.tp + [(0, 1)] * group.fp + [(1, 0)] * group.fn + [(0, 0)] * group.tn
    chosen = [person for person in people if condition(*person)]
    return Fraction(sum(event(*person) for person in chosen), len(chosen)) if chosen else None


def random_groups(count):
    rng = random.Random(1)
    return [Confusion(*(rng.randrange(5) for _ in CELLS)) for _ in range(count)]


def test_rates_agree_with_counting_people():
    for group in random_groups(200):
        for rate in DEFINITIONS:
            assert str(rate.of(group)) == str(by_counting_people(rate, group))


def test_parity_is_exact_unless_a_margin_is_given():
    groups = [Confusion(1, 1, 0, 0), Confusion(2, 2, 5, 0), Confusion(3, 2, 0, 0)]
    assert fairness.parity(fairness.PRECISION, groups[:2]) is True
    assert fairness.parity(fairness.PRECISION, groups) is False
    assert fairness.parity(fairness.PRECISION, groups, Q(1, 10)) is True
    assert fairness.parity(fairness.PRECISION, groups, Q(1, 11)) is False
    assert fairness.parity(fairness.PRECISION, [*groups, Confusion(0, 0, 1, 1)]) is None


def test_count_for_rate_agrees_with_trying_every_count():
    for group in random_groups(25):
        for rate in DEFINITIONS:
            for cell in CELLS:
                found = [n for n in range(40) if rate.of(group.with_count(cell, n)) == Q(2, 3)]
                value = fairness.count_for_rate(rate, group, cell, Q(2, 3))
                is_count = value is not None and value >= 0 and value.denominator == 1
                assert ([value] if is_count else []) == (found if len(found) == 1 else [])


def test_simpsons_paradox_disappears_under_a_common_mix():
    first, second = [Admissions(9, 1), Admissions(12, 28)], [Admissions(32, 8), Admissions(2, 8)]
    assert (fairness.pooled(first).rate, fairness.pooled(second).rate) == (Q(21, 50), Q(34, 50))
    assert fairness.standardized(first, second) == Q(36 + 3, 50)


def test_three_rates_give_back_the_group():
    for group in filter(all, random_groups(60)):
        for rates in combinations(DEFINITIONS, 3):
            shares = fairness.shares_from_rates((rate, rate.of(group)) for rate in rates)
            if {fairness.RECALL, fairness.FALSE_NEGATIVE_RATE} <= set(rates):
                assert shares is None
            elif rates == (fairness.BASE_RATE, fairness.PRECISION, fairness.RECALL) or shares:
                assert [share * group.total() for share in shares] == list(group)
