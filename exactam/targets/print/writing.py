from exactam.exam.output import Output
from exactam.exam.papers import deal_paper, stem, version_seats
from exactam.exam.plan import Plan
from exactam.targets.job import Job, Written
from exactam.targets.print.documents import KINDS, document
from exactam.targets.print.measure import Page
from exactam.targets.print.typst_engine import compile_typst
from exactam.targets.print.typst_markup import Typst


def write_pdf(plan: Plan, job: Job, output: Output) -> Written:
    folder = job.folder / "pdf"
    staged = output.stage(folder, stem(plan)).staged
    for seat in version_seats(job.versions or 1):
        paper = deal_paper(plan, seat if job.versions else seat._replace(version=""), solved=True)
        for kind in KINDS:
            markup = Typst(Page(plan.blueprint.print.paper), keyed=kind != "papers")
            (staged / kind).mkdir(exist_ok=True)
            name = (
                stem(plan)
                + f"_{seat.file}" * bool(job.versions)
                + {"keys": "_key", "solutions": "_solutions"}.get(kind, "")
            )
            (staged / kind / f"{name}.pdf").write_bytes(
                compile_typst("".join(document(plan, paper, kind, markup, None)))
            )
    return Written(folder, "papers, keys and solutions", "print them.")


def write_latex(plan: Plan, job: Job, output: Output) -> Written:
    return Written(job.folder / "latex", "not written yet", "use the PDFs.")
