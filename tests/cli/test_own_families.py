import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from exactam.building import load_plan

BLUEPRINT = 'title = "T"\nseed = "s"\ncode = ["line_fit.py"]\n[[problems]]\nform = "line-fit/loss"\n'


@pytest.fixture
def family(exactam):
    exactam("new", "Line Fit")
    Path("b.toml").write_text(BLUEPRINT)
    return Path("line_fit.py")


def edit(family, old, new):
    assert old in family.read_text()
    family.write_text(family.read_text().replace(old, new))


def line_of(family, text):
    return next(number for number, line in enumerate(family.read_text().splitlines(), 1) if text in line)


def test_the_new_family_passes_its_test_and_the_report(exactam, family):
    run = subprocess.run([sys.executable, "-m", "pytest", "test_line_fit.py"], capture_output=True, text=True)
    assert "1 passed" in run.stdout
    assert "Every guarantee holds" in exactam("check", "line-fit", "--code", family, "--count", 300).stdout


def test_it_reaches_solve_and_every_target(exactam, family):
    Path("one.toml").write_text('family = "line-fit"\n[instance]\nw = 1\nb = 0\npoints = [[0, 1], [1, 3]]')
    assert json.loads(exactam("solve", "one.toml", "--code", family, "--json").stdout)["facts"]["keys"] == {
        "loss": "5/2"
    }
    Path("b.toml").write_text(BLUEPRINT + '[[problems]]\nform = "line-fit/loss"\nformat = "choice"')
    targets = ["prairielearn", "latex", "pdf", "canvas", "moodle"]
    exactam("build", "b.toml", "--versions", 2, *(f"--to={target}" for target in targets))
    assert {path.name for path in Path("output").iterdir()} >= set(targets)
    assert family.read_text() in [
        path.read_text("utf-8") for path in Path("output/prairielearn").rglob("*.py")
    ]


def test_a_recipe_reaches_a_fresh_process(family):
    plan = load_plan(Path("b.toml"))
    script = (
        "import pickle, sys; print(pickle.load(sys.stdin.buffer).deal('ann')[0].problem['parts'][0]['key'])"
    )
    key = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(plan))
    assert key.decode().strip() == plan.deal("ann")[0].problem["parts"][0]["key"]


def test_only_named_files_are_run(exactam, family):
    Path("other.py").write_text("open('ran', 'w')")
    exactam("build", "b.toml", "--to", "moodle")
    assert not Path("ran").exists()
    assert "unknown form" in exactam("show", "line-fit/loss", code=1).stderr


def test_a_rare_failure_is_reported_with_form_seed_and_line(exactam, family):
    edit(family, "{dec(Q(squares, n))}", "{dec(Q(squares, n))}{1 // (squares != 57)}")
    message = exactam("build", "b.toml", "--to", "prairielearn", code=1).stderr
    assert "line-fit/loss failed on " in message and "seed " in message
    assert f"line_fit.py, line {line_of(family, '!= 57')}: ZeroDivisionError" in message
    assert not Path("output").exists()


def test_an_import_that_prairielearn_lacks_is_reported(exactam, family):
    edit(family, "from typing", "import typst\nfrom typing")
    message = exactam("build", "b.toml", "--to", "prairielearn", code=1).stderr
    assert f"line_fit.py: line {line_of(family, 'typst')}: line-fit/loss imports typst" in message


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def loss(", "def loss((", "line_fit.py, line "),
        ('"line-fit/loss", "Mean', '"game-tree/pruning", "Mean', "already a form"),
        ('"line-fit/loss", "Mean', '"../x", "Mean', "should look like"),
        ("@form(", "# @form(", "declares no form"),
    ],
)
def test_a_broken_file_gets_one_message(exactam, family, old, new, message):
    edit(family, old, new)
    assert message in exactam("build", "b.toml", code=1).stderr


@pytest.mark.parametrize("name", ["game-tree", "json", "../up", "line-fit"])
def test_new_refuses_a_name_that_would_clash(exactam, family, name):
    before = sorted(Path().iterdir())
    assert "Error" in exactam("new", name, code=1).stderr
    assert sorted(Path().iterdir()) == before


def test_an_installed_package_adds_a_family(family):
    Path("site/pack-1.dist-info").mkdir(parents=True)
    Path("site/pack-1.dist-info/METADATA").write_text("Name: pack\nVersion: 1\n")
    Path("site/pack-1.dist-info/entry_points.txt").write_text("[exactam.families]\nline-fit = pack.fit\n")
    Path("site/pack").mkdir()
    Path("site/pack/__init__.py").touch()
    family.rename("site/pack/fit.py")
    Path("b.toml").write_text(BLUEPRINT.replace('code = ["line_fit.py"]\n', ""))
    path = os.pathsep.join(["site", os.environ.get("PYTHONPATH", "")])
    subprocess.run(
        [sys.executable, "-m", "exactam", "build", "b.toml"],
        env=os.environ | {"PYTHONPATH": path},
        check=True,
    )
    assert list(Path("output/prairielearn/serverFilesCourse").rglob("pack/fit.py"))
