"""Pieces as an engine's source. Both engines' templates define the same commands, so most of it is shared."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import lru_cache

from exactam.problem.model import Box, Figure, Slot, StoredProblem, Table, Text
from exactam.problem.text import runs
from exactam.targets.print.measure import (
    BOX_HEIGHT,
    INLINE_BOX_HEIGHT,
    Page,
    Ruler,
    box_width,
    entry_rows,
    option_columns,
)
from exactam.targets.print.pieces import (
    Entries,
    Heading,
    Options,
    Piece,
    Prompt,
    Section,
    key_options,
    key_text,
)


def ruler_for(page: Page, problem: StoredProblem) -> Ruler:
    return Ruler(page, {box["id"]: box for part in problem["parts"] for box in part["boxes"]})


class Markup(ABC):
    """Unless ``keyed``, nothing that it writes depends on a key."""

    suffix: str

    def __init__(self, page: Page, *, keyed: bool = False) -> None:
        self.page, self.keyed = page, keyed
        self.ruler = Ruler(page, {})
        self.has_overrun = False
        """Whether something was higher than the place reserved for it."""

    @abstractmethod
    def words(self, text: str) -> str:
        """Text that prints as typed."""

    @abstractmethod
    def maths(self, tex: str, *, display: bool = False) -> str: ...

    @abstractmethod
    def call(self, name: str, *arguments: str | float) -> str:
        """A command of the template. Numbers are lengths in points at normal size, and come first."""

    @abstractmethod
    def around(self, name: str, body: str, *lengths: float) -> str:
        """A command of the template that encloses paragraphs."""

    @abstractmethod
    def items(self, items: list[str], *, numbered: bool) -> str: ...

    @abstractmethod
    def table(self, table: Table, *, alone: bool) -> str:
        """A table that stands ``alone`` may run over pages if it is long."""

    @abstractmethod
    def figure(self, figure: Figure) -> str: ...

    def typed(self, text: str) -> str:
        """A name, title or instruction, in which even an apostrophe stays as it was typed."""
        return self.words(text)

    def embedded(self, problems: str, preamble: str) -> str:
        """The problems as they stand in the document."""
        return problems

    def text(self, text: Text) -> str:
        if "[[" in text or not text.isascii():
            return self._text(text)
        return _fixed_text(type(self), text)

    def _text(self, text: Text) -> str:
        written = []
        for kind, content, bold in runs(text):
            run = (
                self.words(content)
                if kind == "text"
                else self.maths(content)
                if kind == "math"
                else self._slot(content)
            )
            written.append(self.call("bolded", run) if bold else run)
        return "".join(written)

    def _slot(self, box_id: str) -> str:
        box = self.ruler.boxes.get(box_id)
        if box is None:
            return self.words("____")
        return self.call("inlinebox", box_width(box, inline=True), INLINE_BOX_HEIGHT, self._key(box))

    def _key(self, box: Box) -> str:
        return self.call("keyed", self.text(key_text(box))) if self.keyed else ""

    def slot_text(self, slot: Slot) -> Text:
        """What the key writes in a figure's box; for a tick, anything if it is ticked."""
        box = self.ruler.boxes.get(slot["box"])
        if not self.keyed or box is None:
            return ""
        return key_text(box) if slot["option"] is None else "×" * (slot["option"] in key_options(box))

    def pieces(self, pieces: Iterable[Piece]) -> str:
        return "\n\n".join(map(self.piece, pieces))

    def piece(self, piece: Piece) -> str:
        if isinstance(piece, Section):
            return self.call("sectionhead", self.text(piece.title))
        if isinstance(piece, Heading):
            return self.call("problemhead", *map(self.text, (str(piece.number), piece.title, piece.points)))
        if isinstance(piece, Prompt):
            if not piece.letter:
                return self.text(piece.text)
            return self.call(
                "partline", self.words(piece.letter), self.text(piece.points), self.text(piece.text)
            )
        if isinstance(piece, Entries):
            rows = ("".join(map(self._entry, row)) for row in entry_rows(piece))
            return "\n".join(self.call("entries", row) for row in rows)
        if isinstance(piece, Options):
            return self._options(piece)
        match piece["type"]:
            case "paragraph":
                text = self.text(piece["text"])
                return self.call("leadin", text) if piece["text"].endswith((":", ".**")) else text
            case "formula":
                return self.maths(piece["tex"], display=True)
            case "items":
                return self.items(list(map(self.text, piece["items"])), numbered=piece["numbered"])
            case "figure":
                return self.around("centred", self.figure(piece))
            case "table":
                return self.table(piece, alone=True)
            case "row":
                return "\n".join(map(self._row, self.ruler.rows(piece["blocks"])))

    def _row(self, blocks: list[Table | Figure]) -> str:
        members = (
            self.around(
                "beside",
                self.figure(block) if block["type"] == "figure" else self.table(block, alone=False),
                self.ruler.block_width(block),
            )
            for block in blocks
        )
        return self.around("centred", "\n".join(members))

    def _entry(self, box: Box) -> str:
        field = self.call("answerbox", box_width(box, inline=False), BOX_HEIGHT, self._key(box))
        return self.call("entry", self.text(box["label"]), field)

    def _options(self, piece: Options) -> str:
        beside, columns, width = option_columns(piece)
        marked = []
        for letter, text, right in piece.options:
            name = piece.mark + "on" * (self.keyed and right)
            mark = self.call(name, self.words(letter)) if piece.mark == "bubble" else self.call(name)
            cell = ("option", width) if columns > 1 else ("longoption",)
            marked.append(self.call(*cell, mark, self.text(text)))
        rows = ["".join(marked[at : at + columns]) for at in range(0, len(marked), columns)]
        if beside:
            rows[0] = self.call("optionlabel", beside, self.text(piece.label)) + rows[0]
        elif piece.label:
            rows.insert(0, self.text(piece.label))
        return "\n".join(self.call("optionrow", row) for row in rows)


@lru_cache(maxsize=8192)
def _fixed_text(markup: type[Markup], text: Text) -> str:
    """Text with no box and no foreign word in it is the same on every page of every paper."""
    return markup(Page("letter"))._text(text)
