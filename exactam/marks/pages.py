"""The report, and each student's sheet, as web pages that need no network."""

from functools import cache, lru_cache
from pathlib import Path

import jinja2
from markupsafe import Markup
from math_core import LatexToMathML

from exactam.exam.papers import points_text
from exactam.marks.analysis import ENOUGH, analyse, histogram, percentages, summary
from exactam.marks.matching import Finding, Matched
from exactam.marks.scoring import Score
from exactam.problem.model import Text
from exactam.targets.html.inline import inline

_CONVERTER = LatexToMathML()


@lru_cache(maxsize=8192)
def _text(text: Text) -> Markup:
    return Markup(
        inline(text, lambda tex, display: _CONVERTER.convert_with_local_state(tex, displaystyle=display))
    )


@cache
def _template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parents[1] / "templates" / "marks"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "text": _text,
        "points": lambda points: "?" if points is None else points_text(points),
    }
    return environment.get_template(name)


def student_sheet(title: str, score: Score) -> str:
    return _template("sheet.html").render(title=title, score=score, student=score.script.student)


def report(matched: Matched, scores: list[Score], findings: list[Finding]) -> str:
    values = percentages(scores)
    analyses, mistakes = analyse(scores)
    return _template("report.html").render(
        title=matched.title,
        students=len(matched.students),
        marked=len(values),
        figures=summary(values) if values else {},
        histogram=histogram(values),
        analyses=analyses,
        mistakes=mistakes[:15],
        findings=findings,
        enough=ENOUGH,
    )
