"""The ``pdf`` and ``latex`` targets."""

import math
from collections.abc import Iterator
from pathlib import Path

from exactam.errors import InputError, located, unknown
from exactam.exam import manifest
from exactam.exam.key_tables import blank_table, key_table
from exactam.exam.output import Output, read_ledger
from exactam.exam.papers import Seat, spare_seats, stem, student_seat, version_seats
from exactam.exam.plan import Plan
from exactam.exam.roster import read_roster
from exactam.exam.tables import csv_text, tidy
from exactam.forms.blocks import counted, listed
from exactam.targets.job import Job, Written
from exactam.targets.print.batches import Made, Order, Product, make_batch
from exactam.targets.print.bodies import common_layout, is_written
from exactam.targets.print.documents import KINDS
from exactam.targets.print.latex_engine import find_pdflatex
from exactam.targets.print.measure import Page
from exactam.targets.print.merging import Binder
from exactam.targets.print.typst_engine import is_printable
from exactam.workers import mapped

_NOUNS = {"papers": "paper", "keys": "key", "solutions": "solution file"}
_BATCH = {"tex": 8, "typst": 4, "latex": 120}
# Starting a process costs about as much as this many documents.
_WORTH_A_WORKER = {"tex": 40, "typst": 10, "latex": 15}


def write_pdf(plan: Plan, job: Job, output: Output) -> Written:
    if job.engine == "latex":
        find_pdflatex()
    return _write(plan, job, output, job.engine)


def write_latex(plan: Plan, job: Job, output: Output) -> Written:
    return _write(plan, job, output, "tex")


def _write(plan: Plan, job: Job, output: Output, product: Product) -> Written:
    seats, skipped = _seats(plan, job)
    _check_letters(plan, seats)
    folder, name = job.folder / ("latex" if product == "tex" else "pdf"), stem(plan)
    kinds, is_exam = [job.only] if job.only else KINDS, plan.blueprint.kind != "practice"
    # Each kind is its own owner, so that building one kind, or one student, removes nothing else.
    folders = {
        kind: output.stage(folder, f"{name}/{kind}", complete=not job.students).staged for kind in kinds
    }
    is_fixed = (
        is_exam and (job.roster or job.versions or job.spares) and "papers" in kinds and is_written(plan)
    )
    layout = common_layout(plan, Page(plan.blueprint.print.paper)) if is_fixed else None
    making = _made(Order(plan, product, folders, layout), seats, job)
    # Keys made alone, or a reprint, have to agree with the papers that are there.
    must_agree = bool(job.students) or ("papers" not in kinds and f"{name}/papers" in read_ledger(folder))
    made, notes = _recorded(plan, job, output, making, must_agree) if is_exam else (list(making), [])
    if product == "tex":
        step = "compile any file with pdflatex, or upload the folder to Overleaf."
    elif "papers" in kinds and len(seats) > 1 and not job.students:
        merged = Path("print-room", f"{name}_all.pdf")
        pages = _merge(made, folders["papers"] / merged)
        step = f"print {folder / merged} on both sides ({pages} pages a paper)."
    else:
        step = f"print the files in {folder / kinds[0]}."
    summary = listed(counted(len(seats), _NOUNS[kind]) for kind in kinds)
    return Written(folder, summary, step, (*_warnings(made), *skipped, *notes))


def _recorded(
    plan: Plan, job: Job, output: Output, making: Iterator[Made], must_agree: bool
) -> tuple[list[Made], list[str]]:
    """Write the manifest as the papers are made, and then the tables of keys and for responses."""
    kept, made = job.folder / manifest.FOLDER, list[Made]()

    def entries() -> Iterator[str]:
        for one in making:
            made.append(one._replace(entry=""))
            yield one.entry

    written = manifest.write_manifest(output.stage(kept, stem(plan), complete=False).staged, plan, entries())
    earlier = manifest.recorded_codes(kept, plan)
    new = [one for one in made if one.code not in earlier[one.seat.label]]
    changed = [one for one in new if earlier[one.seat.label]]
    if changed and must_agree and not output.force:
        raise InputError(
            f"the problems of {changed[0].seat.label or 'the paper'} are no longer those that were built. "
            "Restore the blueprint, or build the whole exam again, or add --force to go on with new ones.",
            "--student" if job.students else "--only",
        )
    if job.students and not new:
        written.unlink()
        return made, [f"The same problems as before, under the code {listed(one.code for one in made)}."]
    blank, keys = (written.name.replace(manifest.SUFFIX, f".{kind}.csv") for kind in ("responses", "keys"))
    for name, table in ((blank, blank_table), (keys, key_table)):
        # One that is there already may have been filled in.
        if not (kept / name).exists():
            rows = table([(one.seat, one.code, one.keys) for one in made])
            written.with_name(name).write_text(csv_text(rows), "utf-8", newline="\n")
    notes = [
        f"Keep {kept / written.name}: marking needs it. It holds the keys, as does {keys}.",
        f"Afterwards fill in {kept / blank} and run: exactam mark {job.folder} THAT-FILE",
    ]
    if changed:
        notes.append(
            f"The problems of {counted(len(changed), 'paper')} have changed, and so have the codes. If an "
            f"earlier build was printed, use the tables in {kept} that have its codes."
        )
    return made, notes


def _merge(made: list[Made], path: Path) -> str:
    """Says how many pages the papers have. It waits for the workers to end, as it needs their memory."""
    binder = Binder()
    lengths = {binder.add_paper(one.paper) for one in made if one.paper}
    path.parent.mkdir()
    with path.open("wb") as file:
        binder.save(file)
    return listed(map(str, sorted(lengths)), "or")


def _seats(plan: Plan, job: Job) -> tuple[list[Seat], list[str]]:
    notes = []
    if job.roster:
        roster = read_roster(job.roster, job.id_column, job.name_columns)
        seats, notes = (
            list(map(student_seat, roster.students)),
            [f"{job.roster}: {s}" for s in roster.skipped],
        )
    else:
        seats = (
            version_seats(job.versions)
            if job.versions
            else [version_seats(1)[0]._replace(file="", version="")]
        )
    seats += spare_seats(job.spares)
    for wanted in plan.blueprint.print.large_print if job.roster or job.versions else ():
        if not any(seat.is_called(wanted) for seat in seats):
            notes.append(f'print.large_print names "{wanted}", who has no paper in this build.')
    for wanted in job.students:
        if not any(seat.is_called(wanted) for seat in seats):
            with located("--student"):
                if not (job.roster or job.versions):
                    raise InputError("give the same --roster or --versions as for the whole class.")
                raise unknown("student or version", wanted, (seat.label for seat in seats))
    return [seat for seat in seats if not job.students or any(map(seat.is_called, job.students))], notes


def _check_letters(plan: Plan, seats: list[Seat]) -> None:
    """A name can be left off a paper, but these cannot."""
    blueprint = plan.blueprint
    texts = [
        ("title", blueprint.title),
        ("course", blueprint.course),
        ("instructions", blueprint.instructions),
    ]
    texts += [("section", group.section) for group in plan.groups] + [("id", seat.label) for seat in seats]
    for place, text in texts:
        if not is_printable(tidy(text or "")):
            letter = next((one for one in tidy(text or "") if not is_printable(one)), "?")
            cause = (
                f'no installed font has "{letter}" (U+{ord(letter):04X}). Install one, or change the text.'
            )
            raise InputError(cause, place)


def _made(order: Order, seats: list[Seat], job: Job) -> Iterator[Made]:
    jobs = max(1, min(job.jobs, len(seats) * len(order.folders) // _WORTH_A_WORKER[order.product]))
    # Batches of equal size, as many for one worker as for another.
    size = math.ceil(len(seats) / (jobs * math.ceil(len(seats) / (jobs * _BATCH[order.product]))))
    batches = [(order, seats[at : at + size]) for at in range(0, len(seats), size)]
    what, done = "LaTeX" if order.product == "tex" else "PDF", 0
    job.progress(what, done, len(seats))
    for batch in mapped(make_batch, batches, jobs):
        yield from batch
        done += len(batch)
        job.progress(what, done, len(seats))


def _warnings(made: list[Made]) -> Iterator[str]:
    for one in made:
        if one.is_nameless and one.seat.student:
            name = one.seat.student.name
            yield f'No installed font can print "{name}": the paper of {one.seat.label} carries the id alone.'
    if moved := [one.seat.label for one in made if one.has_moved]:
        some = ", ".join(moved[:10]) + f" and {len(moved) - 10} more" * (len(moved) > 10)
        yield f"An unusually long problem may have moved an answer area on the papers of: {some}."
