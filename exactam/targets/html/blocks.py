"""Blocks as HTML."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

from exactam.problem.structure import flattened
from exactam.problem.text import plain, runs
from exactam.targets.html.inline import Maths, blank, inline
from exactam.targets.html.svg import PIXELS_PER_POINT, svg

if TYPE_CHECKING:
    from exactam.problem.model import Block, Figure, Table, Text

_BLEED = 5
"""Points at each side of an image, so that a wide font is not cut off. exactam.css allows for them."""


class Writer:
    """Writes what is only read. A target that takes answers, or needs images, overrides the first three."""

    def __init__(self, maths: Maths) -> None:
        self.maths = maths

    def box(self, box_id: str) -> str:
        """What stands for ``[[box id]]`` in text."""
        return blank(box_id)

    def figure(self, figure: Figure) -> str:
        return self.framed(figure)

    def table(self, table: Table) -> str:
        rows = [
            f"<tr>{''.join(self._cell(table, row, column) for column in range(len(cells)))}</tr>"
            for row, cells in enumerate(table["rows"])
        ]
        caption = f"<caption>{self.text(table['caption'])}</caption>" if table["caption"] else ""
        return f'<div class="xm-scroll"><table class="xm-table">{caption}{"".join(rows)}</table></div>'

    def text(self, text: Text) -> str:
        return inline(text, self.maths, self.box)

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "".join(map(self.block, blocks))

    def block(self, block: Block) -> str:
        if block["type"] == "paragraph":
            return f"<p>{self.text(block['text'])}</p>"
        if block["type"] == "formula":
            return (
                f'<div class="xm-scroll"><div class="xm-formula">{self.maths(block["tex"], True)}</div></div>'
            )
        if block["type"] == "items":
            tag = "ol" if block["numbered"] else "ul"
            return f"<{tag}>{''.join(f'<li>{self.text(item)}</li>' for item in block['items'])}</{tag}>"
        if block["type"] == "row":
            return f'<div class="xm-row">{self.blocks(block["blocks"])}</div>'
        return self.table(block) if block["type"] == "table" else self.figure(block)

    def framed(self, figure: Figure, on_top: str = "", *, least: float = 0.7) -> str:
        """A figure that shrinks to ``least`` of its size before it scrolls, and its text equivalent."""
        # One image and not inline SVG, since PrairieLearn takes time over every element and attribute.
        image = svg({**figure, "left": figure["left"] - _BLEED, "width": figure["width"] + 2 * _BLEED})
        source = f"data:image/svg+xml;base64,{b64encode(image.encode()).decode()}"
        drawing = f'<img src="{source}" alt="{escape(plain(figure["alt"], "−"))}">{on_top}'
        width = figure["width"] * PIXELS_PER_POINT
        size = f"width:{width:g}px;min-width:{width * least:g}px;--points:{figure['width']:g}"
        return (
            f'<div class="xm-figure"><div class="xm-scroll"><div class="xm-canvas" style="{size}">{drawing}'
            "</div></div><details><summary>The figure in words</summary>"
            f"{self.text(figure['alt'])}</details></div>"
        )

    def _cell(self, table: Table, row: int, column: int) -> str:
        html = self.text(table["rows"][row][column])
        scope = "col" if row < table["header_rows"] else "row" if column < table["header_columns"] else ""
        return f'<th scope="{scope}">{html}</th>' if scope and html else f"<td>{html}</td>"


def placed(blocks: Iterable[Block]) -> set[tuple[str, str | None]]:
    """The (box id, option) of every slot in the blocks. The option is None where the slot is a whole box."""
    found: set[tuple[str, str | None]] = set()
    texts: list[Text] = []
    for block in flattened(list(blocks)):
        if block["type"] == "figure":
            found.update(
                (shape["box"], shape["option"]) for shape in block["shapes"] if shape["type"] == "slot"
            )
        elif block["type"] == "table":
            texts += (cell for row in block["rows"] for cell in row)
        elif block["type"] == "items":
            texts += block["items"]
        elif block["type"] == "paragraph":
            texts.append(block["text"])
    slots = (run for text in texts if "[[" in text for run in runs(text) if run.kind == "slot")
    return found | {(slot.content, None) for slot in slots}
