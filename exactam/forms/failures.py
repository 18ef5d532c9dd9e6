"""Saying where someone's form went wrong, in one line."""

import traceback
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def describe_failure(error: BaseException) -> str:
    """The exception, with the last line of a family's own code that it passed through."""
    if isinstance(error, SyntaxError):
        return f"{error.filename}, line {error.lineno}: {error.msg}"
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith("<")
    ]
    own = [
        frame
        for frame in frames
        if (path := _PACKAGE.parent / frame.filename).is_relative_to(_PACKAGE / "generators")
        or not (path.is_relative_to(_PACKAGE) or path.is_relative_to(Path(traceback.__file__).parent))
    ]
    where = f"{(own or frames)[-1].filename}, line {(own or frames)[-1].lineno}: " if frames else ""
    return f"{where}{type(error).__name__}: {error}"
