"""The variants of each problem, drawn ahead, with every part in a format that the system marks rightly."""

from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar

from exactam.exam.plan import Plan, Question
from exactam.forms.preparing import clashes, example_parts
from exactam.forms.recipe import Recipe
from exactam.problem.model import StoredPart, StoredProblem
from exactam.problem.structure import is_choice
from exactam.rational import Q
from exactam.targets.html.blocks import placed
from exactam.targets.job import Job
from exactam.targets.lms.decimals import Limits, Unsafe, places_for
from exactam.workers import mapped

T = TypeVar("T")

DEFAULT_VARIANTS = 20
_TRIES_OF_A_FIXED_PROBLEM = 8


class Variant(NamedTuple):
    name: str
    problem: StoredProblem
    places: dict[str, int]  # the rounding to state, by part
    points: Q


class System(NamedTuple, Generic[T]):
    limits: Limits
    one_box: bool  # whether an item is a single choice or a single number
    write: Callable[[Variant, Plan], T]


class Bank(NamedTuple, Generic[T]):
    """The items of which a student gets one."""

    name: str
    points: Q
    items: list[T]
    notes: list[str]


def banks(plan: Plan, job: Job, system: System[T]) -> Iterator[Bank[T]]:
    """One bank for each problem on a paper. A pool is shared out, so that no form comes up twice."""
    slots = [
        (group.questions[turn :: group.pick], group.points)
        for group in plan.groups
        for turn in range(group.pick)
    ]
    count = job.versions or DEFAULT_VARIANTS
    light = plan._replace(groups=())
    calls = [(light, question, points, count, system) for pool, points in slots for question in pool]
    # Starting processes costs more than a few variants do.
    drawn = mapped(_items, calls, job.jobs if len(calls) > 1 and len(calls) * count > 1000 else 1)
    for number, (pool, points) in enumerate(slots, 1):
        bank = Bank[T](
            f"{number:0{len(str(len(slots)))}} {' or '.join(one.id for one in pool)}"[:200], points, [], []
        )
        for _ in pool:
            items, notes = next(drawn)
            bank.items.extend(items)
            bank.notes.extend(notes)
        job.progress("Question banks", number, len(slots))
        yield bank


def _items(
    plan: Plan, question: Question, points: Q, count: int, system: System[T]
) -> tuple[list[T], list[str]]:
    recipe, notes = question.recipe, []
    if system.one_box and len(recipe.parts) > 1:
        recipe = _keeping(recipe, [_main_part(recipe)])
    if recipe.band is None:
        count = min(count, _TRIES_OF_A_FIXED_PROBLEM)
    while True:
        variants: list[Variant] = []
        for number in range(1, count + 1):
            problem = recipe.draw(plan.seed("variant", number, question.id)).problem
            places, unsafe = _settled(problem, system)
            if unsafe:
                break
            if recipe.band or all(problem != other.problem for other in variants):
                variants.append(Variant(f"{question.id} {number}", problem, places, points))
        else:
            break
        # Every variant changes, or the format would tell a student something about the key.
        recipe = _as_choices(recipe, list(unsafe))
        notes += [
            f'"{part}" is multiple choice, since {why}'
            for part, why in unsafe.items()
            if part in recipe.parts
        ]
    if left_out := [f'"{part}"' for part in question.recipe.parts if part not in recipe.parts]:
        why = "an item asks one part" if system.one_box else "choices would give another part away"
        notes.append(f"{', '.join(left_out)} left out, since {why}")
    said = [f"{question.id}: {'; '.join(notes)}."] if notes else []
    return [system.write(variant, plan) for variant in variants], said


def _settled(problem: StoredProblem, system: System[T]) -> tuple[dict[str, int], dict[str, str]]:
    """By part: the places to state, and why it cannot be entry."""
    places, unsafe = {}, {}
    for part in problem["parts"]:
        try:
            _check_shape(problem, part, system.one_box)
            places[part["id"]] = places_for(part, system.limits)
        except Unsafe as why:
            unsafe[part["id"]] = str(why)
    return places, unsafe


def _check_shape(problem: StoredProblem, part: StoredPart, one_box: bool) -> None:
    kinds = [box["kind"] for box in part["boxes"]]
    if "subset" in kinds or "order" in kinds:
        raise Unsafe(f"its answer is {'a set' if 'subset' in kinds else 'an order'}")
    if (
        one_box
        and not is_choice(part)
        and (kinds != ["number"] or part["blocks"] or placed(problem["statement"]))
    ):
        raise Unsafe("its answer is not one number on its own")


def _main_part(recipe: Recipe) -> str:
    """A main part; then the hardest to guess, the one worth most, a single number, and the last."""
    merits = {
        part.id: (
            part.main,
            part.choice_count,
            part.weight,
            [box["kind"] for box in part.answer.boxes("")] == ["number"],
            at,
        )
        for at, part in enumerate(example_parts(recipe))
        if part.id in recipe.parts
    }
    return max(merits, key=merits.__getitem__)


def _keeping(recipe: Recipe, parts: list[str]) -> Recipe:
    return recipe._replace(
        parts=tuple(part for part in recipe.parts if part in parts),
        choice_parts=tuple(part for part in recipe.choice_parts if part in parts),
    )


def _as_choices(recipe: Recipe, changed: list[str]) -> Recipe:
    parts = {part.id: part for part in example_parts(recipe)}
    for part in changed:
        if any(clashes(parts[part], parts[other]) for other in recipe.choice_parts):
            recipe = _keeping(recipe, [other for other in recipe.parts if other != part])
        else:
            recipe = recipe._replace(choice_parts=(*recipe.choice_parts, part))
    return recipe
