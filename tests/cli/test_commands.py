import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import jsonschema
import pytest

from exactam import __version__
from exactam.cli import main
from exactam.starters import examples

CORE = [
    "game-tree/pruning",
    "route-choice/mixed-equilibrium",
    "gridworld/value-iteration",
    "fairness/parity",
    "pinhole/projection",
]


def test_help_has_examples_and_loads_nothing_heavy(exactam):
    assert __version__ in exactam("--version").stdout
    for name in main.list_commands(None):
        assert f"exactam {name}" in exactam(name, "--help").stdout
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "exactam", "--help"], capture_output=True, text=True
    )
    assert "click" in run.stderr
    assert not any(library in run.stderr for library in ("sympy", "numpy", "jinja2", "rich"))


def test_exit_codes(exactam):
    refused = exactam("show", "game-tree/prune", code=1)
    assert (refused.stdout, 'Did you mean "game-tree/pruning"?' in refused.stderr) == ("", True)
    assert "nothing.toml: cannot be read" in exactam("build", "nothing.toml", code=1).stderr
    assert "must be from 1 to" in exactam("show", CORE[0], "--count", 10**9, code=1).stderr
    assert "--to" in exactam("build", "exam.toml", "--to", "word", code=2).stderr


def test_list(exactam):
    listed = {one["form"]: one["family"] for one in json.loads(exactam("list", "--json").stdout)}
    assert [listed[name] for name in CORE] == [name.partition("/")[0] for name in CORE]
    assert "cutoff = equal" in exactam("list", "game-tree").stdout


@pytest.mark.parametrize("form", CORE)
def test_a_line_of_show_is_input_for_solve(exactam, form):
    lines = exactam(
        "show", form, "--seed", 4, "--count", 2, "--format", "choice", "--json"
    ).stdout.splitlines()
    first, second = map(json.loads, lines)
    assert (first["seed"], second["seed"], first["form"]) == (4, 5, form)
    assert first["workload"] > 0 and first["statement"]
    assert all(part["choices"].count(part["key"]) == 1 for part in first["parts"])
    Path("one.json").write_text(json.dumps({name: first[name] for name in ("family", "options", "instance")}))
    solved = json.loads(exactam("solve", "one.json", "--json").stdout)
    assert (solved["form"], solved["instance"]) == (form, first["instance"])


def test_every_family_has_an_example_that_solves(exactam):
    solved = [
        json.loads(exactam("solve", path, "--json").stdout) for path in (examples() / "instances").iterdir()
    ]
    assert {one["family"] for one in solved} == {
        one["family"] for one in json.loads(exactam("list", "--json").stdout)
    }


def test_init_writes_a_fresh_secret_and_overwrites_nothing(exactam):
    exactam("init"), exactam("init", "other.toml")
    first = Path("exam.toml").read_text()
    assert tomllib.loads(first)["seed"] != tomllib.loads(Path("other.toml").read_text())["seed"]
    assert "already exists" in exactam("init", code=1).stderr
    assert Path("exam.toml").read_text() == first
    Path("exam.toml").write_text(
        first.replace("# [[", "[[").replace("# question", "question").replace("# answer", "answer")
    )
    assert 'Sitting "main": 4 problems' in exactam("build", "exam.toml", "--versions", 2, "--jobs", 1).stdout
    assert len(list(Path("output/pdf/papers").glob("*.pdf"))) == 2


def test_demo(exactam):
    exactam("demo", "-o", "out")
    assert Path("out/prairielearn/infoCourse.json").is_file()
    for target, kind in (("pdf", "pdf"), ("latex", "tex")):
        for folder in ("papers", "keys", "solutions"):
            assert len(list(Path("out", target, folder).glob(f"*.{kind}"))) >= 3


def test_the_schema_takes_the_examples_and_refuses_misspellings(exactam):
    validator = jsonschema.Draft7Validator(json.loads(exactam("schema").stdout))
    validator.check_schema(validator.schema)
    exactam("init")
    for path in [Path("exam.toml"), *examples().glob("*.toml")]:
        validator.validate(tomllib.loads(path.read_text("utf-8")))
    for entry in (
        {"form": "tree"},
        {"form": CORE[0], "options": {"dept": 3}},
        {"form": CORE[0], "options": {"depth": 99}},
    ):
        assert not validator.is_valid({"title": "T", "seed": "s", "problems": [entry]})


def test_check_reports_on_a_blueprint(exactam):
    Path("b.toml").write_text(
        f'title = "<T>"\nseed = "s"\nformat = "choice"\n[[problems]]\nform = "{CORE[1]}"\ncount = 4'
    )
    found = json.loads(
        exactam("check", "b.toml", "--count", 60, "--jobs", 2, "--json", "--report", "r.html").stdout
    )
    [papers] = found["blueprints"]
    assert found["passed"]
    assert papers["copying"] == pytest.approx(papers["chance"], abs=0.08)
    page = Path("r.html").read_text("utf-8")
    assert "<svg" in page and "&lt;T&gt;" in page and "http" not in page


def test_check_sees_that_a_fixed_question_can_be_copied(exactam):
    Path("b.toml").write_text('title = "T"\nseed = "s"\n[[problems]]\nquestion = "?"\nanswer = 1')
    assert "earns 100.0%, where chance gives 0.0%" in exactam("check", "b.toml", "--count", 20).stdout


def test_a_breach_exits_1_with_a_command_that_shows_it(exactam):
    exactam("new", "toy")
    Path("toy.py").write_text(Path("toy.py").read_text().replace("Number(Q(squares, n)", "Number(Q(1, 7)"))
    lines = exactam(
        "check", "toy", "--code", "toy.py", "--count", 100, "--set", "examples=3", "--jobs", 1, code=1
    ).stdout.splitlines()
    at = next(at for at, line in enumerate(lines) if line.startswith("BREACH toy/loss, part loss, seed "))
    shown = json.loads(exactam(*shlex.split(lines[at + 1])[1:], "--json").stdout)
    assert (shown["parts"][0]["key"], shown["options"]["examples"]) == ("1/7", 3)


def test_output_depends_on_neither_gmpy2_nor_the_hash_seed_nor_the_python(tmp_path):
    """OTHER_PYTHON may name another interpreter that has exactam installed."""
    forms = json.loads(subprocess.check_output([sys.executable, "-m", "exactam", "list", "--json"]))
    entries = "".join(
        f'[[problems]]\nform = "{one["form"]}"\nformat = "{format}"\n'
        for one in forms
        for format in ("entry", "choice")
    )
    (tmp_path / "b.toml").write_text(f'title = "T"\nseed = "s"\n{entries}')
    command = "-m exactam build b.toml --to latex --to moodle --to prairielearn --versions 1 --jobs 1 -o"
    runs = [
        subprocess.Popen(
            [python, *command.split(), folder],
            cwd=tmp_path,
            env=os.environ | settings,
            stdout=subprocess.DEVNULL,
        )
        for python, folder, settings in (
            (sys.executable, "one", {"PYTHONHASHSEED": "1"}),
            (
                os.environ.get("OTHER_PYTHON", sys.executable),
                "two",
                {"PYTHONHASHSEED": "2", "SYMPY_GROUND_TYPES": "python"},
            ),
        )
    ]
    assert [run.wait() for run in runs] == [0, 0]
    one, two = (
        {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
        for folder in (tmp_path / "one", tmp_path / "two")
    )
    assert len(one) > len(forms)
    # Bytecode, and so its digest in the record of built files, depends on which Python 3.13 is installed.
    for files in (one, two):
        files.pop(Path("prairielearn/serverFilesCourse/exactam_code/main/t/bytecode.bin"), None)
        record = Path("prairielearn/.exactam-files.json")
        files[record] = re.sub(rb' *"[^"]*/bytecode\.bin": \[[^\]]*\],\n', b"", files[record])
    assert [name for name in one | two if one.get(name) != two.get(name)] == []
