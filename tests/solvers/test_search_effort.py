import itertools

import pytest

from exactam.solvers import search_effort as effort


def simulate(b, limit, goal, stack):
    frontier, visits, largest = [()], 0, 1
    while frontier:
        node = frontier.pop(0)
        visits += 1
        if node == goal:
            break
        children = [(*node, child) for child in range(b)] if len(node) < limit else []
        frontier = children + frontier if stack else frontier + children
        largest = max(largest, len(frontier))
    return visits, largest


@pytest.mark.parametrize(("b", "d", "m"), [(2, 1, 1), (2, 3, 3), (2, 3, 5), (3, 2, 4), (3, 3, 3), (4, 2, 3)])
def test_counts_match_a_real_search(b, d, m):
    for goal in itertools.product(range(b), repeat=d):
        breadth = effort.breadth_first_visits(b, goal), effort.breadth_first_frontier(b, m, goal)
        depth = effort.depth_first_visits(b, m, goal), effort.depth_first_frontier(b, m, goal)
        assert breadth == simulate(b, m, goal, stack=False)
        assert depth == simulate(b, m, goal, stack=True)
        assert effort.deepening_rounds(b, goal) == [simulate(b, n, goal, True)[0] for n in range(d + 1)]
