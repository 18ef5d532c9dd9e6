"""The files that people start from: a blueprint, a family and the bundled examples."""

import keyword
import re
import secrets
import shlex
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from exactam.errors import InputError

_PACKAGE = Path(__file__).parent


def examples() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    return _PACKAGE / "examples" if (_PACKAGE / "examples").is_dir() else _PACKAGE.parent / "examples"


def write_blueprint(path: Path) -> None:
    name = shlex.quote(" ".join(path.name.split()))
    _create({path: _filled("blueprint.toml", FILE=name, SEED=secrets.token_hex(16))})


def write_family(name: str, folder: Path, taken: list[str]) -> tuple[str, Path, Path]:
    """The family's name as it is spelt, its file and its test."""
    family = re.sub("[_ ]", "-", name.strip().lower().removesuffix(".py"))
    module = family.replace("-", "_")
    if not re.fullmatch("[a-z][a-z0-9]*(-[a-z0-9]+)*", family) or len(family) > 40:
        raise InputError(f'"{name[:80]}" should be a few letters, digits and hyphens, such as "regression".')
    if family in taken:
        raise InputError(f'there is already a family named "{family}". Choose another name.')
    source, test = folder / f"{module}.py", folder / f"test_{module}.py"
    if not source.exists() and (keyword.iskeyword(module) or module in sys.modules or find_spec(module)):
        raise InputError(f'"{module}" already means something to Python. Choose another name.')
    names = {"NAME": family, "MODULE": module}
    _create({source: _filled("family.py.txt", **names), test: _filled("test.py.txt", **names)})
    return family, source, test


def _filled(template: str, **values: str) -> str:
    text = (_PACKAGE / "templates" / "starters" / template).read_text("utf-8")
    return re.sub("@([A-Z]+)@", lambda found: values[found[1]], text)


def _create(files: Mapping[Path, str]) -> None:
    for path in files:
        if path.exists():
            raise InputError("this file already exists, and was left as it is.", file=str(path))
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")
