"""Reading plain data into annotated types, with exact numbers and errors that name the place.

Blueprints, options and instances all come through here. It needs only the standard library, because
options are read inside PrairieLearn too.
"""

import dataclasses
import datetime
import re
import sys
import types
import typing
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args, get_origin

from exactam.errors import InputError, located, unknown
from exactam.forms.fields import Alphanumeric, Cosmetic, Limit
from exactam.rational import Q

T = TypeVar("T")

MAX_ITEMS = 5000
MAX_NESTING = 30
MAX_DIGITS = 30
REQUIRED: Any = dataclasses.MISSING
_CONTROL = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]"
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


class Field(NamedTuple):
    type: Any
    default: Any

    def note(self, *kinds: type[T]) -> T | None:
        """The first annotation of one of these kinds."""
        notes = getattr(self.type, "__metadata__", ())
        return next((note for note in notes if isinstance(note, kinds) or note in kinds), None)


class _At(NamedTuple):
    depth: int
    module: str  # that of the nearest record

    def deeper(self) -> "_At":
        return _At(self.depth + 1, self.module)


def is_record(kind: Any) -> bool:
    return isinstance(kind, type) and (hasattr(kind, "_fields") or dataclasses.is_dataclass(kind))


@cache
def fields(record: Any) -> dict[str, Field]:
    """The fields of a named tuple or a dataclass."""
    hints = typing.get_type_hints(record, include_extras=True)
    if dataclasses.is_dataclass(record):
        defaults = {
            field.name: field.default_factory() if callable(field.default_factory) else field.default
            for field in dataclasses.fields(record)
        }
    else:
        defaults = record._field_defaults
    return {name: Field(hint, defaults.get(name, REQUIRED)) for name, hint in hints.items()}


def key_name(key: object) -> str:
    """A key as a field would spell it, whatever its letter case, hyphens and spaces."""
    return str(key).strip().lower().replace("-", "_").replace(" ", "_")


def read(kind: type[T], data: object) -> T:
    """``data`` as a ``kind``. A record's own ``check`` method, if any, then gets its say."""
    return typing.cast(T, _read(kind, data, _At(0, __name__)))


def to_data(value: Any, *, cosmetic: bool = True) -> Any:
    """The inverse of ``read``: JSON data, with each rational as a string."""
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, Q | float):
        return str(value)
    if is_record(type(value)):
        return {
            name: to_data(getattr(value, name), cosmetic=cosmetic)
            for name, field in fields(type(value)).items()  # type: ignore[arg-type]
            if getattr(value, name) is not None or field.default is not None
            if cosmetic or not field.note(Cosmetic)
        }
    if isinstance(value, Mapping):
        return {str(key): to_data(item, cosmetic=cosmetic) for key, item in value.items()}
    items = [to_data(item, cosmetic=cosmetic) for item in value]
    return sorted(items, key=str) if isinstance(value, set | frozenset) else items


def _read(kind: Any, data: object, at: _At) -> Any:
    if at.depth > MAX_NESTING:
        raise InputError(f"this is nested more than {MAX_NESTING} deep.")
    if isinstance(kind, str | typing.ForwardRef):  # where an alias or a record refers to itself
        kind = getattr(sys.modules[at.module], kind if isinstance(kind, str) else kind.__forward_arg__)
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is Any:
        return data
    if origin is Annotated:
        return _read_limited(kind, data, at)
    if origin in (typing.Union, types.UnionType):
        return _read_either(arguments, data, at)
    if _shape(kind) != _shape(type(data)):
        raise _mismatch(kind, data)
    if isinstance(data, list | tuple | Mapping) and len(data) > MAX_ITEMS:
        raise InputError(f"this has {len(data)} items; the limit is {MAX_ITEMS}.")
    if isinstance(data, Mapping):
        return _read_record(kind, data, at) if is_record(kind) else _read_table(arguments, data, at)
    if isinstance(data, list | tuple):
        fixed = origin is tuple and arguments[-1] is not ...
        if fixed and len(data) != len(arguments):
            raise InputError(f"expected a list of {len(arguments)} items, but found {len(data)}.")
        items = []
        for index, item in enumerate(data):
            with located(f"[{index}]"):
                items.append(_read(arguments[index if fixed else 0], item, at.deeper()))
        return origin(items) if origin in (list, frozenset) else tuple(items)
    return _read_scalar(kind, data)


def _shape(kind: Any) -> str:
    if get_origin(kind) is Annotated:
        return _shape(get_args(kind)[0])
    base = get_origin(kind) or kind
    if is_record(base) or (isinstance(base, type) and issubclass(base, Mapping)):
        return "table"
    return (
        "list"
        if base in (list, tuple, frozenset) or getattr(base, "__name__", "") == "Sequence"
        else "scalar"
    )


def _read_limited(kind: Any, data: object, at: _At) -> Any:
    field, inner = Field(kind, None), get_args(kind)[0]
    limit = field.note(Limit)
    if limit and isinstance(data, list | tuple | Mapping) and _shape(inner) != "scalar":
        _check_limit(limit, len(data), "the number of items")
    value = _read(inner, data, at)
    if limit and isinstance(value, str):
        _check_limit(limit, len(value), "the number of characters")
    elif limit and isinstance(value, int | Q):
        _check_limit(limit, value, "this")
    if field.note(Alphanumeric) and not (value.isascii() and value.isalnum()):
        raise InputError(f'"{value}" may hold only letters from A to Z and digits.')
    return value


def _check_limit(limit: Limit, amount: Q | int, what: str) -> None:
    if limit.low is not None and amount < limit.low:
        raise InputError(f"{what} must be at least {limit.low}, but is {amount}.")
    if limit.high is not None and amount > limit.high:
        raise InputError(f"{what} must be at most {limit.high}, but is {amount}.")


def _read_either(kinds: tuple[Any, ...], data: object, at: _At) -> Any:
    if data is None and type(None) in kinds:
        return None
    errors = []
    for kind in kinds:
        if kind is not type(None) and _shape(kind) == _shape(type(data)):
            try:
                return _read(kind, data, at)
            except InputError as error:
                errors.append(error)
    raise errors[0] if errors else _mismatch(typing.Union[kinds], data)  # noqa: UP007


def _read_table(kinds: tuple[Any, ...], data: Mapping[Any, object], at: _At) -> dict[Any, Any]:
    table = {}
    for key, item in data.items():
        with located(str(key)[:40]):
            name = _read(kinds[0], key, at)
            if name in table:
                raise InputError("this is given twice.")
            table[name] = _read(kinds[1], item, at.deeper())
    return table


def _read_record(record: Any, data: Mapping[Any, object], at: _At) -> Any:
    known, values = fields(record), {}
    spelt = {key_name(name): name for name in known}
    for key, item in data.items():
        name = key if key in known else spelt.get(key_name(key))
        if name is None:
            raise unknown("key", str(key), known)
        if name in values:
            raise InputError("this is given twice.", name)
        with located(name):
            values[name] = _read(known[name].type, item, _At(at.depth + 1, record.__module__))
    for name, field in known.items():
        if name not in values and field.default is REQUIRED:
            raise InputError(f'"{name}" is missing. It should be {described(field.type)}.')
    value = record(**values)
    if hasattr(value, "check"):
        value.check()
    return value


def _read_scalar(kind: Any, data: object) -> Any:
    numeric = isinstance(data, int | float | Decimal | Fraction | Q) and not isinstance(data, bool)
    if get_origin(kind) is Literal:
        for allowed in get_args(kind):
            if key_name(allowed) == key_name(data):
                return allowed
        if isinstance(data, str):
            raise unknown("value", data, map(str, get_args(kind)))
    elif kind is bool and key_name(data) in _TRUTH:
        return _TRUTH[key_name(data)]
    elif kind is str and (isinstance(data, str) or numeric):
        if found := re.search(_CONTROL, str(data)):
            hint = "In double quotes a backslash starts an escape; put maths in single quotes"
            raise InputError(f"this holds the control character U+{ord(found[0]):04X}. {hint}.")
        return str(data).strip()
    elif kind in (int, Q) and (isinstance(data, str) or numeric):
        number = _read_number(data)
        if kind is Q or number.denominator == 1:
            return number if kind is Q else int(number)
    elif kind is datetime.datetime and isinstance(data, str | datetime.datetime):
        try:
            return datetime.datetime.fromisoformat(str(data).strip())
        except ValueError:
            pass
    raise _mismatch(kind, data)


def _read_number(data: object) -> Q:
    if isinstance(data, int):
        number: Q | float = Q(data)
    else:
        from exactam.problem.numerals import read_number

        number = read_number(str(data))
    if isinstance(number, float):
        raise InputError("this must be a finite number.")
    if max(abs(number.numerator), number.denominator) >= 10**MAX_DIGITS:
        raise InputError(f"this number has more than {MAX_DIGITS} digits.")
    return number


def described(kind: Any) -> str:
    """What a value of this type looks like in a file."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return described(arguments[0])
    if origin is Literal:
        return " or ".join(f'"{value}"' if isinstance(value, str) else str(value) for value in arguments)
    if origin in (typing.Union, types.UnionType):
        return " or ".join(dict.fromkeys(described(one) for one in arguments if one is not type(None)))
    names = {bool: "true or false", int: "a whole number", Q: "a number", str: "text"}
    names[datetime.datetime] = "a date and time such as 2027-03-10T09:00:00"
    return f"a {_shape(kind)}" if _shape(kind) != "scalar" else names[kind]


def _mismatch(kind: Any, data: object) -> InputError:
    shape = _shape(type(data))
    found = f"a {shape}" if shape != "scalar" else "nothing" if data is None else f'"{str(data)[:40]}"'
    return InputError(f"expected {described(kind)}, but found {found}.")
