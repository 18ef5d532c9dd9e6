from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from exactam.cli import _shared
from exactam.errors import check_range

if TYPE_CHECKING:
    from exactam.checking import Findings


@click.command("check")
@click.argument("names", metavar="[BLUEPRINT | FORM | FAMILY]...", nargs=-1)
@click.option("--count", default=1000, show_default=True, help="Variants of each form in each format.")
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also write a web page with plots.",
)
@_shared.sitting_option
@_shared.set_option
@_shared.preset_option
@_shared.code_option
@_shared.jobs_option
@_shared.json_option
def command(
    names: tuple[str, ...],
    count: int,
    report: Path | None,
    sitting: str,
    settings: dict[str, str],
    preset: Any,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Measure the quality of variants; exit 1 on a breach.

    \b
    Examples:
      exactam check                     every form
      exactam check game-tree/pruning --set depth=3
      exactam check exam.toml --report quality.html
    """
    from exactam import checking
    from exactam.workers import all_cores

    check_range(count, 20, 100_000, "--count")
    if report and report.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("the name must end in .html.", param_hint="--report")
    subjects, plans = checking.gather(names, _shared.catalogue(), settings, preset, sitting)
    with _shared.progress() as progress:
        findings = checking.measure(subjects, plans, count, jobs or all_cores(), progress)
    if as_json:
        _shared.echo_json(checking.as_data(findings), indent=2)
    else:
        _print(findings)
    for row in findings.rows:
        for breach in row.breaches:
            part = f", part {breach.part}" * bool(breach.part)
            message = f"BREACH {row.name}{part}, seed {breach.seed}: {breach.cause}.\n  {breach.command}"
            click.echo(message, err=as_json)
    if report:
        report.parent.mkdir(parents=True, exist_ok=True)
        report.write_text(checking.as_page(findings), "utf-8")
        _shared.say(f"Wrote {report}")
    raise SystemExit(0 if findings.passed else 1)


def _print(findings: "Findings") -> None:
    from rich.console import Console
    from rich.table import Column, Table

    from exactam.checking import COLUMNS, cells, remarks

    figures = (Column(name, justify="right") for name in COLUMNS)
    table = Table("problem", *figures, "verdict", box=None, pad_edge=False, padding=(0, 1, 0, 1))
    for row in findings.rows:
        table.add_row(row.name, *cells(row), "[bold red]BREACH" if row.breaches else "ok")
    # Wider than any table, since a terminal's folding is better than cut-off figures.
    Console(width=200).print(table)
    for remark in remarks(findings):
        click.echo(remark)
    if findings.passed:
        click.echo(
            "Every guarantee holds. A figure past its limit is a breach only if luck cannot explain it."
        )
