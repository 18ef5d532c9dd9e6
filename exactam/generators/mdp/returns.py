"""The discounted return of a path that ends, and of one that runs into a loop."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    Drawing,
    Figure,
    InputError,
    Limit,
    Mistake,
    Number,
    Option,
    Part,
    Problem,
    Q,
    Rng,
    Symbol,
    bullets,
    factor,
    form,
    formula,
    frac,
    text_width,
)
from exactam.generators.mdp.bellman import signed
from exactam.generators.mdp.process import ACTION_NAMES, Discount, reward
from exactam.solvers.mdp import ONE, discounted_sum
from exactam.solvers.thresholds import Stream, discount_crossings, discounted_return

_LENGTHS = {"easy": (3, 1, 1), "medium": (4, 1, 2), "hard": (4, 2, 3)}
"""The rewards on the path that ends, on the way to the loop, and round the loop."""
_ACROSS, _DOWN, _LONGEST = 72, 30, 5


class Rules(NamedTuple):
    gamma: Annotated[Discount | None, Option("The discount. Drawn unless set.")] = None
    difficulty: Difficulty = "medium"


class Plan(NamedTuple):
    first: Annotated[tuple[Q, ...], Limit(1, 120)]
    cycle: Annotated[tuple[Q, ...], Limit(0, 20)] = ()  # repeated for ever after those


class Plans(NamedTuple):
    plans: Annotated[dict[Symbol, Plan], Limit(2, 2)]
    gamma: Discount

    def check(self) -> None:
        if self.gamma == 1 and any(plan.cycle for plan in self.plans.values()):
            raise InputError("rewards that go on for ever need a gamma below 1.", "gamma")


def plans(rng: Rng, rules: Rules) -> Iterator[Plans]:
    gamma = rng.choice((Q(1, 2), Q(1, 2), Q(1, 3), Q(2, 3))) if rules.gamma is None else rules.gamma
    names = rng.choice(ACTION_NAMES)
    while True:
        ending, lead, loop = (
            tuple(reward(rng) for _ in range(length)) for length in _LENGTHS[rules.difficulty]
        )
        drawn = Plans({names[0]: Plan(ending), names[1]: Plan(lead, loop)}, gamma)
        drawn.check()
        yield drawn


def facts(given: Plans, rules: Rules) -> dict[str, Any]:
    names, streams = list(given.plans), [Stream(*plan) for plan in given.plans.values()]
    return {
        "returns": {
            name: discounted_return(one, given.gamma) for name, one in zip(names, streams, strict=True)
        },
        "best_changes": [
            {"gamma_between": (low, high), "below": names[not first], "above": names[first]}
            for low, high, first in discount_crossings(streams[0], streams[1], Q(1, 10**9))
        ],
    }


@form("mdp/discounted-return", "Discounted returns", sample=plans, facts=facts)
def returns(given: Plans, rules: Rules) -> Problem:
    """The discounted return of a path that ends and of one that never does."""
    parts = [
        Part(
            part,
            f"What is the discounted return of choosing **{name}** in S?",
            Number(discounted_return(Stream(*plan), given.gamma)),
            _mistakes(plan, given.gamma),
            weight=2 if plan.cycle else 1,
        )
        for part, (name, plan) in zip(("upper", "lower"), given.plans.items(), strict=True)
    ]
    return Problem(
        statement=_statement(given),
        parts=parts,
        solution=_explain(given),
        workload=sum(len(plan.first) + len(plan.cycle) for plan in given.plans.values()),
        worthwhile=all(
            first[-1] and (not cycle or discounted_sum(cycle, given.gamma))
            for first, cycle in given.plans.values()
        ),
    )


def _mistakes(plan: Plan, gamma: Q) -> Iterator[Mistake]:
    first, cycle = plan
    feedback = r"This discounts the first reward too. It counts in full, since $\gamma^0 = 1$."
    yield Mistake("first-discounted", feedback, gamma * discounted_return(Stream(*plan), gamma))
    if not cycle:
        yield Mistake(
            "no-discount", "This adds the rewards without discounting them.", discounted_sum(first, ONE)
        )
        feedback = (
            r"This discounts each later reward only once. The reward $t$ steps ahead is multiplied by "
            r"$\gamma^t$."
        )
        yield Mistake("discounted-once", feedback, first[0] + gamma * discounted_sum(first[1:], ONE))
        yield Mistake(
            "backwards",
            "This discounts the early rewards instead of the late ones.",
            discounted_sum(first[::-1], gamma),
        )
        return
    lead, lap = discounted_sum(first, gamma), discounted_sum(cycle, gamma)
    yield Mistake(
        "one-lap", "This goes round the loop once. It repeats for ever.", discounted_sum(first + cycle, gamma)
    )
    feedback = "The loop is reached only after some steps, so its whole value is discounted."
    yield Mistake("loop-not-delayed", feedback, lead + lap / (1 - gamma ** len(cycle)))
    feedback = r"Each lap is worth $\gamma^n$ times the one before, where $n$ is its number of steps."
    yield Mistake("lap-as-one-step", feedback, lead + gamma ** len(first) * lap / (1 - gamma))


def _listed(rewards: Sequence[Q]) -> str:
    return ", ".join(f"${signed(reward)}$" for reward in rewards)


def _sentence(name: str, plan: Plan) -> str:
    ending = (
        f"then {_listed(plan.cycle)} over and over for ever" if plan.cycle else "and then the episode ends"
    )
    return f"Choosing {name} in S gives {_listed(plan.first)}, {ending}."


def _statement(given: Plans) -> Content:
    fits = all(
        len(plan.first + plan.cycle) <= _LONGEST
        and text_width(name) <= 40
        and all(reward.denominator == 1 and abs(reward) < 1000 for reward in plan.first + plan.cycle)
        for name, plan in given.plans.items()
    )
    opening = "An agent has one choice to make, in state S. After that, its path is fixed."
    if fits:
        yield (
            f"{opening} Each arrow is one step and shows that step's reward. An episode stops in a double "
            "circle."
        )
        yield _diagram(given)
    else:
        yield f"{opening} It gets one reward at each step."
        yield bullets(_sentence(name, plan) for name, plan in given.plans.items())
    yield (
        rf"With the discount $\gamma = {frac(given.gamma)}$, the rewards $r_0, r_1, r_2, \ldots$ have the "
        r"return"
    )
    yield formula(r"r_0 + \gamma r_1 + \gamma^2 r_2 + \cdots")


def _diagram(given: Plans) -> Figure:
    drawing, letters = Drawing(), iter(ascii_uppercase)
    start = drawing.node((-20, 0), "S")
    for down, (name, plan) in zip((-1, 1), given.plans.items(), strict=True):
        texts = [f"${signed(reward)}$" for reward in plan.first + plan.cycle]
        texts[0] = f"**{name}**: {texts[0]}"
        steps = range(1, len(texts) + (not plan.cycle))
        path = [start, *(drawing.node((step * _ACROSS, down * _DOWN), next(letters)) for step in steps)]
        for step in steps:
            drawing.edge(path[step - 1], path[step], texts[step - 1], side=-down if step == 1 else 1)
        if not plan.cycle:
            drawing.circle((path[-1].x, path[-1].y), path[-1].radius - 2.5)
        elif len(plan.cycle) == 1:
            drawing.loop(path[-1], texts[-1], angle=0)
        else:
            drawing.edge(path[-1], path[len(plan.first)], texts[-1], bend=down * 11 * len(plan.cycle))
    return drawing.figure(" ".join(["A state diagram.", *(_sentence(*pair) for pair in given.plans.items())]))


def _sum(rewards: Sequence[Q], gamma: Q) -> str:
    terms = [frac(rewards[0])]
    terms += [rf"{frac(gamma**t)} \cdot {factor(frac(reward))}" for t, reward in enumerate(rewards[1:6], 1)]
    return " + ".join(terms + [r"\cdots"] * (len(rewards) > 6))


def _explain(given: Plans) -> Content:
    gamma = given.gamma
    for name, (first, cycle) in given.plans.items():
        result = frac(discounted_return(Stream(first, cycle), gamma))
        if not cycle:
            yield f"**{name}.** The return is ${_sum(first, gamma)} = {result}$."
            continue
        shrink, loop = gamma ** len(cycle), discounted_return(Stream((), cycle), gamma)
        yield (
            f"**{name}.** Let $L$ be the return from the first state of the loop. After one lap the agent is "
            rf"back there, so $L = {_sum(cycle, gamma)} + {frac(shrink)} \cdot L$, which gives "
            rf"$L = {frac(loop)}$. From S the return is ${_sum(first, gamma)} + {frac(gamma ** len(first))} "
            rf"\cdot {factor(frac(loop))} = {result}$."
        )
