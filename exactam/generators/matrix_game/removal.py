"""Dominated actions, and what survives their iterated removal."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import (
    Content,
    Convention,
    Difficulty,
    Mistake,
    Part,
    Problem,
    Rng,
    Subset,
    bullets,
    form,
    frac,
    listed,
)
from exactam.generators.matrix_game import pure
from exactam.generators.matrix_game.games import (
    SIZES,
    Columns,
    MatrixGame,
    Rows,
    exact,
    facts,
    size,
    some_cast,
    statement,
)
from exactam.generators.matrix_game.named import Named, action_id
from exactam.solvers.matrix_game import (
    COL,
    PLAYERS,
    ROW,
    Game,
    Reduction,
    Removal,
    iterated_removal,
    transpose,
)

_DOMINATED = {
    "strict": "pays strictly more against each of the opponent's choices",
    "weak": "pays at least as much against each of the opponent's choices, and more against at least one",
}


class Rules(NamedTuple):
    rows: Rows = None
    columns: Columns = None
    removal: Annotated[
        Literal["strict", "weak"],
        Convention("Remove strictly dominated actions only, or weakly dominated ones too."),
    ] = "strict"
    difficulty: Difficulty = "medium"


def games(rng: Rng, rules: Rules) -> Iterator[MatrixGame]:
    cast, sizes = some_cast(rng), size(rules.rows, rules.columns, SIZES[rules.difficulty])
    while True:
        first, second = _unravelling(rng, sizes, least_gap=int(rules.removal == "strict"))
        yield MatrixGame(exact(first), exact(transpose(exact(second))), *cast)


def _unravelling(rng: Rng, sizes: tuple[int, int], least_gap: int) -> list[list[list[int]]]:
    """Each player's payoffs by own action, built backwards from the survivors, a removal at a time."""
    own = [[[rng.between(2, 9) for _ in range(sizes[1 - p])] for _ in range(sizes[p])] for p in PLAYERS]
    waiting = [rng.shuffled(range(count)) for count in sizes]
    kept = 2 if min(sizes) > 2 and rng.chance(1, 4) else 1
    left = [[order.pop() for _ in range(kept)] for order in waiting]
    player, last = rng.below(2), None
    while any(waiting):
        player = 1 - player if waiting[1 - player] else player
        action, better = waiting[player].pop(), rng.choice(left[player])
        for reply in left[1 - player]:
            own[player][action][reply] = own[player][better][reply] - rng.between(least_gap, 3)
        if last and last[0] != player and rng.chance(3, 4):
            # The opponent's next removal has to wait for this one.
            _, later, its_better = last
            own[1 - player][later][action] = own[1 - player][its_better][action] + rng.between(0, 2)
        left[player].append(action)
        last = player, action, better
    lowest = [min(0, *map(min, side)) for side in own]
    return [[[value - low for value in line] for line in side] for side, low in zip(own, lowest, strict=True)]


@form("matrix-game/iterated-removal", "Iterated removal of dominated choices", sample=games, facts=facts)
def removal(instance: MatrixGame, rules: Rules) -> Problem:
    """Which actions are dominated, and which survive iterated removal."""
    named = instance.named()
    reduction = iterated_removal(named.game, rules.removal)
    parts = [
        Part(
            "dominated",
            "Which choices, if any, are dominated in the full table, before anything is removed?",
            lambda: Subset(_first_round(reduction), named.action_options()),
            _dominated_mistakes(named.game, rules, reduction),
        ),
        Part(
            "survivors",
            "In each round, every dominated choice of both players is removed at once, and later rounds look "
            "only at the rows and columns that remain. Which choices are left when no more can be removed?",
            lambda: Subset(_survivors(reduction), named.action_options()),
            _survivor_mistakes(named.game, rules, reduction),
            weight=2,
            main=True,
        ),
    ]
    rule = (
        f"Here **dominated** means {rules.removal}ly dominated: some other single choice of the same player "
        f"{_DOMINATED[rules.removal]}."
    )
    return Problem(
        statement=statement(named, instance.story, rule),
        parts=parts,
        solution=_explain(named, reduction),
        workload=2 * len(named.game.cells()) + len(reduction.removals),
        worthwhile=any(one.round > 1 for one in reduction.removals),
    )


def _first_round(reduction: Reduction) -> list[str]:
    return [action_id((one.player, one.action)) for one in reduction.removals if one.round == 1]


def _survivors(reduction: Reduction) -> list[str]:
    return [action_id((player, action)) for player in PLAYERS for action in reduction.survivors[player]]


def _wrong_methods(game: Game, rules: Rules, answer: Callable[[Reduction], list[str]]) -> Iterator[Mistake]:
    feedback = "This removes the choices that pay more. A dominated choice is one that pays less."
    yield Mistake("payoffs-as-costs", feedback, answer(iterated_removal(pure.as_costs(game), rules.removal)))
    yield Mistake(
        "others-payoffs", pure.OTHERS_PAYOFFS, answer(iterated_removal(pure.exchanged(game), rules.removal))
    )
    other = iterated_removal(game, "weak" if rules.removal == "strict" else "strict")
    yield Mistake("ties-mishandled", "Read again how the definition treats equal payoffs.", answer(other))


def _dominated_mistakes(game: Game, rules: Rules, reduction: Reduction) -> Iterator[Mistake]:
    feedback = "Some of these are dominated only after another choice has been removed."
    yield Mistake(
        "later-rounds", feedback, [action_id((one.player, one.action)) for one in reduction.removals]
    )
    feedback = "These do the dominating. The question asks for the choices that are beaten."
    winners = [action_id((one.player, one.beaten_by)) for one in reduction.removals if one.round == 1]
    yield Mistake("dominating-for-dominated", feedback, winners)
    yield from _wrong_methods(game, rules, _first_round)


def _survivor_mistakes(game: Game, rules: Rules, reduction: Reduction) -> Iterator[Mistake]:
    for done in range(1, max((one.round for one in reduction.removals), default=0)):
        late = [action_id((one.player, one.action)) for one in reduction.removals if one.round > done]
        feedback = "This stops too soon. After each removal, compare the remaining choices again."
        yield Mistake("stopped-early", feedback, _survivors(reduction) + late)
    yield from _wrong_methods(game, rules, _survivors)


def _explain(named: Named, reduction: Reduction) -> Content:
    yield (
        "Compare each player's choices by that player's own payoffs, against the opponent's remaining "
        "choices."
    )
    if reduction.removals:
        yield bullets(_step(named, one) for one in reduction.removals)
    rows, columns = ([named.actions[p][action] for action in reduction.survivors[p]] for p in PLAYERS)
    yield (
        f"Nothing that remains is dominated: {named.players[ROW]} keeps {listed(rows)}, and "
        f"{named.players[COL]} keeps {listed(columns)}."
    )


def _step(named: Named, one: Removal) -> str:
    names, own = named.actions[one.player], named.game.seen_by(one.player)
    worse, better = (
        listed(f"${frac(own[a][reply])}$" for reply in one.against) for a in (one.action, one.beaten_by)
    )
    return (
        f"Round {one.round}: {named.players[one.player]} drops {names[one.action]}. Against "
        f"{listed(named.actions[1 - one.player][reply] for reply in one.against)} it pays {worse}, where "
        f"{names[one.beaten_by]} pays {better}."
    )
