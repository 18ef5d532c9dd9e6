import random
from itertools import product

from exactam.rational import Q
from exactam.solvers.chance_tree import Line, Node, best_between, best_moves, expectiminimax


def random_tree(rng, kinds):
    if not kinds:
        return Q(rng.randint(-9, 9))
    p = Q(rng.randint(1, 9), 10)
    children = (random_tree(rng, kinds[1:]), random_tree(rng, kinds[1:]))
    return Node(kinds[0], children, (p, 1 - p) if kinds[0] == "chance" else ())


def strategies(node, player, path=()):
    """Every way to fix one move at each of the player's nodes."""
    if not isinstance(node, Node):
        return [{}]
    below = [strategies(child, player, (*path, i)) for i, child in enumerate(node.children)]
    if node.kind == player:
        return [{path: i} | plan for i, plans in enumerate(below) for plan in plans]
    return [left | right for left, right in product(*below)]


def payoff(node, plan, path=()):
    if not isinstance(node, Node):
        return node
    if node.kind == "chance":
        return sum(p * payoff(node.children[i], plan, (*path, i)) for i, p in enumerate(node.probabilities))
    return payoff(node.children[plan[path]], plan, (*path, plan[path]))


def test_the_value_is_the_maximin_over_whole_strategies():
    rng = random.Random(1)
    for _ in range(80):
        tree = random_tree(rng, rng.choices(["max", "min", "chance"], k=3))
        maximin = max(
            min(payoff(tree, mine | theirs) for theirs in strategies(tree, "min"))
            for mine in strategies(tree, "max")
        )
        assert expectiminimax(tree)[()] == maximin


def test_tied_moves_are_all_best():
    tree = Node("min", (Q(2), Q(5), Node("chance", (Q(0), Q(4)), (Q(1, 2), Q(1, 2)))))
    assert best_moves(tree, expectiminimax(tree)) == [0, 2]


def test_the_range_of_a_best_move_agrees_with_a_scan():
    rng = random.Random(2)
    grid = [Q(n, 60) for n in range(61)]  # Holds every crossing, since slopes differ by at most 6.
    for _ in range(150):
        lines = [Line(Q(rng.randint(0, 3)), Q(rng.randint(0, 3))) for _ in range(3)]
        player, pick = rng.choice([("max", max), ("min", min)])
        best = [p for p in grid if lines[0].at(p) == pick(line.at(p) for line in lines)]
        assert best_between(lines, 0, player) == ((best[0], best[-1]) if best else None)
