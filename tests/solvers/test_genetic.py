import random
from collections import Counter
from itertools import product

from scipy.stats import rankdata

from exactam.rational import Q
from exactam.solvers import genetic


def test_only_the_solutions_of_five_queens_have_full_fitness():
    boards = ["".join(rows) for rows in product("12345", repeat=5)]
    scores = Counter(genetic.fitness(board, "queens") for board in boards)
    # Ten solutions; five full rows and two full diagonals, in which every pair attacks.
    assert (scores[10], scores[0]) == (10, 7)


def test_other_measures_of_fitness():
    assert [genetic.fitness("01101", measure) for measure in ("ones", "binary")] == [3, 13]
    assert genetic.fitness("1907", "digit-sum") == 17


def test_ranks_agree_with_scipy():
    rng = random.Random(1)
    for _ in range(50):
        scores = [rng.randrange(6) for _ in range(5)]
        assert [float(rank) for rank in genetic.ranks(scores)] == list(rankdata(scores))


def test_evenly_spaced_draws_select_in_proportion_to_fitness():
    scores = [3, 0, 5, 2]
    probabilities = genetic.selection_probabilities(scores, "proportional")
    picks = Counter(genetic.spin(probabilities, Q(n, 10)) for n in range(10))
    assert [picks[index] for index in range(4)] == scores


def test_crossover_swaps_tails_and_mutation_changes_one_digit():
    assert genetic.crossover("11111", "22222", 2) == ("11222", "22111")
    assert genetic.mutate("11222", 3, "7") == "11272"
