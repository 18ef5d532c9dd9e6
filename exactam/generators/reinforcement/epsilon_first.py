"""Explore first, exploit thereafter: the next few choices in one state."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    Limit,
    Mistake,
    Number,
    Order,
    Part,
    Problem,
    Q,
    Rng,
    Symbol,
    counted,
    dec,
    form,
    frac,
    listed,
    literal,
    table,
)
from exactam.generators.reinforcement.shared import STORIES, Agent, action_table
from exactam.solvers.reinforcement import Trial, epsilon_first, mean

_VISITS = {"easy": 4, "medium": 5, "hard": 7}


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class Bandit(NamedTuple):
    seen: Annotated[dict[Symbol, Annotated[tuple[Q, ...], Limit(0, 12)]], Limit(2, 6)]  # rewards so far
    epsilon: Annotated[int, Limit(1, 12)]
    rewards: Annotated[tuple[Q, ...], Limit(1, 12)]  # of the next visits
    agent: Agent = "An agent"


def _bandits(rng: Rng, rules: Rules) -> Iterator[Bandit]:
    """Twins have the same exploring left to do, which can be read off the table."""
    story, epsilon = rng.choice(STORIES), rng.between(2, 3)
    missing = rng.shuffled(rng.choice([(0, 1, 1), (0, 0, 1)] + [(0, 0, 2)] * (epsilon - 2)))
    while True:
        seen = {
            action: tuple(Q(rng.between(2, 9)) for _ in range(epsilon - left))
            for action, left in zip(story.actions, missing, strict=False)
        }
        rewards = tuple(Q(rng.between(0, 9 - 2 * (visit > 1))) for visit in range(_VISITS[rules.difficulty]))
        yield Bandit(seen, epsilon, rewards, story.agent)


def _best_mean(bandit: Bandit, trials: list[Trial]) -> Q:
    paid = {action: list(rewards) for action, rewards in bandit.seen.items()}
    for trial in trials:
        paid[trial.action].append(trial.reward)
    return max(mean(rewards) for rewards in paid.values() if rewards)


@form("reinforcement/epsilon-first", "An epsilon-first policy", sample=_bandits)
def epsilon_first_policy(bandit: Bandit, rules: Rules) -> Problem:
    """The next actions of an agent that explores first and exploits thereafter."""
    trials = epsilon_first(bandit.seen, bandit.epsilon, bandit.rewards)
    exploring = sum(trial.exploring for trial in trials)
    visits = counted(len(trials), "visit")
    parts = [
        Part(
            "estimate",
            f"After the next {visits}, what is the highest mean reward of any action?",
            lambda: Number(_best_mean(bandit, trials)),
            _mistakes(bandit, lambda wrong: _best_mean(bandit, wrong)),
        ),
        Part(
            "actions",
            f"Which action does it take on each of the next {visits}?",
            Order([trial.action for trial in trials], list(bandit.seen)),
            _mistakes(bandit, lambda wrong: [trial.action for trial in wrong]),
            weight=2,
        ),
    ]
    return Problem(
        statement=_statement(bandit),
        parts=parts[::-1],
        solution=_explain(bandit, trials),
        workload=len(trials) * len(bandit.seen),
        worthwhile=len({trial.action for trial in trials[exploring:]}) > 1,
    )


def _mistakes(bandit: Bandit, answer: Callable[[list[Trial]], object]) -> Iterator[Mistake]:
    def run(epsilon: int = bandit.epsilon, score: Callable[[Sequence[Q]], Q] = mean) -> object:
        return answer(epsilon_first(bandit.seen, epsilon, bandit.rewards, score))

    feedback = "This stops updating the means when exploring ends. Every reward counts."
    yield Mistake("means-frozen", feedback, run(score=lambda paid: mean(paid[: bandit.epsilon])))
    feedback = "This compares total rewards, which favours whatever was tried most. Compare means."
    yield Mistake("totals", feedback, run(score=lambda paid: sum(paid, Q(0))))
    yield Mistake("latest-reward", "This compares only the latest rewards.", run(score=lambda paid: paid[-1]))
    feedback = r"An action that has been tried exactly $\epsilon$ times needs no more exploring."
    yield Mistake("explored-too-long", feedback, run(bandit.epsilon + 1))
    feedback = "This picks the lowest mean. The agent wants the highest."
    yield Mistake("lowest-mean", feedback, run(score=lambda paid: -mean(paid)))
    yield Mistake("best-reward", "This compares each action's best reward, not its mean.", run(score=max))
    yield Mistake("no-exploring", "This exploits before the exploring is done.", run(1))


def _statement(bandit: Bandit) -> Content:
    yield (
        rf"{literal(bandit.agent)} uses an $\epsilon$-first policy with $\epsilon = {bandit.epsilon}$ in a "
        "state that it visits again and again. While some action has been tried there fewer than "
        r"$\epsilon$ times, it takes the least tried action. After that it takes the action with the "
        "highest mean reward, counting every reward so far. Ties go to the action listed first in the "
        "table."
    )
    paid = {
        action: ", ".join(f"${dec(reward)}$" for reward in rewards) or "none"
        for action, rewards in bandit.seen.items()
    }
    yield action_table({"Rewards so far": paid})
    yield (
        f"On its next {counted(len(bandit.rewards), 'visit')} it will receive these rewards, in order: "
        f"{listed(f'${dec(reward)}$' for reward in bandit.rewards)}."
    )


def _explain(bandit: Bandit, trials: list[Trial]) -> Content:
    yield (
        "Each row shows every action's mean reward, and in parentheses its number of tries, before the visit."
    )
    paid = {action: list(rewards) for action, rewards in bandit.seen.items()}

    def standing() -> list[str]:
        return [
            f"${frac(mean(rewards))}$ ({len(rewards)})" if rewards else "– (0)" for rewards in paid.values()
        ]

    rows = [["Visit", *paid, "Chooses", "Reward"]]
    for number, (action, exploring, reward) in enumerate(trials, 1):
        reason = "least tried" if exploring else "best mean"
        rows.append([str(number), *standing(), f"**{action}** ({reason})", f"${dec(reward)}$"])
        paid[action].append(reward)
    yield table([*rows, ["After", *standing(), "", ""]], header_columns=1)
    yield f"The highest mean at the end is ${frac(_best_mean(bandit, trials))}$."
