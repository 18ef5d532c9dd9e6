"""The values that forward checking removes, and those that arc consistency removes."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from exactam.authoring import Content, Cosmetic, Limit, Mistake, Part, Problem, Rng, Subset, form, table
from exactam.generators.csp.networks import (
    VALUES,
    Assignment,
    Constraints,
    Domains,
    Left,
    Network,
    Story,
    Variables,
    arcs_of,
    as_set,
    assignments,
    check_network,
    draw_domains,
    frame,
    joining,
    maths,
    opening,
    show,
    value_id,
    variations,
)
from exactam.generators.graph_search.graphs import Positions
from exactam.solvers.csp import Arcs, Filtering, Relation, ac3, forward_check, make_arcs, one_pass

_MOST_MISREAD = 12
_LOOSENED: dict[Relation, Relation] = {"<": "<=", ">": ">=", "<=": "<", ">=": ">"}


class Rules(NamedTuple):
    variables: Variables = 6


class ArcRules(NamedTuple):
    variables: Variables = 5


class Puzzle(NamedTuple):
    domains: Domains
    constraints: Constraints
    story: Annotated[Story, Cosmetic] = "plain"
    positions: Positions = None

    def check(self) -> None:
        check_network(self, {})


class Begun(NamedTuple):
    domains: Domains
    constraints: Constraints
    assigned: Annotated[Assignment, Limit(1, None)]
    story: Annotated[Story, Cosmetic] = "plain"
    positions: Positions = None

    def check(self) -> None:
        check_network(self, self.assigned)


class Removals(Subset):
    """Values taken out of domains, printed variable by variable."""

    def __init__(self, before: Left, after: Left) -> None:
        self.before = {variable: sorted(before[variable]) for variable in sorted(before)}
        every = [value_id(variable, value) for variable, values in self.before.items() for value in values]
        super().__init__(_removed(before, after), every)

    def show(self, value: frozenset[str]) -> str:
        gone = {x: [str(a) for a in values if value_id(x, a) in value] for x, values in self.before.items()}
        return "; ".join(f"{x}: {', '.join(values)}" for x, values in gone.items() if values) or "none"


def _removed(before: Left, after: Left) -> list[str]:
    return [value_id(x, value) for x in before for value in before[x] if value not in after[x]]


def _misreadings(network: Network) -> Iterator[tuple[str, str, Arcs]]:
    """The problem with one constraint read wrongly, or missed."""
    constraints = network.constraints
    for at, (x, relation, y) in enumerate(constraints[:_MOST_MISREAD]):
        others, text = [*constraints[:at], *constraints[at + 1 :]], maths(constraints[at])
        if relation in _LOOSENED:
            feedback = f"Check whether {text} allows the two values to be equal."
            yield (
                "equality-mishandled",
                feedback,
                make_arcs(network.domains, [*others, (x, _LOOSENED[relation], y)]),
            )
            yield (
                "inequality-reversed",
                f"This reads {text} backwards.",
                make_arcs(network.domains, [*others, (y, relation, x)]),
            )
        yield "constraint-missed", f"This overlooks {text}.", make_arcs(network.domains, others)


def begun(rng: Rng, rules: Rules) -> Iterator[Begun]:
    """Twins share the domains and the assignment, and differ in their constraints."""
    shape = frame(rng, rules.variables, rules.variables // 4)
    domains = dict.fromkeys(sorted(shape.names), VALUES)
    apart = [(x, y) for x in domains for y in domains if x < y and (x, y) not in shape.pairs]
    assigned = {variable: rng.between(2, 3) for variable in rng.choice(apart)}
    active = [(x, y) for x, y in shape.pairs if x in assigned or y in assigned]
    solution = shape.solution(rng, domains | {variable: (value,) for variable, value in assigned.items()})
    for constraints in variations(rng, shape, rng.shuffled(active)[:3], solution):
        yield Begun(dict(domains), constraints, assigned, shape.story, shape.positions)


def puzzles(rng: Rng, rules: ArcRules) -> Iterator[Puzzle]:
    """Twins share the domains. The constraints fit a hidden solution, so that no domain empties."""
    shape = frame(rng, rules.variables, rules.variables // 4)
    domains = {
        variable: tuple(sorted(rng.sample(VALUES, rng.between(3, 4)))) for variable in sorted(shape.names)
    }
    for constraints in variations(rng, shape, shape.pairs, shape.solution(rng, domains)):
        yield Puzzle(domains, constraints, shape.story, shape.positions)


def forward_facts(given: Begun, _: Rules) -> dict[str, Any]:
    return {"domains": forward_check(arcs_of(given), given.domains, given.assigned).domains}


def arc_facts(given: Puzzle, _: ArcRules) -> dict[str, Any]:
    return {"domains": ac3(arcs_of(given), given.domains).domains}


@form("csp/forward-checking", "Forward checking", sample=begun, facts=forward_facts)
def forward_checking(given: Begun, _: Rules) -> Problem:
    """The values that forward checking removes after some assignments."""
    arcs = arcs_of(given)
    result = forward_check(arcs, given.domains, given.assigned)
    free = {variable: values for variable, values in given.domains.items() if variable not in given.assigned}
    part = Part(
        "removed",
        "Which values in the table has forward checking removed?",
        lambda: Removals(free, result.domains),
        _forward_mistakes(given, arcs, free, result),
        weight=2,
    )

    def statement() -> Content:
        yield (
            f"{opening(given)} Backtracking search assigns {assignments(given.assigned)}, with forward "
            "checking and no other filtering. The table has the other variables' domains before the "
            "search began."
        )
        yield from show(given, draw_domains(free, ticks="removed"), given.assigned)

    def solution() -> Content:
        yield (
            "After each assignment, forward checking removes from each unassigned neighbour the values "
            "that conflict with it. It looks no further: a constraint between two unassigned variables "
            "removes nothing."
        )
        yield from _revisions(
            given, result._replace(revisions=[r for r in result.revisions if r.variable in free]), free
        )

    return Problem(
        statement=statement(),
        parts=[part],
        solution=solution(),
        workload=sum(len(arcs[variable]) for variable in given.assigned) + result.removed,
        worthwhile=all(result.domains.values()),
    )


def _forward_mistakes(given: Begun, arcs: Arcs, free: Left, result: Filtering) -> Iterator[Mistake]:
    propagated = ac3(arcs, result.domains).domains
    feedback = (
        "This goes on to filter the neighbours' neighbours. That is arc consistency, not forward checking."
    )
    yield Mistake("propagated", feedback, _removed(free, propagated) if all(propagated.values()) else None)
    for name, feedback, wrong in _misreadings(given):
        yield Mistake(
            name, feedback, _removed(free, forward_check(wrong, given.domains, given.assigned).domains)
        )
    for variable, value in given.assigned.items():
        alone = forward_check(arcs, given.domains, {variable: value})
        yield Mistake(
            "one-assignment-only", "Every assignment removes values.", _removed(free, alone.domains)
        )


@form("csp/arc-consistency", "Arc consistency", sample=puzzles, facts=arc_facts, primary=True)
def arc_consistency(given: Puzzle, _: ArcRules) -> Problem:
    """The values that enforcing arc consistency (AC-3) removes."""
    arcs = arcs_of(given)
    result = ac3(arcs, given.domains)
    unsupported = one_pass(arcs, given.domains)
    part = Part(
        "removed",
        "Which values in the table are removed?",
        lambda: Removals(given.domains, result.domains),
        _arc_mistakes(given, arcs, unsupported),
        weight=3,
    )

    def statement() -> Content:
        yield (
            f"{opening(given)} Nothing is assigned yet. We enforce arc consistency on every constraint, in "
            "both directions, until no domain changes."
        )
        yield from show(given, draw_domains(given.domains, ticks="removed"))

    def solution() -> Content:
        yield (
            "A value goes if some neighbour has no value left that satisfies their constraint with it. "
            "When a domain shrinks, its neighbours must be checked again. Any order of checks ends with "
            "the same domains; these are the checks that remove something in one such order."
        )
        yield from _revisions(given, result, given.domains)

    return Problem(
        statement=statement(),
        parts=[part],
        solution=solution(),
        workload=len(given.constraints) + len(result.revisions),
        worthwhile=unsupported != result.domains,
    )


def _arc_mistakes(given: Puzzle, arcs: Arcs, unsupported: Left) -> Iterator[Mistake]:
    domains = given.domains
    feedback = "This compares the original domains only. Each removal can cause further ones."
    yield Mistake("no-propagation", feedback, _removed(domains, unsupported))
    feedback = "When a domain shrinks, the arcs into it must be checked again."
    yield Mistake("no-second-look", feedback, _removed(domains, ac3(arcs, domains, requeue=False).domains))
    for name, feedback, wrong in _misreadings(given):
        left = ac3(wrong, domains).domains
        yield Mistake(name, feedback, _removed(domains, left) if all(left.values()) else None)


def _revisions(network: Network, result: Filtering, before: Left) -> Content:
    rows = [
        [variable, against, joining(network, variable, against), as_set(removed), as_set(left)]
        for variable, against, removed, left in result.revisions
    ]
    if rows:
        yield table(
            [["Variable", "Checked against", "Constraint", "Loses", "Keeps"], *rows], header_columns=1
        )
    yield "The removed values are dark." if rows else "No value is removed."
    yield draw_domains(before, gone=_removed(before, result.domains))
    if not all(result.domains.values()):
        yield "A domain is empty, so no solution lies this way."
