"""Time and memory of blind search on a uniform tree, from b, d and m."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    OneOf,
    Option,
    Part,
    Problem,
    Rng,
    Whole,
    form,
    table,
)
from exactam.solvers import search_effort as effort

Bound = Literal["bfs-time", "bfs-memory", "dfs-time", "dfs-memory", "ids-time", "ids-memory"]
ORDERS = {"b^d": "$O(b^d)$", "b^m": "$O(b^m)$", "bd": "$O(bd)$", "bm": "$O(bm)$"}
GROWTH: dict[Bound, str] = {
    "bfs-time": "b^d",
    "bfs-memory": "b^d",
    "dfs-time": "b^m",
    "dfs-memory": "bm",
    "ids-time": "b^d",
    "ids-memory": "bd",
}
_SEARCHES = {"bfs": "breadth-first search", "dfs": "depth-first search", "ids": "iterative deepening"}
_MISREADINGS = {
    "b^d": "That is about the number of nodes down to the goal's depth.",
    "b^m": "That is about the number of nodes in the whole tree.",
    "bd": "That is one path to the goal's depth, with the siblings along it.",
    "bm": "That is one path to the bottom of the tree, with the siblings along it.",
}
_COUNTS = ("bfs-visits", "dfs-visits", "ids-visits", "bfs-frontier")
_MOST_LEAVES = 1100


class Rules(NamedTuple):
    branching: Annotated[Annotated[int, Limit(2, 5)] | None, Option("Children of each node.")] = None
    difficulty: Difficulty = "medium"


class Tree(NamedTuple):
    branching: Annotated[int, Limit(2, 100)]
    depth: Annotated[int, Limit(1, 12)]
    route: Annotated[tuple[int, ...], Limit(1, 12)]  # the child taken at each level, counting from 1
    bound: Bound = "ids-memory"

    def check(self) -> None:
        if len(self.route) > self.depth:
            raise InputError(f"the goal lies deeper than the tree, whose depth is {self.depth}.", "route")
        if not all(1 <= child <= self.branching for child in self.route):
            raise InputError(f"children are numbered from 1 to {self.branching}.", "route")


def trees(rng: Rng, rules: Rules) -> Iterator[Tree]:
    order = rng.choice(list(ORDERS))
    bound = rng.choice([bound for bound in GROWTH if GROWTH[bound] == order])
    b, d = rules.branching or rng.between(3, 5), {"easy": 2, "medium": 3, "hard": 4}[rules.difficulty]
    while True:
        m = d + rng.between(1, 2 if b ** (d + 2) <= _MOST_LEAVES else 1)
        yield Tree(b, m, tuple(rng.between(1, b) for _ in range(d)), bound)


@form("graph-search/node-counts", "Time and memory of search", sample=trees, variants=1500)
def node_counts(tree: Tree, _: Rules) -> Problem:
    """Nodes visited and stored by breadth-first, depth-first and iterative deepening, from b, d and m."""
    b, m, route = tree.branching, tree.depth, [child - 1 for child in tree.route]
    d, size = len(route), effort.tree_size
    breadth, deep = effort.breadth_first_visits(b, route), effort.depth_first_visits(b, m, route)
    rounds, queue = effort.deepening_rounds(b, route), effort.breadth_first_frontier(b, m, route)
    stack = effort.depth_first_frontier(b, m, route)
    whole = "This goes through the goal's whole level, but the search stops at the goal."
    unseen = "The goal is visited too."
    # The count at the level's very end is so seldom right that offering it would help a guesser.
    level = size(b, d - 1) + 1, max(breadth, size(b, d) - 1)

    def count(part: str, prompt: str, key: int, *wrong: tuple[str, str, int], default: bool = True) -> Part:
        # Every count is a function of the route, so one's choices narrow down another's.
        others = [other for other in _COUNTS if other != part]
        mistakes = map(Mistake._make, wrong)
        answer = Whole(key, within=level if part == "bfs-visits" else (1, None))
        return Part(part, prompt, answer, mistakes, reveals=others, default=default)

    search, resource = tree.bound.split("-")
    parts = [
        count(
            "bfs-visits",
            "How many nodes does breadth-first search visit?",
            breadth,
            ("whole-level", whole, size(b, d)),
            ("goal-not-counted", unseen, breadth - 1),
            ("last-level-only", "The levels above the goal count too.", breadth - size(b, d - 1)),
        ),
        count(
            "dfs-visits",
            "How many nodes does depth-first search visit?",
            deep,
            (
                "stops-at-goal-depth",
                "This search has no depth limit: it goes down to the leaves.",
                rounds[-1],
            ),
            ("goal-not-counted", unseen, deep - 1),
        ),
        count(
            "ids-visits",
            "Iterative deepening uses depth limits of 0, 1, 2, and so on. How many visits does it make in "
            "all, repeats included?",
            sum(rounds),
            ("last-round-only", "The earlier rounds count too.", rounds[-1]),
            ("whole-level", whole, sum(rounds[:-1]) + size(b, d)),
            ("no-round-zero", "The round with limit 0 visits the root.", sum(rounds) - 1),
        ),
        count(
            "bfs-frontier",
            "What is the largest number of nodes on the frontier at one time in breadth-first search?",
            queue,
            ("one-level", "Nodes to the left of the goal put their children on the frontier too.", b**d),
            ("nothing-removed", "A node leaves the frontier when it is visited.", 1 + b * (breadth - 1)),
        ),
        count(
            "dfs-frontier",
            "What is the largest number of nodes on the frontier at one time in depth-first search?",
            stack,
            ("nothing-removed", "A node leaves the frontier when it is visited.", b * m),
            ("stops-at-goal-depth", "The search dives to the leaves first.", 1 + (b - 1) * d),
            default=False,
        ),
        Part(
            "growth",
            f"For trees with any $b$, $d$ and $m$, what is the tightest bound on the worst-case {resource} "
            f"of {_SEARCHES[search]}? Treat $b^{{d+1}}$ as $O(b^d)$.",
            OneOf(GROWTH[tree.bound], ORDERS),
            (Mistake("wrong-order", feedback, order) for order, feedback in _MISREADINGS.items()),
        ),
    ]
    return Problem(
        statement=_statement(tree),
        parts=parts,
        solution=_explain(b, m, route),
        workload=3 * d + m,  # the terms of the sums
        worthwhile=any(route),
    )


def _statement(tree: Tree) -> Content:
    yield (
        f"In a search tree, the root has depth 0 and every leaf has depth $m = {tree.depth}$. Every node "
        f"above the leaves has $b = {tree.branching}$ children, numbered from 1 on the left. The only goal "
        f"is at depth $d = {len(tree.route)}$: from the root, take child "
        f"{', then child '.join(map(str, tree.route))}."
    )
    yield (
        "A search **visits** a node when it takes it off the frontier. It stops if that node is the goal, "
        "and otherwise puts all its children on the frontier, to be visited from left to right. The root "
        "and the goal count as visited."
    )


def _explain(b: int, m: int, route: Sequence[int]) -> Content:
    d, left = len(route), effort.nodes_to_the_left(b, route)
    breadth, rounds = effort.breadth_first_visits(b, route), effort.deepening_rounds(b, route)

    def skipped(bottom: int) -> str:
        sizes = (effort.tree_size(b, bottom - depth) for depth in range(1, d + 1))
        return " + ".join(rf"{child} \cdot {size}" for child, size in zip(route, sizes, strict=True))

    places = " + ".join(rf"{child} \cdot {b ** (d - depth)}" for depth, child in enumerate(route, 1))
    yield (
        f"**Breadth-first** search visits every level above the goal, then the ${places} = {left}$ nodes "
        "to the goal's left, then the goal: "
        f"${' + '.join(str(b**level) for level in range(d))} + {left} + 1 = {breadth}$."
    )
    yield (
        f"**Depth-first** search visits the {d + 1} nodes of the route, and every subtree that hangs to "
        r"the left of it. A subtree with $k$ levels below its root has $1 + b + \cdots + b^k$ nodes, which "
        f"gives ${d + 1} + {skipped(m)} = {effort.depth_first_visits(b, m, route)}$."
    )
    yield (
        f"**Iterative deepening** visits the whole tree down to each limit below {d}. Its last round is "
        f"depth-first search cut off at depth {d}: ${d + 1} + {skipped(d)} = {rounds[-1]}$. In all, "
        f"${' + '.join(map(str, rounds))} = {sum(rounds)}$."
    )
    queue, stack = effort.breadth_first_frontier(b, m, route), effort.depth_first_frontier(b, m, route)
    yield (
        f"**Frontiers.** The frontier starts with 1 node, and grows by $b - 1 = {b - 1}$ with each node "
        f"that is replaced by its children. Breadth-first search does that {(queue - 1) // (b - 1)} times "
        rf"before it reaches the goal: $1 + {(queue - 1) // (b - 1)} \cdot {b - 1} = {queue}$. Depth-first "
        "search is at its fullest at the bottom of its first dive: "
        rf"$1 + {(stack - 1) // (b - 1)} \cdot {b - 1} = {stack}$."
    )
    yield (
        "**In general,** time is the number of nodes down to the deepest level entered. A queue holds a "
        "whole level, and a stack only one path with its siblings."
    )
    bounds = iter(GROWTH.values())
    rows = [[title, ORDERS[next(bounds)], ORDERS[next(bounds)]] for title in _SEARCHES.values()]
    yield table([["Search", "Time", "Memory"], *rows], header_columns=1)
