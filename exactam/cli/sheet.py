from pathlib import Path
from typing import Any

import click

from exactam.cli import _shared
from exactam.errors import check_range


@click.command("sheet")
@click.argument("names", metavar="FORM_OR_FAMILY...", nargs=-1, required=True)
@click.option(
    "-n",
    "count",
    type=int,
    help="Problems of each name.  [default: 3 of a form; one of each form of a family]",
)
@_shared.format_option
@_shared.set_option
@_shared.preset_option
@click.option("--seed", help="The same seed gives the same sheet.  [default: a new one]")
@click.option("--title", default="Practice problems", show_default=True)
@click.option("--paper", type=click.Choice(["letter", "a4"]), default="letter", show_default=True)
@click.option("--engine", type=click.Choice(["typst", "latex"]), default="typst", show_default=True)
@_shared.code_option
@_shared.force_option
@_shared.folder_option
def command(
    names: tuple[str, ...],
    count: int | None,
    settings: dict[str, str],
    seed: str | None,
    paper: str,
    engine: Any,
    force: bool,
    folder: Path,
    **blueprint: Any,
) -> None:
    """Write a practice sheet and its solutions, with no blueprint.

    \b
    Examples:
      exactam sheet game-tree/pruning -n 4
      exactam sheet gridworld mdp --format choice
    """
    import secrets

    from exactam.building import write_targets
    from exactam.exam.blueprint import MAX_PROBLEMS
    from exactam.exam.sheet import sheet_plan
    from exactam.targets.job import Job

    check_range(count, 1, MAX_PROBLEMS, "-n")
    seed = seed or secrets.token_hex(4)
    plan = sheet_plan(
        _shared.catalogue(), names, count, settings, {**blueprint, "seed": seed, "print": {"paper": paper}}
    )
    with _shared.progress() as progress:
        results = write_targets(
            plan, ["pdf", "latex"], Job(folder, engine=engine, progress=progress), force=force
        )
    _shared.announce(results)
    _shared.say(f"To get this sheet again, add --seed {seed}")
