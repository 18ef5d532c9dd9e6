"""Running a named algorithm under a course's conventions, and the part that asks for the result."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import Annotated, Any, Literal, NamedTuple, Protocol

from exactam.authoring import Boxes, Convention, InputError, Mistake, Order, Part, Q, Whole
from exactam.solvers.graph_search import (
    BY_PRIORITY,
    Algorithm,
    GoalTest,
    Graph,
    Heuristic,
    Repeats,
    Search,
    Ties,
    depth_limited,
    iterative_deepening,
    path_cost,
    search,
)

Method = Literal["bfs", "dfs", "ucs", "ids", "greedy", "astar"]
TITLES: dict[Method, str] = {
    "bfs": "breadth-first search",
    "dfs": "depth-first search",
    "ucs": "uniform-cost search",
    "ids": "iterative deepening",
    "greedy": "greedy best-first search",
    "astar": r"A\* search",
}

TieRule = Annotated[
    Ties,
    Convention(
        "Equal priorities go alphabetically by state, alphabetically by path, or to the oldest entry.",
        {"berkeley-cs188": "path"},
    ),
]
RepeatRule = Annotated[
    Repeats,
    Convention(
        "Expand no state twice; expand one again when a cheaper path turns up; or only avoid cycles in a "
        "path.",
        {"aima": "reopen"},
    ),
]
GoalRule = Annotated[
    Literal["expansion", "generation", "generation-in-bfs"],
    Convention("When a state is tested for being the goal.", {"aima": "generation-in-bfs"}),
]


class Conventions(Protocol):
    @property
    def ties(self) -> Ties: ...
    @property
    def repeats(self) -> Repeats: ...
    @property
    def goal_test(self) -> GoalRule: ...


class Run(NamedTuple):
    order: list[str]  # for iterative deepening, that of the last round
    path: tuple[str, ...]
    work: int


class Task:
    """A search problem. It remembers its searches, since keys, mistakes and solutions share many."""

    def __init__(self, graph: Graph, start: str, goal: str, h: Heuristic, rules: Conventions) -> None:
        self.graph, self.start, self.goal, self.h, self.rules = graph, start, goal, h, rules
        self._searches: dict[tuple[object, ...], Search] = {}

    def on(self, graph: Graph) -> "Task":
        return Task(graph, self.start, self.goal, self.h, self.rules)

    def tests_early(self, method: Method) -> bool:
        rule = self.rules.goal_test
        return method != "ids" and (rule == "generation" or (rule, method) == ("generation-in-bfs", "bfs"))

    def search(
        self,
        algorithm: Algorithm,
        *,
        early: bool | None = None,
        ties: Ties | None = None,
        replace: bool = True,
    ) -> Search:
        early = self.tests_early(algorithm) if early is None else early
        test: GoalTest = "generation" if early else "expansion"
        way = ties or self.rules.ties, self.rules.repeats, test
        key = algorithm, way, replace
        if key not in self._searches:
            self._searches[key] = search(
                self.graph, self.start, self.goal, algorithm, self.h, *way, replace=replace
            )
        return self._searches[key]

    def work(self, method: Method) -> int:
        return self.run(method).work if method == "ids" else len(self.search(method).paths)

    def run(self, method: Method, **changes: Any) -> Run:
        if method == "ids":
            rounds, path = iterative_deepening(self.graph, self.start, self.goal)
            assert path, "the goal was checked to be reachable"
            return Run(rounds[-1], path, sum(map(len, rounds)))
        result = self.search(method, **changes)
        assert result.path, "the goal was checked to be reachable"
        return Run(result.expanded, result.path, len(result.paths))

    def outcome(self, run: Run) -> dict[str, Any]:
        return {"order": run.order, "path": run.path, "cost": Q(1) * path_cost(self.graph, run.path)}


def asked(task: Task, method: Method, run: Run) -> Part:
    def answer() -> Boxes:
        states = list(task.graph)
        return Boxes(
            {
                "order": Order(run.order, states, "Order", given=1),
                "path": Order(run.path, states, "Path", given=1),
                "cost": Whole(path_cost(task.graph, run.path), "Cost"),
            }
        )

    order = (
        f"the order of the visits in the round that finds {task.goal} (repeats included)"
        if method == "ids"
        else "the order in which it expands the states"
    )
    return Part(
        method,
        f"Run {TITLES[method]}. Give {order}, the path that it returns, and that path's cost. "
        f"Begin both lists of states with {task.start}.",
        answer,
        _mistakes(task, method, run),
        weight=3,
        choice_prompt=f"Run {TITLES[method]}. What is {order}?",
        choices=4 if method == "greedy" else 5,  # it has few ways to go on one graph
        choice_box="order",
    )


def path_asked(task: Task, method: Method, run: Run) -> Part:
    """The path by itself, which the choice format cannot otherwise ask."""
    return Part(
        "path",
        f"Which states, from {task.start} to {task.goal}, make up the path that {TITLES[method]} returns?",
        lambda: Order(run.path, list(task.graph), given=1),
        (mistake._replace(value=mistake.value["path"]) for mistake in _mistakes(task, method, run)),
        choices=4,
        reveals=[method],
        default=False,
    )


def _mistakes(task: Task, method: Method, run: Run) -> Iterator[Mistake]:
    def mistake(name: str, feedback: str, order: Sequence[str], path: tuple[str, ...] = run.path) -> Mistake:
        # Ending as the key does keeps a wrong order from being ruled out at a glance.
        ending = [] if task.tests_early(method) else [task.goal]
        listed = [state for state in order if state != task.goal] + ending
        return Mistake(name, feedback, task.outcome(Run(listed, path, 0)))

    yield mistake("path-for-order", "The order also includes the states that are not on the path.", run.path)
    if method in ("dfs", "ids"):
        seen = next(at for at, state in enumerate(run.order) if task.goal in task.graph[state])
        feedback = "This heads for the goal as soon as it is a successor, out of turn."
        yield mistake("goal-out-of-turn", feedback, run.order[: seen + 1])
    if method == "ids":
        feedback = "A state that is reached along a second path is visited again."
        yield mistake("repeats-dropped", feedback, list(dict.fromkeys(run.order)))
        for limit in (len(run.path) - 2, len(run.path)):
            paths = list(islice(depth_limited(task.graph, (task.start,), limit), 2 * len(run.order)))
            order = list(takewhile(task.goal.__ne__, (path[-1] for path in paths)))
            yield mistake(
                "limit-off-by-one", "This uses the wrong depth limit. The start has depth 0.", order
            )
    for name, feedback, wrong, other, changes in _wrong_ways(task, method):
        with suppress(InputError):  # a wrong method may run past the limit on steps
            result = wrong.run(other, **changes)
            yield mistake(name, feedback, result.order, result.path)
    if method in ("dfs", "ids", "astar"):
        for at in [at for at in range(1, len(run.order) - 1) if run.order[at] not in run.path][:3]:
            feedback = (
                "This leaves out a state that the search takes up, although it is not on the final path."
            )
            yield mistake("state-left-out", feedback, run.order[:at] + run.order[at + 1 :])


def _preferring(task: Task, h: Heuristic) -> Task:
    """The task with each state's successors in order of the step's cost plus ``h``."""
    graph = {
        state: dict(sorted(steps.items(), key=lambda step: step[1] + h[step[0]]))
        for state, steps in task.graph.items()
    }
    return task.on(graph)


def _wrong_ways(task: Task, method: Method) -> Iterator[tuple[str, str, Task, Method, dict[str, Any]]]:
    """Each is some method run on a changed task. Those that go wrong most often come first, to save time."""
    graph, h, early = task.graph, task.h, task.tests_early(method)
    same = {"early": early}
    if method not in BY_PRIORITY:
        backwards = {state: dict(reversed(list(graph[state].items()))) for state in graph}
        feedback = "This takes each state's successors in reverse alphabetical order."
        yield "reverse-order", feedback, task.on(backwards), method, {}
    if method in ("bfs", "ucs"):
        level = task.on({state: dict.fromkeys(graph[state], 1) for state in graph})
        if method == "bfs":
            feedback = "This sorts each whole level alphabetically. The queue is first in, first out."
            yield "level-sorted", feedback, level, "ucs", same
        else:
            yield "costs-ignored", "This counts edges instead of adding their costs.", level, "ucs", same
    if method == "ids":
        feedback = "This goes level by level, but each round is a depth-first search of its own."
        yield "breadth-first", feedback, task, "bfs", same
        yield "no-limit", "This ignores the depth limit.", task, "dfs", same
        return
    if method == "greedy":
        yield "g-added", "This ranks by $g + h$. Greedy search ignores the cost so far.", task, "astar", same
    if method == "astar":
        yield "h-alone", "This ranks by $h$ alone, without the cost so far.", task, "greedy", same
        summed = {state: {head: cost + h[head] for head, cost in graph[state].items()} for state in graph}
        feedback = "This adds up $h$ along the path. Only the last state's $h$ counts."
        yield "h-summed", feedback, task.on(summed), "ucs", same
    if method in ("greedy", "astar"):
        yield "g-alone", "This ranks by $g$ alone, without the heuristic.", task, "ucs", same
    feedback = "This tests for the goal at the wrong moment. Read again when the search stops."
    yield "goal-test-mistimed", feedback, task, method, {"early": not early}
    if method == "dfs":
        feedback = "This passes over a successor that is waiting on the frontier and not yet expanded."
        yield "waiting-state-skipped", feedback, task, method, {"replace": False}
    if method in BY_PRIORITY:
        feedback = "This always takes the cheapest edge onward, without looking at the rest of the frontier."
        yield "cheapest-edge", feedback, _preferring(task, dict.fromkeys(graph, 0)), "dfs", same
        if method != "ucs":
            feedback = "This compares only the latest state's successors, by the edge's cost plus $h$."
            yield "last-edge-as-g", feedback, _preferring(task, h), "dfs", same
        feedback = "This keeps the first path found to a state, although a cheaper one turns up in time."
        yield "first-path-kept", feedback, task, method, {"replace": False}
        ties = "oldest" if task.rules.ties == "state" else "state"
        yield "ties-mishandled", "This breaks ties by another rule.", task, method, {"ties": ties}
