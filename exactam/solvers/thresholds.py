"""Returns of reward sequences, and the rewards and discounts at which the best behaviour changes."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sympy import QQ, Poly, Symbol

from exactam.rational import Q
from exactam.solvers.mdp import (
    MDP,
    ONE,
    ZERO,
    Action,
    Policy,
    descendants,
    discounted_sum,
    evaluate,
    policy_iteration,
    q_value,
    reachable,
    ways_out,
)


class Stream(NamedTuple):
    """The rewards in ``first``, then those in ``cycle`` over and over. With no cycle the episode ends."""

    first: Sequence[Q]
    cycle: Sequence[Q] = ()


def discounted_return(stream: Stream, gamma: Q) -> Q:
    """An endless stream needs gamma < 1."""
    total = discounted_sum(stream.first, gamma)
    if stream.cycle:
        endless = discounted_sum(stream.cycle, gamma) / (1 - gamma ** len(stream.cycle))
        total += gamma ** len(stream.first) * endless
    return total


class Crossing(NamedTuple):
    """A discount between ``low`` and ``high``, which are equal if it is rational."""

    low: Q
    high: Q
    first_wins_below: bool


def discount_crossings(first: Stream, second: Stream, width: Q) -> list[Crossing]:
    """The discounts strictly between 0 and 1 at which the better of two streams changes."""
    gamma = Symbol("gamma")

    def polynomial(rewards: Sequence[Q]) -> Poly:
        return Poly(list(reversed(rewards)) or [ZERO], gamma, domain=QQ)

    def as_quotient(stream: Stream) -> tuple[Poly, Poly]:
        bottom = polynomial([ONE, *[ZERO] * (len(stream.cycle) - 1), -ONE] if stream.cycle else [ONE])
        delayed = polynomial([*[ZERO] * len(stream.first), *stream.cycle])
        return polynomial(stream.first) * bottom + delayed, bottom

    (top, bottom), (other_top, other_bottom) = as_quotient(first), as_quotient(second)
    lead = top * other_bottom - other_top * bottom
    roots = []
    for factor, multiplicity in lead.factor_list()[1]:
        # At a root of even multiplicity the returns touch and the better one stays the same.
        if multiplicity % 2 and factor.degree() == 1:
            roots.append([QQ.convert(-factor.TC() / factor.LC())] * 2)
        elif multiplicity % 2:
            intervals = factor.intervals(inf=0, sup=1, eps=width, sqf=True, fast=True)
            roots += [[QQ.convert(end) for end in interval] for interval in intervals]
    inside = sorted((low, high) for low, high in roots if high > 0 and low < 1)
    # Just above 0 the lowest power of gamma decides.
    ahead = bool(lead.coeffs()[-1] > 0)
    return [Crossing(low, high, ahead == (index % 2 == 0)) for index, (low, high) in enumerate(inside)]


class Change(NamedTuple):
    """At this reward the optimal policy changes from ``below`` to ``above``."""

    reward: Q
    below: Policy
    above: Policy


def policy_changes(mdp: MDP, states: Collection[int], low: Q, high: Q) -> list[Change]:
    """Every change of the optimal policy as the common reward of ``states`` rises from ``low`` to ``high``.

    Under one policy each value is linear in that reward, so the next change is where another action's line
    first crosses. With gamma = 1, ending the episode must be possible and best over the whole range.
    """

    def solve(actions: Sequence[Sequence[Action]], names: Sequence[str]) -> tuple[list[str], Sequence[Q]]:
        start = [next(a for a in each if a.name == name) for each, name in zip(actions, names, strict=True)]
        policy, values = policy_iteration(MDP(actions, mdp.gamma), start)
        if values is None:
            raise ValueError("a loop gains reward in this range")
        return [action.name for action in policy], values

    def named(names: Sequence[str]) -> Policy:
        return [
            next(a for a in each if a.name == name) for each, name in zip(mdp.actions, names, strict=True)
        ]

    exits, visits = ways_out(mdp.actions), paying(mdp, states, ONE, others=ZERO).actions
    names = [exits.get(state, available[0]).name for state, available in enumerate(mdp.actions)]
    changes, reward = [], low
    while reward < high:
        actions, below = paying(mdp, states, reward).actions, names
        names, values = solve(actions, names)
        gaps = [[values[s] - q_value(a, values, mdp.gamma) for a in each] for s, each in enumerate(actions)]
        # Of the actions that tie here, those that collect the reward most often win just above.
        tied = [
            [a for a, gap in zip(*pair, strict=True) if gap == 0] for pair in zip(visits, gaps, strict=True)
        ]
        names, slopes = solve(tied, names)
        if reward > low:
            changes.append(Change(reward, named(below), named(names)))
        steps = [
            gap / gain
            for state, available in enumerate(visits)
            for action, gap in zip(available, gaps[state], strict=True)
            if (gain := q_value(action, slopes, mdp.gamma) - slopes[state]) > 0
        ]
        reward = reward + min(steps) if steps else high
    return changes


def paying(mdp: MDP, states: Collection[int], reward: Q, others: Q = ONE) -> MDP:
    """The MDP in which ``states`` pay ``reward``, and every other reward is multiplied by ``others``."""
    actions = [
        [Action(a.name, reward if state in states else others * a.reward, a.outcomes) for a in available]
        for state, available in enumerate(mdp.actions)
    ]
    return mdp._replace(actions=actions)


def entry_threshold(mdp: MDP, start: int, state: int) -> Q | None:
    """The reward of ``state`` above which entering it beats every way round it, from ``start``.

    None if it cannot be reached or avoided. Each action must have one outcome, and gamma be in (0, 1).
    """
    avoiding = [[a for a in each if a.outcomes[0][1] != state] or each for each in mdp.actions]
    policy, around = policy_iteration(MDP(avoiding, mdp.gamma), [each[0] for each in avoiding])
    assert around is not None
    if state in reachable(policy, start) or state not in descendants(mdp.actions, start):
        return None
    # The start's value is convex and piecewise linear in the reward, so Newton's method ends on the corner.
    reward, passed = ZERO, False
    while True:
        changed = paying(mdp, [state], reward)
        first = [
            next(a for a in each if a.name == b.name) for each, b in zip(changed.actions, policy, strict=True)
        ]
        policy, values = policy_iteration(changed, first)
        assert values is not None
        if values[start] > around[start]:
            visits = [a._replace(reward=Q(int(at == state))) for at, a in enumerate(policy)]
            reward -= (values[start] - around[start]) / evaluate(visits, mdp.gamma)[start]
            passed = True
        elif passed:
            return reward
        else:
            reward = 16 * reward + 1
