import itertools
import random

from exactam.solvers import csp

MEANING = {
    "!=": {-2, -1, 1, 2},
    "=": {0},
    "<": {-2, -1},
    "<=": {-2, -1, 0},
    ">": {1, 2},
    ">=": {0, 1, 2},
    "adjacent": {-1, 1},
    "apart": {-2, 2},
}


def holds(constraints, values):
    return all(values[x] - values[y] in MEANING[r] for x, r, y in constraints if {x, y} <= set(values))


def random_trees():
    rng = random.Random(4)
    for _ in range(300):
        domains = {name: sorted(rng.sample([1, 2, 3], rng.randint(2, 3))) for name in "ABCD"}
        pairs = [(rng.choice("ABCD"[:index]), "ABCD"[index]) for index in (1, 2, 3)]
        constraints = [(x, rng.choice(list(MEANING)), y) for x, y in pairs]
        yield domains, constraints, csp.make_arcs(domains, constraints)


def test_on_a_tree_arc_consistency_leaves_exactly_the_values_of_solutions():
    for domains, constraints, arcs in random_trees():
        every = (dict(zip(domains, row, strict=True)) for row in itertools.product(*domains.values()))
        solutions = [values for values in every if holds(constraints, values)]
        assert csp.ac3(arcs, domains).domains == {x: sorted({s[x] for s in solutions}) for x in domains}


def test_forward_checking_leaves_the_values_that_agree_with_the_assignment():
    for domains, constraints, arcs in random_trees():
        given = {"B": domains["B"][0]}
        left = csp.forward_check(arcs, domains, given).domains
        for x in "ACD":
            assert left[x] == [value for value in domains[x] if holds(constraints, given | {x: value})]


def test_least_constraining_value_leaves_the_most_to_unassigned_variables():
    for domains, constraints, arcs in random_trees():
        kept = {
            a: sum(holds(constraints, {"A": a, x: b}) for x in "CD" for b in domains[x]) for a in domains["A"]
        }
        order = csp.least_constraining(csp.ruled_out(arcs, domains, ["B"], "A"))
        assert order == sorted(kept, key=kept.get, reverse=True)


def test_degree_breaks_ties_and_counts_only_unassigned_neighbours():
    arcs = csp.make_arcs("ABCDE", [(x, "!=", y) for x, y in ["AD", "AE", "BC"]])
    domains = {name: [1, 2] for name in "ABCDE"}
    assert csp.next_variable(arcs, domains, []) == "A"
    assert csp.next_variable(arcs, domains, ["D", "E"]) == "B"
    assert csp.next_variable(arcs, domains | {"C": [1]}, []) == "C"
