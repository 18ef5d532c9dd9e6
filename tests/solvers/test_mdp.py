import itertools
import random
from collections import Counter

import numpy as np
import pytest

from exactam.rational import Q
from exactam.solvers.gridworld import Motion, grid_actions
from exactam.solvers.mdp import MDP, Action, evaluate, value_iteration
from exactam.solvers.optimal_values import NoOptimum, optimal_values
from exactam.solvers.thresholds import Stream, discount_crossings, discounted_return, policy_changes


def random_actions(rng, rewards=(-2, -1, -1, 0, 0, 0, 1)):
    size = rng.randint(2, 4)

    def action(name):
        successors = rng.sample(range(size), rng.choice([0, 1, 1, 1, 1, 2, 2]))
        chances = [Q(1, 4), Q(3, 4)] if len(successors) == 2 else [Q(1)] * len(successors)
        return Action(name, Q(rng.choice(rewards)), tuple(zip(chances, successors, strict=True)))

    return [[action(name) for name in "ab"[: rng.randint(1, 2)]] for _ in range(size)]


def float_values(policy, gamma):
    matrix = np.eye(len(policy))
    for state, action in enumerate(policy):
        for probability, successor in action.outcomes:
            matrix[state, successor] -= gamma * float(probability)
    return np.linalg.solve(matrix, [float(action.reward) for action in policy])


def best_of_all_policies(actions, gamma):
    return np.max([float_values(policy, gamma) for policy in itertools.product(*actions)], axis=0)


def idles(action, state):
    return action is not None and action.outcomes == ((1, state),)


def step(reward, to):
    return Action(f"to {to}", Q(reward), ((Q(1), to),))


def test_discounted_values_are_the_best_of_all_policies_and_the_limit_of_the_rounds():
    rng = random.Random(1)
    for _ in range(100):
        mdp = MDP(random_actions(rng), Q(1, 2))
        values = [float(value) for value in optimal_values(mdp).values]
        assert values == pytest.approx(best_of_all_policies(mdp.actions, 0.5))
        for in_place in (False, True):
            last = value_iteration(mdp, 25, in_place=in_place)[-1]
            assert [float(value) for value in last] == pytest.approx(values, abs=1e-6)


def test_undiscounted_values_are_the_limit_as_the_discount_nears_one():
    rng, seen, gamma = random.Random(2), Counter(), 1 - 1e-8
    for _ in range(1200):
        actions = random_actions(rng)
        result, limit = optimal_values(MDP(actions, Q(1))), best_of_all_policies(actions, gamma)
        if isinstance(result, NoOptimum):
            seen[result.reason] += 1
            assert (max(limit) > 1e4) == (result.reason == "rewarding loop")
            assert all(limit[state] > -1e4 for state in result.states)
            continue
        seen.update(
            ["doomed"] * (None in result.values) + ["free"] * any(map(idles, result.policy, range(4)))
        )
        earned = float_values([action or Action("", Q(0)) for action in result.policy], gamma)
        for state, value in enumerate(result.values):
            if value is None:
                assert limit[state] < -1e4
            else:
                assert [limit[state], earned[state]] == pytest.approx([float(value)] * 2, abs=1e-3)
                assert result.policy[state] in result.best[state]
    assert min(seen[kind] for kind in ("rewarding loop", "balanced loop", "doomed", "free")) >= 5


def test_a_free_loop_can_hold_value_iteration_above_the_optimum():
    mdp = MDP([[step(0, 0), step(0, 1)], [step(1, 2)], [Action("exit", Q(-5))]], Q(1))
    assert value_iteration(mdp, 20)[-1][0] == 1
    assert optimal_values(mdp).values == [0, -4, -5]


def test_a_balanced_loop_matters_only_if_leaving_it_is_not_clearly_better():
    def world(prize):
        return MDP([[step(1, 1)], [step(-1, 0), step(-1, 2)], [Action("exit", Q(prize))]], Q(1))

    assert optimal_values(world(10)).values == [10, 9, 10]
    assert optimal_values(world(-10)) == NoOptimum("balanced loop", [0, 1])


def test_an_endless_undiscounted_policy_is_not_evaluated():
    with pytest.raises(ValueError, match="never ends"):
        evaluate([step(-1, 0)], Q(1))


def test_blocked_moves_follow_the_rules_and_blocked_slips_stay():
    def top_left(may_hit_edge):
        motion = Motion(Q(7, 10), Q(1, 10), Q(1, 10), may_hit_edge)
        actions = grid_actions({(0, 0): Q(0), (1, 0): Q(0), (1, 1): Q(1)}, (2, 2), [(1, 1)], {}, motion)[0]
        return {action.name: {state: p for p, state in action.outcomes} for action in actions}

    assert top_left(False) == {"down": {1: Q(7, 10), 0: Q(3, 10)}, "right": {0: Q(9, 10), 1: Q(1, 10)}}
    assert list(top_left(True)) == ["up", "down", "left", "right"]


def test_between_two_changes_one_policy_is_optimal():
    rng, count = random.Random(3), 0
    for _ in range(60):
        actions = random_actions(rng, rewards=range(-3, 4))
        changes = policy_changes(MDP(actions, Q(1, 2)), [0], Q(-20), Q(20))
        ends = [Q(-20), *(change.reward for change in changes), Q(20)]
        for index, change in enumerate(changes):
            count += 1
            for policy, far in ((change.below, ends[index]), (change.above, ends[index + 2])):
                other = change.above if policy is change.below else change.below
                for reward in (change.reward, far):
                    paid = [[a._replace(reward=reward) for a in actions[0]], *actions[1:]]
                    best = pytest.approx(best_of_all_policies(paid, 0.5))
                    assert float_values([policy[0]._replace(reward=reward), *policy[1:]], 0.5) == best
                assert float_values([other[0]._replace(reward=far), *other[1:]], 0.5) != best
    assert count > 15


def test_returns_and_crossings_agree_with_long_sums():
    rng, count = random.Random(4), 0

    def stream():
        return Stream(*([Q(rng.randint(-5, 5)) for _ in range(rng.randint(least, 3))] for least in (1, 0)))

    for _ in range(40):
        first, second = stream(), stream()
        rewards = [*first.first, *first.cycle * 60]
        long_sum = sum(float(reward) / 2**time for time, reward in enumerate(rewards))
        assert float(discounted_return(first, Q(1, 2))) == pytest.approx(long_sum)
        points = [Q(k, 211) for k in range(1, 211)]
        ahead = [discounted_return(first, g) > discounted_return(second, g) for g in points]
        flips = [k for k in range(209) if ahead[k] != ahead[k + 1]]
        for k, crossing in zip(flips, discount_crossings(first, second, Q(1, 10**6)), strict=True):
            count += 1
            assert points[k] < crossing.low <= crossing.high < points[k + 1]
            assert crossing.first_wins_below == ahead[k]
    assert count > 5
