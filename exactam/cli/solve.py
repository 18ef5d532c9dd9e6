from pathlib import Path

import click

from exactam.cli import _shared


@click.command("solve")
@click.argument("file", type=click.Path(path_type=Path))
@_shared.code_option
@_shared.json_option
def command(file: Path, as_json: bool) -> None:
    """Give the key and worked solution for your own instance.

    FILE is TOML or JSON, with a family, its options and an instance.

    \b
    Example:
      exactam solve examples/instances/lecture-question-3.toml
    """
    from exactam.cli._problems import part_data, readable
    from exactam.errors import located
    from exactam.exam.files import load
    from exactam.exam.solving import solve
    from exactam.problem.plain import plain_blocks

    with located(file=file):
        solved = solve(load(file), _shared.catalogue())
    problem = solved.problem
    if as_json:
        _shared.echo_json(
            {
                "form": solved.form,
                "family": solved.form.partition("/")[0],
                "options": solved.options,
                "instance": solved.instance,
                "facts": solved.facts,
                "statement": plain_blocks(problem["statement"]),
                "parts": [part_data(part) for part in problem["parts"]],
                "solution": plain_blocks(problem["solution"]),
            }
        )
        return
    click.echo(readable(problem, f"{problem['title']} ({solved.form})"))
    facts = {name: value for name, value in solved.facts.items() if name != "keys"}
    if facts:
        click.echo("Facts\n-----")
        for name, value in facts.items():
            click.echo(f"{name}: {_bare(value)}")


def _bare(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_bare(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_bare, value))}]"
    return "none" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)
