"""The blueprint's ``[prairielearn]`` table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Online:
    pass
