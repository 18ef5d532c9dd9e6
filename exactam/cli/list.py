import click

from exactam.cli import _shared


@click.command("list")
@click.argument("family", required=False)
@_shared.code_option
@_shared.json_option
def command(family: str | None, as_json: bool) -> None:
    """List the forms; for one family or form, their options and parts too.

    \b
    Examples:
      exactam list
      exactam list gridworld
    """
    from exactam.forms.describing import describe_form
    from exactam.forms.preparing import example_parts, prepare

    catalogue = _shared.catalogue()
    forms = catalogue.matching(family) if family else catalogue.all()
    if as_json:
        _shared.echo_json([describe_form(form) for form in forms], indent=2)
    elif not family:
        width = max(len(form.name) for form in forms)
        for form in forms:
            click.echo(f"{form.name:{width}}  {form.title}")
        _shared.say("\n`exactam list FAMILY` shows options and parts.")
    else:
        for form in forms:
            click.echo(f"{click.style(form.name, bold=True)}: {form.summary}")
            parts = [
                part.id + " (off by default)" * (not part.default) for part in example_parts(prepare(form))
            ]
            click.echo(f"  parts: {', '.join(parts)}")
            for name, option in describe_form(form)["options"].items():
                default = "varies" if option["default"] is None else str(option["default"]).lower()
                click.echo(f"  {name} = {default}  ({option['takes']})\n      {option['doc']}")
            click.echo()
