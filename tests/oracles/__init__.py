"""One module per family. Each has ORACLES, from the name of a form to a function that answers its parts.

An oracle imports nothing from exactam but ``AnyOf``. A module may also have SETTINGS, from the name of a
form to further sets of options to sweep: other sizes and numbers, and options that go together.
"""

import importlib


def module_for(form):
    return importlib.import_module(f"{__name__}.{form.family.replace('-', '_')}")


def oracle_for(form):
    oracles = module_for(form).ORACLES
    assert form.name in oracles, f"{form.name} has no oracle"
    return oracles[form.name]


def settings_for(form):
    """Every listed value of every option, each preset's conventions, and SETTINGS."""
    from exactam.forms.describing import describe_form

    options = describe_form(form)["options"]
    settings = [
        {name: value}
        for name, option in options.items()
        for value in option["values"]
        if value != option["default"]
    ]
    for preset in sorted({preset for option in options.values() for preset in option["presets"]}):
        settings.append(
            {
                name: option["presets"][preset]
                for name, option in options.items()
                if preset in option["presets"]
            }
        )
    settings += getattr(module_for(form), "SETTINGS", {}).get(form.name, [])
    return [one for place, one in enumerate(settings) if one not in settings[:place]]
