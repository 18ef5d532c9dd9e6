"""The blueprint's ``[print]`` table."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Printing:
    paper: Literal["letter", "a4"] = "letter"
