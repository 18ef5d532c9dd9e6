"""Scores as tables: for the instructor, and for Canvas."""

import re

from exactam.exam.roster import CANVAS_COLUMNS, Student
from exactam.marks.matching import Finding, Matched
from exactam.marks.scoring import Score
from exactam.rational import Q, decimal_places, to_decimal

WHO = ["id", "name", "sitting", "code"]


def number(points: Q | None) -> str:
    if points is None:
        return ""
    places = decimal_places(points, 4)
    return to_decimal(points, 4 if places is None else places)


def scores_table(matched: Matched, scores: dict[str, Score]) -> list[list[str]]:
    count = max((len(score.problems) for score in scores.values()), default=0)
    rows = [[*WHO, "status", "total", "out of", *(f"Q{n + 1}" for n in range(count))]]
    for student in matched.students:
        if score := scores.get(student.id):
            printed, status = score.script.printed, "to check" if score.total is None else "marked"
            cells = [printed.sitting, printed.paper.code, status, number(score.total), number(score.worth)]
            cells += (number(problem.points) if problem.worth else "" for problem in score.problems)
        else:
            cells = ["", "", "to check" if student.id in matched.withheld else "absent"]
        rows.append([student.id, student.name, *cells, *[""] * (len(rows[0]) - 2 - len(cells))])
    return rows


def findings_table(findings: list[Finding]) -> list[list[str]]:
    """Its rows, given points, are rows of the adjustments file."""
    rows = ([one.student, one.problem, "", f"{one.kind}: {one.cause}"] for one in findings)
    return [["student", "problem", "points", "reason"], *rows]


def canvas_column(title: str) -> str:
    """Canvas can take a column with "final" in its name for one of its own totals, and ignore it."""
    return re.sub(r"\bfinal\b", "End-of-term", title, flags=re.I)


def canvas_table(matched: Matched, scores: dict[str, Score], column: str) -> list[list[str]]:
    """Canvas has one total for everyone, so a sitting with another total is scaled to the highest."""
    most = max((score.worth for score in scores.values()), default=Q(0))
    rows = [[*CANVAS_COLUMNS, column], ["    Points Possible", "", "", "", "", number(most)]]
    for student in matched.students:
        # Importing a blank would erase a grade that is in Canvas already.
        if (score := scores.get(student.id)) and score.total is not None and score.worth:
            rows.append(
                [*(student.canvas or _canvas_cells(student)), number(score.total * most / score.worth)]
            )
    return rows


def _canvas_cells(student: Student) -> list[str]:
    is_number = sum(map(str.isdigit, student.id)) * 2 > len(student.id)
    login = next((alias for alias in student.aliases if alias != student.id), "") if is_number else student.id
    return [student.name or student.id, "", student.id * is_number, login, ""]
