"""Smoothing as padding the data with extra items, and probabilities as shares of all possible draws."""

from fractions import Fraction
from itertools import product
from math import prod

from exactam.testing import AnyOf


def padded(words, vocabulary, instance, options):
    return words + ([*vocabulary] + ["?"] * options["unseen_slot"]) * int(instance["k"])


def share(items, wanted):
    return Fraction(items.count(wanted), len(items))


def labelled(labels, bags, query):
    """Draw a label, then one item from each of its bags."""
    joint = {
        str(place): share(labels, name) * Fraction(prod(map(list.count, own, query)), prod(map(len, own)))
        for place, (name, own) in enumerate(bags.items(), 1)
    }
    return {
        "joint": joint,
        "posterior": joint["1"] / sum(joint.values()),
        "label": AnyOf(name for name in joint if all(joint[name] >= other for other in joint.values())),
    }


def smoothing(instance, options):
    counts = instance["counts"][instance["label"]]
    bag = padded([word for word, n in counts.items() for _ in range(n)], counts, instance, options)
    slots = [*counts] + ["?"] * ("?" in bag)
    return {"estimates": {str(place): share(bag, word) for place, word in enumerate(slots, 1)}}


def texts(instance, options):
    words = {name: [word for text in own for word in text.split()] for name, own in instance["texts"].items()}
    vocabulary, query = set().union(*words.values()), instance["query"].split()
    bags = {name: [padded(own, vocabulary, instance, options)] * len(query) for name, own in words.items()}
    labels = [name for name, own in instance["texts"].items() for _ in own]
    labels += [*words] * int(instance["k"]) * options["smooth_priors"]
    return {"estimate": share([*bags.values()][-1][0], query[0]), **labelled(labels, bags, query)}


def features(instance, options):
    bags = {
        name: [[*column] + [0, 1] * int(instance["k"]) for column in zip(*rows, strict=True)]
        for name, rows in instance["examples"].items()
    }
    labels = [name for name, rows in instance["examples"].items() for _ in rows]
    return labelled(labels, bags, instance["query"])


def tipping_prior(instance, options):
    def likelihood(row):
        ways = {
            bits: prod(
                Fraction(p) ** bit * (1 - Fraction(p)) ** (1 - bit) for p, bit in zip(row, bits, strict=True)
            )
            for bits in product((0, 1), repeat=len(row))
        }
        return ways[tuple(instance["query"])]

    first, second = map(likelihood, instance["likelihoods"].values())
    # Every fraction is reached by taking mediants, so a search on the label alone ends at the tie.
    low, high = (0, 1), (1, 1)
    while True:
        prior = Fraction(low[0] + high[0], low[1] + high[1])
        lead = prior * first - (1 - prior) * second
        if lead == 0:
            return {"likelihoods": {"1": first, "2": second}, "prior": prior}
        low, high = (low, prior.as_integer_ratio()) if lead > 0 else (prior.as_integer_ratio(), high)


ORACLES = {
    "naive-bayes/smoothing": smoothing,
    "naive-bayes/texts": texts,
    "naive-bayes/features": features,
    "naive-bayes/tipping-prior": tipping_prior,
}
SETTINGS = {
    "naive-bayes/smoothing": [{"k": 10}],
    "naive-bayes/texts": [
        {"k": 2},
        {"k": 3, "difficulty": "hard", "unseen_slot": False, "smooth_priors": True},
    ],
    "naive-bayes/features": [{"k": 1}, {"k": 3, "difficulty": "hard"}],
}
