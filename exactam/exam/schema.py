"""The JSON Schema of blueprints, made from the annotations that read them."""

import datetime
import types
import typing
from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args, get_origin

from exactam.exam.blueprint import Blueprint
from exactam.forms.catalogue import Catalogue
from exactam.forms.fields import Convention, Limit, Option
from exactam.forms.preparing import option_fields
from exactam.forms.reading import REQUIRED, Field, fields, is_record
from exactam.rational import Q

Schema = dict[str, Any]

_SCALARS: dict[Any, Schema] = {
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    str: {"type": ["string", "number"]},
    Q: {"type": ["number", "string"]},
    datetime.datetime: {"type": "string"},
}
_BOUNDS: dict[str | None, tuple[str, str]] = {
    "integer": ("minimum", "maximum"),
    "number": ("minimum", "maximum"),
    "string": ("minLength", "maxLength"),
    "array": ("minItems", "maxItems"),
}


def blueprint_schema(catalogue: Catalogue) -> Schema:
    schema = _schema(Blueprint)
    entry, forms = schema["properties"]["problems"]["items"], catalogue.all()
    names = {"enum": [form.name for form in forms]}
    families = {"enum": catalogue.families()}
    entry["properties"]["form"] |= names
    entry["properties"]["forms"]["items"] = names
    entry["properties"]["family"]["anyOf"] = [families, {"type": "array", "items": families}]
    entry["allOf"] = [
        {
            "if": {"properties": {"form": {"const": form.name}}, "required": ["form"]},
            "then": {"properties": {"options": _table(option_fields(form))}},
        }
        for form in forms
    ]
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "exactam blueprint", **schema}


def _table(known: Mapping[str, Field]) -> Schema:
    return {
        "type": "object",
        "properties": {name: _schema(field.type) for name, field in known.items()},
        "required": [name for name, field in known.items() if field.default is REQUIRED],
        "additionalProperties": False,
    }


def _schema(kind: Any) -> Schema:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _annotated(Field(kind, None), _schema(arguments[0]))
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin in (typing.Union, types.UnionType):
        first, *others = (_schema(one) for one in arguments if one is not type(None))
        return {"anyOf": [first, *others]} if others else first
    if origin is tuple and arguments[-1] is not ...:
        return {"type": "array", "items": list(map(_schema, arguments)), "additionalItems": False}
    if origin in (tuple, list, frozenset):
        return {"type": "array", "items": _schema(arguments[0])}
    if origin is dict:
        return {"type": "object", "additionalProperties": _schema(arguments[1])}
    return _table(fields(kind)) if is_record(kind) else dict(_SCALARS.get(kind, {}))


def _annotated(field: Field, schema: Schema) -> Schema:
    if note := field.note(Option) or field.note(Convention):
        schema["description"] = note.doc
    if limit := field.note(Limit):
        kind = schema.get("type")
        keywords = _BOUNDS.get(kind[0] if isinstance(kind, list) else kind, ())
        schema |= {word: bound for word, bound in zip(keywords, limit, strict=False) if bound is not None}
    return schema
