from pathlib import Path

import click

from exactam.cli import _shared


@click.command("demo")
@_shared.force_option
@_shared.folder_option
def command(force: bool, folder: Path) -> None:
    """Build the example exam and a practice sheet: PrairieLearn, LaTeX and PDF.

    \b
    Example:
      exactam demo -o output
    """
    from exactam.building import DEFAULT_TARGETS, load_plan, write_targets
    from exactam.starters import examples
    from exactam.targets.job import Job
    from exactam.workers import all_cores

    for name, versions in (("exam.toml", 2), ("practice-core.toml", None)):
        plan = load_plan(examples() / name)
        with _shared.progress() as progress:
            job = Job(folder, versions, jobs=all_cores(), progress=progress)
            results = write_targets(plan, DEFAULT_TARGETS, job, force=force)
        click.echo(f"{click.style(plan.blueprint.title, bold=True)}, from {examples() / name}")
        _shared.announce(results)
        click.echo()
    click.echo("`exactam init` starts a blueprint of your own.")
