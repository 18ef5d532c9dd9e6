"""Whether a search is complete, and optimal, in a described setting."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Annotated, Literal, NamedTuple, get_args

from exactam.authoring import (
    Content,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    OneOf,
    Part,
    Problem,
    Rng,
    form,
)
from exactam.generators.graph_search.runs import TITLES, Method
from exactam.generators.graph_search.wording import sentence

Space = Literal["acyclic", "cyclic", "infinite"]
Costs = Literal["equal", "positive", "non-negative"]
Promise = Literal["consistent", "admissible", "any"]

VERDICTS = {
    "optimal": "complete and optimal",
    "complete": "complete but not optimal",
    "neither": "not complete",
}
_SPACES = {
    "acyclic": "finite and has no cycles",
    "cyclic": "finite and may have cycles",
    "infinite": "infinite",
}
_COSTS = {
    "equal": "Every step costs 1",
    "positive": "Step costs vary, and each is at least 1",
    "non-negative": "Step costs vary, and may be 0 but not negative",
}
_PROMISES = {
    "consistent": "is consistent",
    "admissible": "is admissible, but may not be consistent",
    "any": "may overestimate",
}
_INFORMED = ("greedy", "astar")


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class Case(NamedTuple):
    algorithm: Method
    space: Space
    costs: Costs
    closed_set: bool = False
    heuristic: Promise | None = None

    def check(self) -> None:
        if (self.heuristic is None) == (self.algorithm in _INFORMED):
            raise InputError("give this for greedy and astar, and for no other algorithm.", "heuristic")
        if self.algorithm == "ids" and self.closed_set:
            raise InputError("iterative deepening keeps no closed set.", "closed_set")


class Cases(NamedTuple):
    cases: Annotated[tuple[Case, ...], Limit(1, 12)]


def _completeness(case: Case) -> tuple[bool, str]:
    if case.algorithm in ("bfs", "ids"):
        return True, "it works level by level, and only finitely many paths are as short as the goal's"
    if case.space == "acyclic":
        return True, "there are only finitely many paths to try"
    if case.space == "cyclic" and case.closed_set:
        return True, "it expands each of finitely many states at most once"
    trap = "down an endless path" if case.space == "infinite" else "round a cycle"
    if case.algorithm in ("dfs", "greedy"):
        return False, f"it can go {trap} for ever"
    if case.costs == "non-negative":
        return False, f"it can go {trap} of free steps for ever, since $g$ does not grow there"
    return True, "each step adds at least 1 to $g$, so only finitely many paths can rank ahead of the goal"


def _optimality(case: Case) -> tuple[bool, str]:
    if case.algorithm in ("bfs", "ids"):
        if case.costs == "equal":
            return True, "it finds a path with the fewest steps, and all steps cost the same"
        return False, "it finds a path with the fewest steps, but a longer one may be cheaper"
    if case.algorithm in ("dfs", "greedy"):
        return False, "it returns the first path that it comes upon, and never compares path costs"
    if case.algorithm == "ucs":
        return True, "it expands paths in order of cost"
    if case.heuristic == "any":
        return (
            False,
            "an overestimate can hold the cheapest path back until a dearer one has reached the goal",
        )
    if not case.closed_set:
        return True, "with no overestimates, a piece of the cheapest path always ranks ahead of a dearer goal"
    if case.heuristic == "consistent":
        return True, "with a consistent heuristic, each state is first expanded by a cheapest path to it"
    return False, "without consistency, a state may be closed before the cheapest path to it is found"


def verdict(case: Case) -> str:
    return "neither" if not _completeness(case)[0] else "optimal" if _optimality(case)[0] else "complete"


@cache
def _cases(wanted: str) -> dict[Method, list[Case]]:
    found: dict[Method, list[Case]] = {}
    for algorithm, space, costs, closed in product(TITLES, get_args(Space), get_args(Costs), (False, True)):
        for promise in get_args(Promise) if algorithm in _INFORMED else (None,):
            case = Case(algorithm, space, costs, closed, promise)
            if verdict(case) == wanted and not (closed and algorithm == "ids"):
                found.setdefault(algorithm, []).append(case)
    return found


def cases(rng: Rng, rules: Rules) -> Iterator[Cases]:
    wanted = [
        rng.choice(list(VERDICTS)) for _ in range({"easy": 2, "medium": 3, "hard": 4}[rules.difficulty])
    ]
    while True:
        chosen: list[Case] = []
        for pool in map(_cases, wanted):
            unused = [algorithm for algorithm in pool if all(case.algorithm != algorithm for case in chosen)]
            chosen.append(rng.choice(pool[rng.choice(unused or list(pool))]))
        yield Cases(tuple(chosen))


@form("graph-search/guarantees", "Completeness and optimality", sample=cases)
def guarantees(given: Cases, _: Rules) -> Problem:
    """Concept: whether a search is complete and optimal, given the graph, the costs and the heuristic."""
    statement = [
        "Each search here runs on a directed graph. Every state has finitely many successors, several "
        "paths may lead to one state, and a goal can be reached. The search stops when it chooses a goal "
        "for expansion. Ties may be broken in any way. "
        "A heuristic is finite, never negative, and 0 at a goal.",
        "A search is **complete** if it is sure to find a path to a goal on every graph that fits the "
        "description, and **optimal** if that path is also sure to be a cheapest one.",
    ]
    parts = [
        Part(f"case-{number}", _prompt(case), OneOf(verdict(case), VERDICTS), _mistakes(case))
        for number, case in enumerate(given.cases, 1)
    ]
    return Problem(statement, parts, _explain(given), workload=2 * len(parts))


def _prompt(case: Case) -> str:
    memory = "never expands a state twice" if case.closed_set else "does not check for repeated states"
    promise = f", and its heuristic {_PROMISES[case.heuristic]}" if case.heuristic else ""
    return (
        f"The graph is {_SPACES[case.space]}. {_COSTS[case.costs]}. {sentence(TITLES[case.algorithm])} "
        f"{memory}{promise}. Is this search complete, and is it optimal?"
    )


def _mistakes(case: Case) -> Iterator[Mistake]:
    def supposing(name: str, feedback: str, other: Case) -> Mistake:
        return Mistake(name, f"That would hold {feedback}.", verdict(other))

    yield supposing(
        "paths-taken-as-finite", "on a finite graph with no cycles", case._replace(space="acyclic")
    )
    yield supposing("paths-taken-as-endless", "on an infinite graph", case._replace(space="infinite"))
    yield supposing("costs-taken-as-equal", "if every step cost 1", case._replace(costs="equal"))
    yield supposing(
        "costs-taken-as-varied", "if costs varied and could be 0", case._replace(costs="non-negative")
    )
    if case.heuristic:
        yield supposing(
            "taken-as-consistent", "with a consistent heuristic", case._replace(heuristic="consistent")
        )


def _explain(given: Cases) -> Content:
    for case in given.cases:
        (complete, why), (optimal, because) = _completeness(case), _optimality(case)
        title = f"**{sentence(TITLES[case.algorithm])}**"
        if complete:
            yield f"{title} is complete here: {why}. It is {'' if optimal else 'not '}optimal: {because}."
        else:
            yield f"{title} is not complete here: {why}."
