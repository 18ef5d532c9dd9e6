"""Finding forms by name. A family is imported only when it is asked for."""

import importlib
import pkgutil
from collections.abc import Iterable
from functools import cache
from types import ModuleType

from exactam.errors import InputError, unknown
from exactam.forms.form import Form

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


class Catalogue:
    """The built-in forms, and any of the instructor's ``own``."""

    def __init__(self, own: Iterable[Form] = ()) -> None:
        self._own = list(own)
        packages = pkgutil.iter_modules(importlib.import_module(_BUILT_IN).__path__)
        self._built_in = [package.name.replace("_", "-") for package in packages if package.ispkg]

    def families(self) -> list[str]:
        return sorted({*self._built_in, *(form.family for form in self._own)})

    def family(self, name: str) -> list[Form]:
        name = _spelt(name)
        if name not in self.families():
            raise unknown("family", name, self.families())
        built_in = _built_in(name) if name in self._built_in else []
        return [*built_in, *(form for form in self._own if form.family == name)]

    def all(self) -> list[Form]:
        return [form for family in self.families() for form in self.family(family)]

    def form(self, name: str) -> Form:
        name = _spelt(name)
        family = name.partition("/")[0]
        forms = {
            form.name: form for form in (self.family(family) if family in self.families() else self.all())
        }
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
