"""An instructor's own families: Python files that are named, and installed packages."""

import ast
import hashlib
import importlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from exactam.errors import InputError
from exactam.forms.failures import describe_failure
from exactam.forms.form import Form
from exactam.forms.recipe import Recipe

_PREFIX = "exactam_own_"
# Import names, from the dependencies in PrairieLearn's pyproject.toml.
_IN_PRAIRIELEARN = frozenset(
    "PIL automata faker jinja2 lxml markupsafe matplotlib mpmath networkx nltk numpy pandas pint pulp regex "  # noqa: SIM905
    "scipy sklearn statsmodels sympy typing_extensions".split()
)
_COPIED = re.compile(r"exactam\.(authoring|errors|rational|solvers|generators|problem|forms)\b")


def load_file(path: Path) -> ModuleType:
    """Run the file. Its module is named for its content, so two versions can share a PrairieLearn course."""
    if path.suffix != ".py":
        raise InputError("a family is a Python file, whose name ends in .py.", file=str(path))
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.", file=str(path)) from None
    digest = hashlib.sha256(source.replace(b"\r\n", b"\n")).hexdigest()[:8]
    name = f"{_PREFIX}{re.sub('[^a-z0-9]', '_', path.stem.lower())}_{digest}"
    if name not in sys.modules:
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(path.resolve())
        try:
            exec(compile(source, module.__file__, "exec"), vars(module))
        except Exception as error:
            del sys.modules[name]
            raise InputError(describe_failure(error)) from error
    return sys.modules[name]


def load_installed(module: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except Exception as error:
        raise InputError(f"the installed family {module} failed: {describe_failure(error)}") from error


def revive(data: dict[str, Any], file: str) -> Recipe:
    """A recipe that was sent to a process which may not have run its file."""
    if data["module"].startswith(_PREFIX) and data["module"] not in sys.modules:
        load_file(Path(file))
    return Recipe.from_data(data)


def code_arguments(form: Form) -> list[str]:
    """What a command needs in order to find the form."""
    return ["--code", str(sys.modules[form.module].__file__)] if form.module.startswith(_PREFIX) else []


def source_files(form: Form) -> dict[str, Path]:
    """What PrairieLearn needs beside exactam to run the form, by path on its import path."""
    if form.built_in:
        return {}
    top = form.module.partition(".")[0]
    module = sys.modules[top]
    if hasattr(module, "__path__"):
        files = {
            f"{top}/{path.relative_to(folder).as_posix()}": path
            for folder in module.__path__
            for path in sorted(Path(folder).rglob("*.py"))
        }
    else:
        files = {f"{top}.py": Path(str(module.__file__))}
    for path in files.values():
        for line, name in _imports(path):
            root = name.partition(".")[0]
            if root not in (top, *sys.stdlib_module_names, *_IN_PRAIRIELEARN) and not _COPIED.match(name):
                cause = f"{form.name} imports {name}, which PrairieLearn does not have."
                raise InputError(cause, f"line {line}", str(path))
    return files


def _imports(path: Path) -> Iterator[tuple[int, str]]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module == "exactam":
            yield from ((node.lineno, f"exactam.{alias.name}") for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.lineno, node.module
