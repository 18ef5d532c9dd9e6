"""The discount, or the step reward, at which a far prize ties with a near one."""

from collections.abc import Iterator
from math import gcd
from typing import Any, NamedTuple

from sympy import Rational, root

from exactam.authoring import (
    Content,
    Difficulty,
    InputError,
    Mistake,
    Number,
    Part,
    Problem,
    Q,
    Rng,
    Rounded,
    counted,
    dec,
    form,
    frac,
    literal,
)
from exactam.generators.gridworld.figure import Marks, draw, route_arrows
from exactam.generators.gridworld.layouts import AGENTS, all_cells, as_rows
from exactam.generators.gridworld.wording import dark_walls
from exactam.generators.gridworld.world import EXACT_MOVES, Agent, Rewards, World, check_grid
from exactam.generators.mdp.bellman import signed
from exactam.solvers.gridworld import MOVES, Cell, ahead, distances
from exactam.solvers.mdp import ONE, ZERO

_SIZES = {"easy": ((3, 4), 2), "medium": ((4, 4), 3), "hard": ((4, 6), 6)}
_LARGEST = 200
_DISCOUNTS = {
    gap: [(p, q) for q in bottoms for p in range(1, q) if gcd(p, q) == 1]
    for gap, bottoms in ((2, (2, 3, 4, 5, 6, 10)), (3, (2, 3, 4, 5)))
}


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class Fork(NamedTuple):
    rewards: Rewards
    start: Cell
    prizes: tuple[Cell, Cell]  # the two terminals
    agent: Agent = "robot"

    def check(self) -> None:
        check_grid(self.rewards, start=[self.start], prizes=self.prizes)
        if len({self.start, *self.prizes}) < 3:
            raise InputError("the start and the two prizes must be three different cells.")
        for down, row in enumerate(self.rewards):
            for across, reward in enumerate(row):
                prize = (down, across) in self.prizes
                if not isinstance(reward, str) and (reward <= 0 if prize else reward != 0):
                    cause = "a prize must be positive." if prize else "only the prizes may have a reward."
                    raise InputError(cause, f"rewards[{down}][{across}]")


def forks(rng: Rng, rules: Rules) -> Iterator[Fork]:
    """The prizes are in the ratio of a power, so the discount that ties them is a plain fraction."""
    (size, walls), agent = _SIZES[rules.difficulty], rng.choice(AGENTS)
    while True:
        cells = rng.shuffled(all_cells(size))[walls:]
        start, near, *others = cells
        first = distances(cells, start)
        second = distances({start, *others}, start)
        gap = rng.between(2, 3)
        far = [cell for cell in others if near in first and second.get(cell) == first[near] + gap]
        if far and len(first) == len(cells) and first[near] > 1:
            p, q = rng.choice(_DISCOUNTS[gap])
            scale = rng.between(1, min(12, _LARGEST // q**gap))
            rewards = dict.fromkeys(cells, ZERO) | {near: Q(scale * p**gap), far[0]: Q(scale * q**gap)}
            yield Fork(as_rows(size, rewards), start, (near, far[0]), agent)


class _Trip(NamedTuple):
    route: list[Cell]
    prize: Q

    @property
    def moves(self) -> int:
        return len(self.route) - 1


def _trip(world: World, start: Cell, prize: Cell) -> _Trip:
    far = distances({world.cells[state] for state in world.free}, prize)
    if start not in far:
        raise InputError(f"the start has no way to {list(prize)}.", "prizes")
    route = [start]
    while (here := route[-1]) != prize:
        route.append(next(near for move in MOVES if far.get(near := ahead(here, move)) == far[here] - 1))
    return _Trip(route, world.rewards[prize])


def _root(value: Q, degree: int) -> Any:
    return root(Rational(int(value.numerator), int(value.denominator)), degree)


@form("gridworld/route-change", "When the best route changes", sample=forks)
def route_change(fork: Fork, rules: Rules) -> Problem:
    """Inverse: the discount and the step reward at which a near and a far prize are equally good."""
    world = World(fork.rewards, fork.prizes, ONE, EXACT_MOVES)
    near, far = sorted(
        (_trip(world, fork.start, prize) for prize in fork.prizes), key=lambda trip: trip.moves
    )
    gap = far.moves - near.moves
    if not gap or near.prize >= far.prize:
        raise InputError(
            "one prize must be both farther and larger, or the best route never changes.", "prizes"
        )
    ratio, extra = near.prize / far.prize, far.prize - near.prize
    tie = _root(ratio, gap)
    rounded = Rounded(tie, r"$\gamma$", within=(0, 1))
    discount = Number(rounded.key, r"$\gamma$", within=(0, 1)) if tie.is_Rational else rounded
    per_move = "This divides each prize by its distance. "
    parts = [
        Part(
            "discount",
            r"Let $r = 0$. At what discount $0 < \gamma < 1$ are the two prizes equally good from S?",
            discount,
            [
                Mistake(
                    "no-root",
                    r"This is the ratio of the prizes. Each extra move costs a factor of $\gamma$.",
                    ratio,
                ),
                Mistake(
                    "complement",
                    r"This is the share lost at each move. $\gamma$ is the share that is kept.",
                    1 - discount.key,
                ),
                Mistake(
                    "prize-per-move",
                    per_move + r"Discounting multiplies it by a power of $\gamma$.",
                    ratio * far.moves / near.moves,
                ),
                Mistake(
                    "ratio-of-distances",
                    "This compares only the distances. The prizes matter too.",
                    Q(near.moves, far.moves),
                ),
            ],
            weight=2,
        ),
        Part(
            "step-reward",
            r"Let $\gamma = 1$. At what reward $r$ are the two prizes equally good from S?",
            Number(-extra / gap, "$r$", within=(None, 0)),
            [
                Mistake("paid-once", "This pays $r$ only once. It is paid for every extra move.", -extra),
                Mistake(
                    "whole-route",
                    "Both routes pay $r$ at each step, so only the extra moves count.",
                    -extra / far.moves,
                ),
                Mistake(
                    "one-move-more",
                    "Count the moves of each route again, in the same way for both.",
                    -extra / (gap + 1),
                ),
                Mistake("sign-lost", "A positive $r$ would favour the longer route even more.", extra / gap),
            ],
        ),
    ]
    return Problem(
        statement=_statement(fork, world),
        parts=parts,
        solution=_explain(fork, world, near, far, discount.show(discount.key)),
        workload=len(world.cells),
    )


def _marks(fork: Fork, world: World) -> Marks:
    numbers = {world.state[cell]: signed(world.rewards[cell]) for cell in fork.prizes}
    return Marks({world.state[fork.start]: "S"}, numbers)


def _statement(fork: Fork, world: World) -> Content:
    yield (
        f"The {literal(fork.agent)} starts in S and takes a shortest route to one of two prizes. It moves "
        f"one cell at a time, up, down, left or right, and never slips. {dark_walls(world)}The episode stops "
        "as soon as it enters a cell marked **end**, whose reward is the prize shown. Every other cell, S "
        r"included, has the reward $r$. A route $s_0, s_1, \ldots$ from S is worth "
        r"$R(s_0) + \gamma R(s_1) + \gamma^2 R(s_2) + \cdots$."
    )
    yield draw(world, _marks(fork, world), "reward")


def _explain(fork: Fork, world: World, near: _Trip, far: _Trip, discount: str) -> Content:
    small, large, gap = dec(near.prize), dec(far.prize), far.moves - near.moves
    yield (
        f"The prize of ${small}$ is {counted(near.moves, 'move')} away. That of ${large}$ is {far.moves} "
        "moves away, along the arrows."
    )
    yield draw(world, _marks(fork, world)._replace(arrows=route_arrows(world, far.route)), "reward")
    yield (
        rf"**Discount.** With $r = 0$ they tie when ${small} \cdot \gamma^{{{near.moves}}} = {large} "
        rf"\cdot \gamma^{{{far.moves}}}$, so $\gamma^{{{gap}}} = {frac(near.prize / far.prize)}$ and "
        rf"$\gamma$ is {discount}. A more patient agent goes for the far prize."
    )
    yield (
        rf"**Step reward.** With $\gamma = 1$ they tie when ${near.moves} r + {small} = {far.moves} r + "
        rf"{large}$, so "
        f"$r = {frac((near.prize - far.prize) / gap)}$. If steps cost more than that, the near prize is "
        "better."
    )
