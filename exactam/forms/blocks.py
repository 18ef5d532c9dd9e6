"""Constructors for the blocks of a statement or solution, and small helpers for wording."""

from collections.abc import Iterable

from exactam.problem.model import Block, Figure, Formula, Items, Row, Table, Text

Content = Iterable[Block | Text]
"""Blocks, where a string is a paragraph. A generator is run only for the variant that is kept."""


def as_blocks(content: Content) -> list[Block]:
    return [
        {"type": "paragraph", "text": item} if isinstance(item, str) else item for item in content if item
    ]


def formula(tex: str) -> Formula:
    """Maths on a line of its own. It is never broken, so keep it to what fits across a page."""
    return {"type": "formula", "tex": tex}


def bullets(items: Iterable[Text]) -> Items:
    return {"type": "items", "items": list(items), "numbered": False}


def steps(items: Iterable[Text]) -> Items:
    return {"type": "items", "items": list(items), "numbered": True}


def table(
    rows: Iterable[Iterable[Text]], *, header_rows: int = 1, header_columns: int = 0, caption: Text = ""
) -> Table:
    """Rows of equal length. A cell may hold answer boxes, written ``[[part.name]]``."""
    return {
        "type": "table",
        "rows": [list(row) for row in rows],
        "header_rows": header_rows,
        "header_columns": header_columns,
        "caption": caption,
    }


def side_by_side(*blocks: Table | Figure) -> Row:
    return {"type": "row", "blocks": list(blocks)}


def listed(items: Iterable[Text], joint: str = "and") -> Text:
    """``A``, ``A and B``, ``A, B and C``; or ``none``."""
    *others, last = list(items) or ["none"]
    return f"{', '.join(others)} {joint} {last}" if others else last


def counted(number: int, one: str, many: str = "") -> Text:
    """``1 leaf``, ``3 leaves``."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def factor(maths: str) -> str:
    """The maths of a number, in parentheses if negative, so that it can follow an operator."""
    if not maths.startswith("-"):
        return maths
    return rf"\left({maths}\right)" if r"\frac" in maths else f"({maths})"
