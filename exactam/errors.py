"""The error that users see: one message with the file, the place and the cause."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class InputError(Exception):
    """Input that cannot be used. ``place`` is a path such as ``problems[2].options.depth``."""

    def __init__(self, cause: str, place: str = "", file: str = "") -> None:
        super().__init__(cause)
        self.cause, self.place, self.file = cause, place, file

    def __str__(self) -> str:
        return ": ".join(piece for piece in (self.file, self.place, self.cause) if piece)


@contextmanager
def located(place: str = "", *, file: object = "") -> Iterator[None]:
    """Add the enclosing place, or the file, to an ``InputError`` raised inside."""
    try:
        yield
    except InputError as error:
        if not error.file:
            joint = "." if place and error.place and not error.place.startswith("[") else ""
            error.place, error.file = f"{place}{joint}{error.place}", str(file)
        raise


def check_range(value: int | None, low: int, high: int, place: str) -> None:
    """Refuse a count that is given and lies past its limits, both of which are allowed."""
    if value is not None and not low <= value <= high:
        raise InputError(f"this must be from {low} to {high:,}, but is {value}.", place)


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not known, with the nearest one that is."""
    from difflib import get_close_matches

    names = list(known)
    nearest = get_close_matches(name[:80].lower(), names, n=1) or [n for n in names if name and name in n]
    if nearest:
        hint = f' Did you mean "{nearest[0]}"?'
    else:
        hint = f" Choose from: {', '.join(names)}." if 0 < len(names) <= 24 else ""
    return InputError(f'unknown {what} "{name[:80]}".{hint}')
