"""The rules of each search as a statement gives them, and its steps as a solution shows them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from exactam.authoring import Content, Items, bullets, dec, listed, table
from exactam.generators.graph_search.graphs import Drawn, edge_rule, show
from exactam.generators.graph_search.runs import TITLES, Method, Task
from exactam.solvers.graph_search import BY_PRIORITY, Algorithm, Node, iterative_deepening

_FRONTIER_SHOWN = 8
_PRIORITY = {"ucs": "$g$", "greedy": "$h$", "astar": "$g + h$"}
_HABITS = {
    "bfs": "New states join the back of the queue.",
    "dfs": "The latest state's successors go to the front.",
    "ucs": "A cheaper path overtakes those that were found before it.",
    "greedy": "Edge costs play no part in the ranking.",
    "astar": "Only the last state's $h$ is added to the cost of a path.",
}
_TIES = {
    "state": "Ties go to the state that comes first alphabetically",
    "path": "Ties go to the path that comes first alphabetically, compared state by state from the start",
    "oldest": "Successors join the frontier in alphabetical order, and ties go to the path that joined first",
}


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def statement(drawn: Drawn, task: Task, methods: Sequence[Method]) -> Content:
    estimates = " Each state has a heuristic value $h$." if task.h else ""
    yield f"We search this graph for a path from {task.start} to {task.goal}. {edge_rule(drawn)}{estimates}"
    yield from show(drawn, task.h or None, start=task.start)
    yield rules(task, methods)


def solution(drawn: Drawn, task: Task, methods: Sequence[Method]) -> Content:
    for method in methods:
        yield from explain(task, method)
    for figure in show(drawn, task.h or None, start=task.start, path=task.run(methods[-1]).path):
        yield f"The path that {TITLES[methods[-1]]} returns is bold."
        yield figure


def rules(task: Task, methods: Sequence[Method]) -> Items:
    return bullets(_rules(task, methods))


def _rules(task: Task, methods: Sequence[Method]) -> Iterator[str]:
    tree = task.rules.repeats == "path"
    if tree and methods != ["ids"]:
        yield (
            "A path never returns to one of its own states. Apart from that, states may be expanded "
            "repeatedly."
        )
    if "bfs" in methods:
        once = "" if tree else ", leaving out any state that has been in the queue before"
        yield f"Breadth-first search adds a state's successors to its queue in alphabetical order{once}."
    if "dfs" in methods:
        fresh = "tried from there" if tree else "expanded"
        yield (
            f"Depth-first search goes on to the alphabetically first successor that it has not yet {fresh}, "
            "and backs up when there is none."
        )
    if "ids" in methods:
        yield (
            "Iterative deepening runs depth-first search with limits of 0, 1, 2, and so on. A round with "
            f"limit $k$ follows paths of up to $k$ steps from {task.start}, tries successors in "
            "alphabetical order, and skips only those on the current path."
        )
        yield (
            "Each step forward to a state is a visit, and each round begins with a visit to "
            f"{task.start}. Backing up is not a visit. The search stops when it visits {task.goal}."
        )
    if ranked := [method for method in methods if method in BY_PRIORITY]:
        yield _priority_rule(task, ranked)
    early = [method for method in methods if task.tests_early(method)]
    late = [method for method in methods if method not in early and method != "ids"]
    if early:
        yield (
            f"{'Breadth-first search' if late else 'The search'} stops as soon as it expands a state that "
            f"has {task.goal} as a successor, so {task.goal} itself is not expanded."
        )
    if late:
        yield (
            f"{'Any other' if early else 'The'} search stops when it chooses {task.goal} for expansion. "
            f"Count {task.goal} as the last state expanded."
        )


def _priority_rule(task: Task, methods: Sequence[Method]) -> str:
    ties, repeats = task.rules.ties, task.rules.repeats
    first, *others = methods
    ranking = [f"{sentence(TITLES[first])} expands the state with the least {_PRIORITY[first]}"]
    ranking += [f"{TITLES[method]} the least {_PRIORITY[method]}" for method in others]
    meaning = "" if methods == ["greedy"] else ", where $g$ is the cost of the path so far"
    text = f"{listed(ranking)}{meaning}. {_TIES[ties]}"
    if repeats == "path":
        return text + (", then to the path that was found first." if ties == "state" else ".")
    equal = "the alphabetically first" if ties == "path" else "the one found first"
    again = "No state is expanded twice"
    if repeats == "reopen":
        again = "An expanded state returns to the frontier only if a cheaper path to it is found"
    return (
        f"{text}. The frontier keeps only the cheapest path to each state; if two cost the same, it keeps "
        f"{equal}. {again}."
    )


def explain(task: Task, method: Method) -> Content:
    title = f"**{sentence(TITLES[method])}.**"
    if method == "ids":
        rounds = iterative_deepening(task.graph, task.start, task.goal).rounds
        yield f"{title} Each round starts afresh from {task.start}."
        rows = [[str(limit), ", ".join(states), str(len(states))] for limit, states in enumerate(rounds)]
        yield table([["Limit", "States visited", "Visits"], *rows])
    else:
        shown = f", with each state's {_PRIORITY[method]}" if method in _PRIORITY else ""
        yield f"{title} {_HABITS[method]} The frontier is listed from front to back{shown}."
        yield from _steps(task, method)
    run = task.run(method)
    costs = [task.graph[tail][head] for tail, head in pairwise(run.path)]
    terms = f"{' + '.join(map(dec, costs))} = " if len(costs) > 1 and set(costs) != {1} else ""
    order, path = ", ".join(run.order), ", ".join(run.path)
    traced = "The path" if method == "ids" else "Traced back from the goal, the path"
    yield f"The order is {order}. {traced} is {path}, which costs ${terms}{dec(sum(costs))}$."


def _steps(task: Task, algorithm: Algorithm) -> Content:
    def entry(node: Node) -> str:
        priority, _, _, path, g = node
        state = path[-1]
        if algorithm == "astar":
            return f"{state} (${dec(g)} + {dec(task.h[state])} = {dec(priority)}$)"
        return f"{state} (${dec(priority)}$)" if algorithm in BY_PRIORITY else state

    paths, frontiers, _ = task.search(algorithm)
    rows = [["Expand", "Reached from", "Frontier afterwards"]]
    for path, frontier in zip(paths, frontiers, strict=True):
        entries = [*map(entry, frontier[:_FRONTIER_SHOWN]), *["..."] * (len(frontier) > _FRONTIER_SHOWN)]
        rows.append([path[-1], path[-2] if path[1:] else "", ", ".join(entries)])
    rows[-1][2] = f"{task.goal} is a successor: stop" if task.tests_early(algorithm) else "the goal: stop"
    yield table(rows)
