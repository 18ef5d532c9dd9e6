"""The blueprint's ``[print]`` table."""

from dataclasses import dataclass
from typing import Annotated, Literal

from exactam.forms.fields import Limit, Option


@dataclass(frozen=True)
class Printing:
    paper: Annotated[Literal["letter", "a4"], Option("The size of the paper.")] = "letter"
    large_print: Annotated[
        tuple[str, ...], Limit(0, 5000), Option("The student ids, or versions, whose papers are enlarged.")
    ] = ()
    answer_sheet: Annotated[
        bool, Option("Whether an exam with multiple-choice parts has a bubble sheet after its cover.")
    ] = True
    room: Annotated[
        int, Limit(0, 400), Option("The least room to work in written parts, as a percentage of the usual.")
    ] = 100
    frame: Annotated[
        str | None,
        Option(
            "A folder, beside the blueprint, of templates that replace the preamble, cover, header or footer."
        ),
    ] = None
