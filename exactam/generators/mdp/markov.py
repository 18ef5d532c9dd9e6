"""The Markov assumption: what a state must hold for the future to depend on nothing else."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Content,
    Cosmetic,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Name,
    Part,
    Problem,
    Rng,
    Subset,
    Symbol,
    YesNo,
    bullets,
    form,
    listed,
    literal,
    table,
)

Item = tuple[Symbol, Annotated[int, Limit(0, 1)]]
"""A reading, and how many steps ago it was taken."""

_READINGS = {"easy": "KLMN", "medium": "JKLMN", "hard": "HJKLMN"}
_SYSTEMS = ("greenhouse", "kiln", "reservoir", "wind turbine", "bakery oven", "fish tank")


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class Plant(NamedTuple):
    depends: Annotated[
        dict[Symbol, tuple[Item, ...]], Limit(2, 10)
    ]  # besides each reading's own current value
    rewarded: Symbol
    proposal: Annotated[tuple[Item, ...], Limit(1, 20)]
    system: Annotated[Name, Cosmetic] = "machine"

    def check(self) -> None:
        used = {f"depends.{name}": items for name, items in self.depends.items()}
        for place, items in {**used, "proposal": self.proposal, "rewarded": ((self.rewarded, 0),)}.items():
            for name, _ in items:
                if name not in self.depends:
                    raise InputError(f'"{name}" is not one of the readings in "depends".', place)

    def needs(self, item: Item) -> tuple[Item, ...]:
        """What this entry of the next state depends on. The next "previous value" is the current one."""
        name, age = item
        return ((name, 0),) if age else ((name, 0), *self.depends[name])

    def missing(self, state: Iterable[Item]) -> list[tuple[Item, Item]]:
        held = list(state)
        return [(item, need) for item in held for need in self.needs(item) if need not in held]


def _closure(first: Item, needs: Callable[[Item], Iterable[Item]]) -> list[Item]:
    held = [first]
    for item in held:
        held += [need for need in dict.fromkeys(needs(item)) if need not in held]
    return held


def plants(rng: Rng, rules: Rules) -> Iterator[Plant]:
    """Twins share the row of the rewarded reading, so that one look at it rules out no choice."""
    names, system, sound = _READINGS[rules.difficulty], rng.choice(_SYSTEMS), rng.chance(1, 2)
    rewarded = rng.choice(names)

    def row(name: str, count: int) -> tuple[Item, ...]:
        return tuple(
            (other, int(rng.chance(1, 3))) for other in sorted(rng.sample(names.replace(name, ""), count))
        )

    fixed = row(rewarded, 1)
    # Every twin's key holds what this row alone demands. A key with no more would lie inside all the others.
    shared = 2 + fixed[0][1]
    while True:
        depends = {name: fixed if name == rewarded else row(name, rng.choice((0, 1, 1, 2))) for name in names}
        plant = Plant(depends, rewarded, (), system)
        smallest = set(_closure((rewarded, 0), plant.needs))
        if len(smallest) == shared or len({name for name, _ in smallest}) == len(names):
            continue
        items = sorted({need for name in names for need in plant.needs((name, 0))})
        items.remove((rewarded, 0))
        for proposal in rng.shuffled(combinations(items, 3)):
            # The proposal is printed, so it must not spell out the smallest state.
            apart = len(smallest.difference(proposal)) > 1 and not smallest.issuperset(proposal)
            if apart and len(plant.missing(proposal)) == (not sound):
                yield plant._replace(proposal=proposal)
                break


def _id(item: Item) -> str:
    return f"{item[0]}-{'before' if item[1] else 'now'}"


def _maths(item: Item, ahead: int = 0) -> str:
    name = item[0] if len(item[0]) == 1 else rf"\text{{{item[0]}}}"
    return f"${name}_{{{('t+1', 't', 't-1')[1 + item[1] - ahead]}}}$"


@form("mdp/markov-assumption", "The Markov assumption", sample=plants)
def markov_assumption(plant: Plant, rules: Rules) -> Problem:
    """The smallest state that makes a system Markov, and whether a proposed state does."""
    first = (plant.rewarded, 0)
    smallest = _closure(first, plant.needs)
    options = {_id((name, age)): _maths((name, age)) for name in plant.depends for age in (0, 1)}
    parts = [
        Part(
            "smallest",
            f"The state must include {_maths(first)}, since the reward depends on it. Which readings make "
            "up the smallest such state that satisfies the Markov assumption?",
            Subset(map(_id, smallest), options),
            _mistakes(plant),
            weight=2,
        ),
        Part(
            "proposal",
            f"Leave the reward aside. Does the state made of just {listed(map(_maths, plant.proposal))} "
            "satisfy the Markov assumption?",
            YesNo(not plant.missing(plant.proposal)),
            [
                Mistake(
                    "history-forbidden",
                    "An old reading in the state does not by itself break the Markov assumption.",
                    False if any(age for _, age in plant.proposal) else None,
                )
            ],
        ),
    ]
    return Problem(_statement(plant), parts, _explain(plant, smallest), workload=len(plant.depends))


def _mistakes(plant: Plant) -> Iterator[Mistake]:
    first = (plant.rewarded, 0)
    feedback = (
        "Whatever is added to the state must be predictable from the state too. Keep following the table."
    )
    yield Mistake("one-step-only", feedback, map(_id, plant.needs(first)))
    yield Mistake(
        "two-steps-only",
        feedback,
        [_id(far) for near in plant.needs(first) for far in (near, *plant.needs(near))],
    )
    now = _closure(first, lambda item: [(name, 0) for name, _ in plant.needs(item)])
    yield Mistake(
        "no-history", "A state may hold old readings, and must if the future depends on them.", map(_id, now)
    )
    stale = _closure(first, lambda item: () if item[1] else plant.needs(item))
    feedback = "To hold a reading's previous value at the next step, the state needs its current value now."
    yield Mistake("history-not-kept", feedback, map(_id, stale))
    everything = [_id(need) for name in plant.depends for need in plant.needs((name, 0))]
    yield Mistake("everything", "That state is Markov, but it is not the smallest.", everything)


def _statement(plant: Plant) -> Content:
    yield (
        f"An agent controls a {literal(plant.system)} and takes the readings below at every step. Each "
        "reading at time $t + 1$ is random, with noise of its own. It depends on the action at time $t$, on "
        "all the readings listed in its row, and on nothing else."
    )
    rows = [
        [_maths((name, 0), 1), ", ".join(map(_maths, dict.fromkeys(plant.needs((name, 0)))))]
        for name in plant.depends
    ]
    yield table([["Reading", "Depends on"], *rows], header_columns=1)
    yield (
        "A state is a set of readings from times $t$ and $t - 1$; the next state is the same set one step "
        "later. The Markov assumption holds if the next state depends only on the current state and the "
        "current action, and on no earlier action."
    )


def _explain(plant: Plant, smallest: list[Item]) -> Content:
    def reason(item: Item) -> str:
        if item[1]:
            return (
                f"With {_maths(item)} in the state, the next state holds {_maths(item, 1)}, so that must "
                "be known now."
            )
        needs = listed(map(_maths, dict.fromkeys(plant.needs(item))))
        return (
            f"With {_maths(item)} in the state, the next state holds {_maths(item, 1)}, which depends on "
            f"{needs}."
        )

    yield (
        "Start from the reading that the reward needs, and add whatever the next state depends on until "
        "nothing is new."
    )
    yield bullets(map(reason, smallest))
    yield f"So the smallest state holds {listed(map(_maths, sorted(smallest)))}."
    if missing := plant.missing(plant.proposal):
        item, need = missing[0]
        yield f"**The proposal** fails. {reason(item)} The proposed state lacks {_maths(need)}."
    else:
        yield "**The proposal** is Markov: it holds everything on which its own next value depends."
