"""The Python files that some forms need inside PrairieLearn."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path

from exactam.forms.form import Form
from exactam.forms.own import source_files

ROOT = Path(__file__).parents[3]
_PHASES = ("exactam.targets.prairielearn.generating", "exactam.targets.prairielearn.element")
# Imported only by functions that PrairieLearn never calls.
_LEFT_OUT = ("exactam.api", "exactam.forms.own")


def library_files(forms: Iterable[Form]) -> dict[str, Path]:
    """Each file by its path below a folder on the import path: whatever the forms and the phases import."""
    files: dict[str, Path] = {}
    wanted = list(_PHASES)
    for form in {form.module: form for form in forms}.values():
        own = source_files(form)
        files |= own
        wanted += [form.module, *(name for path in own.values() for name in _imports(path))]
    seen = set(_LEFT_OUT)
    while wanted:
        module = wanted.pop()
        if module in seen or module.partition(".")[0] != "exactam":
            continue
        seen.add(module)
        stem = module.replace(".", "/")
        for name in (f"{stem}.py", f"{stem}/__init__.py"):
            # The class Form must not pass for form.py on a disk that ignores letter case.
            if stem.islower() and (ROOT / name).is_file():
                files[name] = ROOT / name
                wanted += [module.rpartition(".")[0], *_imports(ROOT / name)]
    return files


def _imports(path: Path) -> Iterator[str]:
    """Every name that may be a module. Names imported from a module are included, as they may be too."""
    for node in _statements(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)
