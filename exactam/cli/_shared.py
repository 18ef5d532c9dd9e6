"""Options and output that several commands share."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from exactam.targets.job import Progress, Written, silent

if TYPE_CHECKING:
    from exactam.forms.catalogue import Catalogue


def _settings(_context: click.Context, _parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise click.BadParameter(f'"{pair}" should look like depth=3.')
    return dict(pair.split("=", 1) for pair in pairs)


folder_option = click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="output",
    metavar="DIR",
    show_default=True,
    help="Where to write.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
force_option = click.option(
    "--force", is_flag=True, help="Replace built files even if someone has edited them."
)
format_option = click.option(
    "--format",
    type=click.Choice(["entry", "choice"]),
    default="entry",
    show_default=True,
    help="Typed and marked answers, or multiple choice.",
)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_settings,
    help="Set an option; `exactam list FAMILY` shows them.",
)
preset_option = click.option(
    "--preset",
    type=click.Choice(["uiuc-cs440", "uw-cs540", "aima", "berkeley-cs188"]),
    help="Use a course's conventions and notation.",
)
sitting_option = click.option(
    "--sitting", default="main", show_default=True, metavar="NAME", help="Each sitting has its own problems."
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), help="Processes to use.  [default: all cores]"
)
code_option = click.option(
    "--code",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    expose_value=False,
    callback=lambda context, _, files: context.meta.update(code=files),
    help="Run this Python file, which holds a family of your own.",
)


def catalogue() -> "Catalogue":
    from exactam.forms.catalogue import Catalogue

    return Catalogue(click.get_current_context().meta.get("code", ()))


def say(message: str) -> None:
    click.echo(message, err=True)


def echo_json(data: Any, *, indent: int | None = None) -> None:
    click.echo(json.dumps(data, indent=indent))


def announce(results: Iterable[Written]) -> None:
    said = set[str]()  # The two print targets have much the same notes.
    for written in results:
        click.echo(f"{written.folder}: {written.summary}")
        for note in written.notes:
            if note not in said:
                click.echo(f"  {note}")
        said.update(written.notes)
        click.echo(f"  Next: {written.next_step}")


@contextmanager
def progress() -> Iterator[Progress]:
    """Progress bars on a terminal, and nothing elsewhere."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich.console import Console
    from rich.progress import Progress as Bars
    from rich.progress import TaskID

    with Bars(console=Console(stderr=True), transient=True) as bars:
        tasks: dict[str, TaskID] = {}

        def report(what: str, done: int, total: int) -> None:
            if what not in tasks:
                tasks[what] = bars.add_task(what)
            bars.update(tasks[what], completed=done, total=total)

        yield report
