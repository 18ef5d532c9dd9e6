"""One round of policy iteration: solve a policy's equations, then improve it."""

from collections.abc import Iterator
from math import lcm
from typing import Any, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    InputError,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    Symbol,
    Term,
    argmax,
    bullets,
    dec,
    entered,
    form,
    formula,
    listed,
)
from exactam.generators.mdp.bellman import (
    equation,
    evaluation_mistakes,
    q_term,
    short,
    value_answer,
)
from exactam.generators.mdp.diagram import bracket, describe, each_action, label, mean_rewards, policy_boxes
from exactam.generators.mdp.process import (
    Discount,
    Model,
    Outcome,
    Rules,
    StateRewards,
    Transitions,
    chain,
    check_process,
    check_states,
    setting,
)
from exactam.solvers.mdp import (
    ZERO,
    Policy,
    Values,
    best_actions,
    evaluate,
    improve,
    never_ending,
    value_iteration,
)

_STATES = {"easy": "AB", "medium": "ABT", "hard": "ABCT"}
_TRIES = 100
_LARGEST_MEAN = 6
"""Larger rewards on transitions would not fit beside the diagram's arrows."""


class Started(NamedTuple):
    transitions: Transitions
    gamma: Discount
    policy: dict[Symbol, Symbol]
    rewards: StateRewards = None

    def check(self) -> None:
        check_process(self.transitions, self.rewards)
        check_states(self.policy, [name for name, choices in self.transitions.items() if choices], "policy")
        for state, action in self.policy.items():
            if action not in self.transitions[state]:
                raise InputError(f'{state} has no action "{action}".', f"policy.{state}")


def started(rng: Rng, rules: Rules) -> Iterator[Started]:
    """Whole values are drawn first and the rewards made to fit, so that the equations come out evenly."""
    (gamma, actions), names = setting(rng, rules.gamma), _STATES[rules.difficulty]
    paid = rules.reward_on == "transition"
    policy = {name: rng.choice(actions) for name in names if name != "T"}
    while True:
        transitions = chain(rng, names, actions, gamma, paid=paid)
        taken = {name: transitions[name][action] for name, action in policy.items()}
        coupled = all(any(to in policy and to != name for _, to, _ in taken[name]) for name in policy)
        if not coupled or (gamma == 1 and never_ending(_policy(Model(transitions, None, gamma), policy))):
            continue
        rewards = _fitting_rewards(rng, names, taken, gamma, paid=paid)
        if rewards is None:
            continue
        if paid:
            for name, action in policy.items():
                transitions[name][action] = _paying(rng, taken[name], rewards[name])
        yield Started(transitions, gamma, policy, None if paid else rewards)


def _paying(rng: Rng, outcomes: tuple[Outcome, ...], mean: Q) -> tuple[Outcome, ...]:
    """One or two outcomes, given whole rewards that differ and have that mean."""
    if len(outcomes) == 1:
        return (outcomes[0]._replace(reward=mean),)
    one, other = outcomes
    gap = rng.choice((-1, 1)) * one.p.denominator
    return one._replace(reward=mean + gap * other.p), other._replace(reward=mean - gap * one.p)


def _fitting_rewards(
    rng: Rng, names: str, taken: dict[str, tuple[Outcome, ...]], gamma: Q, *, paid: bool
) -> dict[str, Q] | None:
    # Whole weights make each of the many tries cheap.
    weights = {name: [(gamma * p, to) for p, to, _ in outcomes] for name, outcomes in taken.items()}
    unit = lcm(*(int(weight.denominator) for pairs in weights.values() for weight, _ in pairs))
    whole = {name: [(int(weight * unit), to) for weight, to in pairs] for name, pairs in weights.items()}
    small = paid and unit <= 10  # with finer weights, whole rewards of any size are rare enough
    for _ in range(_TRIES):
        values = {name: 0 if paid and name == "T" else rng.below(27) - 6 for name in names}
        rewards = dict(values)
        for name, pairs in whole.items():
            later, rest = divmod(sum([weight * values[to] for weight, to in pairs]), unit)
            rewards[name] -= later
            if rest or (small and abs(rewards[name]) > _LARGEST_MEAN):
                break
        else:
            if len(set(values.values())) == len(values):
                return {name: Q(reward) for name, reward in rewards.items()}
    return None


def _policy(model: Model, chosen: dict[str, str]) -> Policy:
    return [
        next(action for action in actions if action.name == chosen.get(name, ""))
        for name, actions in zip(model.names, model.mdp.actions, strict=True)
    ]


def _round(process: Started) -> tuple[Model, Policy, Values, Policy]:
    model = Model(process.transitions, process.rewards, process.gamma)
    policy = _policy(model, process.policy)
    if model.gamma == 1 and (endless := never_ending(policy)):
        raise InputError(
            f"from {model.names[endless[0]]} it never ends, so it needs a gamma below 1.", "policy"
        )
    values = evaluate(policy, model.gamma)
    return model, policy, values, improve(model.mdp, policy, values)


def facts(process: Started, rules: Rules) -> dict[str, Any]:
    model, _, values, better = _round(process)
    return {
        "policy_values": dict(zip(model.names, values, strict=True)),
        "improved_policy": {model.names[state]: better[state].name for state in model.free},
    }


@form("mdp/policy-iteration", "A round of policy iteration", sample=started, facts=facts)
def policy_round(process: Started, rules: Rules) -> Problem:
    """The exact values of a policy, and the policy that one step of improvement makes of it."""
    model, policy, values, better = _round(process)
    symbol, free = rules.symbol + r"^\pi", model.free
    labels = {state: label(symbol, model.names[state]) for state in free}
    tied = any(len(best_actions(model.mdp, state, values)) > 1 for state in free)
    ahead = bracket(model, symbol + "(s')")

    def own(state: int) -> Term | Q:
        return entered(f"values.{model.names[state]}") if state in labels else values[state]

    parts = [
        Part(
            "values",
            f"Evaluate the policy: find ${symbol}(s)$ for each state that has actions.",
            lambda: Boxes({model.names[at]: value_answer(values[at], f"${labels[at]}$") for at in free}),
            _value_mistakes(model, policy, better),
            weight=2,
            choice_prompt=f"What is ${labels[free[0]]}$?",
            choice_box=model.names[free[0]],
        ),
        Part(
            "improved",
            f"Improve the policy once: in each state $s$, take the action $a$ with the highest ${ahead}$."
            + r" In a tie keep the action of $\pi$, or else take the one listed first." * tied,
            lambda: policy_boxes(model, {state: [better[state].name] for state in free}),
            _policy_mistakes(model, policy),
            follows=lambda: {
                model.names[state]: argmax(
                    {a.name: q_term(a, model.gamma, own) for a in model.mdp.actions[state]}
                )
                for state in ([] if tied else free)
            },
            choices=4,
        ),
    ]
    return Problem(
        statement=_statement(process, model, symbol),
        parts=parts if model.has_choice else parts[:1],
        solution=_explain(model, policy, values, better, labels),
        workload=len(model.names),
        worthwhile=not tied,
    )


def _value_mistakes(model: Model, policy: Policy, better: Policy) -> Iterator[Mistake]:
    once = value_iteration(model.mdp._replace(actions=[[action] for action in policy]), 2)
    feedback = "This stops after {}. The exact values solve all the equations together."
    yield Mistake(
        "reward-only", feedback.format("the immediate reward"), [once[1][state] for state in model.free]
    )
    yield Mistake("two-steps", feedback.format("two steps"), [once[2][state] for state in model.free])
    yield from evaluation_mistakes(policy, model.gamma, model.free)


def _policy_mistakes(model: Model, policy: Policy) -> Iterator[Mistake]:
    feedback = (
        "This is the old policy. Work out every action from its values, not only the one that it takes."
    )
    yield Mistake("not-improved", feedback, [policy[state].name for state in model.free])
    hasty = improve(model.mdp, policy, [action.reward if model.rewards else ZERO for action in policy])
    yield Mistake(
        "by-rewards", "This goes by rewards, not by values.", [hasty[state].name for state in model.free]
    )


def _statement(process: Started, model: Model, symbol: str) -> Content:
    yield from describe(model)
    taken = listed(f"**{action}** in {state}" for state, action in process.policy.items())
    yield rf"Policy iteration starts from the policy $\pi$ that takes {taken}. Its values satisfy"
    yield formula(f"{symbol}(s) = " + bracket(model, symbol + "(s')", r"\pi(s)"))


def _explain(model: Model, policy: Policy, values: Values, better: Policy, labels: dict[int, str]) -> Content:
    yield from mean_rewards(model)
    yield "**Evaluation.** The policy is fixed, so there is no maximum, and the equations are linear."
    yield bullets(
        f"${name} = {equation(policy[state], model.gamma, labels, values)}$" for state, name in labels.items()
    )
    yield "Collect the unknowns on the left."
    yield bullets(f"${_collected(policy, state, model.gamma, labels, values)}$" for state in labels)
    solution = listed(f"${name} = {short(values[state])}$" for state, name in labels.items())
    yield f"Eliminating one unknown at a time gives {solution}."
    yield "**Improvement.** Work out each action from those values, and take the best."
    yield bullets(f"{each_action(model, state, values)} Take **{better[state].name}**." for state in labels)


def _collected(policy: Policy, state: int, gamma: Q, unknown: dict[int, str], values: Values) -> str:
    """Maths for a state's equation, with only a number on its right side."""
    weights, known = {state: Q(1)}, policy[state].reward
    for chance, after in policy[state].outcomes:
        if after in unknown:
            weights[after] = weights.get(after, ZERO) - gamma * chance
        else:
            known += gamma * chance * values[after]
    terms = (rf"{dec(abs(weight))} \cdot " * (weight != 1) + unknown[at] for at, weight in weights.items())
    return f"{' - '.join(terms)} = {dec(known)}"
