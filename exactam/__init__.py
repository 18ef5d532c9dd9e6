"""Randomized exam problems with exact keys for university AI courses. See docs/python-api.md."""

from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"
__all__ = ["InputError", "build", "list_forms", "mark", "solve", "variant"]

if TYPE_CHECKING:
    from exactam.api import InputError, build, list_forms, mark, solve, variant


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `--help` and PrairieLearn pay only for what they need.
    if name in __all__:
        from exactam import api

        return getattr(api, name)
    raise AttributeError(f"module 'exactam' has no attribute {name!r}")
