"""Searching a drawn graph with no heuristic."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import Content, Mistake, Option, Part, Problem, Q, Rng, Symbol, Whole, form
from exactam.generators.graph_search import wording
from exactam.generators.graph_search.graphs import Edges, Positions, check_graph, graph_of
from exactam.generators.graph_search.runs import GoalRule, Method, RepeatRule, Task, TieRule, asked
from exactam.generators.graph_search.sampling import COLUMN_GAP, Directed, Mesh, States, mesh, named, priced
from exactam.solvers.graph_search import costs_to_goal, iterative_deepening


class Rules(NamedTuple):
    algorithm: Annotated[
        Literal["bfs", "dfs", "ucs"] | None, Option("Ask about one algorithm instead of all three.")
    ] = None
    states: States = 9
    directed: Directed = False
    ties: TieRule = "state"
    repeats: RepeatRule = "closed"
    goal_test: GoalRule = "expansion"

    @property
    def methods(self) -> list[Method]:
        return [self.algorithm] if self.algorithm else ["bfs", "dfs", "ucs"]


class DeepeningRules(NamedTuple):
    states: States = 10
    directed: Directed = True


class Network(NamedTuple):
    edges: Edges
    start: Symbol = "S"
    goal: Symbol = "G"
    directed: bool = False
    positions: Positions = None

    def check(self) -> None:
        check_graph(self, self.start)


def _task(network: Network, rules: Rules) -> Task:
    return Task(graph_of(network), network.start, network.goal, {}, rules)


def networks(rng: Rng, rules: Rules) -> Iterator[Network]:
    # A goal short of the far end leaves states for a search to miss, or to wander into.
    goal = rules.states - rng.between(1, 3 if rules.states >= 9 else 1)
    return _twins(rng, mesh(rng, rules.states), goal, rules.directed, rename=True)


def shallow_networks(rng: Rng, rules: DeepeningRules) -> Iterator[Network]:
    """G is three columns from S, as each further round is far longer."""
    shape = mesh(rng, rules.states)
    goal = rng.choice([at for at, (x, _) in enumerate(shape.points) if x == 3 * COLUMN_GAP])
    return _twins(rng, shape, goal, rules.directed, rename=False)


def _twins(rng: Rng, shape: Mesh, goal: int, directed: bool, *, rename: bool) -> Iterator[Network]:
    """Twins differ in their later edges and, if ``rename``, in the order of the names in each later column.

    Renaming makes more of their orders impossible on one another's graphs, but without it breadth-first and
    depth-first search have too few different ones. Twins that keep their names drop more edges instead.
    """
    names = named(rng, len(shape.points))
    names[goal], names[-1] = names[-1], names[goal]
    columns: dict[int, list[int]] = {}
    for at, (x, _) in enumerate(shape.points):
        if rename and x > COLUMN_GAP and at != goal:
            columns.setdefault(x, []).append(at)
    while True:
        for column in columns.values():
            for at, name in zip(column, rng.shuffled(names[at] for at in column), strict=True):
                names[at] = name
        edges = priced(rng, shape.thinned(rng, len(names) // (3 if rename else 2)), names)
        yield Network(edges, directed=directed, positions=shape.positions(names))


def facts(network: Network, rules: Rules) -> dict[str, Any]:
    task = _task(network, rules)
    return {
        "optimal_cost": Q(1) * costs_to_goal(task.graph, task.goal)[task.start],
        "runs": {method: task.outcome(task.run(method)) for method in rules.methods},
    }


@form("graph-search/uninformed", "Uninformed search", sample=networks, facts=facts, primary=True)
def uninformed(network: Network, rules: Rules) -> Problem:
    """Expansion order, path and cost for breadth-first, depth-first and uniform-cost search."""
    task = _task(network, rules)
    runs = {method: task.run(method) for method in rules.methods}
    return Problem(
        statement=wording.statement(network, task, rules.methods),
        parts=[asked(task, method, run) for method, run in runs.items()],
        solution=wording.solution(network, task, rules.methods),
        workload=sum(run.work for run in runs.values()),
        worthwhile=len({run.path for run in runs.values()}) >= min(2, len(runs))
        and len({tuple(run.order) for run in runs.values()}) == len(runs),
    )


@form("graph-search/iterative-deepening", "Iterative deepening", sample=shallow_networks)
def deepening(network: Network, _: DeepeningRules) -> Problem:
    """The order of visits, the path and the repeated work of iterative deepening."""
    task = _task(network, Rules())
    run = task.run("ids")
    visits = Part(
        "visits",
        "How many visits does iterative deepening make in all its rounds together? Count every repeat, "
        f"and the visits to {task.start} and {task.goal}.",
        Whole(run.work, within=(3, None)),
        _visit_mistakes(task),
        reveals=["ids"],
        default=False,
        counts_steps=True,
    )

    def solution() -> Content:
        yield from wording.solution(network, task, ["ids"])
        yield f"Together, the rounds make {run.work} visits."

    return Problem(
        statement=wording.statement(network, task, ["ids"]),
        parts=[asked(task, "ids", run), visits],
        solution=solution(),
        workload=run.work,
        worthwhile=len(run.order) > len(run.path) + 1 and len(run.path) == 4,
    )


def _visit_mistakes(task: Task) -> Iterator[Mistake]:
    rounds = iterative_deepening(task.graph, task.start, task.goal).rounds
    yield Mistake("last-round-only", "This counts the last round only.", len(rounds[-1]))
    yield Mistake("no-round-zero", "The round with limit 0 makes a visit too.", sum(map(len, rounds[1:])))
    feedback = "A state that is reached along two paths in one round is visited twice."
    yield Mistake("repeats-dropped", feedback, sum(len(set(states)) for states in rounds))
