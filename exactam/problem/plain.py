"""A problem as plain text, for terminals and JSON."""

from collections.abc import Iterable, Iterator

from exactam.problem.model import Block, StoredProblem, Table, Text
from exactam.problem.structure import flattened
from exactam.problem.text import plain, plain_math


def plain_blocks(blocks: list[Block]) -> str:
    return "\n\n".join(map(_plain_block, flattened(blocks)))


def _plain_block(block: Block) -> str:
    if block["type"] == "paragraph":
        return plain(block["text"])
    if block["type"] == "formula":
        return "    " + plain_math(block["tex"])
    if block["type"] == "items":
        numbered = enumerate(block["items"], 1)
        return "\n".join(f"{f'{n}.' if block['numbered'] else '-'} {plain(item)}" for n, item in numbered)
    if block["type"] == "table":
        return _plain_table(block)
    assert block["type"] == "figure"
    return f"[Figure. {plain(block['alt'])}]"


def _plain_table(table: Table) -> str:
    rows = [[plain(cell) for cell in row] for row in table["rows"]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  " + " | ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([plain(table["caption"]), *lines] if table["caption"] else lines)


def block_texts(blocks: Iterable[Block]) -> Iterator[Text]:
    """Every piece of inline text in the blocks. A formula comes as inline maths."""
    for block in flattened(list(blocks)):
        if block["type"] == "paragraph":
            yield block["text"]
        elif block["type"] == "formula":
            yield f"${block['tex']}$"
        elif block["type"] == "items":
            yield from block["items"]
        elif block["type"] == "table":
            yield block["caption"]
            yield from (cell for row in block["rows"] for cell in row)
        elif block["type"] == "figure":
            yield block["alt"]
            yield from (shape["text"] for shape in block["shapes"] if shape["type"] == "label")


def all_blocks(problem: StoredProblem) -> list[Block]:
    asked = [block for part in problem["parts"] for block in part["blocks"]]
    return flattened([*problem["statement"], *asked, *problem["solution"]])


def all_texts(problem: StoredProblem) -> Iterator[Text]:
    yield from block_texts(all_blocks(problem))
    for part in problem["parts"]:
        yield from (part["prompt"], part["key"], *(wrong["feedback"] for wrong in part["mistakes"]))
        for box in part["boxes"]:
            yield from (box["label"], *(text for _, text in box["options"]))
