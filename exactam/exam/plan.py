"""A blueprint settled for one sitting: which forms are asked, with which options, for how many points."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

from exactam.errors import InputError, located
from exactam.exam.blueprint import Blueprint, Entry, slug
from exactam.forms.blocks import counted
from exactam.forms.catalogue import Catalogue
from exactam.forms.form import Form
from exactam.forms.preparing import example_parts, option_fields, prepare
from exactam.forms.question import fixed
from exactam.forms.reading import key_name
from exactam.forms.recipe import Recipe
from exactam.forms.rng import Rng, derive
from exactam.problem.model import StoredProblem
from exactam.problem.rounding import dec
from exactam.problem.structure import is_choice
from exactam.problem.text import plain_math
from exactam.rational import Q

DEFAULT_SITTING = "main"
TRIALS = 200


class Question(NamedTuple):
    id: str  # a slug that depends on neither position nor options
    recipe: Recipe


class Group(NamedTuple):
    """One question or, for a pool, several of which each student gets ``pick``."""

    questions: tuple[Question, ...]
    pick: int
    points: Q  # for each question
    section: str | None


class Item(NamedTuple):
    """One problem on one student's paper."""

    question: str
    section: str | None
    points: Q
    problem: StoredProblem


class Plan(NamedTuple):
    blueprint: Blueprint
    folder: Path  # where the blueprint lies, for the files that it names
    sitting: str
    groups: tuple[Group, ...]

    def seed(self, *keys: object) -> int:
        """The kind is part of it, so a practice sheet never repeats an exam that has the same secret."""
        return derive(self.blueprint.seed, self.blueprint.kind, self.sitting, *keys)

    @property
    def heading(self) -> str:
        return self.blueprint.title + f" ({self.sitting})" * (self.sitting != DEFAULT_SITTING)

    @property
    def suffix(self) -> str:
        """What sets this sitting's files and folders apart."""
        return f"_{self.sitting}" * (self.sitting != DEFAULT_SITTING)

    def summary(self) -> str:
        """The sitting and, if any were drawn, its problems."""
        count = sum(group.pick for group in self.groups)
        points = dec(sum((group.points * group.pick for group in self.groups), Q(0)))
        lines = [f'Sitting "{self.sitting}": {counted(count, "problem")}, worth {plain_math(points)} in all.']
        if any(entry.family or len(set(entry.span)) > 1 for entry in self.blueprint.problems):
            for section, groups in groupby(self.groups, lambda group: group.section):
                lines += [f"  {section}"] if section else []
                lines += (f"    {' or '.join(map(_named, group.questions))}" for group in groups)
        return "\n".join(lines)

    def questions_for(self, student: str) -> Iterator[tuple[Group, Question]]:
        for group in self.groups:
            ranked = sorted(group.questions, key=lambda question: self.seed("pool", student, question.id))
            yield from ((group, question) for question in ranked[: group.pick])

    def deal(self, student: str, *, solved: bool = True) -> list[Item]:
        """The problems of one student, or one version. They depend on nobody else and on no other problem."""
        return [
            Item(
                question.id,
                group.section,
                group.points,
                question.recipe.draw(self.seed(student, question.id), solved=solved).problem,
            )
            for group, question in self.questions_for(student)
        ]


def _named(question: Question) -> str:
    return f"{question.recipe.form.name} ({', '.join(question.recipe.parts)})"


def make_plan(
    blueprint: Blueprint, catalogue: Catalogue, folder: Path, sitting: str = DEFAULT_SITTING
) -> Plan:
    planner = _Planner(Plan(blueprint, folder, sitting, ()), catalogue)
    counts = planner.counts()
    groups: list[Group] = []
    section = None
    for index, (entry, count) in enumerate(zip(blueprint.problems, counts, strict=True)):
        section = entry.section or section
        with located(f"problems[{index}]"):
            groups += planner.groups(entry, count, section)
    return planner.plan._replace(groups=tuple(groups))


class _Planner:
    def __init__(self, plan: Plan, catalogue: Catalogue) -> None:
        self.plan, self.blueprint, self.catalogue = plan, plan.blueprint, catalogue
        self.occurrences: Counter[str] = Counter()
        self.ids: set[str] = set()
        self.tried: set[str] = set()
        self.taken: set[str] = set()
        for index, entry in enumerate(self.blueprint.problems):
            with located(f"problems[{index}].{'form' if entry.form else 'forms'}"):
                self.taken.update(form.name for form in self.named(entry))

    def named(self, entry: Entry) -> list[Form]:
        if entry.question is not None:
            return [fixed]
        return [
            self.catalogue.form(name)
            for name in ([entry.form] if entry.form is not None else entry.forms or ())
        ]

    def counts(self) -> list[int]:
        """How often each entry is used: the least of its range, then one more at a time up to the total."""
        entries = self.blueprint.problems
        counts = [entry.span[0] for entry in entries]
        rng = Rng(self.plan.seed("counts"))
        least = sum(entry.span[0] * (entry.pick or 1) for entry in entries)
        left = (self.blueprint.total or least) - least
        while left:
            roomy = [
                at
                for at, entry in enumerate(entries)
                if counts[at] < entry.span[1] and (entry.pick or 1) <= left
            ]
            if not roomy:
                raise InputError("the ranges of the pools cannot be made to add up to this.", "total")
            chosen = rng.choice(roomy)
            counts[chosen] += 1
            left -= entries[chosen].pick or 1
        return counts

    def groups(self, entry: Entry, count: int, section: str | None) -> Iterator[Group]:
        if entry.family is None:
            pools = [self.named(entry)] * count
        else:
            with located("family"):
                pools = [[form] for form in self.drawn(entry, count)]
        for pool in pools:
            questions = tuple(
                self.question(entry, form, alone=entry.span[1] == len(pool) == 1) for form in pool
            )
            points = entry.points or Q(max(_usual_points(question.recipe) for question in questions))
            yield Group(questions, entry.pick or 1, points, section)

    def drawn(self, entry: Entry, count: int) -> list[Form]:
        """Forms that stand nowhere else in the exam, spread as evenly as possible over the families."""
        names = [entry.family] if isinstance(entry.family, str) else entry.family or ()
        families = [self.catalogue.family(name) for name in names]
        known = {key_name(name) for family in families for form in family for name in option_fields(form)}
        for name in entry.options:
            if key_name(name) not in known:
                raise InputError(f'no form of this family has the option "{name}".')
        queue: dict[Form, tuple[int, int]] = {}
        for family in families:
            free = sorted(
                (form for form in family if form.name not in self.taken),
                key=lambda f: self.plan.seed("draw", f.name),
            )
            queue |= {form: (turn, self.plan.seed("turn", form.name)) for turn, form in enumerate(free)}
        if len(queue) < entry.span[1]:
            raise InputError(
                f"{entry.span[1]} different forms are wanted, but only {len(queue)} are left to draw."
            )
        forms = sorted(sorted(queue, key=queue.__getitem__)[:count], key=list(queue).index)
        self.taken.update(form.name for form in forms)
        return forms

    def question(self, entry: Entry, form: Form, *, alone: bool) -> Question:
        stem = entry.id or slug(form.name)
        if entry.id and entry.form is None and form is not fixed:
            stem = f"{entry.id}-{slug(form.name)}"
        self.occurrences[stem] += 1
        question_id = stem if entry.id and alone else f"{stem}-{self.occurrences[stem]}"
        if question_id in self.ids:
            raise InputError(f'"{question_id}" is the id of an earlier problem too.', "id")
        self.ids.add(question_id)
        recipe = self.fixed_recipe(entry) if form is fixed else self.recipe(entry, form, question_id)
        if (recipe.band is None or not form.built_in) and repr(recipe) not in self.tried:
            self.tried.add(repr(recipe))
            _try_out(recipe)
        return Question(question_id, recipe)

    def fixed_recipe(self, entry: Entry) -> Recipe:
        try:
            return prepare(
                fixed,
                format="choice" if entry.choices else "entry",
                instance=entry.given(*fixed.instance_type._fields),
                arithmetic=self.arithmetic(entry),
            )
        except InputError as error:
            # The question's keys stand in the entry itself, not in a table named "instance".
            raise InputError(error.cause, error.place.partition(".")[2]) from None

    def arithmetic(self, entry: Entry) -> bool:
        return self.blueprint.arithmetic if entry.arithmetic is None else entry.arithmetic

    def recipe(self, entry: Entry, form: Form, question_id: str) -> Recipe:
        own = {key_name(name) for name in option_fields(form)}
        recipe = prepare(
            form,
            {
                name: value
                for name, value in entry.options.items()
                if entry.family is None or key_name(name) in own
            },
            format=entry.format or self.blueprint.format,
            parts=None if entry.parts == "usual" else entry.parts,
            instance=entry.instance,
            preset=self.blueprint.preset,
            arithmetic=self.arithmetic(entry),
        )
        if self.blueprint.format == "choice" and recipe.choice_parts and entry.parts is None:
            return _one_part(recipe, Rng(self.plan.seed("part", question_id)))
        return recipe


def _try_out(recipe: Recipe) -> None:
    """Someone's own code or text must fail now, and not in front of a student."""
    from exactam.quality.faults import key_faults, maths_faults

    for seed in range(1 if recipe.band is None else TRIALS):
        problem = recipe.draw(seed).problem
        for asked in filter(is_choice, problem["parts"]):
            if len(asked["boxes"][0]["options"]) < 2:
                raise InputError(f'part "{asked["id"]}" has no wrong choice to offer. Ask it as entry.')
        for part, cause in chain(maths_faults(problem), () if recipe.form.built_in else key_faults(problem)):
            where = f"{recipe.form.name}, seed {seed}{f', part {part}' * bool(part)}: "
            raise InputError(where * (not recipe.form.built_in) + f"{cause}.")


def _one_part(recipe: Recipe, rng: Rng) -> Recipe:
    """A main part or, failing that, any usual one with the most choices, which is the hardest to guess."""
    ranks = {part.id: (part.main, part.choice_count) for part in example_parts(recipe) if part.default}
    chosen = (rng.choice([part for part, rank in ranks.items() if rank == max(ranks.values())]),)
    return recipe._replace(parts=chosen, choice_parts=chosen)


def _usual_points(recipe: Recipe) -> int:
    if len(recipe.parts) == len(recipe.choice_parts) == 1:
        return 1
    parts = (part for part in example_parts(recipe) if part.id in recipe.parts)
    return sum((part.as_choice if part.id in recipe.choice_parts else part).weight for part in parts)
