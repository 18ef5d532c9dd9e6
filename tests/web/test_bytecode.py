"""Bytecode makes a course quicker, and never makes it different."""

from pathlib import Path

import pytest

from exactam.targets.prairielearn import bytecode
from tests.web.blueprints import build, compiled_for_this_python, own_questions, run_questions

CODE = "serverFilesCourse/exactam_code/main/exam-3"
JOBS = [{"qid": "exactam/main/exam-3/typed", "seed": 1, "posted": {}}]


@pytest.fixture
def written(tmp_path):
    with compiled_for_this_python():
        return build(tmp_path, own_questions())[1]


def test_an_edited_file_wins_over_its_bytecode(written):
    path = written.folder / CODE / "exactam/targets/html/attempt.py"
    path.write_text(path.read_text("utf-8").replace("Nothing was entered.", "Nothing was written."), "utf-8")
    [result], compiled_now = run_questions(written.folder, JOBS)
    assert "Nothing was written." in result["question"]
    assert [name for name, compiled in compiled_now.items() if compiled] == ["exactam.targets.html.attempt"]


@pytest.mark.parametrize(
    "changed",
    [lambda data: b"\0\0" + data[2:], lambda data: data.replace(b"\r\n", b"\n")],
    ids=["another Python", "line ends converted"],
)
def test_bytecode_that_does_not_fit_is_passed_over(written, changed):
    before, compiled_now = run_questions(written.folder, JOBS)
    assert not any(compiled_now.values())
    path = written.folder / CODE / bytecode.ARCHIVE
    path.write_bytes(changed(path.read_bytes()))
    after, compiled_now = run_questions(written.folder, JOBS)
    assert after == before and all(compiled_now.values())


def test_a_rebuild_without_the_servers_python_runs_from_source_and_says_so(written, tmp_path, monkeypatch):
    before, _ = run_questions(written.folder, JOBS)
    monkeypatch.setattr(bytecode, "SERVER_PYTHON", "3.999")
    _, rebuilt = build(tmp_path, own_questions())
    [note] = set(rebuilt.notes) - set(written.notes)
    assert "Python 3.999" in note and not (written.folder / CODE / bytecode.ARCHIVE).exists()
    assert run_questions(written.folder, JOBS)[0] == before


def test_a_failure_in_an_own_family_names_its_line(tmp_path):
    source = (Path(__file__).with_name("own_family.py")).read_text("utf-8")
    failing = 'Whole(0.5 if "exactam_code" in __file__ else a + b)'
    (family := tmp_path / "mine.py").write_text(source := source.replace("Whole(a + b)", failing), "utf-8")
    line = source[: source.index(failing)].count("\n") + 1
    with compiled_for_this_python():
        _, written = build(tmp_path, [{"id": "typed", "form": "kinds/all"}], code=[family])
    with pytest.raises(
        AssertionError, match=rf"failed on seed 1: exactam_own_mine_\w+\.py, line {line}: Type"
    ):
        run_questions(written.folder, JOBS)
