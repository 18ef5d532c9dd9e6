from pathlib import Path
from typing import Any

import click

from exactam.cli import _shared


@click.command("build")
@click.argument("blueprint", type=click.Path(path_type=Path))
@click.option(
    "--to",
    "targets",
    multiple=True,
    type=click.Choice(["prairielearn", "latex", "pdf", "canvas", "moodle"]),
    help="A target; repeat it for more.  [default: prairielearn, latex and pdf]",
)
@click.option(
    "--roster", type=click.Path(path_type=Path), metavar="FILE", help="A paper for each student in this file."
)
@click.option(
    "--versions", type=int, metavar="N", help="N papers, or for Canvas and Moodle N variants of each problem."
)
@_shared.sitting_option
@click.option(
    "--engine",
    type=click.Choice(["typst", "latex"]),
    default="typst",
    show_default=True,
    help="What makes the PDFs.",
)
@click.option("--only", type=click.Choice(["papers", "keys", "solutions"]), help="Print only these.")
@click.option(
    "--course",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Add to this existing PrairieLearn course instead of writing a new one.",
)
@click.option("--spares", type=int, default=0, metavar="N", help="Add N unnamed papers, for walk-ins.")
@click.option("--student", "students", multiple=True, metavar="ID", help="Reprint only this paper.")
@click.option("--id-column", metavar="HEADING", help="The roster's column of ids.")
@click.option(
    "--name-column", "name_columns", multiple=True, metavar="HEADING", help="Its names; repeat to join."
)
@_shared.jobs_option
@_shared.force_option
@_shared.folder_option
def command(
    blueprint: Path, targets: tuple[str, ...], sitting: str, jobs: int | None, force: bool, **job: Any
) -> None:
    """Build a blueprint: a PrairieLearn course, LaTeX, PDFs, Canvas or Moodle.

    \b
    Examples:
      exactam build exam.toml --versions 4
      exactam build exam.toml --to pdf --roster class.csv
      exactam build exam.toml --to prairielearn --course ../pl-cs440
    """
    from exactam.building import DEFAULT_TARGETS, load_plan, write_targets
    from exactam.targets.job import Job
    from exactam.workers import all_cores

    if job["roster"] and job["versions"] is not None:
        raise click.UsageError("Give --roster or --versions, not both.")
    plan = load_plan(blueprint, sitting)
    with _shared.progress() as progress:
        results = write_targets(
            plan,
            targets or DEFAULT_TARGETS,
            Job(**job, jobs=jobs or all_cores(), progress=progress),
            force=force,
        )
    click.echo(plan.summary())
    _shared.announce(results)
    if plan.blueprint.seed == "example" and plan.blueprint.kind != "practice":
        _shared.say("Warning: this seed is public, and so are its keys. `exactam init` makes a secret one.")
