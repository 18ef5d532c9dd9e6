from typing import Any

import click

from exactam.cli import _shared
from exactam.errors import check_range


@click.command("show")
@click.argument("form")
@click.option("--seed", type=click.IntRange(min=0), help="The first variant's seed.  [default: a random one]")
@click.option("--count", default=1, show_default=True, help="How many variants, with consecutive seeds.")
@_shared.format_option
@_shared.set_option
@_shared.preset_option
@click.option("--part", "parts", multiple=True, metavar="ID", help="Ask only this part. Repeat it for more.")
@_shared.code_option
@_shared.json_option
def command(
    form: str,
    seed: int | None,
    count: int,
    format: Any,
    settings: dict[str, str],
    preset: Any,
    parts: tuple[str, ...],
    as_json: bool,
) -> None:
    """Print variants of a form, with keys and solutions.

    \b
    Examples:
      exactam show game-tree/pruning --set branching=3 --set depth=2
      exactam show fairness/parity --format choice --seed 1 --count 100 --json
    """
    import secrets

    from exactam.cli._problems import part_data, readable
    from exactam.forms.preparing import options_used, prepare
    from exactam.forms.reading import to_data
    from exactam.problem.plain import plain_blocks

    check_range(count, 1, 100_000, "--count")
    recipe = prepare(
        _shared.catalogue().form(form), settings, format=format, parts=parts or None, preset=preset
    )
    first = secrets.randbelow(10**6) if seed is None else seed
    for number in range(first, first + count):
        instance, problem = recipe.draw(number)
        if not as_json:
            click.echo(readable(problem, f"{problem['title']} ({problem['form']}, seed {number})"))
            continue
        _shared.echo_json(
            {
                "form": problem["form"],
                "seed": number,
                "family": recipe.form.family,
                "options": options_used(recipe, instance),
                "instance": to_data(instance),
                "workload": problem["workload"],
                "statement": plain_blocks(problem["statement"]),
                "parts": [part_data(part) for part in problem["parts"]],
            }
        )
