"""Genetic steps digit by digit, with a wheel of tickets and queens that walk the board."""

from fractions import Fraction
from itertools import permutations

from scipy.stats import rankdata


def score(individual, measure):
    digits = list(map(int, individual))
    if measure == "binary":
        return sum(bit << place for place, bit in enumerate(reversed(digits)))
    if measure != "queens":
        return sum(digits)
    queens, safe = set(enumerate(digits)), 0
    for column, row in queens:
        seen = {(column + step, row + step * slope) for step in range(1, len(digits)) for slope in (-1, 0, 1)}
        safe += sum(other[0] > column for other in queens - seen)
    return safe


def selection(instance, options):
    scores = dict(
        zip("ABCDEF", (score(one, instance["fitness"]) for one in instance["population"]), strict=False)
    )
    weights = rankdata(list(scores.values())) if options["selection"] == "rank" else scores.values()
    tickets = [name for name, weight in zip(scores, weights, strict=True) for _ in range(int(2 * weight))]
    return {
        "fitness": scores,
        "chances": {name: Fraction(tickets.count(name), len(tickets)) for name in scores},
        "picked": tickets[int(Fraction(instance["draw"]) * len(tickets))],
    }


def generation(instance, options):
    population, children = instance["population"], []
    for pair in instance["crossovers"]:
        for turn in (0, 1):
            sources = [pair["parents"][(at >= pair["cut"]) ^ turn] for at in range(len(population[0]))]
            children.append([population[parent][at] for at, parent in enumerate(sources)])
    for mutation in instance["mutations"]:
        children[mutation["child"]][mutation["position"]] = mutation["digit"]
    return {
        "children": {f"c{number}": child for number, child in enumerate(children, 1)},
        "best": max(score(child, instance["fitness"]) for child in children),
    }


def ancestry(instance, options):
    child, named = instance["child"], dict(zip("ABCD", instance["population"], strict=True))
    [answer] = [
        {"parents": [first, second], "cut": cut, "mutated": at + 1}
        for first, second in permutations(named, 2)
        for cut in range(1, len(child))
        for crossed in [named[first][:cut] + named[second][cut:]]
        for at in range(len(child))
        if crossed != child and crossed[:at] + child[at] + crossed[at + 1 :] == child
    ]
    return answer


ORACLES = {"genetic/selection": selection, "genetic/generation": generation, "genetic/ancestry": ancestry}
SETTINGS = {"genetic/selection": [{"population_size": 3}, {"population_size": 6, "fitness": "ones"}]}
