from typing import Any

import click

from exactam.cli import _shared


@click.command("check")
@click.argument("names", metavar="[BLUEPRINT | FORM | FAMILY]...", nargs=-1)
@click.option("--count", default=1000, show_default=True, help="Variants of each form in each format.")
@_shared.set_option
@_shared.preset_option
@_shared.jobs_option
@_shared.json_option
def command(
    names: tuple[str, ...], count: int, settings: dict[str, str], preset: Any, jobs: int | None, as_json: bool
) -> None:
    """Measure the quality of variants; exit 1 on a breach."""
    from exactam.forms.preparing import prepare
    from exactam.quality.report import Subject, sweep
    from exactam.workers import all_cores

    catalogue = _shared.catalogue()
    forms = [form for name in names for form in catalogue.matching(name)] or catalogue.all()
    subjects = [
        Subject(form.name, {f: prepare(form, settings, format=f, preset=preset) for f in ("entry", "choice")})  # type: ignore[arg-type]
        for form in forms
    ]
    rows = sweep(subjects, count, jobs or all_cores())
    for row in rows:
        guess = row.best_guess
        click.echo(
            f"{row.form}: workload {row.workload}, distinct {row.distinct}, commonest key {row.commonest_key}, "
            f"mistake offered {row.mistake_offered}, blind {row.blind_score}, "
            + (
                f"best guess {100 * (guess.observed - guess.baseline):+.1f} ({guess.part}: {guess.what}), "
                if guess
                else ""
            )
            + f"ms { {f: (round(a, 1), round(b)) for f, (a, b) in row.milliseconds.items()} }"
        )
        for breach in row.breaches:
            click.echo(f"  BREACH {breach}")
    raise SystemExit(any(row.breaches for row in rows))
