"""The command line. Each command imports what it needs when it runs, so that --help is quick."""

import importlib
import pkgutil
from typing import Any

import click

from exactam import __version__
from exactam.errors import InputError


class _Commands(click.Group):
    """Every module here whose name has no leading underscore is a command."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        from exactam.workers import collect_less_often

        collect_less_often()
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'cannot write'}: {error.strerror}.") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="exactam")
def main() -> None:
    """Write randomized exam problems with exact keys for university AI courses.

    \b
    Examples:
      exactam demo                      build the example exam into output/
      exactam show game-tree/pruning    read one problem and its solution
      exactam init exam.toml            start a blueprint of your own
      exactam build exam.toml --versions 4
    """
