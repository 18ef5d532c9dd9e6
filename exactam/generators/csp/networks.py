"""A binary constraint problem: its checks, its sampler, and how it is shown."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Annotated, Literal, NamedTuple, Protocol

from exactam.authoring import (
    Content,
    Drawing,
    Figure,
    InputError,
    Limit,
    Option,
    Rng,
    Symbol,
    listed,
    side_by_side,
    text_width,
)
from exactam.generators.graph_search.figure import Diagram, Link, draw
from exactam.generators.graph_search.graphs import Positions, check_names, check_positions
from exactam.generators.graph_search.sampling import mesh
from exactam.solvers.csp import RELATIONS, Arcs, Relation, make_arcs

Domain = Annotated[tuple[Annotated[int, Limit(0, 99)], ...], Limit(1, 12)]
Domains = Annotated[dict[Symbol, Domain], Limit(2, 20)]
Constraint = tuple[Symbol, Relation, Symbol]
Constraints = Annotated[tuple[Constraint, ...], Limit(1, 60)]
Assignment = dict[Symbol, int]
Left = Mapping[str, Sequence[int]]
Story = Literal["plain", "talks", "floors", "seats", "deliveries"]
Variables = Annotated[int, Option("Variables in the problem."), Limit(5, 9)]

VALUES: tuple[int, ...] = (1, 2, 3, 4)
_STORIES: dict[Story, str] = {
    "plain": "A constraint satisfaction problem has the variables {}.",
    "talks": "Each of the variables {} is the time slot of one talk.",
    "floors": "Each of the variables {} is the floor of one team's office.",
    "seats": "Each of the variables {} is the row of one guest's seat.",
    "deliveries": "Each of the variables {} is the day on which one parcel is delivered.",
}
_MATHS: dict[Relation, str] = {
    "!=": r"{} \ne {}",
    "=": "{} = {}",
    "<": "{} < {}",
    "<=": r"{} \le {}",
    ">": "{} > {}",
    ">=": r"{} \ge {}",
    "adjacent": "|{} - {}| = 1",
    "apart": "|{} - {}| > 1",
}
_USUAL: list[Relation] = ["!=", "!=", "!=", "<", "<", ">", ">", "<=", ">=", "="]
_CELL = 24


class Network(Protocol):
    @property
    def domains(self) -> Domains: ...
    @property
    def constraints(self) -> Constraints: ...
    @property
    def story(self) -> Story: ...
    @property
    def positions(self) -> Positions: ...


def arcs_of(network: Network) -> Arcs:
    return make_arcs(network.domains, network.constraints)


def check_network(network: Network, assigned: Assignment) -> None:
    domains = network.domains
    check_names(domains, "domains")
    check_positions(network.positions, domains)
    for variable, values in domains.items():
        if len(set(values)) < len(values):
            raise InputError("a value is given twice.", f"domains.{variable}")
    for variable, value in assigned.items():
        if value not in domains.get(variable, ()):
            raise InputError(f"{variable} is not a variable that has the value {value}.", "assigned")
    if len(assigned) == len(domains):
        raise InputError("leave at least one variable unassigned.", "assigned")
    seen = set()
    for index, (first, relation, second) in enumerate(network.constraints):
        place = f"constraints[{index}]"
        if first == second or first not in domains or second not in domains:
            raise InputError(f"a constraint joins two different variables among {listed(domains)}.", place)
        if frozenset((first, second)) in seen:
            raise InputError(f"{first} and {second} may share only one constraint.", place)
        seen.add(frozenset((first, second)))
        if (
            first in assigned
            and second in assigned
            and not RELATIONS[relation](assigned[first], assigned[second])
        ):
            raise InputError(f"the values of {first} and {second} break their constraint.", "assigned")


class Frame(NamedTuple):
    """What twins share: the variables, from left to right, and which of them are joined."""

    names: list[str]
    pairs: list[tuple[str, str]]
    story: Story
    positions: Positions

    def solution(self, rng: Rng, domains: Left) -> Assignment:
        """Values for the constraints to fit, so that they never contradict one another."""
        while True:
            values = {variable: rng.choice(domain) for variable, domain in domains.items()}
            # Equal neighbours allow only weak constraints, which remove too little.
            if sum(values[x] == values[y] for x, y in self.pairs) <= len(values) // 5:
                return values

    def constraints(self, rng: Rng, solution: Assignment) -> Constraints:
        return tuple((x, rng.choice(_fitting(solution[x], solution[y])), y) for x, y in self.pairs)


@cache
def _fitting(first: int, second: int) -> list[Relation]:
    return [relation for relation in _USUAL if RELATIONS[relation](first, second)]


def variations(
    rng: Rng, shape: Frame, changing: Sequence[tuple[str, str]], solution: Assignment
) -> Iterator[Constraints]:
    """Constraints that differ only between some pairs, so that twins' answers are as close as slips are."""
    base = shape.constraints(rng, solution)
    while True:
        fresh = zip(shape.pairs, base, shape.constraints(rng, solution), strict=True)
        yield tuple(new if pair in changing else old for pair, old, new in fresh)


def frame(rng: Rng, size: int, dropped: int) -> Frame:
    shape, names = mesh(rng, size), rng.shuffled("PQRSTUVWX"[:size])
    pairs = sorted((min(names[a], names[b]), max(names[a], names[b])) for a, b in shape.thinned(rng, dropped))
    return Frame(names, pairs, rng.choice(list(_STORIES)), shape.positions(names))


def symbol(variable: str) -> str:
    return variable if len(variable) == 1 else rf"\mathrm{{{variable}}}"


def maths(constraint: Constraint) -> str:
    first, relation, second = constraint
    return f"${_MATHS[relation].format(symbol(first), symbol(second))}$"


def joining(network: Network, one: str, other: str) -> str:
    return next(maths(each) for each in network.constraints if {each[0], each[2]} == {one, other})


def assignments(assigned: Assignment) -> str:
    return listed(f"${symbol(variable)} = {value}$" for variable, value in assigned.items())


def as_set(values: Iterable[int]) -> str:
    return rf"$\{{{', '.join(map(str, sorted(values)))}\}}$" if values else r"$\emptyset$"


def opening(network: Network) -> str:
    return (
        f"{_STORIES[network.story].format(listed(sorted(network.domains)))} The only constraints are those "
        "shown."
    )


def show(network: Network, values: Figure, assigned: Collection[str] = ()) -> Content:
    """The constraint graph beside a figure of ``values`` or, where no clear graph exists, a list above it."""
    names = sorted(network.domains)
    links = tuple(Link(each[0], each[2], maths(each)) for each in network.constraints)
    places = tuple(network.positions[name] for name in names) if network.positions else None
    constraints = "; ".join(link.text for link in links)
    diagram = Diagram(tuple((name, "") for name in names), links, False, places)
    graph = draw(diagram, f"A constraint graph, with an edge for each of {constraints}.", shaded=assigned)
    if graph and graph["width"] + values["width"] < 455:
        yield side_by_side(graph, values)
    else:
        yield graph or f"Constraints: {constraints}."
        yield values


def value_id(variable: str, value: int) -> str:
    return f"{variable}={value}"


def draw_domains(domains: Left, *, ticks: str = "", gone: Collection[str] = ()) -> Figure:
    """A row for each variable. Values that are ``gone`` are white on black."""
    drawing = Drawing()
    every = sorted({value for values in domains.values() for value in values})
    aligned = len(every) <= 12
    width = _CELL + (4 if not ticks else 10) + 6 * (every[-1] > 9)
    drawing.label((-width / 2, -20), "**Domains**", size=9, anchor="start")
    for row, variable in enumerate(sorted(domains)):
        y = row * 20
        drawing.label((-width / 2 - 6, y), variable, anchor="end")
        for at, value in enumerate(every if aligned else sorted(domains[variable])):
            struck = value_id(variable, value) in gone
            drawing.rectangle((at * width, y), width, 20, fill=75 if struck else None)
            if value in domains[variable]:
                text = f"${value}$"
                shift = 6 if ticks else 0
                drawing.label((at * width - shift, y), text, white=struck)
                if ticks:
                    drawing.tick((at * width + text_width(text) / 2 + 2, y), ticks, value_id(variable, value))
    rows = "; ".join(f"{variable} {as_set(domains[variable])}" for variable in sorted(domains))
    return drawing.figure(f"The domains: {rows}." + f" Removed: {', '.join(sorted(gone))}." * bool(gone))
