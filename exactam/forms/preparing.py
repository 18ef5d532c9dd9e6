"""Checking what someone asked of a form, and settling it as a ``Recipe``."""

import shlex
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from exactam.errors import InputError, located, unknown
from exactam.forms import own
from exactam.forms.fields import Convention, Difficulty, Level, Preset
from exactam.forms.form import Form, Part
from exactam.forms.reading import Field, fields, key_name, read, to_data
from exactam.forms.recipe import Recipe
from exactam.forms.rng import Rng
from exactam.forms.sampling import Band, calibrate, twins

Format = Literal["entry", "choice"]

_bands: dict[tuple[Form, str, Level], Band] = {}


def option_fields(form: Form) -> dict[str, Field]:
    return {**fields(form.options_type), "difficulty": Field(Difficulty, "medium")}


def read_options(form: Form, given: Mapping[str, object], preset: Preset | None = None) -> tuple[Any, Level]:
    """The form's options and the difficulty. What is ``given`` overrides the preset."""
    known = {key_name(name): field for name, field in option_fields(form).items()}
    values: dict[str, object] = {}
    for name, field in known.items():
        convention = field.note(Convention)
        if preset and convention and preset in (convention.presets or {}):
            values[name] = to_data((convention.presets or {})[preset])
    with located("options"):
        for name, value in given.items():
            if key_name(name) not in known:
                raise unknown(f"option of {form.name}:", name, known)
            values[key_name(name)] = value
        with located("difficulty"):
            level: Level = read(known["difficulty"].type, values.get("difficulty", "medium"))
        if "difficulty" not in fields(form.options_type):
            values.pop("difficulty", None)
        return read(form.options_type, values), level


def read_instance(form: Form, data: object, options: Any) -> Any:
    """An instance. A field that it leaves out is taken from the option of the same name, if that is set."""
    if isinstance(data, Mapping):
        given = set(map(key_name, data))
        shared = {
            name: value
            for name, value in to_data(options).items()
            if name in fields(form.instance_type) and key_name(name) not in given and value is not None
        }
        data = {**shared, **data}
    with located("instance"):
        return read(form.instance_type, data)


def options_used(recipe: Recipe, instance: Any) -> dict[str, Any]:
    """The options as data, with those that were left to the sampler as it drew them."""
    drawn = {
        name: getattr(instance, name) for name in fields(recipe.form.options_type) if name in instance._fields
    }
    return {
        **to_data(recipe.options),
        **{k: to_data(v) for k, v in drawn.items() if v is not None},
        "difficulty": recipe.difficulty,
    }


def asks_usual_parts(recipe: Recipe) -> bool:
    format: Format = "choice" if recipe.choice_parts else "entry"
    return recipe.parts == _choose_parts(example_parts(recipe), None, format)


def show_command(recipe: Recipe, format: str, seed: int) -> str:
    """The command line that prints this variant of the recipe."""
    form = recipe.form
    words = ["exactam", "show", form.name, "--seed", str(seed), "--format", format]
    options = {**to_data(recipe.options), "difficulty": recipe.difficulty}
    for name, field in option_fields(form).items():
        if name in options and options[name] != to_data(field.default):
            words += "--set", f"{name}={options[name]}"
    if not asks_usual_parts(recipe):
        words += (word for part in recipe.parts for word in ("--part", part))
    return shlex.join(words + own.code_arguments(form))


def prepare(
    form: Form,
    options: Mapping[str, object] | None = None,
    *,
    format: Format = "entry",
    parts: Sequence[str] | Literal["all"] | None = None,
    instance: object = None,
    preset: Preset | None = None,
    arithmetic: bool = False,
) -> Recipe:
    """``parts`` defaults to the form's usual ones. ``instance`` fixes the problem instead of sampling it."""
    settled, level = read_options(form, options or {}, preset)
    fixed = None if instance is None else read_instance(form, instance, settled)
    band = None
    if fixed is None:
        memo = form, repr(settled), level
        with located("options"):
            band = _bands[memo] = _bands.get(memo) or calibrate(form, settled, level)
    recipe = Recipe(form, settled, level, (), (), band, fixed, arithmetic)
    available = example_parts(recipe)
    with located("parts"):
        chosen = _choose_parts(available, parts, format)
    return recipe._replace(parts=chosen, choice_parts=chosen if format == "choice" else ())


def example_parts(recipe: Recipe) -> list[Part]:
    """All the parts of one variant. Every variant of a recipe has the same ones."""
    try:
        if recipe.band is None:
            with located("instance"):
                return recipe.form.pose(recipe.instance, recipe.options).parts
        return next(twins(recipe.form, recipe.options, recipe.band, Rng("parts"))).problem.parts
    except Exception as error:
        raise recipe.form.blame(error, "a trial instance") from error.__cause__


def _choose_parts(available: list[Part], wanted: Sequence[str] | None, format: Format) -> tuple[str, ...]:
    ids = [part.id for part in available]
    named = wanted is not None and wanted != "all"
    for part_id in wanted or () if named else ():
        if part_id not in ids:
            raise unknown("part", part_id, ids)
    chosen: list[Part] = []
    for part in sorted(available, key=lambda part: not part.main):
        if not (part.default if wanted is None else not named or part.id in wanted):
            continue
        clash = next((other for other in chosen if format == "choice" and clashes(part, other)), None)
        if clash is None:
            chosen.append(part)
        elif named:
            raise InputError(f'as choice parts, "{clash.id}" and "{part.id}" give each other away. Keep one.')
    if not chosen and (named or wanted is None):
        raise InputError(
            f"no part is left to ask. Choose from: {', '.join(ids)}." if ids else "there is nothing to ask."
        )
    return tuple(part.id for part in available if part in chosen)


def clashes(one: Part, other: Part) -> bool:
    return one.id in other.reveals or other.id in one.reveals
