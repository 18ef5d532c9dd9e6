import click

from exactam.cli import _shared


@click.command("schema")
@_shared.code_option
def command() -> None:
    """Print the JSON Schema of blueprints, for an editor's completion.

    \b
    Example:
      exactam schema > blueprint.schema.json
    """
    from exactam.exam.schema import blueprint_schema

    _shared.echo_json(blueprint_schema(_shared.catalogue()), indent=1)
