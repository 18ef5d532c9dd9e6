"""How well strategies that ignore the problem would do."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from exactam.forms.traits import TRAITS, look, rank
from exactam.problem.text import plain
from exactam.quality.observing import SeenPart


def chance(parts: Sequence[SeenPart]) -> float:
    return sum(1 / len(part.choices) for part in parts) / len(parts)


def strategies(parts: Sequence[SeenPart]) -> dict[str, list[float]]:
    """For each strategy, its chance of being right on each variant."""
    most = max(len(part.choices) for part in parts)
    scores: dict[str, list[float]] = defaultdict(list)
    right: Counter[str] = Counter()
    offered: Counter[str] = Counter()
    for part in parts:
        count, looks = len(part.choices), [look(choice) for choice in part.choices]
        traits = {name: trait(looks) for name, trait in TRAITS.items()} | {"position": list(range(count))}
        for name, values in traits.items():
            below, level = rank(values, part.position)
            for wanted in range(most):
                hit = below <= min(wanted, count - 1) < below + level
                scores[f"{name}, rank {wanted + 1}"].append(hit / level)
        texts = [plain(choice) for choice in part.choices]
        scores["most often right before"].append(_top([right[text] for text in texts], part.position))
        records = [(right[text] + 1) / (offered[text] + count) for text in texts]
        scores["best record before"].append(_top(records, part.position))
        right[texts[part.position]] += 1
        offered.update(texts)
    return scores


def _top(values: Sequence[float], index: int) -> float:
    return (values[index] == max(values)) / values.count(max(values))


def told_by(source: Sequence[SeenPart], target: Sequence[SeenPart]) -> list[float]:
    """Each variant's chance of picking ``target``'s key from what went with ``source``'s choices before.

    This guesser solves neither part. It backs the choice that has most often been right together with
    any of the choices now offered for the other part.
    """
    together: Counter[tuple[str, str]] = Counter()
    scores = []
    for one, other in zip(source, target, strict=True):
        clues = [plain(choice) for choice in one.choices]
        support = [sum(together[clue, plain(choice)] for clue in clues) for choice in other.choices]
        scores.append(_top(support, other.position))
        together[one.key, other.key] += 1
    return scores
