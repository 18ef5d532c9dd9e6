"""What the author of a family writes beside a field's type, in ``Annotated``."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple, get_args

Preset = Literal["uiuc-cs440", "uw-cs540", "aima", "berkeley-cs188"]
PRESETS: tuple[Preset, ...] = get_args(Preset)


class Option(NamedTuple):
    """An option that changes the size or the numbers of a problem."""

    doc: str


class Convention(NamedTuple):
    """An option that changes the key or the notation, so the statement must say it."""

    doc: str
    presets: Mapping[Preset, object] | None = None


class Limit(NamedTuple):
    """Bounds, both included, on a number or on the length of a text, list or table."""

    low: int | None
    high: int | None


class Cosmetic:
    """Marks a name or story: instances that differ only there are the same problem."""


class Alphanumeric:
    """Marks a name that may stand in maths and in box ids, and so holds only ASCII letters and digits."""


Name = Annotated[str, Limit(1, 40)]
"""Someone's own text. Pass it through ``literal`` and keep it out of maths."""
Symbol = Annotated[str, Limit(1, 16), Alphanumeric]

Level = Literal["easy", "medium", "hard"]
Difficulty = Annotated[Level, Option("Moves the band of matched workload.")]
"""Every form takes ``difficulty``. Give the options such a field if the sampler should see it."""
