"""A Bayes net with its tables and the questions asked of it, and their sampler."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import Annotated, NamedTuple

from exactam.authoring import Difficulty, InputError, Limit, Q, Rng, Symbol
from exactam.generators.bayes_net.graphs import Places, check_graph, nodes_of
from exactam.generators.bayes_net.notation import Notation, check_names, code
from exactam.generators.probability.chances import Probability, check_known, handy, sized, tenth
from exactam.solvers.bayes_net import Net, Node, edges_of, posterior, probability, settings
from exactam.solvers.d_separation import d_separated, with_ancestors

Event = dict[Symbol, bool]

_SHAPES = {
    "easy": ("AB BC", "AB AC", "AC BC"),
    "medium": ("AC BC CD", "AB AC BD CD", "AC BC BD", "AB BD CD"),
    "hard": ("AC BC CD CE", "AB AC BD CD DE", "AC BC BD CE DE", "AC BD CE DE"),
}
_LETTERS = ("ABCDE", "GHJKM", "JMNQR")  # few whose lower case looks like the capital, or like 1


class Rules(NamedTuple):
    notation: Notation = "equals"
    difficulty: Difficulty = "medium"


class Variable(NamedTuple):
    """``p_true`` is one number, or one for each setting of the parents: ``TT``, ``TF`` and so on."""

    p_true: Probability | dict[str, Probability]
    parents: Annotated[tuple[Symbol, ...], Limit(0, 4)] = ()

    def check(self) -> None:
        rows = list(map(code, settings([str(place) for place in range(len(self.parents))])))
        if sorted(self.rows()) != sorted(rows):
            wanted = f"one probability for each of {', '.join(rows)}" if self.parents else "one probability"
            raise InputError(f"with {len(self.parents)} parents, this needs {wanted}.", "p_true")

    def rows(self) -> dict[str, Q]:
        return self.p_true if isinstance(self.p_true, dict) else {"": self.p_true}


class Network(NamedTuple):
    nodes: Annotated[dict[Symbol, Variable], Limit(2, 8)]
    query: Annotated[Event, Limit(1, 1)]
    given: Annotated[Event, Limit(1, None)]
    joint: Event | None = None
    marginal: Annotated[Event, Limit(1, None)] | None = None
    places: Places = None

    def check(self) -> None:
        check_names(list(self.nodes), "nodes")
        check_graph(list(self.nodes), edges_of(self.net()), self.places, "nodes")
        for place in ("query", "given", "joint", "marginal"):
            check_known(getattr(self, place) or (), self.nodes, "variable", place)
        if self.query.keys() & self.given.keys():
            raise InputError("the query's variable cannot also be given.", "given")
        if self.joint is not None and len(self.joint) < len(self.nodes):
            raise InputError('this needs a value for every variable. For fewer, use "marginal".', "joint")
        if not probability(self.net(), self.given):
            raise InputError("this has probability 0, so nothing can be conditioned on it.", "given")

    def net(self) -> Net:
        # T sorts after F, so the reverse order of the codes is the solver's: TT, TF, FT, FF.
        return {
            name: Node(one.parents, [p for _, p in sorted(one.rows().items(), reverse=True)])
            for name, one in self.nodes.items()
        }


class _Question(NamedTuple):
    marginal: tuple[str, ...]
    query: str
    given: tuple[str, ...]


@cache
def _questions(edges: tuple[tuple[str, str], ...], difficulty: Difficulty) -> list[_Question]:
    """Those that take a matched number of factors, sum something out, and reason from effect to cause."""
    names = nodes_of(edges)
    low, high = sized(difficulty, (10, 14), (22, 28), (36, 44))

    def factors(event: tuple[str, ...]) -> int:
        relevant = len(with_ancestors(edges, event))
        return relevant << (relevant - len(event))

    def hidden(event: tuple[str, ...]) -> int:
        return len(with_ancestors(edges, event)) - len(event)

    events = [event for size in (1, 2, 3) for event in combinations(names, size)]
    return [
        _Question(marginal, query, given)
        for given in events
        for query in sorted(with_ancestors(edges, given) - set(given))
        if hidden((query, *given)) == sized(difficulty, 0, 1, 1)
        and not any(d_separated(edges, query, one, set(given) - {one}) for one in given)
        for marginal in events
        if len(marginal) <= 2 and hidden(marginal) and set(marginal) not in (set(given), {query, *given})
        if low <= factors(marginal) + 2 * factors((query, *given)) <= high
    ]


def networks(rng: Rng, rules: Rules) -> Iterator[Network]:
    letters = str.maketrans(_LETTERS[0], rng.choice(_LETTERS))
    edges = tuple(
        (pair[0], pair[1]) for pair in rng.choice(_SHAPES[rules.difficulty]).translate(letters).split()
    )
    parents = {name: tuple(a for a, b in edges if b == name) for name in nodes_of(edges)}
    codes = {name: list(map(code, settings(own))) for name, own in parents.items()}
    questions = _questions(edges, rules.difficulty)

    def values(names: tuple[str, ...]) -> Event:
        return {name: rng.chance(1, 2) for name in names}

    def variable(name: str) -> Variable:
        if not parents[name]:
            return Variable(tenth(rng))
        entries = rng.sample(range(1, 10), len(codes[name]))
        return Variable(
            {row: Q(entry, 10) for row, entry in zip(codes[name], entries, strict=True)}, parents[name]
        )

    while True:
        marginal, query, given = rng.choice(questions)
        nodes = {name: variable(name) for name in parents}
        network = Network(nodes, values((query,)), values(given), values(tuple(parents)), values(marginal))
        if handy(posterior(network.net(), query, network.given).posterior[0]):
            yield network
