"""The variable and the value that backtracking search tries next."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Content,
    Cosmetic,
    InputError,
    Limit,
    Mistake,
    OneOf,
    Option,
    Order,
    Part,
    Problem,
    Rng,
    Symbol,
    form,
    listed,
    table,
)
from exactam.generators.csp.networks import (
    VALUES,
    Assignment,
    Constraints,
    Domains,
    Left,
    Story,
    arcs_of,
    as_set,
    assignments,
    check_network,
    draw_domains,
    frame,
    opening,
    show,
)
from exactam.generators.graph_search.graphs import Positions
from exactam.solvers.csp import (
    Arcs,
    Filtering,
    degrees,
    forward_check,
    least_constraining,
    make_arcs,
    next_variable,
    ruled_out,
)


class Rules(NamedTuple):
    variables: Annotated[int, Option("Variables in the problem."), Limit(6, 9)] = 6


class Midway(NamedTuple):
    domains: Domains  # forward checking is applied to these before they are shown
    constraints: Constraints
    variable: Symbol  # the one whose values are to be put in order
    assigned: Assignment = {}  # noqa: RUF012
    story: Annotated[Story, Cosmetic] = "plain"
    positions: Positions = None

    def check(self) -> None:
        check_network(self, self.assigned)
        if self.variable not in self.domains or self.variable in self.assigned:
            raise InputError("this must be an unassigned variable.", "variable")
        for variable, values in self.left(arcs_of(self)).items():
            if not values:
                raise InputError(
                    f"this leaves no value for {variable}, so the search backtracks.", "assigned"
                )

    def left(self, arcs: Arcs) -> Left:
        domains = forward_check(arcs, self.domains, self.assigned).domains
        return {name: sorted(domains[name]) for name in sorted(domains) if name not in self.assigned}


def midways(rng: Rng, rules: Rules) -> Iterator[Midway]:
    """Twins share the graph and one full domain, whose values are the ones to order.

    Degree always settles a tie for the fewest values. The alphabet would favour the first choices.
    """
    shape = frame(rng, rules.variables, rules.variables // 4)
    full = dict.fromkeys(sorted(shape.names), VALUES)
    arcs = make_arcs(full, ((x, "!=", y) for x, y in shape.pairs))
    options = [(x, y) for x in full for y in full if x != y and y not in arcs[x] and len(arcs[y]) == 3]
    if not options:
        return
    (done, variable), value = rng.choice(options), rng.between(2, 3)
    degree = {x: count for x, count in degrees(arcs, [done]).items() if x != variable}
    ties = [(x, y) for x in degree for y in degree if degree[x] > degree[y]]
    # Any other constraint with the assigned variable could leave too few values.
    allowed = forward_check(arcs, full, {done: value}).domains
    while ties:
        tied = rng.choice(ties)
        sizes = {x: 2 if x in tied else 3 for x in degree} | {variable: 4, done: 1}
        domains = {x: tuple(sorted(rng.sample(allowed[x], sizes[x]))) for x in full}
        fitting = shape.constraints(rng, shape.solution(rng, domains))
        constraints = tuple((x, "!=" if done in (x, y) else relation, y) for x, relation, y in fitting)
        yield Midway(domains, constraints, variable, {done: value}, shape.story, shape.positions)


def facts(given: Midway, _: Rules) -> dict[str, Any]:
    arcs = arcs_of(given)
    left = given.left(arcs)
    effects = ruled_out(arcs, left, given.assigned, given.variable)
    return {
        "domains": left,
        "degrees": degrees(arcs, given.assigned),
        "ruled_out": {value: effect.removed for value, effect in effects.items()},
    }


@form("csp/next-choice", "The next variable and value", sample=midways, facts=facts)
def next_choice(given: Midway, _: Rules) -> Problem:
    """The next variable by minimum remaining values and degree, and values in least-constraining order."""
    arcs = arcs_of(given)
    left = given.left(arcs)
    chosen, degree = next_variable(arcs, left, given.assigned), degrees(arcs, given.assigned)
    effects = ruled_out(arcs, left, given.assigned, given.variable)
    ranked = least_constraining(effects)
    tied = [variable for variable in left if len(left[variable]) == len(left[chosen])]
    parts = [
        Part(
            "variable",
            "Which variable is assigned next? Use minimum remaining values. Break ties by degree (the most "
            "constraints with unassigned variables), then alphabetically.",
            OneOf(chosen, list(left)),
            _variable_mistakes(arcs, left, degree, tied),
        ),
        Part(
            "values",
            f"Suppose that {given.variable} is assigned next, whatever the heuristics would pick. For each "
            "of its values, count the values that forward checking would remove from its unassigned "
            "neighbours. In what order does the least-constraining-value heuristic rank all the values of "
            f"{given.variable}? Ties go to the lower value.",
            Order(map(str, ranked), [str(value) for value in effects]),
            _value_mistakes(effects),
            weight=2,
        ),
    ]

    def statement() -> Content:
        so_far = f"Backtracking search has assigned {assignments(given.assigned)}, with forward checking."
        yield (
            f"{opening(given)} {so_far if given.assigned else 'Backtracking search is about to begin.'} "
            "The table has the values that remain for each unassigned variable."
        )
        yield from show(given, draw_domains(left), given.assigned)

    return Problem(
        statement=statement(),
        parts=parts,
        solution=_explain(given, left, degree, tied, chosen, effects),
        workload=len(tied)
        + len(effects) * degree[given.variable]
        + sum(len(e.revisions) for e in effects.values()),
        worthwhile=len({effect.removed for effect in effects.values()}) > 2 and ranked != list(effects),
    )


def _variable_mistakes(
    arcs: Arcs, left: Left, degree: Mapping[str, int], tied: list[str]
) -> Iterator[Mistake]:
    yield Mistake("degree-skipped", "Degree breaks a tie before the alphabet does.", tied[0])
    yield Mistake("lowest-degree", "A tie goes to the highest degree.", min(tied, key=degree.__getitem__))
    feedback = "Constraints with assigned variables do not count towards the degree."
    yield Mistake("assigned-counted", feedback, max(tied, key=lambda variable: len(arcs[variable])))
    feedback = "Degree only breaks ties. The number of remaining values comes first."
    yield Mistake("degree-first", feedback, max(left, key=degree.__getitem__))
    feedback = "This variable has the most values left, not the fewest."
    yield Mistake("most-values", feedback, max(left, key=lambda variable: len(left[variable])))


def _value_mistakes(effects: Mapping[int, Filtering]) -> Iterator[Mistake]:
    most = sorted(effects, key=lambda value: -effects[value].removed)
    yield Mistake("most-constraining", "This tries first the value that removes the most.", map(str, most))
    touched = sorted(effects, key=lambda value: len(effects[value].revisions))
    feedback = "This counts the neighbours that are affected, not the values that they lose."
    yield Mistake("neighbours-counted", feedback, map(str, touched))
    higher = sorted(effects, key=lambda value: (effects[value].removed, -value))
    yield Mistake("ties-reversed", "A tie goes to the lower value.", map(str, higher))


def _explain(
    given: Midway,
    left: Left,
    degree: Mapping[str, int],
    tied: list[str],
    chosen: str,
    effects: Mapping[int, Filtering],
) -> Content:
    yield (
        "**Variable.** Count each variable's remaining values, and its constraints with unassigned variables."
    )
    rows = [[variable, str(len(values)), str(degree[variable])] for variable, values in left.items()]
    yield table([["Variable", "Values", "Degree"], *rows], header_columns=1)
    best = [variable for variable in tied if degree[variable] == degree[chosen]]
    yield (
        f"Fewest values: {listed(tied)}."
        + f" Of these, highest degree: {listed(best)}." * (len(tied) > 1)
        + " The alphabet breaks the tie." * (len(best) > 1)
        + f" So {chosen} is next."
    )
    yield f"**Values.** For each value of {given.variable}, count what its unassigned neighbours would lose."
    rows = [
        [
            f"${value}$",
            "; ".join(f"{one.variable} loses {as_set(one.removed)}" for one in effect.revisions) or "nothing",
            str(effect.removed),
        ]
        for value, effect in effects.items()
    ]
    yield table([[given.variable, "Effect", "Total"], *rows], header_columns=1)
    yield f"Trying the smallest totals first gives {', '.join(map(str, least_constraining(effects)))}."
