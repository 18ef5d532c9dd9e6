"""JSON files that both we and PrairieLearn's settings pages write.

Each keeps, in its comment, a digest of every setting as it was last built. So a rebuild can tell a setting
that someone has edited from one that the blueprint has changed, and keep the first.
"""

import hashlib
import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

from exactam.errors import InputError
from exactam.exam.output import Delivery

Settings = dict[str, Any]

_BUILT = "built by exactam"


def read_settings(path: Path) -> Settings:
    """The file's settings, or none if there is no such file."""
    try:
        settings = json.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except ValueError as error:
        raise InputError(f"not valid JSON: {error}.", file=str(path)) from None
    if not isinstance(settings, dict):
        raise InputError("this should hold a JSON object.", file=str(path))
    return settings


def is_ours(settings: Settings) -> bool:
    return isinstance(comment := settings.get("comment"), dict) and isinstance(comment.get(_BUILT), dict)


def write_settings(
    delivery: Delivery,
    name: str,
    wanted: Settings,
    *,
    force: bool,
    edit_wins: Collection[str] = (),
    extended: Collection[str] = (),
) -> set[str]:
    """Stage the file, and return the settings whose edits were kept.

    Where both an edit and the blueprint have changed a setting, the build is refused unless the setting is
    in ``edit_wins``. Those in ``extended`` were built from their present values, so they hold any edit.
    """
    present = read_settings(delivery.folder / name)
    kept: set[str] = set()
    if is_ours(present) and not force:
        built = present["comment"][_BUILT]
        for key in sorted({*present, *built} - {"comment", *extended}):
            if present.get(key) != wanted.get(key) and _digest(present, key) != built.get(key):
                kept.add(key)
                if _digest(wanted, key) != built.get(key) and key not in ("uuid", *edit_wins):
                    cause = "both this and the blueprint have been changed. Add --force to lose the edit."
                    raise InputError(cause, key, str(delivery.folder / name))
        delivery.merged.add(name)
    # PrairieLearn files students' work under the UUID, so even --force keeps it.
    from_file = kept | ({"uuid"} & set(present))
    merged = {
        key: source[key]
        for key in wanted | present
        if key in (source := present if key in from_file else wanted)
    }
    notes = present["comment"] if is_ours(present) else {}
    merged["comment"] = notes | {_BUILT: {key: _digest(wanted, key) for key in wanted}}
    write_text(delivery.staged / name, json.dumps(merged, indent=2, ensure_ascii=False) + "\n")
    return kept - {"uuid"}


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8", newline="\n")


def _digest(settings: Settings, key: str) -> str | None:
    if key not in settings:
        return None
    return hashlib.sha256(json.dumps(settings[key], sort_keys=True).encode()).hexdigest()[:8]
