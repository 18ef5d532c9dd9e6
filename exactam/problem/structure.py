"""Finding one's way round a stored problem. It is apart from the model, whose types are slow to load."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from exactam.problem.model import Block, StoredPart


NONE = "none"
"""The extra option of every subset, which tells an empty set from a blank."""


def is_choice(part: StoredPart) -> bool:
    return part["boxes"][0]["kind"] == "choice"


def flattened(blocks: list[Block]) -> list[Block]:
    """The blocks, with each row replaced by its members."""
    flat: list[Block] = []
    for block in blocks:
        flat += block["blocks"] if block["type"] == "row" else [block]
    return flat
