import pytest

from exactam.errors import InputError
from exactam.exam.output import Output


def build(folder, files, owner="exam", force=False, fail=None):
    with Output(force=force) as output:
        staged = output.stage(folder, owner).staged
        for name, text in files.items():
            (staged / name).write_text(text)
        if fail:
            raise fail


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.name != ".exactam-files.json"}


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError])
def test_a_failed_build_leaves_the_earlier_one_whole(tmp_path, failure):
    build(tmp_path, {"a": "old"})
    with pytest.raises(failure):
        build(tmp_path, {"a": "new", "b": "new"}, fail=failure)
    assert contents(tmp_path) == {"a": "old"}


def test_what_a_killed_build_left_is_cleared_by_the_next(tmp_path):
    (Output().stage(tmp_path, "exam").staged / "key").write_text("secret")
    build(tmp_path, {"a": "1"})
    assert contents(tmp_path) == {"a": "1"}


def test_only_its_own_unedited_files_are_removed(tmp_path):
    build(tmp_path, {"stale": "1", "edited": "1"})
    build(tmp_path, {"other": "1"}, owner="quiz")
    (tmp_path / "edited").write_text("mine")
    (tmp_path / "notes").write_text("mine")
    build(tmp_path, {"new": "2"})
    assert contents(tmp_path) == {"edited": "mine", "notes": "mine", "other": "1", "new": "2"}


def test_an_edit_is_replaced_only_when_asked(tmp_path):
    build(tmp_path, {"a": "1", "b": "1"})
    (tmp_path / "b").write_text("mine")
    with pytest.raises(InputError, match="edited since it was built"):
        build(tmp_path, {"a": "2", "b": "2"})
    assert contents(tmp_path) == {"a": "1", "b": "mine"}
    build(tmp_path, {"a": "2", "b": "2"}, force=True)
    assert contents(tmp_path) == {"a": "2", "b": "2"}
