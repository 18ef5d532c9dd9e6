"""Compiling a course's copy of the code, which only PrairieLearn's own version of Python can do."""

import os
import subprocess
import sys
from pathlib import Path

from exactam.targets.prairielearn import archive

SERVER_PYTHON = "3.13"
ARCHIVE = "bytecode.bin"


def write_bytecode(folder: Path) -> list[str]:
    """Returns a note for the instructor if it cannot be done. The course then runs from source."""
    try:
        subprocess.run(
            [*_server_python(), "-I", "-S", "-X", "no_debug_ranges", archive.__file__, folder / ARCHIVE],
            # pyenv runs an installed version only when it is named.
            env=os.environ | {"PYENV_VERSION": SERVER_PYTHON},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
        )
    except (OSError, subprocess.CalledProcessError):
        return [f"Its questions would load faster if built where Python {SERVER_PYTHON} is installed."]
    return []


def _server_python() -> list[str]:
    if sys.version.startswith(f"{SERVER_PYTHON}."):
        return [sys.executable]
    return ["py", f"-{SERVER_PYTHON}"] if os.name == "nt" else [f"python{SERVER_PYTHON}"]
