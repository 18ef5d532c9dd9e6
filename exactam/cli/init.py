import shlex
from pathlib import Path

import click


@click.command("init")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), default="exam.toml")
def command(file: Path) -> None:
    """Write a commented starter blueprint with a fresh secret seed.

    \b
    Example:
      exactam init midterm.toml
    """
    from exactam.starters import write_blueprint

    write_blueprint(file)
    click.echo(f"Wrote {file}. Its seed is a secret: keep the file from students.")
    click.echo(f"  Next: edit it, then exactam build {shlex.quote(str(file))} --versions 4")
