"""Joining one of our modules and all that it imports into a single module, which loads in half the time."""

import ast

from exactam.targets.prairielearn.library import ROOT


def linked(module: str) -> str:
    """The modules share one namespace, so a test sees to it that no name has two meanings among them."""
    sources: dict[str, str] = {}
    _gather(module, sources)
    head = f'"""Built by exactam: {module}, after the modules that it imports."""\n\n'
    body = "".join(f"\n\n# ---- {name}\n\n{source}" for name, source in sources.items())
    return f"{head}from __future__ import annotations\n{body}"


def _gather(module: str, sources: dict[str, str]) -> None:
    source = (ROOT / f"{module.replace('.', '/')}.py").read_text("utf-8")
    dropped: set[int] = set()
    for node in ast.parse(source).body:
        if isinstance(node, ast.ImportFrom) and (name := node.module or "").startswith(("exactam.", "__")):
            dropped.update(range(node.lineno, (node.end_lineno or 0) + 1))
            if name != "__future__" and name not in sources:
                _gather(name, sources)
    lines = enumerate(source.split("\n"), 1)
    sources[module] = "\n".join(line for number, line in lines if number not in dropped)
