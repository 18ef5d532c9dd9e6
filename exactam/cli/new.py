from pathlib import Path

import click

from exactam.cli import _shared


@click.command("new")
@click.argument("name")
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    metavar="DIR",
    help="Where to write.  [default: here]",
)
def command(name: str, folder: Path) -> None:
    """Write a small working family of your own, with its oracle test.

    \b
    Example:
      exactam new regression
    """
    from exactam.starters import write_family

    family, source, test = write_family(name, folder, _shared.catalogue().families())
    click.echo(f"Wrote {source} and {test}. Next:")
    click.echo(f"  exactam show {family}/loss --code {source}")
    click.echo(f"  exactam check {family} --code {source}")
    click.echo(f"  pytest {test}")
    click.echo(f'  In a blueprint beside it: code = ["{source.name}"], then form = "{family}/loss"')
