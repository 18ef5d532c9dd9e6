import csv
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from exactam.cli import main

TREE = '[[problems]]\nform = "game-tree/pruning"\noptions = { branching = 3, depth = 2 }\n'


class Desk:
    """An instructor's folder, with a blueprint in it and commands run there."""

    tree = TREE

    def blueprint(self, problems=TREE, top="", *, name="exam.toml", title="Exam 3", seed="a secret seed"):
        Path(name).write_text(f"title = '{title}'\nseed = '{seed}'\n{top}\n{problems}", "utf-8")

    def run(self, command, status=0):
        result = CliRunner().invoke(main, command.split(), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    def build(self, options="", status=0, *, to="latex", name="exam.toml"):
        return self.run(f"build {name} --to {to} --jobs 1 {options}", status)

    def write(self, name, rows):
        with Path(name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)

    def roster(self, ids, name="class.csv"):
        self.write(name, [["id", "name"], *([one, f"Student {one}"] for one in ids)])

    def read(self, pattern):
        [path] = Path().glob(pattern)
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def pages(self, pattern):
        [path] = Path().glob(pattern)
        return [page.extract_text() for page in PdfReader(path).pages]

    def files(self, folder="output"):
        return {path.as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Desk()


@pytest.fixture(params=["typst", "latex"])
def engine(request):
    if request.param == "latex" and not shutil.which("pdflatex"):
        pytest.skip("TeX is not installed")
    return request.param
