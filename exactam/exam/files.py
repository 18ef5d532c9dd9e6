"""Reading the TOML and JSON files that people write."""

import json
import re
import tomllib
import unicodedata
from decimal import Decimal
from pathlib import Path
from typing import Any

from exactam.errors import InputError

MAX_BYTES = 2_000_000


def load(path: Path) -> Any:
    """The file's data. ``0.8`` stays a decimal, so that it can become exactly 4/5."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
        if len(raw) > MAX_BYTES:
            raise InputError(f"this file is over the limit of {MAX_BYTES // 10**6} MB.", file=str(path))
        text = raw.decode("utf-8-sig")
        if not text.strip():
            raise InputError("this file is empty.", file=str(path))
        if path.suffix.lower() == ".json" or text.lstrip().startswith("{"):
            return json.loads(text, parse_float=Decimal, object_pairs_hook=_without_repeats)
        return tomllib.loads(text, parse_float=Decimal)
    except OSError as error:
        cause = f"cannot be read: {error.strerror}."
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        cause = f"line {line} is not UTF-8 text. Save the file as UTF-8."
    except tomllib.TOMLDecodeError as error:
        cause = f"not valid TOML: {error}.{_stray_character(text, str(error))}"
    except json.JSONDecodeError as error:
        cause = f"not valid JSON: {error.msg} (at line {error.lineno}, column {error.colno})."
    except RecursionError:
        cause = "its lists are nested too deeply."
    except (ValueError, ArithmeticError):
        cause = "it holds a number with too many digits."
    except KeyError as error:
        cause = f"the key {error} is given twice."
    raise InputError(cause, file=str(path))


def _stray_character(text: str, message: str) -> str:
    """Text pasted from a document brings curly quotes and no-break spaces, which are hard to see."""
    where = re.search(r"line (\d+), column (\d+)", message)
    found = text.split("\n")[int(where[1]) - 1][int(where[2]) - 1 :][:1] if where else ""
    return "" if found.isascii() else f" There stands a {unicodedata.name(found, 'stray character').lower()}."


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise KeyError(key)
        table[key] = value
    return table
