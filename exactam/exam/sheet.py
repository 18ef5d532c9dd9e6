"""A practice sheet's blueprint, made from the names of forms and families."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from pathlib import Path

from exactam.errors import InputError, unknown
from exactam.exam.blueprint import Blueprint
from exactam.exam.plan import Plan, make_plan
from exactam.forms.catalogue import Catalogue
from exactam.forms.form import Form
from exactam.forms.preparing import option_fields
from exactam.forms.reading import key_name, read


def sheet_plan(
    catalogue: Catalogue,
    names: Sequence[str],
    count: int | None,
    options: Mapping[str, str],
    top: Mapping[str, object],
) -> Plan:
    """``count`` problems for each name, a family's forms taking turns. Each option goes where it is known."""
    forms: list[Form] = []
    for name in names:
        matching = catalogue.matching(name)
        forms += islice(cycle(matching), count or (3 if "/" in name else len(matching)))
    known = {form: set(map(key_name, option_fields(form))) for form in forms}
    for option in options:
        if not any(key_name(option) in names for names in known.values()):
            raise unknown("option", option, sorted(set().union(*known.values())))
    problems = [
        {
            "form": form.name,
            "parts": "usual",
            "options": {name: value for name, value in options.items() if key_name(name) in known[form]},
        }
        for form in forms
    ]
    try:
        return make_plan(
            read(Blueprint, {**top, "kind": "practice", "problems": problems}), catalogue, Path()
        )
    except InputError as error:
        # Nobody wrote this blueprint, so the number of its entry would mean nothing.
        raise InputError(error.cause, error.place.partition("].")[2] or error.place) from None
