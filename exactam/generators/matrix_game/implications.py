"""Concept: what one fact about dominance or equilibria implies about the rest."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Part,
    Problem,
    Rng,
    Subset,
    bullets,
    form,
    listed,
    literal,
    steps,
    table,
)
from exactam.generators.matrix_game.games import MAX_ACTIONS, PLAYERS_UNNAMED
from exactam.generators.matrix_game.named import Players, check_names, two_players
from exactam.solvers.game_kinds import Kind, kinds

Claim = Literal[
    "both-dominant",
    "row-dominant",
    "col-dominant",
    "some-dominant",
    "no-dominant",
    "some-pure",
    "one-pure",
    "several-pure",
    "no-pure",
    "some-mixed",
    "no-mixed",
    "some-equilibrium",
    "no-equilibrium",
]
_CLAIMS: dict[Claim, tuple[str, Callable[[Kind], bool]]] = {
    "both-dominant": ("Both players have a dominant action", lambda k: k.row_dominant and k.col_dominant),
    "row-dominant": ("{0} has a dominant action", lambda k: k.row_dominant),
    "col-dominant": ("{1} has a dominant action", lambda k: k.col_dominant),
    "some-dominant": (
        "At least one player has a dominant action",
        lambda k: k.row_dominant or k.col_dominant,
    ),
    "no-dominant": ("Neither player has a dominant action", lambda k: not (k.row_dominant or k.col_dominant)),
    "some-pure": ("There is at least one pure equilibrium", lambda k: k.pure > 0),
    "one-pure": ("There is exactly one pure equilibrium", lambda k: k.pure == 1),
    "several-pure": ("There are two or more pure equilibria", lambda k: k.pure > 1),
    "no-pure": ("There is no pure equilibrium", lambda k: k.pure == 0),
    "some-mixed": ("There is an equilibrium in which a player chooses at random", lambda k: k.mixed),
    "no-mixed": ("There is no equilibrium in which a player chooses at random", lambda k: not k.mixed),
    "some-equilibrium": ("There is at least one equilibrium, pure or mixed", lambda k: k.pure > 0 or k.mixed),
    "no-equilibrium": ("There is no equilibrium at all, pure or mixed", lambda k: not (k.pure or k.mixed)),
}
# That two pure equilibria force a mixed one is beyond a first course, so no sampled answer rests on it.
_TAUGHT_AS_POSSIBLE = Kind(False, False, 2, False)
_STATEMENTS = {"easy": 4, "medium": 5, "hard": 6}
Size = Annotated[int, Limit(2, MAX_ACTIONS)]


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class Situation(NamedTuple):
    size: tuple[Size, Size]
    known: Claim
    claims: Annotated[tuple[Claim, ...], Limit(2, len(_CLAIMS))]
    players: Players = PLAYERS_UNNAMED

    def check(self) -> None:
        check_names(self.players, 2, "players")
        if not self.possible():
            raise InputError("every finite game has an equilibrium, so no game fits this.", "known")
        if len(set(self.claims)) < len(self.claims):
            raise InputError("a claim is given twice.", "claims")

    def possible(self) -> list[Kind]:
        return _fitting(self.known, kinds(*self.size))


def _fitting(claim: Claim, among: list[Kind]) -> list[Kind]:
    return [kind for kind in among if _CLAIMS[claim][1](kind)]


def _verdict(claim: Claim, possible: list[Kind]) -> str:
    fitting = _fitting(claim, possible)
    return "always" if fitting == possible else "sometimes" if fitting else "never"


def _topic(claim: Claim) -> str:
    """A claim and its plain denial have the same topic. Either would give the other away."""
    return claim.removeprefix("some-").removeprefix("no-")


def situations(rng: Rng, rules: Rules) -> Iterator[Situation]:
    """Twins know the same fact, and differ in the statements and their order."""
    players, size = two_players(rng), rng.choice(((2, 2), (2, 3), (3, 3), (3, 4), (4, 4)))
    known = rng.choice([claim for claim in _CLAIMS if not claim.endswith("-equilibrium")])
    possible, lenient = (_fitting(known, kinds(*size) + extra) for extra in ([], [_TAUGHT_AS_POSSIBLE]))
    topics: dict[str, list[Claim]] = {}
    for claim in _CLAIMS:
        if _topic(claim) != _topic(known) and _verdict(claim, possible) == _verdict(claim, lenient):
            topics.setdefault(_topic(claim), []).append(claim)
    count = _STATEMENTS[rules.difficulty]
    while count <= len(topics):  # with too few, another fact is drawn
        claims = [rng.choice(topic) for topic in rng.sample(topics.values(), count)]
        if {"always", "never"} <= {_verdict(claim, possible) for claim in claims}:
            yield Situation(size, known, tuple(claims), players)


@form("matrix-game/implications", "What follows about the equilibria?", sample=situations)
def implications(situation: Situation, rules: Rules) -> Problem:
    """Concept: how dominant actions, pure equilibria and mixed equilibria imply one another."""
    numbers = [str(place + 1) for place in range(len(situation.claims))]
    possible = situation.possible()
    parts = [
        Part(
            part,
            f"Given that fact, which of the statements must be {truth}?",
            Subset(_numbered(situation, possible, verdict), numbers),
            _mistakes(situation, verdict),
            choice_prompt=f"Given that fact, which list has exactly the statements that must be {truth}?",
        )
        for part, truth, verdict in (("true", "**true**", "always"), ("false", "**false**", "never"))
    ]
    return Problem(_statement(situation), parts, _explain(situation), workload=2 * len(numbers))


def _numbered(situation: Situation, possible: list[Kind], *verdicts: str) -> list[str]:
    return [
        str(place) for place, claim in enumerate(situation.claims, 1) if _verdict(claim, possible) in verdicts
    ]


def _mistakes(situation: Situation, verdict: str) -> Iterator[Mistake]:
    possible = situation.possible()
    feedback = "Some of these hold in some games that fit the fact and fail in others."
    yield Mistake("possible-as-certain", feedback, _numbered(situation, possible, verdict, "sometimes"))
    everything = kinds(*situation.size)
    beliefs = {
        "converse": (
            "A pure equilibrium does not need both players to have a dominant action.",
            [kind for kind in everything if not kind.pure or (kind.row_dominant and kind.col_dominant)],
        ),
        "pure-always-exists": (
            "Not every game has a pure equilibrium.",
            [kind for kind in everything if kind.pure],
        ),
        "existence-doubted": (
            "Recall what Nash proved about finite games.",
            [*everything, Kind(False, False, 0, False)],
        ),
        "mixed-always-exists": (
            "The equilibrium that Nash's theorem promises may be a pure one.",
            [kind._replace(mixed=True) for kind in everything],
        ),
        "one-dominant-too-weak": (
            "Think about how the opponent replies to a dominant action.",
            [*everything, Kind(True, False, 0, True), Kind(False, True, 0, True)],
        ),
    }
    for name, (feedback, believed) in beliefs.items():
        if fitting := _fitting(situation.known, believed):
            yield Mistake(name, feedback, _numbered(situation, fitting, verdict))
    key = set(_numbered(situation, possible, verdict))
    for number in _numbered(situation, possible, verdict, "sometimes"):
        feedback = f"Look again at statement {number}. Can it go either way, depending on the payoffs?"
        yield Mistake("one-misjudged", feedback, key ^ {number})
    opposite = _numbered(situation, possible, "never" if verdict == "always" else "always")
    yield Mistake(
        "true-for-false", "Read again whether the question asks for true statements or false ones.", opposite
    )


def _sentence(situation: Situation, claim: Claim) -> str:
    return _CLAIMS[claim][0].format(*map(literal, situation.players)) + "."


def _statement(situation: Situation) -> Content:
    (first, second), (rows, columns) = map(literal, situation.players), situation.size
    actions = (
        f"Each has {rows} actions"
        if rows == columns
        else f"{first} has {rows} actions and {second} has {columns}"
    )
    yield (
        f"{first} and {second} play a game in which they choose at the same time. {actions}. No two of a "
        "player's payoffs are equal. An action is **dominant** if it pays more than the player's other "
        "actions, whatever the opponent does. An **equilibrium** here is a Nash equilibrium."
    )
    yield f"You cannot see the payoffs, but you know one fact. **{_sentence(situation, situation.known)}**"
    yield "Here are some statements about the game."
    yield steps(_sentence(situation, claim) for claim in situation.claims)


def _explain(situation: Situation) -> Content:
    possible, players = situation.possible(), [literal(player) for player in situation.players]
    yield bullets(
        [
            "A player with a dominant action always plays it, and the opponent has one best reply. That "
            "outcome is a pure equilibrium, and there is no other equilibrium of any kind.",
            "Every finite game has an equilibrium (Nash's theorem). If none is pure, one involves random "
            "choice.",
            "With no dominant action, each player's best reply changes with the opponent's action. "
            + (
                "In a 2 by 2 game the best replies then meet twice or not at all, and both players can mix."
                if situation.size == (2, 2)
                else "In a game of this size the best replies can then meet once, more often, or not at all."
            ),
        ]
    )
    yield "So these are the kinds of game that fit the known fact:"
    header = ["Dominant action", "Pure equilibria", "One with random choice", "True statements"]
    rows = [
        [
            listed(name for name, has in zip(players, kind[:2], strict=True) if has),
            ("0", "1", "2 or more")[kind.pure],
            "yes" if kind.mixed else "no",
            ", ".join(_numbered(situation, [kind], "always")) or "none",
        ]
        for kind in possible
    ]
    yield table([header, *rows])
    always, never, sometimes = (
        listed(_numbered(situation, possible, v)) for v in ("always", "never", "sometimes")
    )
    yield (
        f"True in every case: {always}. False in every case: {never}. Depending on the payoffs: {sometimes}."
    )
