"""The mixed equilibrium of a 2 by 2 game, and its payoffs."""

from collections.abc import Iterator
from math import gcd
from typing import NamedTuple

from exactam.authoring import Difficulty, InputError, Problem, Rng, form
from exactam.generators.matrix_game.games import MatrixGame, exact, facts, some_cast, statement
from exactam.generators.matrix_game.mixing import (
    DEFINITION,
    DENOMINATORS,
    Mix,
    Mixing,
    chance_part,
    explain_mix,
    payoff_part,
)
from exactam.solvers.equilibria import fully_mixed
from exactam.solvers.matrix_game import PLAYERS, transpose


class Rules(NamedTuple):
    mixing: Mixing = "second"
    difficulty: Difficulty = "medium"


def games(rng: Rng, rules: Rules) -> Iterator[MatrixGame]:
    cast, denominators = some_cast(rng), DENOMINATORS[rules.difficulty]
    top = max(denominators[-1], 9)

    def own_payoffs() -> list[list[int]]:
        """Each action is the better one against one of the opponent's.

        Neither pays the same against both, or the expected payoff could be read off the table.
        """
        while True:
            gaps = rng.between(1, top - 1), rng.between(1, top - 1)
            if sum(gaps) // gcd(*gaps) in denominators:
                low, other_low = (rng.between(0, top - gap) for gap in gaps)
                actions = [[low + gaps[0], other_low], [low, other_low + gaps[1]]]
                if all(first != second for first, second in actions):
                    return rng.shuffled(actions)

    while True:
        yield MatrixGame(exact(own_payoffs()), exact(transpose(exact(own_payoffs()))), *cast)


@form("matrix-game/mixed-equilibrium", "A mixed equilibrium", sample=games, facts=facts)
def mixed_equilibrium(instance: MatrixGame, rules: Rules) -> Problem:
    """The mixed equilibrium of a 2 by 2 game, and what each player expects to get in it."""
    named = instance.named()
    found = fully_mixed(named.game) if [len(side) for side in named.actions] == [2, 2] else None
    if found is None:
        raise InputError(
            "this form needs a 2 by 2 game with exactly one equilibrium in which both players mix. "
            "Solving it as matrix-game/pure-equilibria lists the equilibria of any game."
        )
    mix = Mix(named, found, rules.mixing)
    return Problem(
        statement=statement(named, instance.story, DEFINITION),
        parts=[
            *(chance_part(mix, player) for player in PLAYERS),
            *(payoff_part(mix, player) for player in PLAYERS),
        ],
        solution=explain_mix(mix),
        workload=mix.workload() + 6,  # each payoff takes two products and a sum
        worthwhile=found.row != found.col,
    )
