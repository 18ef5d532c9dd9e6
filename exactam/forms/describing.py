"""A form and its options as data, for ``exactam list``, the preview and the catalogue of forms."""

import types
import typing
from typing import Any, Literal, get_args, get_origin

from exactam.forms.fields import Convention, Limit, Option
from exactam.forms.form import Form
from exactam.forms.preparing import option_fields
from exactam.forms.reading import Field, described, to_data


def describe_form(form: Form) -> dict[str, Any]:
    options = {name: _describe_option(field) for name, field in option_fields(form).items()}
    return {
        "form": form.name,
        "family": form.family,
        "title": form.title,
        "summary": form.summary,
        "options": options,
    }


def _describe_option(field: Field) -> dict[str, Any]:
    convention, option, limit = field.note(Convention), field.note(Option), field.note(Limit)
    takes = described(field.type)
    if limit and limit.low is not None and limit.high is not None:
        takes += f" from {limit.low} to {limit.high}"
    return {
        "default": to_data(field.default),
        "takes": takes,
        "values": _listed_values(field.type),
        "doc": convention.doc if convention else option.doc if option else "",
        "convention": convention is not None,
        "presets": to_data(convention.presets or {}) if convention else {},
        "limits": limit and list(limit),
    }


def _listed_values(kind: Any) -> list[Any]:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is typing.Annotated:
        return _listed_values(arguments[0])
    if origin in (typing.Union, types.UnionType):
        return [value for one in arguments for value in _listed_values(one)]
    return list(arguments) if origin is Literal else [True, False] if kind is bool else []
