"""The papers of every build in a folder, and which of them a row of responses means."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from exactam.errors import InputError
from exactam.exam.manifest import Recorded, read_manifest
from exactam.exam.roster import Student
from exactam.exam.tables import heading
from exactam.marks.responses import Response


class Printed(NamedTuple):
    exam: str
    title: str
    sitting: str
    paper: Recorded


Rows = list[tuple[Response, Printed | None]]


class Students:
    """Finds a student by id, login or address, even if a spreadsheet has dropped the id's leading zeros."""

    def __init__(self, students: Iterable[Student]) -> None:
        self.by_id = {student.id.casefold(): student for student in students}
        self._others: dict[str, set[str]] = defaultdict(set)
        for key, student in self.by_id.items():
            for name in (student.id, *student.aliases):
                self._others[name.casefold().lstrip("0")].add(key)

    def find(self, names: Iterable[str]) -> Student | None:
        for name in map(str.casefold, names):
            others = self._others.get(name.lstrip("0"), set())
            if name in self.by_id or len(others) == 1:
                return self.by_id.get(name) or self.by_id[min(others)]
        return None

    def padded(self, name: str) -> list[str]:
        """The ids that become this one when they lose their leading zeros."""
        return sorted(key for key in self._others.get(name, ()) if key != name == key.lstrip("0"))


class Build(NamedTuple):
    """One manifest, as the codes of its papers."""

    exam: str
    sitting: str
    students: Students
    by_id: dict[str, str]
    by_version: dict[str, str]
    codes: set[str]

    def code_for(self, ids: Iterable[str], version: str) -> str | None:
        student = self.students.find(ids)
        version = heading(version).removeprefix("version").lstrip("0")
        by_version = self.by_version.get(version) or self.by_version.get("")
        return by_version or (self.by_id[student.id] if student else None)

    @property
    def has_versions(self) -> bool:
        return any(name and not name.startswith("spare") for name in self.by_version)


class Library:
    """A paper that is in several manifests is held once."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.papers: dict[str, Printed] = {}
        self.builds: dict[Path, Build] = {}
        for path in dict.fromkeys(paths):
            manifest = read_manifest(path)
            coded = {heading(paper.code): paper for paper in manifest.papers}
            for code, paper in coded.items():
                self.papers.setdefault(code, Printed(manifest.exam, manifest.title, manifest.sitting, paper))
            self.builds[path] = Build(
                manifest.exam,
                manifest.sitting,
                Students(paper.student for paper in coded.values() if paper.student),
                {paper.student.id: code for code, paper in coded.items() if paper.student},
                {heading(paper.version): code for code, paper in coded.items() if not paper.student},
                set(coded),
            )

    def paper_for(self, response: Response, named: Path | None) -> Printed | None:
        """A code needs no manifest to be ``named``, and overrules one that is."""
        if response.code:
            if heading(response.code) not in self.papers:
                cause = f'the paper code "{response.code[:40]}" is in no manifest here. Look at the paper.'
                raise InputError(cause, response.where)
            return self.papers[heading(response.code)]
        builds = {named: self.builds[named]} if named else self.builds
        codes = {
            path: code
            for path, build in builds.items()
            if (code := build.code_for(response.ids, response.version))
        }
        exams = {builds[path].exam for path in codes}
        # The versions may have been printed, and their column be missing.
        codes |= {
            path: ""
            for path, build in builds.items()
            if build.exam in exams and build.has_versions and not response.version
        }
        if len(set(codes.values())) <= 1:
            return next((self.papers[code] for code in codes.values()), None)
        if response.is_absent:
            return None
        listed = "".join(
            f"\n  --manifest {path}   ({builds[path].sitting}, "
            + (f"{self.papers[code].paper.code})" if code else 'versions, which need a column "version")')
            for path, code in codes.items()
        )
        raise InputError(
            f"there is no paper code, and {response.who[:60]} has different papers in several manifests. "
            f"Look at the code on that paper, and add one of these, once for each file of responses:{listed}",
            response.where,
        )

    def check_named(self, rows: Rows, named: Path) -> None:
        """Another sitting's papers, or a few late ones, may be in other manifests, but not a whole file."""
        build = self.builds[named]
        codes = [heading(one.paper.code) for _, one in rows if one and one.sitting == build.sitting]
        if len(codes) > 1 and build.codes.isdisjoint(codes):
            raise InputError(
                f"its students have the paper codes of another build than {named}. "
                "Compare them with the printed papers.",
                file=rows[0][0].file,
            )

    def class_of(self, used: Iterable[Printed]) -> list[Student]:
        """The students of the builds that, sitting by sitting, printed most of these papers."""
        sittings: dict[str, set[str]] = defaultdict(set)
        for printed in used:
            sittings[printed.sitting].add(heading(printed.paper.code))
        students: list[Student] = []
        for codes in sorted(sittings.values(), key=len, reverse=True):
            left = set(codes)
            while left:
                shares = [(len(build.codes & left), build) for build in self.builds.values()]
                most = max(share for share, _ in shares)
                for build in sorted((b for share, b in shares if share == most), key=lambda b: -len(b.codes)):
                    students += build.students.by_id.values()
                    left -= build.codes
        return students


def with_shared_codes(tables: Sequence[list[Response]]) -> list[list[Response]]:
    """A bubble export has no codes, but another file may say which paper its student wrote on."""
    coded = [row for table in tables for row in table if row.code and row.ids]
    students = Students(Student(row.ids[0], aliases=row.ids[1:]) for row in coded)
    codes: dict[str, set[str]] = defaultdict(set)
    for row in coded:
        if not row.is_absent:
            codes[row.ids[0].casefold()].add(heading(row.code).upper())

    def completed(row: Response) -> Response:
        student = None if row.code else students.find(row.ids)
        found = codes[student.id.casefold()] if student else ()
        return row._replace(code=min(found)) if len(found) == 1 else row

    return [list(map(completed, table)) for table in tables]
