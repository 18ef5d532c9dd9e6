"""A problem as the terminal and JSON show it."""

import shutil
import textwrap
from string import ascii_lowercase
from typing import Any

from exactam.problem.model import StoredPart, StoredProblem
from exactam.problem.plain import plain_blocks
from exactam.problem.rounding import instruction
from exactam.problem.structure import is_choice
from exactam.problem.text import plain


def part_data(part: StoredPart) -> dict[str, Any]:
    first = part["boxes"][0]
    data: dict[str, Any] = {"id": part["id"], "prompt": _prompt(part), "key": plain(part["key"])}
    if is_choice(part):
        data["choices"] = [plain(text) for _, text in first["options"]]
        texts = {letter: plain(text) for letter, text in first["options"]}
        data["mistakes"] = {wrong["name"]: texts[str(wrong["values"][0])] for wrong in part["mistakes"]}
        return data
    if len(part["boxes"]) == 1 and first["kind"] == "number" and first["style"] != "rounded":
        data["key"] = first["keys"][0]
    data["boxes"] = {box["id"]: box["keys"][0] for box in part["boxes"]}
    data["mistakes"] = {wrong["name"]: wrong["values"] for wrong in part["mistakes"]}
    return data


def _prompt(part: StoredPart) -> str:
    return f"{plain(part['prompt'])} {instruction(part)}".strip()


def readable(problem: StoredProblem, heading: str) -> str:
    lines = [heading, "=" * len(heading), plain_blocks(problem["statement"]), ""]
    keys = []
    for letter, part in zip(ascii_lowercase, problem["parts"], strict=False):
        first = part["boxes"][0]
        lines.append(f"({letter}) {_prompt(part)}")
        if part["blocks"]:
            lines.append(plain_blocks(part["blocks"]))
        if is_choice(part):
            lines += [f"      {option}. {plain(text)}" for option, text in first["options"]]
        elif first["kind"] in ("select", "subset") and len(first["options"]) <= 8:
            lines.append(f"      Options: {' | '.join(plain(text) for _, text in first['options'])}")
        choice = f"{first['keys'][0]}. " if is_choice(part) else ""
        keys.append(f"({letter}) [{part['id']}] {choice}{plain(part['key'])}")
    lines += ["", "Key", "---", *keys, "", "Solution", "--------", plain_blocks(problem["solution"]), ""]
    width = min(110, shutil.get_terminal_size().columns)
    # Tables and formulas are indented, and must not be folded.
    return "\n".join(
        line if line.startswith("  ") else textwrap.fill(line, width) for line in "\n".join(lines).split("\n")
    )
