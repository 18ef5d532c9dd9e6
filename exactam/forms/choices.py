"""Choices that cannot be guessed.

Several twins with different keys are drawn, and one of them, picked at random, becomes the problem.
The other keys are its distractors, so nothing in the list sets the key apart. A distractor is then
swapped for a named mistake's answer wherever that leaves the key's rank in every visible trait alone.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from exactam.forms.answers import Answer
from exactam.forms.form import Part
from exactam.forms.rng import Rng
from exactam.forms.sampling import Candidate
from exactam.forms.traits import TRAITS, look, rank
from exactam.problem.text import plain

_TWINS_FOR_A_GROUP = 12
_TWINS_AT_MOST = 40


def pick_twin(
    twins: Iterator[Candidate], part_ids: Collection[str], rng: Rng
) -> tuple[Candidate, list[Candidate]]:
    """The problem to set, and the twins whose keys are its distractors, best first."""
    group = [next(twins)]
    open_parts = {
        part.id: part.choices for part in _asked(group[0], part_ids) if _offered_whole(part) is None
    }
    if not open_parts:
        return group[0], []
    answers = [_answers(group[0], open_parts)]
    keys = {part_id: {answer.key} for part_id, answer in answers[0].items()}
    spare = []
    for drawn, twin in enumerate(islice(twins, _TWINS_AT_MOST), 2):
        own = _answers(twin, open_parts)
        if all(_differ(own[part_id], other[part_id]) for other in answers for part_id in own):
            group.append(twin)
            answers.append(own)
        else:
            spare.append(twin)
        for part_id, answer in own.items():
            keys[part_id].add(answer.key)
        enough = all(len(keys[part_id]) >= count for part_id, count in open_parts.items())
        if len(group) == max(open_parts.values()) or (enough and drawn >= _TWINS_FOR_A_GROUP):
            break
    chosen, *others = rng.shuffled(group)
    return chosen, others + spare


def offer(part: Part, twins: Iterable[Candidate], rng: Rng) -> list[Any]:
    """The values to offer for a choice part, key included, in the order to print them."""
    whole = _offered_whole(part)
    if whole is not None:
        return rng.shuffled(whole) if part.shuffled else whole
    answer = part.answer
    mistakes = [mistake.value for mistake in part.wrong() if answer.admits(mistake.value)]
    from_twins = (other.answer.key for twin in twins for other in _asked(twin, [part.id]))
    offered = {plain(answer.show(answer.key)): answer.key}
    for value in chain(from_twins, mistakes, (answer.nearby(rng) for _ in range(60))):
        if answer.admits(value) and not answer.accepts(value):
            offered.setdefault(plain(answer.show(value)), value)
            if len(offered) == part.choices:
                break
    return rng.shuffled(_with_mistakes(answer, list(offered.values()), rng.shuffled(mistakes)))


def _asked(candidate: Candidate, part_ids: Collection[str]) -> list[Part]:
    return [part.as_choice for part in candidate.problem.parts if part.id in part_ids]


def _answers(candidate: Candidate, part_ids: Collection[str]) -> dict[str, Answer]:
    return {part.id: part.answer for part in _asked(candidate, part_ids)}


def _differ(one: Answer, other: Answer) -> bool:
    return not one.accepts(other.key) and not other.accepts(one.key)


def _offered_whole(part: Part) -> list[Any] | None:
    """Every option but the other right ones, if there are so few that all are offered."""
    answer, options = part.answer, part.answer.closed()
    if options is None or len(options) > part.choices:
        return None
    return [option for option in options if option == answer.key or not answer.accepts(option)]


def _with_mistakes(answer: Answer, values: list[Any], mistakes: list[Any]) -> list[Any]:
    """Swap mistakes in. The key is first in ``values``."""
    if len(values) < 2 or not mistakes:
        return values
    texts = [answer.show(value) for value in values]
    looks = [look(text) for text in texts]
    ranks = [(trait, rank(trait(looks), 0)) for trait in TRAITS.values()]
    for mistake in mistakes:
        text = answer.show(mistake)
        if plain(text) in map(plain, texts):
            continue
        for place in range(1, len(values)):
            trial = [*looks[:place], look(text), *looks[place + 1 :]]
            if values[place] not in mistakes and all(rank(trait(trial), 0) == was for trait, was in ranks):
                values[place], texts[place], looks = mistake, text, trial
                break
    return values
