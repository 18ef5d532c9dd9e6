"""Binary constraint problems: forward checking, AC-3, and the heuristics that order a backtracking search."""

import operator
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

Relation = Literal["!=", "=", "<", "<=", ">", ">=", "adjacent", "apart"]
Domains = Mapping[str, Sequence[int]]
Allows = Callable[[int, int], bool]
Arcs = Mapping[str, Mapping[str, Allows]]
"""``arcs[x][y](a, b)`` says whether x = a and y = b can stand together."""

RELATIONS: dict[Relation, Allows] = {
    "!=": operator.ne,
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "adjacent": lambda a, b: abs(a - b) == 1,
    "apart": lambda a, b: abs(a - b) > 1,
}
CONVERSE: dict[Relation, Relation] = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Revision(NamedTuple):
    """Values of ``variable`` that went because no value left to ``against`` supports them."""

    variable: str
    against: str
    removed: list[int]
    left: list[int]


class Filtering(NamedTuple):
    domains: dict[str, list[int]]
    revisions: list[Revision]

    @property
    def removed(self) -> int:
        return sum(len(revision.removed) for revision in self.revisions)


def make_arcs(variables: Iterable[str], constraints: Iterable[tuple[str, Relation, str]]) -> Arcs:
    """Both directions of each constraint. Two variables share at most one constraint."""
    arcs: dict[str, dict[str, Allows]] = {variable: {} for variable in variables}
    for first, relation, second in constraints:
        arcs[first][second] = RELATIONS[relation]
        arcs[second][first] = RELATIONS[CONVERSE.get(relation, relation)]
    return {variable: dict(sorted(others.items())) for variable, others in arcs.items()}


@lru_cache(maxsize=4096)
def _supported(allows: Allows, values: tuple[int, ...], others: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(a for a in values if any(allows(a, b) for b in others))


def _revise(arcs: Arcs, state: Filtering, variable: str, against: str) -> bool:
    allows, before = arcs[variable][against], state.domains[variable]
    left = list(_supported(allows, tuple(before), tuple(state.domains[against])))
    if len(left) == len(before):
        return False
    state.revisions.append(Revision(variable, against, [a for a in before if a not in left], left))
    state.domains[variable] = left
    return True


def _unfiltered(domains: Domains) -> Filtering:
    return Filtering({variable: list(values) for variable, values in domains.items()}, [])


def forward_check(arcs: Arcs, domains: Domains, assignment: Mapping[str, int]) -> Filtering:
    """Make the assignments in order, each time filtering the unassigned neighbours and no further."""
    state = _unfiltered(domains)
    assigned = set()
    for variable, value in assignment.items():
        assigned.add(variable)
        state.domains[variable] = [value]
        for neighbour in arcs[variable]:
            if neighbour not in assigned:
                _revise(arcs, state, neighbour, variable)
    return state


def one_pass(arcs: Arcs, domains: Domains) -> dict[str, list[int]]:
    """The values that have support in every neighbour's domain as it is given."""
    left = {variable: tuple(values) for variable, values in domains.items()}
    for variable in domains:
        for against, allows in arcs[variable].items():
            left[variable] = _supported(allows, left[variable], tuple(domains[against]))
    return {variable: list(values) for variable, values in left.items()}


def ac3(arcs: Arcs, domains: Domains, *, requeue: bool = True) -> Filtering:
    """The largest arc-consistent domains. It goes on past an empty one, so the order of arcs is moot.

    Without ``requeue`` it checks each arc only once, which is not enough.
    """
    state = _unfiltered(domains)
    queue = deque((variable, against) for variable in arcs for against in arcs[variable])
    while queue:
        variable, against = queue.popleft()
        if _revise(arcs, state, variable, against) and requeue:
            into = [(other, variable) for other in arcs[variable] if other != against]
            queue.extend([arc for arc in into if arc not in queue])
    return state


def degrees(arcs: Arcs, assigned: Iterable[str]) -> dict[str, int]:
    """For each unassigned variable, its constraints with other unassigned variables."""
    free = sorted(set(arcs) - set(assigned))
    return {variable: sum(other in free for other in arcs[variable]) for variable in free}


def next_variable(arcs: Arcs, domains: Domains, assigned: Iterable[str]) -> str:
    """Minimum remaining values, then the highest degree, then alphabetical order."""
    degree = degrees(arcs, assigned)
    return min(degree, key=lambda variable: (len(domains[variable]), -degree[variable]))


def ruled_out(arcs: Arcs, domains: Domains, assigned: Iterable[str], variable: str) -> dict[int, Filtering]:
    """What each value of the variable would remove from its unassigned neighbours."""
    free = set(arcs) - set(assigned)
    open_arcs = {x: {y: allows for y, allows in arcs[x].items() if y in free} for x in arcs}
    return {value: forward_check(open_arcs, domains, {variable: value}) for value in domains[variable]}


def least_constraining(effects: Mapping[int, Filtering]) -> list[int]:
    """The values in the order in which to try them: fewest removals first, then the lowest value."""
    return sorted(effects, key=lambda value: (effects[value].removed, value))
