import builtins
import importlib
import re

from exactam.targets.prairielearn.linking import linked


def test_no_name_has_two_meanings_in_the_modules_that_are_joined():
    modules = re.findall("(?m)^# ---- (.+)", linked("exactam.targets.prairielearn.rendering"))
    assert {"exactam.problem.text", "exactam.targets.html.solution"} < set(modules)
    meanings = {}
    for module in map(importlib.import_module, modules):
        for name, value in vars(module).items():
            if not name.startswith("__"):
                assert meanings.setdefault(name, value) is value, f"{module.__name__}.{name}"
    assert not meanings.keys() & vars(builtins).keys()
