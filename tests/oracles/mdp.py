"""MDPs by definition: sums over outcomes, by name, and Cramer's rule."""

import itertools
from fractions import Fraction
from functools import cache

from exactam.testing import AnyOf


def determinant(rows):
    if not rows:
        return 1
    return sum(
        (-1) ** i * x * determinant([row[:i] + row[i + 1 :] for row in rows[1:]])
        for i, x in enumerate(rows[0])
        if x
    )


def solve_linear(update, size):
    """The fixed point of an affine map, which is probed at 0 and at the unit vectors."""
    offset = update([Fraction(0)] * size)
    units = [[Fraction(i == j) for j in range(size)] for i in range(size)]
    columns = [[x - y + c for x, y, c in zip(unit, update(unit), offset, strict=True)] for unit in units]
    return [
        determinant([*columns[:i], offset, *columns[i + 1 :]]) / determinant(columns) for i in range(size)
    ]


def q(instance, state, action, value):
    own, gamma = Fraction(instance.get("rewards", {}).get(state, 0)), Fraction(instance["gamma"])
    return own + sum(
        Fraction(o["p"]) * (Fraction(o.get("reward", 0)) + gamma * value(o["to"]))
        for o in instance["transitions"][state][action]
    )


def with_terminals(instance, values):
    return lambda state: Fraction(values.get(state, instance.get("rewards", {}).get(state, 0)))


def greedy(instance, value):
    policy = {}
    for state, actions in instance["transitions"].items():
        scores = {action: q(instance, state, action, value) for action in actions}
        if scores:
            policy[state] = AnyOf(action for action in scores if scores[action] == max(scores.values()))
    return policy


def value_iteration(instance, options):
    @cache
    def best(state, steps):
        if steps == 0:
            return 0
        scores = [
            q(instance, state, action, lambda to: best(to, steps - 1))
            for action in instance["transitions"][state]
        ]
        return max(scores, default=with_terminals(instance, {})(state))

    free = [state for state, actions in instance["transitions"].items() if actions]
    return {"values": {f"{s}-{k}": best(s, k) for s in free for k in range(1, instance["rounds"] + 1)}}


def q_values(instance, options):
    value = with_terminals(instance, instance["values"])
    return {
        "q-values": {
            f"{s}-{a}": q(instance, s, a, value)
            for s, actions in instance["transitions"].items()
            for a in actions
        },
        "greedy": greedy(instance, value),
    }


def policy_iteration(instance, options):
    policy = instance["policy"]

    def update(guess):
        value = with_terminals(instance, dict(zip(policy, guess, strict=True)))
        return [q(instance, state, action, value) for state, action in policy.items()]

    values = dict(zip(policy, solve_linear(update, len(policy)), strict=True))
    return {"values": values, "improved": greedy(instance, with_terminals(instance, values))}


def discounted_return(instance, options):
    """Add up 400 steps, and take the nearest simple fraction."""
    gamma, returns = Fraction(instance["gamma"]), []
    for plan in instance["plans"].values():
        rewards = itertools.islice(itertools.chain(plan["first"], itertools.cycle(plan["cycle"])), 400)
        returns.append(
            Fraction(sum(float(gamma) ** t * int(r) for t, r in enumerate(rewards))).limit_denominator(10**5)
        )
    return dict(zip(("upper", "lower"), returns, strict=True))


def markov_assumption(instance, options):
    """Try every state, smallest first."""
    rows = {name: {(name, 0), *map(tuple, items)} for name, items in instance["depends"].items()}

    def markov(state):
        return all((name, 0) in state if age else rows[name] <= state for name, age in state)

    items = [(name, age) for name in rows for age in (0, 1)]
    states = (
        {(instance["rewarded"], 0), *more}
        for size in range(len(items))
        for more in itertools.combinations(items, size)
    )
    return {
        "smallest": {f"{name}-{('now', 'before')[age]}" for name, age in next(filter(markov, states))},
        "proposal": markov(set(map(tuple, instance["proposal"]))),
    }


def linear_equations(instance, options):
    """With no rewards, a convex right side is linear just when it is odd along every axis."""
    transitions = instance["transitions"]

    def right_side(unknown, guess):
        pick = max if unknown["of"] == "optimal" else lambda terms: next(iter(terms))
        state = unknown["state"]
        if "action" in unknown:
            return q(
                instance,
                state,
                unknown["action"],
                lambda to: pick(guess.get((to, a), 0) for a in transitions[to]),
            )
        return pick(q(instance, state, action, lambda to: guess.get(to, 0)) for action in transitions[state])

    axes = [*transitions, *((state, action) for state in transitions for action in transitions[state])]
    return {
        "linear": {
            "-".join(unknown.values())
            for unknown in instance["equations"]
            if all(right_side(unknown, {axis: 1}) + right_side(unknown, {axis: -1}) == 0 for axis in axes)
        }
    }


ORACLES = {
    "mdp/value-iteration": value_iteration,
    "mdp/q-values": q_values,
    "mdp/policy-iteration": policy_iteration,
    "mdp/discounted-return": discounted_return,
    "mdp/markov-assumption": markov_assumption,
    "mdp/linear-equations": linear_equations,
}
SETTINGS = {
    "mdp/value-iteration": [{"gamma": 1}],
    "mdp/policy-iteration": [{"gamma": "0.9"}, {"gamma": 1}],
    "mdp/discounted-return": [{"gamma": "0.9"}],
}
