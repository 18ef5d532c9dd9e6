"""What ``build`` writes for exam day."""

import errno
import json
import os
import re
import signal
import subprocess
import sys
import time
import unicodedata
from pathlib import Path

import pytest
from pypdf import PdfReader

from exactam.targets.print.merging import Binder
from exactam.targets.print.typst_engine import is_printable

HOSTILE = {
    "h1": "A_B & 100% #1 <x> | ~ ^",
    "h2": r"\input{other} $x$",
    "h3": '#read("other") *b* @ref',
    "h4": "=1+1",
    "../h5": "<script>alert(1)</script>",
    "h5": "a--b [c] `d` // e << f >>",
}


def squeezed(text):
    return "".join(unicodedata.normalize("NFKC", text).split())


def test_users_text_prints_as_typed(desk, engine):
    title, line = r'#emph[T] \bf $1 & {2} "q"', r"[x] 50% of \newpage = #pagebreak() _y_"
    desk.blueprint(f"{desk.tree}section = '{line}'", f"instructions = '{line}'", title=title)
    desk.write("class.csv", [["id", "name"], *HOSTILE.items()])
    desk.build(f"--roster class.csv --engine {engine} --only papers -o a/b", to="pdf")
    papers = ["".join(desk.pages(path.as_posix())) for path in Path("a/b/pdf/papers").iterdir()]
    assert len(papers) == len(HOSTILE)
    for name in HOSTILE.values():
        assert sum(squeezed(name) in squeezed(paper) for paper in papers) == 1
    assert all(
        squeezed(title) in squeezed(one) and squeezed(one).count(squeezed(line)) == 2 for one in papers
    )
    table = desk.read("a/b/marking/*.responses.csv")
    desk.write("filled.csv", [["code", "Q1 points"], *([row["code"], "1"] for row in table)])
    desk.run("mark a/b filled.csv")
    assert {name.split("/")[0] for name in desk.files(".")} == {"a", "class.csv", "exam.toml", "filled.csv"}
    assert len(list(Path().glob("a/b/marks/*/students/*"))) == len(HOSTILE)
    for name, content in desk.files("a").items():
        assert name.startswith("a/b/")
        assert not (name.endswith(".html") and b"<script" in content)
        assert not (name.endswith(".csv") and re.search(rb'(^|,)"?[=+@]', content, re.M))


def test_names_in_other_scripts(desk, engine):
    names = ["Zoë O'Brien-Núñez", "Thị Hồng Nguyễn", "Ελένη Παππά", "Иван Петров", "李明", "Ann \U0010fffd"]
    desk.blueprint()
    desk.write("class.csv", [["id", "name"], *((f"s{n}", name) for n, name in enumerate(names))])
    said = desk.build(f"--roster class.csv --engine {engine} --only papers", to="pdf")
    assert all(map(is_printable, names[:4])) and not is_printable(names[-1])
    for n, name in enumerate(names):
        cover = squeezed(desk.pages(f"output/pdf/papers/*_s{n}.pdf")[0])
        assert f"s{n}" in cover and "Ann" not in cover
        assert (squeezed(name) in cover) == is_printable(name) == (f"s{n} carries the id alone" not in said)


def test_a_title_that_no_font_can_print_is_refused(desk):
    desk.blueprint(title="Exam \U0010fffd")
    assert "title: no installed font has" in desk.build(status=1)


def test_the_merged_file_and_what_a_paper_shows(desk, engine):
    desk.blueprint(desk.tree + "count = 2\n[print]\npaper = 'a4'\nlarge_print = ['a1']")
    desk.roster(["z9", "a1", "m5"])
    desk.build(f"--roster class.csv --spares 1 --engine {engine}", to="pdf")
    merged = desk.pages("output/pdf/print-room/*.pdf")
    starts = []
    for row in desk.read("output/marking/*.responses.csv"):
        [path] = Path("output/pdf/papers").glob(f"*_{row['id'] or 'spare*'}.pdf")
        pdf, pages = PdfReader(path), desk.pages(path.as_posix())
        assert all(row["code"] in squeezed(page) for page in pages)
        assert round(pdf.pages[0].mediabox.width) == (842 if row["id"] == "a1" else 595)
        assert "secret" not in repr(pdf.metadata) + "".join(pages)
        assert ("/StructTreeRoot" in pdf.trailer["/Root"]) == (engine == "typst")
        assert "for each of the" in "".join(desk.pages(f"output/pdf/keys/*{row['code']}*"))
        starts.append(merged.index(pages[0]))
    assert starts == sorted(starts) and not any(start % 2 for start in starts) and len(starts) == 4


def test_a_figure_has_a_text_equivalent(desk):
    import pikepdf

    desk.blueprint()
    desk.build("--only papers", to="pdf")
    with pikepdf.open("output/pdf/papers/exam-3.pdf") as pdf:
        tags = [
            one for one in pdf.objects if isinstance(one, pikepdf.Dictionary) and one.get("/S") == "/Figure"
        ]
        assert any("game tree" in str(tag["/Alt"]) for tag in tags)


def test_papers_do_not_depend_on_the_rest_of_the_class(desk):
    desk.blueprint()
    desk.roster(["a", "b", "c"])
    desk.build("--roster class.csv")
    before = desk.files()
    desk.roster(["d", "c", "a"])
    desk.build("--roster class.csv")
    after = desk.files()
    kept = [name for name in before if re.search(r"_[ac][._].*tex$|marking/exam", name)]
    assert len(kept) == 9 and all(after[name] == before[name] for name in kept)
    assert "output/latex/papers/exam-3_b.tex" not in after
    Path("output/latex/papers/exam-3_c.tex").unlink()
    desk.build("--roster class.csv --student C --only papers")
    assert all(desk.files()[name] == after[name] for name in after if name.endswith(".tex"))
    assert 'unknown student or version "x"' in desk.build("--roster class.csv --student x", 1)


def test_sittings_and_practice_share_a_folder_but_no_file_or_problem(desk):
    desk.blueprint()
    desk.blueprint(top="kind = 'practice'", name="practice.toml")
    desk.build()
    before = {name: content for name, content in desk.files().items() if ".exactam" not in name}
    desk.build("--sitting makeup")
    desk.build(name="practice.toml")
    assert before.items() <= desk.files().items()
    papers = [path.read_text("utf-8") for path in Path("output/latex/papers").iterdir()]
    assert len({paper[paper.index(r"\begin{drawing}") :] for paper in papers}) == 3
    assert (
        sum("Student ID" in paper for paper in papers)
        == len(list(Path().glob("output/marking/*.manifest.json")))
        == 2
    )


def test_a_filled_in_table_survives_a_rebuild(desk):
    desk.blueprint()
    desk.build("--versions 2")
    [table] = Path("output/marking").glob("*.responses.csv")
    table.write_text("filled in")
    desk.build("--versions 2 --force")
    assert table.read_text() == "filled in"


def test_a_reprint_or_keys_alone_agree_with_the_printed_papers(desk):
    desk.blueprint()
    desk.roster(["a", "b"])
    desk.build("--roster class.csv")
    before, code = desk.files(), desk.read("output/marking/*.responses.csv")[0]["code"]
    assert f"as before, under the code {code}" in desk.build("--roster class.csv --student a")
    desk.blueprint(seed="another")
    for options in ("--student a", "--only keys"):
        assert "a are no longer those that were built" in desk.build(f"--roster class.csv {options}", 1)
    assert desk.files() == before
    assert "The problems of 2 papers have changed" in desk.build("--roster class.csv")
    [keys] = (name for name in before if name.endswith(".keys.csv"))
    assert desk.files()[keys] == before[keys] and desk.read(keys)[0]["code"] == code


def test_a_late_student_gets_a_row_to_fill_in(desk):
    desk.blueprint()
    desk.roster(["a"])
    desk.build("--roster class.csv --only papers")
    desk.roster(["a", "late"])
    said = desk.build("--roster class.csv --student late --only papers")
    assert [row["id"] for row in desk.read(re.search(r"fill in (\S+)", said)[1])] == ["late"]


def test_each_part_with_options_has_room_below_it(desk):
    desk.blueprint('[[problems]]\nform = "route-choice/pure-equilibria"\n')
    desk.build("--only papers", to="pdf")
    heights = {}

    def note(text, matrix, text_matrix, *_):
        heights.setdefault(text.strip(), text_matrix[5] * matrix[3] + matrix[5])

    PdfReader("output/pdf/papers/exam-3.pdf").pages[1].extract_text(visitor_text=note)
    assert heights["None of them"] - heights["(c)"] > 60


def test_the_frame_can_be_replaced(desk, engine):
    desk.blueprint(desk.tree + "[print]\nframe = 'frame'")
    assert "holds none of" in desk.build(status=1)
    Path("frame").mkdir()
    footer = Path("frame", "footer.typ" if engine == "typst" else "footer.tex")
    footer.write_text("Good luck with << title >>")
    desk.build(f"--engine {engine} --only papers", to="pdf")
    assert all("GoodluckwithExam3" in squeezed(page) for page in desk.pages("output/pdf/papers/*"))
    for text, cause in [("<< tittle >>", "'tittle' is undefined"), (r"#nonsense \nonsense", "nonsense")]:
        Path("frame", footer.name.replace("footer", "cover")).write_text(text)
        assert cause in desk.build(f"--engine {engine} --only papers", 1, to="pdf")


def test_a_full_disk_leaves_the_earlier_output_whole(desk, monkeypatch):
    desk.blueprint()
    desk.build("--versions 2 --only papers", to="pdf")
    before = desk.files()

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Binder, "save", full)
    desk.blueprint(seed="another")
    assert "No space left" in desk.build("--versions 2 --only papers", 1, to="pdf")
    assert desk.files() == before


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_killed_build_leaves_the_earlier_output_and_no_worker(desk):
    desk.blueprint()
    desk.build("--versions 2 --only papers", to="pdf")
    before = desk.files()
    command = "-m exactam build exam.toml --to pdf --versions 3000 --jobs 2"
    with subprocess.Popen([sys.executable, *command.split()]) as build:
        while build.poll() is None and not list(Path("output/pdf").glob(".exactam-staging*/*/*.pdf")):
            time.sleep(0.05)
        workers = Path(f"/proc/{build.pid}/task/{build.pid}/children").read_text().split()
        os.kill(build.pid, signal.SIGKILL)

    def is_running(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
        except OSError:
            return False

    for _ in range(400):
        time.sleep(0.05 * any(map(is_running, workers)))
    assert len(workers) >= 2 and not any(map(is_running, workers))
    assert {name: one for name, one in desk.files().items() if "staging" not in name} == before
    assert json.loads(next(Path("output/marking").glob("*.manifest.json")).read_text())["papers"]
