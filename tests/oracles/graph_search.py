"""Search by recursion, by heaps with lazy deletion and by networkx; guarantees by counterexample."""

import heapq
import itertools
from fractions import Fraction
from functools import cache

import networkx as nx

from exactam.testing import AnyOf


def network(instance):
    graph = nx.DiGraph() if instance["directed"] else nx.Graph()
    graph.add_weighted_edges_from(
        (a, b, cost if isinstance(cost, int) else Fraction(cost)) for a, b, cost in instance["edges"]
    )
    return graph


def depth_first(graph, path, seen, limit=None):
    """Paths in the order of their visits. ``seen`` is None where only the path itself is checked."""
    yield path
    for state in sorted(graph[path[-1]]) if limit is None or len(path) <= limit else ():
        if state not in (path if seen is None else seen):
            if seen is not None:
                seen.add(state)
            yield from depth_first(graph, [*path, state], seen, limit)


def breadth_first(graph, start, tree):
    queue, seen = [[start]], {start}
    for path in queue:
        yield path
        for state in sorted(set(graph[path[-1]]) - set(path if tree else seen)):
            seen.add(state)
            queue.append([*path, state])


def best_first(graph, start, priority, options):
    heap, best, done, clock = [(0, (), 0, 0, [start])], {start: (0, [start])}, set(), itertools.count(1)
    tree = options["repeats"] == "path"
    while heap:
        *_, g, path = heapq.heappop(heap)
        if not tree and best[path[-1]][1] != path:
            continue
        yield path
        done.add(path[-1])
        for state in sorted(set(graph[path[-1]]) - set(path)):
            cost, longer = g + graph[path[-1]][state]["weight"], [*path, state]
            if not tree and state in best:
                cheaper = cost < best[state][0]
                if state in done:
                    if not (cheaper and options["repeats"] == "reopen"):
                        continue
                    done.remove(state)
                elif not (cheaper or (options["ties"] == "path" and (cost, longer) < best[state])):
                    continue
            best[state] = cost, longer
            tie = {"state": [state], "path": longer, "oldest": []}[options["ties"]]
            heapq.heappush(heap, (priority(cost, state), tie, next(clock), cost, longer))


def until(paths, goal):
    found = []
    for path in paths:
        found.append(path)
        if path[-1] == goal:
            break
    return found


def rounds(graph, start, goal):
    depth = nx.shortest_path_length(graph, start, goal)
    return [until(depth_first(graph, [start], None, limit), goal) for limit in range(depth + 1)]


def run(graph, instance, h, options, method):
    start, goal, tree = instance["start"], instance["goal"], options.get("repeats") == "path"
    priorities = {"ucs": lambda g, s: g, "greedy": lambda g, s: h[s], "astar": lambda g, s: g + h[s]}
    if method == "ids":
        paths = rounds(graph, start, goal)[-1]
    elif method == "bfs":
        paths = until(breadth_first(graph, start, tree), goal)
    elif method == "dfs":
        paths = until(depth_first(graph, [start], None if tree else {start}), goal)
    else:
        paths = until(best_first(graph, start, priorities[method], options), goal)
    path = paths[-1]
    if method != "ids" and options.get("goal_test") in ("generation", f"generation-in-{method}"):
        paths = paths[: [goal in graph[one[-1]] for one in paths].index(True) + 1]
        path = [*paths[-1], goal]
    return {"order": [one[-1] for one in paths], "path": path, "cost": nx.path_weight(graph, path, "weight")}


def searches(*usual):
    def oracle(instance, options):
        methods = [options["algorithm"]] if options.get("algorithm") else usual
        runs = {m: run(network(instance), instance, instance.get("h"), options, m) for m in methods}
        return {**runs, "path": runs[methods[-1]]["path"]}

    return oracle


def deepening(instance, options):
    graph = network(instance)
    visits = sum(map(len, rounds(graph, instance["start"], instance["goal"])))
    return {"ids": run(graph, instance, None, options, "ids"), "visits": visits}


def maze(instance, options):
    cells = instance["cells"]
    field = nx.relabel_nodes(nx.grid_2d_graph(len(cells), len(cells[0])), lambda at: cells[at[0]][at[1]])
    nx.set_edge_attributes(field, 1, "weight")
    h = nx.shortest_path_length(field, instance["goal"])
    field.remove_edges_from(instance["walls"])
    methods = [options["algorithm"]] if options.get("algorithm") else ["dfs", "astar"]
    return {method: run(field, instance, h, options, method) for method in methods}


def which_algorithm(instance, options):
    graph, methods = network(instance), ["bfs", "dfs", "ucs", "greedy", "astar"]
    orders = {method: run(graph, instance, instance["h"], options, method)["order"] for method in methods}
    return {"algorithm": AnyOf(method for method in methods if orders[method] == instance["trace"])}


def judge(instance):
    graph = network(instance)
    true = dict(nx.shortest_path_length(graph, target=instance["goal"], weight="weight"))
    arcs = list(graph.to_directed().edges(data="weight"))
    return (
        true,
        lambda h: all(h[state] <= true[state] for state in true),
        lambda h: all(h[a] <= cost + h[b] for a, b, cost in arcs),
    )


def admissibility(instance, options):
    true, admissible, consistent = judge(instance)
    words = {(True, True): "consistent", (True, False): "admissible", (False, False): "inadmissible"}
    return {
        "costs": {state: cost for state, cost in true.items() if state != instance["goal"]},
        "verdicts": {
            f"h{n}": words[admissible(h), consistent(h)] for n, h in enumerate(instance["heuristics"], 1)
        },
    }


def heuristic_range(instance, options):
    _, admissible, consistent = judge(instance)
    trials = {value: {**instance["h"], instance["state"]: value} for value in range(60)}
    fine = [value for value, h in trials.items() if consistent(h)]
    return {
        "consistent": {"low": min(fine), "high": max(fine)},
        "admissible": max(value for value, h in trials.items() if admissible(h)),
    }


def walk(b, limit, goal, stack):
    frontier, visits, largest = [()], 0, 1
    while frontier:
        node = frontier.pop(0)
        visits += 1
        if node == goal:
            break
        at = 0 if stack else len(frontier)
        frontier[at:at] = [(*node, child + 1) for child in range(b)] if len(node) < limit else []
        largest = max(largest, len(frontier))
    return visits, largest


@cache
def measures(b, m, goal):
    queue, stack = walk(b, m, goal, False), walk(b, m, goal, True)
    limited = [walk(b, limit, goal, True) for limit in range(len(goal) + 1)]
    deepened = sum(visits for visits, _ in limited), max(size for _, size in limited)
    names = [f"{search}-{what}" for search in ("bfs", "dfs", "ids") for what in ("time", "memory")]
    return dict(zip(names, [*queue, *stack, *deepened], strict=True))


@cache
def growth(bound):
    """Deepen the goal, or the tree, and see whether the worst case adds a little or multiplies."""
    base = measures(3, 5, (3,) * 3)[bound]
    deeper_tree, deeper_goal = measures(3, 6, (3,) * 3)[bound], measures(3, 5, (3,) * 4)[bound]
    letter, grown = ("m", deeper_tree) if deeper_tree > base else ("d", deeper_goal)
    return f"b^{letter}" if grown > 2 * base else f"b{letter}"


def node_counts(instance, options):
    counts = measures(instance["branching"], instance["depth"], tuple(instance["route"]))
    parts = {name.replace("time", "visits").replace("memory", "frontier"): n for name, n in counts.items()}
    return {**parts, "growth": growth(instance["bound"])}


def steps(text):
    graph = {}
    for tail, head, cost in text.split():
        graph.setdefault(tail, {})[head] = int(cost)
    return graph


ENDLESS = 200
# Each is a space, the kind of its costs and of its heuristic, its steps, and the heuristic where it is not 0.
WITNESSES = [
    ("acyclic", "equal", "consistent", steps("SA1 AB1 BG1 SC1 CG1"), {}),
    ("acyclic", "positive", "consistent", steps("SG9 SA1 AG1"), {}),
    ("acyclic", "equal", "any", steps("SA1 AB1 BG1 SC1 CG1"), {"C": 9}),
    ("acyclic", "equal", "admissible", steps("SA1 AB1 BC1 SD1 DC1 CE1 EF1 FG1"), {"D": 4}),
    ("cyclic", "equal", "consistent", steps("SA1 AS1 SG1"), {}),
    ("cyclic", "non-negative", "consistent", steps("SA0 AS0 SG1"), {}),
    *(
        ("infinite", kind, "consistent", {"S": {"0": cost, "G": 1}} | chain, {})
        for kind, cost in (("equal", 1), ("non-negative", 0))
        for chain in [{f"{n}": {f"{n + 1}": cost} for n in range(ENDLESS)}]
    ),
]


def cost_found(graph, h, algorithm, closed_set):
    """The cost of the path that is returned, or None if the search runs on and on."""
    rank = {
        "bfs": lambda depth, g, state: depth,
        "dfs": lambda depth, g, state: -depth,
        "ids": lambda depth, g, state: -depth,
        "ucs": lambda depth, g, state: g,
        "greedy": lambda depth, g, state: h.get(state, 0),
        "astar": lambda depth, g, state: g + h.get(state, 0),
    }[algorithm]
    for limit in range(10) if algorithm == "ids" else [ENDLESS]:
        frontier, closed = [(0, 0, "S")], set()
        for _ in range(ENDLESS // 2):
            if not frontier:
                break
            frontier.sort(key=lambda node: (rank(*node), node[2] == "G", node[2]))
            depth, g, state = frontier.pop(0)
            if state == "G":
                return g
            if depth < limit and not (closed_set and state in closed):
                closed.add(state)
                frontier += [(depth + 1, g + cost, head) for head, cost in graph.get(state, {}).items()]
    return None


@cache
def verdict(algorithm, space, costs, closed_set, heuristic="consistent"):
    scales = [
        (["acyclic", "cyclic", "infinite"], space),
        (["equal", "positive", "non-negative"], costs),
        (["consistent", "admissible", "any"], heuristic),
    ]
    excess = []
    for *kinds, graph, h in WITNESSES:
        if all(
            scale.index(kind) <= scale.index(most) for kind, (scale, most) in zip(kinds, scales, strict=True)
        ):
            found = cost_found(graph, h, algorithm, closed_set)
            if found is None:
                return "neither"
            weighted = nx.DiGraph({a: {b: {"weight": c} for b, c in out.items()} for a, out in graph.items()})
            excess.append(found - nx.dijkstra_path_length(weighted, "S", "G"))
    return "complete" if any(excess) else "optimal"


def guarantees(instance, options):
    return {f"case-{number}": verdict(**case) for number, case in enumerate(instance["cases"], 1)}


ORACLES = {
    "graph-search/uninformed": searches("bfs", "dfs", "ucs"),
    "graph-search/informed": searches("greedy", "astar"),
    "graph-search/iterative-deepening": deepening,
    "graph-search/maze": maze,
    "graph-search/which-algorithm": which_algorithm,
    "graph-search/admissibility": admissibility,
    "graph-search/heuristic-range": heuristic_range,
    "graph-search/node-counts": node_counts,
    "graph-search/guarantees": guarantees,
}
SETTINGS = {
    "graph-search/uninformed": [{"states": 6}, {"states": 12}],
    "graph-search/informed": [{"states": 12, "heuristic": "admissible", "repeats": "reopen"}],
    "graph-search/iterative-deepening": [{"states": 12}],
    "graph-search/maze": [{"rows": 3, "columns": 6}],
    "graph-search/admissibility": [{"states": 12}],
    "graph-search/heuristic-range": [{"states": 6}],
    "graph-search/node-counts": [{"branching": 2}, {"branching": 5}],
}
