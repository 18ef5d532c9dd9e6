"""The key and worked solution for an instructor's own instance."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from exactam.errors import InputError, located
from exactam.forms.catalogue import Catalogue
from exactam.forms.fields import Preset
from exactam.forms.form import Form
from exactam.forms.preparing import option_fields, options_used, prepare
from exactam.forms.reading import REQUIRED, fields, key_name, read, to_data
from exactam.problem.model import StoredProblem

_PRINTED_BY_SHOW = ("seed", "workload", "statement", "parts")


@dataclass(frozen=True)
class InstanceFile:
    instance: dict[str, Any]
    family: str | None = None
    form: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    preset: Preset | None = None


class Solution(NamedTuple):
    form: str
    options: dict[str, Any]
    instance: dict[str, Any]
    facts: dict[str, Any]
    """The family's results as JSON data, and the key of each part under ``keys``."""
    problem: StoredProblem


def solve(data: Mapping[str, Any], catalogue: Catalogue) -> Solution:
    if isinstance(data, Mapping):
        data = {key: value for key, value in data.items() if key not in _PRINTED_BY_SHOW}
    given = read(InstanceFile, data)
    form = _form_for(given, catalogue)
    recipe = prepare(form, given.options, parts="all", instance=given.instance, preset=given.preset)
    with located("instance"):
        instance, problem = recipe.draw(0)
        facts = to_data(form.facts(instance, recipe.options)) if form.facts else {}
    facts["keys"] = {box["id"]: box["keys"][0] for part in problem["parts"] for box in part["boxes"]}
    return Solution(form.name, options_used(recipe, instance), to_data(instance), facts, problem)


def _form_for(given: InstanceFile, catalogue: Catalogue) -> Form:
    """The form that is named, or else the family's form that best fits the keys given."""
    if given.form:
        with located("form"):
            return catalogue.form(given.form)
    if not given.family:
        raise InputError('"family" is missing. `exactam list` shows the families.')

    def misfit(form: Form) -> int:
        wanted = {key_name(name): field for name, field in fields(form.instance_type).items()}
        options = set(map(key_name, option_fields(form)))
        keys = set(map(key_name, given.instance))
        missing = {name for name, field in wanted.items() if field.default is REQUIRED} - keys - options
        return len(missing) + len(keys - set(wanted)) + len(set(map(key_name, given.options)) - options)

    with located("family"):
        return min(catalogue.matching(given.family), key=misfit)
