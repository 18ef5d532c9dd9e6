"""The docs' examples run, their links lead somewhere, and what is generated is up to date."""

import re
import runpy
import shlex
import tomllib
from pathlib import Path

import pytest

from exactam.building import load_plan
from exactam.cli import main
from exactam.exam.blueprint import Blueprint, Entry
from exactam.exam.online import Online
from exactam.exam.printing import Printing
from exactam.forms.reading import fields

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, pages=PAGES):
    return [
        code
        for page in pages
        for code in re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)
    ]


@pytest.mark.parametrize("code", blocks("toml"), ids=lambda code: code[:24])
def test_each_blueprint_loads(exactam, code):
    exactam("new", "regression")
    given = tomllib.loads(code)
    top = "".join(f'{key} = "x"\n' for key in ("title", "seed") if key not in given)
    Path("b.toml").write_text(
        top + code + '[[problems]]\nform = "fairness/parity"' * ("problems" not in given), "utf-8"
    )
    assert load_plan(Path("b.toml")).deal("ann")


@pytest.mark.parametrize(
    "path", sorted((ROOT / "examples").glob("practice*.toml")), ids=lambda path: path.stem
)
def test_each_practice_sheet_loads(path):
    assert len(load_plan(path).deal("ann")) >= 5


def test_each_command_line_parses():
    lines = [shlex.split(line, comments=True) for code in blocks("sh") for line in code.splitlines()]
    commands = [words[1:] for words in lines if words[:1] == ["exactam"]]
    assert len(commands) > 5
    for name, *arguments in commands:
        main.get_command(None, name).make_context(name, arguments)


def test_the_api_example_runs(exactam):
    exactam("init")
    [code] = blocks("python", [ROOT / "docs/python-api.md"])
    Path("example.py").write_text(code)
    runpy.run_path("example.py")
    assert len(list(Path("output/pdf/papers").iterdir())) == 2


def test_the_tutorial_shows_what_new_writes_in_under_60_lines(exactam):
    exactam("new", "regression")
    [code] = blocks("python", [ROOT / "docs/own-families.md"])
    assert code == Path("regression.py").read_text("utf-8")
    assert len(code.splitlines()) < 60


@pytest.mark.parametrize(
    ("record", "page"),
    [(Blueprint, "blueprints"), (Entry, "blueprints"), (Printing, "paper-exams"), (Online, "prairielearn")],
)
def test_every_blueprint_key_is_documented(record, page):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    assert [name for name in fields(record) if not re.search(rf"`{name}`|\b{name} =", text)] == []


def test_links_lead_somewhere():
    for page in [*PAGES, *(ROOT / "docs/forms").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_catalogue_is_up_to_date():
    written = {page.name: page.read_text("utf-8") for page in (ROOT / "docs/forms").glob("*.md")}
    assert written == runpy.run_path(ROOT / "docs/catalogue.py")["pages"](), "run `make catalogue`"
