from pathlib import Path
from typing import Any

import click

from exactam.cli import _shared

_PATH = click.Path(path_type=Path)


@click.command("mark")
@click.argument("built", metavar="DIR", type=_PATH)
@click.argument("responses", metavar="RESPONSES...", nargs=-1, required=True, type=_PATH)
@click.option(
    "--manifest",
    "manifests",
    multiple=True,
    type=_PATH,
    metavar="FILE",
    help="Which build was printed, if the responses carry no paper code. Once for each file.",
)
@click.option("--roster", type=_PATH, metavar="FILE", help="The class, if the papers were not built from it.")
@click.option("--id-column", metavar="HEADING", help="The responses' column of student ids.")
@click.option(
    "--adjustments", type=_PATH, metavar="FILE", help="A table of student, problem, points and reason."
)
@click.option("--drop", multiple=True, metavar="PROBLEM", help="Count it for nobody: 3, 3a or makeup:3.")
@click.option("--give", multiple=True, metavar="PROBLEM", help="Give everyone its points.")
@click.option("--undo", multiple=True, metavar="NAME", help="End an earlier --drop, --give or --adjustments.")
@click.option("--column", metavar="NAME", help="The Canvas assignment.  [default: the exam's title]")
@_shared.force_option
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where to write.  [default: DIR/marks/EXAM]",
)
def command(**request: Any) -> None:
    """Mark paper responses against the manifest that `build` wrote to DIR.

    \b
    Examples:
      exactam mark output responses.csv
      exactam mark output gradescope.csv written.xlsx --drop 7
      exactam mark output main.csv makeup.csv
    """
    from exactam.marks.marking import Request, mark_exam

    _shared.announce([mark_exam(Request(**request))])
