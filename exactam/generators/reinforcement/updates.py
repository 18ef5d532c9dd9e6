"""Q-learning and SARSA over the same steps."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Convention,
    Difficulty,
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
    Term,
    dec,
    entered,
    form,
    greatest,
    listed,
    literal,
    side_by_side,
    steps,
    table,
)
from exactam.generators.reinforcement.shared import (
    METHODS,
    NO_DISCOUNT,
    OTHER_METHOD,
    STORIES,
    TARGETS,
    Agent,
    QTable,
    Share,
    TargetName,
    check_entry,
    entry,
    q_table,
    short,
    term,
)
from exactam.solvers.reinforcement import Learning, Method, Step, learn

MAX_UPDATES = 24
_LENGTHS = {"easy": 2, "medium": 3, "hard": 4}
# Alpha and gamma in tenths. The methods' last updates differ by a multiple of their product squared.
_RATES = [(5, 6), (5, 8), (5, 8), (5, 10), (6, 5), (8, 5), (4, 10), (6, 10)]
_REWARDS = [Q(reward) for reward in range(-4, 9)]
_CLEAR_GAP = Q(1, 2)


class Rules(NamedTuple):
    alpha: Annotated[Q | None, Option("The learning rate; by default, drawn."), Limit(0, 1)] = None
    gamma: Annotated[Q | None, Option("The discount; by default, drawn."), Limit(0, 1)] = None
    updating: Annotated[
        Literal["online", "batch"],
        Convention("An update reads the latest table, or that at the start of its pass."),
    ] = "online"
    target_name: TargetName = "local"
    difficulty: Difficulty = "medium"


class Seen(NamedTuple):
    state: Symbol
    action: Symbol
    reward: Q
    next_state: Symbol
    next_action: Symbol | None = None


class Experience(NamedTuple):
    table: QTable
    steps: Annotated[tuple[Seen, ...], Limit(1, MAX_UPDATES)]
    alpha: Share
    gamma: Share
    terminals: tuple[Symbol, ...] = ()
    passes: Annotated[int, Limit(1, MAX_UPDATES)] = 1
    agent: Agent = "An agent"

    def check(self) -> None:
        if len(self.steps) * self.passes > MAX_UPDATES:
            raise InputError(f"that makes more than {MAX_UPDATES} updates, the limit.", "passes")
        for state in self.terminals:
            if state in self.table:
                raise InputError(f'"{state}" is terminal, so it has no row in the table.', "terminals")
        for index, step in enumerate(self.steps):
            check_entry(self.table, step.state, step.action, f"steps[{index}]")
            if step.next_state not in self.terminals:
                check_entry(self.table, step.next_state, step.next_action, f"steps[{index}]")

    def methods(self) -> list[Method]:
        """SARSA needs every next action."""
        known = all(step.next_action or step.next_state in self.terminals for step in self.steps)
        return ["q-learning", "sarsa"] if known else ["q-learning"]


def _learned(run: Experience, rules: Rules, method: Method) -> Learning:
    seen = [Step(*step) for step in run.steps]
    return learn(
        run.table, seen, run.alpha, run.gamma, method, passes=run.passes, batch=rules.updating == "batch"
    )


def _episodes(rng: Rng, rules: Rules) -> Iterator[Experience]:
    """The last step leads back to a state whose row has changed, so the order of the updates matters.

    Twins differ only in their earlier rewards, so the last step alone rules out none of their keys.
    """
    story, length, rates = rng.choice(STORIES), _LENGTHS[rules.difficulty], rng.choice(_RATES)
    alpha = Q(rates[0], 10) if rules.alpha is None else rules.alpha
    gamma = Q(rates[1], 10) if rules.gamma is None else rules.gamma
    actions, batch = story.actions[:2], rules.updating == "batch"
    telling: list[Q] = []
    while len(telling) < 9:  # enough for five different keys
        pool = (Q(2 * half) for half in rng.sample(range(-2, 7), 6))
        values = {state: {action: next(pool) for action in actions} for state in "ABC"}
        states = [*rng.shuffled("ABC"), rng.choice("ABC")][:length]
        visits = [(state, rng.choice(actions)) for state in states]
        back = rng.below(min(2, length - 1))
        visits.append(visits[back])
        # The methods part where a poor action is chosen. A batch passes nothing on, so that must come last.
        state, action = visits[-1 if batch else back + 1]
        if max(values[state].values()) - values[state][action] >= 6:
            tried = [Step(*visits[back], reward, *visits[back + 1]) for reward in _REWARDS]
            telling = [step.reward for step in tried if batch or _ends_best(values, step, alpha, gamma)]
    last = _REWARDS if batch else [rng.choice(_REWARDS)]
    rewards = [telling if at == back else _REWARDS for at in range(length - 1)] + [last]
    while True:
        seen = tuple(Seen(*visits[at], rng.choice(rewards[at]), *visits[at + 1]) for at in range(length))
        yield Experience(values, seen, alpha, gamma, agent=story.agent)


def _ends_best(values: QTable, step: Step, alpha: Q, gamma: Q) -> bool:
    """Whether the updated entry is the best in its row, so that Q-learning looks ahead to it."""
    row = learn(values, [step], alpha, gamma, "q-learning").table[step.state]
    return row[step.action] == max(row.values())


def _facts(run: Experience, rules: Rules) -> dict[str, Any]:
    learned = {method: _learned(run, rules, method) for method in run.methods()}
    return {
        method: {"updates": [update.new for update in one.updates], "table": one.table}
        for method, one in learned.items()
    }


@form("reinforcement/updates", "Q-learning and SARSA", sample=_episodes, facts=_facts, primary=True)
def updates(run: Experience, rules: Rules) -> Problem:
    """The Q-learning and SARSA updates for the same steps of an episode."""
    learned = {method: _learned(run, rules, method) for method in run.methods()}
    news = [[update.new for update in one.updates] for one in learned.values()]
    own_rates = rules.alpha is not None or rules.gamma is not None
    gap = abs(news[0][-1] - news[-1][-1])
    return Problem(
        statement=_statement(run, rules),
        parts=[_part(run, rules, method, one) for method, one in learned.items()],
        solution=_explain(run, rules, learned),
        workload=sum(map(len, news)) * 3,  # a look-up, a target and an average each
        worthwhile=(gap > 0 if own_rates else gap >= _CLEAR_GAP and short(news[0] + news[-1]))
        and all(update.new != update.old for one in learned.values() for update in one.updates),
    )


def _part(run: Experience, rules: Rules, method: Method, learned: Learning) -> Part:
    names = [str(number) for number in range(1, len(learned.updates) + 1)]
    last = run.steps[-1]

    def blocks() -> Content:
        changed = [f"${entry(update.step.state, update.step.action)}$" for update in learned.updates]
        rows = [[name, what, f"[[{method}.{name}]]"] for name, what in zip(names, changed, strict=True)]
        yield table([["Update", "Entry", "New value"], *rows], header_columns=1)

    start = f"Starting from the table given, the agent learns by **{METHODS[method]}**."
    return Part(
        method,
        f"{start} Give the new Q-value after each update.",
        lambda: Boxes(
            {
                name: Number(update.new, f"update {name}", decimal=True)
                for name, update in zip(names, learned.updates, strict=True)
            }
        ),
        _mistakes(run, rules, method, learned),
        weight=3,
        blocks=blocks(),
        follows=lambda: _from_earlier(run, rules, method),
        choice_prompt=f"{start} What is ${entry(last.state, last.action)}$ after the last update?",
        choice_box=names[-1],
    )


def _from_earlier(run: Experience, rules: Rules, method: Method) -> dict[str, Term]:
    current: dict[str, dict[str, Term | Q]] = {state: dict(row) for state, row in run.table.items()}
    found: dict[str, Term] = {}
    for done in range(0, run.passes * len(run.steps), len(run.steps)):
        read = {state: dict(row) for state, row in current.items()} if rules.updating == "batch" else current
        for number, step in enumerate(run.steps, done + 1):
            row = read.get(step.next_state, {})
            ahead = [
                value for action, value in row.items() if method != "sarsa" or action == step.next_action
            ]
            target = greatest(ahead or [0]) * run.gamma + step.reward
            found[str(number)] = target * run.alpha + read[step.state][step.action] * (1 - run.alpha)
            current[step.state][step.action] = entered(f"{method}.{number}")
    return found


def _mistakes(run: Experience, rules: Rules, method: Method, right: Learning) -> Iterator[Mistake]:
    def news(run: Experience, rules: Rules = rules, method: Method = method) -> list[Q]:
        return [update.new for update in _learned(run, rules, method).updates]

    if len(run.methods()) == 2:
        yield Mistake(
            "other-method", OTHER_METHOD, news(run, method="sarsa" if method != "sarsa" else "q-learning")
        )
    other = rules._replace(updating="batch" if rules.updating == "online" else "online")
    yield Mistake("wrong-table", "Read again which version of the table each update uses.", news(run, other))
    yield Mistake("no-discount", NO_DISCOUNT, news(run._replace(gamma=Q(1))))
    feedback = r"$\alpha$ is the weight of the new estimate, and $1 - \alpha$ that of the old value."
    yield Mistake("rates-swapped", feedback, news(run._replace(alpha=1 - run.alpha)))
    feedback = (
        r"This is the one-step estimate itself. The entry moves only a share $\alpha$ of the way to it."
    )
    yield Mistake("target-as-value", feedback, [update.target for update in right.updates])
    feedback = (
        r"This adds $\alpha$ times the estimate. It is the **difference** from the old value that is added."
    )
    yield Mistake("old-value-kept", feedback, [one.old + run.alpha * one.target for one in right.updates])


def _statement(run: Experience, rules: Rules) -> Content:
    reads = "the latest Q-values"
    if rules.updating == "batch":
        reads = "only the starting Q-values" if run.passes == 1 else "the Q-values from the start of its pass"
        if len({step[:2] for step in run.steps}) < len(run.steps):
            reads += ", and overwrites any earlier update of its entry"
    passes = "" if run.passes == 1 else f", and makes {run.passes} such passes"
    ends = f" Terminal states, worth 0: {listed(run.terminals)}." if run.terminals else ""
    chooses = ", where it chooses $a'$" if len(run.methods()) == 2 else ""
    yield (
        f"{literal(run.agent)} starts with the table of Q-values below. In each of the steps listed, it is "
        f"in state $s$, takes action $a$, receives reward $r$ and lands in $s'${chooses}. It makes one "
        f"update for each step, in order{passes}. Each update uses {reads}. The learning rate is "
        rf"$\alpha = {dec(run.alpha)}$ and the discount is $\gamma = {dec(run.gamma)}$.{ends}"
    )
    rows = [["Step", "$s$", "$a$", "$r$", "$s'$", "$a'$"]]
    for number, (state, action, reward, after, then) in enumerate(run.steps, 1):
        rows.append([str(number), state, action, f"${dec(reward)}$", after, then or "–"])
    shown = 4 + len(run.methods())
    yield side_by_side(q_table(run.table), table([row[:shown] for row in rows], header_columns=1))


def _explain(run: Experience, rules: Rules, learned: dict[Method, Learning]) -> Content:
    name = TARGETS[rules.target_name]
    yield (
        r"Each update moves an entry toward a one-step estimate: $Q(s, a) \leftarrow Q(s, a) + \alpha \, "
        f"({name} - Q(s, a))$."
    )
    ahead = {"q-learning": r"\max_b Q(s', b)$, the best", "sarsa": "Q(s', a')$, with the chosen"}
    for method, one in learned.items():
        yield rf"**{METHODS[method]}** uses ${name} = r + \gamma \, {ahead[method]} next action."
        yield steps(
            (
                f"It looks ahead to ${entry(step.next_state, then)} = {dec(future)}$"
                if then
                else "Nothing lies ahead"
            )
            + rf", so ${name} = {dec(step.reward)} + {dec(run.gamma)} \cdot {term(future)} = "
            f"{dec(target)}$. Then ${entry(step.state, step.action)} = {dec(old)} + {dec(run.alpha)} "
            rf"\, ({dec(target)} - {term(old)}) = {dec(new)}$."
            for step, old, then, future, target, new in one.updates
        )
    if len(learned) == 2:
        pairs = enumerate(zip(*(one.updates for one in learned.values()), strict=True), 1)
        apart = [str(number) for number, (one, other) in pairs if one.new != other.new]
        yield (
            f"**Compared.** Updates that differ: {listed(apart)}. The methods agree until the agent "
            "chooses a next action that is not the best in its table. SARSA (on-policy) then learns from "
            "that choice, and Q-learning (off-policy) ignores it."
        )
