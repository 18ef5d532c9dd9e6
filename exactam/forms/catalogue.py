"""Finding forms by name. A family is imported only when it is asked for."""

import importlib
import pkgutil
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from types import ModuleType

from exactam.errors import InputError, unknown
from exactam.forms.form import Form
from exactam.forms.own import load_file, load_installed

ENTRY_POINTS = "exactam.families"
_BUILT_IN = "exactam.generators"


def forms_in(modules: Iterable[ModuleType]) -> list[Form]:
    """The forms that these modules declare, each family's primary one first."""
    found = {
        value.name: value for module in modules for value in vars(module).values() if isinstance(value, Form)
    }
    return sorted(found.values(), key=lambda form: (form.family, not form.primary, form.name))


def _children(package: str) -> list[str]:
    return [module.name for module in pkgutil.iter_modules(importlib.import_module(package).__path__)]


@cache
def _built_in(family: str) -> list[Form]:
    package = f"{_BUILT_IN}.{family.replace('-', '_')}"
    modules = [importlib.import_module(f"{package}.{name}") for name in _children(package)]
    return [form for form in forms_in(modules) if form.family == family]


@cache
def _installed() -> dict[str, str]:
    """The module of each family that an installed package offers."""
    from importlib.metadata import entry_points

    return {_spelt(point.name): point.module for point in entry_points(group=ENTRY_POINTS)}


class Catalogue:
    """The built-in forms, those of installed packages, and those in the instructor's own ``files``."""

    def __init__(self, files: Iterable[Path] = ()) -> None:
        packages = pkgutil.iter_modules(importlib.import_module(_BUILT_IN).__path__)
        self._built_in = [package.name.replace("_", "-") for package in packages if package.ispkg]
        self._own: list[Form] = []
        for path in dict.fromkeys(files):
            module = load_file(path)
            forms = [form for form in forms_in([module]) if form.module == module.__name__]
            if not forms:
                raise InputError("it declares no form. `exactam new NAME` writes an example.", file=str(path))
            for form in forms:
                if not re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*/[a-z0-9]+(-[a-z0-9]+)*", form.name):
                    raise InputError(f'"{form.name}" should look like "my-family/my-form".', file=str(path))
                if form.family in self.families() and form.name in (f.name for f in self.family(form.family)):
                    raise InputError(f'there is already a form named "{form.name}".', file=str(path))
                self._own.append(form)

    def families(self) -> list[str]:
        return sorted({*self._built_in, *_installed(), *(form.family for form in self._own)})

    def family(self, name: str) -> list[Form]:
        name = _spelt(name)
        own = [form for form in self._own if form.family == name]
        if name in self._built_in:
            return [*_built_in(name), *own]
        if name not in self.families():
            raise unknown("family", name, self.families())
        installed = forms_in([load_installed(_installed()[name])]) if name in _installed() else []
        return [*(form for form in installed if form.family == name), *own]

    def all(self) -> list[Form]:
        return [form for family in self.families() for form in self.family(family)]

    def form(self, name: str) -> Form:
        name = _spelt(name)
        family = name.partition("/")[0]
        known = family in self._built_in or family in self.families()
        forms = {form.name: form for form in (self.family(family) if known else self.all())}
        if name in forms:
            return forms[name]
        if name in self.families():
            raise InputError(f'"{name}" is a family. Name one of its forms: {", ".join(forms)}.')
        raise unknown("form", name, forms)

    def matching(self, name: str) -> list[Form]:
        """The form of that name, or all the forms of the family."""
        return [self.form(name)] if "/" in name else self.family(name)


def _spelt(name: str) -> str:
    return name.strip().lower().replace("_", "-")
