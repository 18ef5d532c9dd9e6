import random
from collections import Counter

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import softmax

from exactam.rational import Q
from exactam.solvers import reinforcement as rl


def numbers(rng, count):
    return [Q(rng.randint(-5, 5)) for _ in range(count)]


def floats(values):
    return np.array([float(value) for value in values])


@pytest.mark.parametrize("method", ["q-learning", "sarsa"])
@pytest.mark.parametrize("batch", [False, True])
def test_updates_agree_with_an_array_version(method, batch):
    rng = random.Random(1)
    for _ in range(50):
        table = {state: dict(zip("01", numbers(rng, 2), strict=True)) for state in "012"}
        start = np.array([*(floats(row.values()) for row in table.values()), [0, 0]])
        array, steps = start.copy(), []
        for _ in range(6):
            s, a, reward, t, b = (rng.randrange(n) for n in (3, 2, 9, 4, 2))
            steps.append(rl.Step(str(s), str(a), Q(reward), str(t), str(b)))
            read = start if batch else array
            future = read[t, b] if method == "sarsa" else read[t].max()
            array[s, a] = 0.75 * read[s, a] + 0.25 * (reward + 0.9 * future)
        learned = rl.learn(table, steps, Q(1, 4), Q(9, 10), method, batch=batch).table
        assert np.allclose([floats(row.values()) for row in learned.values()], array[:3])


def test_smoothing_gives_unseen_states_a_share():
    steps = [rl.Step("A", action, Q(0), to) for action, to in ["xB", "xB", "yC", "xA"]]
    counts = rl.count_successors(steps, "A", "x")
    assert rl.estimate_transitions(counts, "ABC", Q(0)) == {"A": Q(1, 3), "B": Q(2, 3), "C": 0}
    assert rl.estimate_transitions(counts, "ABC", Q(1)) == {"A": Q(1, 3), "B": Q(1, 2), "C": Q(1, 6)}


def test_every_visit_has_its_own_return():
    episode = [rl.Step(state, "x", Q(reward), "?") for state, reward in [("A", 1), ("B", 2), ("A", 8)]]
    assert rl.observed_returns([episode], Q(1, 2)) == {"A": [4, 8], "B": [6]}


@pytest.mark.parametrize(
    ("explore_all", "outcomes"),
    [(True, "bc" * 8 + "abcd"), (False, "bc" * 8 + "adad")],
    ids=["all", "others"],
)
def test_epsilon_greedy_agrees_with_counting_equally_likely_outcomes(explore_all, outcomes):
    values = {"a": Q(1), "b": Q(3), "c": Q(3), "d": Q(-4)}
    expected = {action: Q(count, len(outcomes)) for action, count in Counter(outcomes).items()}
    assert rl.epsilon_greedy(values, Q(1, 5), explore_all=explore_all) == expected


def test_epsilon_first_fills_the_quota_and_then_follows_the_means():
    visits = rl.epsilon_first({"a": [Q(4)], "b": []}, 2, [Q(n) for n in (9, 4, 1, 0, 0)])
    assert "".join(visit.action for visit in visits) == "babba"
    assert [visit.exploring for visit in visits] == [True, True, True, False, False]


def test_the_deep_q_gradient_agrees_with_finite_differences():
    rng = random.Random(2)
    for _ in range(30):
        weights = {action: numbers(rng, 3) for action in "ab"}
        here, there = numbers(rng, 3), numbers(rng, 3)
        step = rl.deep_q_step(weights, here, "b", Q(2), there, Q(1, 2), Q(1, 10))
        target = 2 + max(floats(row) @ floats(there) for row in weights.values()) / 2

        def loss(row, here=here, target=target):
            return (row @ floats(here) - target) ** 2 / 2

        start = floats(weights["b"])
        assert float(step.loss) == pytest.approx(loss(start))
        assert np.allclose(floats(step.weights), start - approx_fprime(start, loss) / 10, atol=1e-3)


def test_the_actors_gradient_agrees_with_finite_differences():
    rng = random.Random(3)
    for _ in range(30):
        exponentials = {action: Q(rng.randint(1, 9)) for action in "abc"}
        critic = dict(zip("abc", numbers(rng, 3), strict=True))
        scores, policy = np.log(floats(exponentials.values())), rl.softmax(exponentials)

        def objective(scores, critic=critic):
            return softmax(scores) @ floats(critic.values())

        assert float(rl.expected_value(policy, critic)) == pytest.approx(objective(scores))
        gradient = floats(rl.actor_gradient(policy, critic).values())
        assert np.allclose(gradient, approx_fprime(scores, objective), atol=1e-5)
