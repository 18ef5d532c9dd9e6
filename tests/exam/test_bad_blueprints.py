import json
import tomllib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from exactam.building import load_plan
from exactam.errors import InputError
from exactam.exam.blueprint import Blueprint, Entry
from exactam.forms.reading import fields

TREE = '[[problems]]\nform = "game-tree/pruning"\n'


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            '[[problems]]\nform = "game-tree/prunning"',
            'problems[0].form: unknown form "game-tree/prunning". Did you mean "game-tree/pruning"?',
        ),
        ('[[problems]]\nform = "game-tree"', "is a family"),
        (TREE + "options = { dept = 3 }", 'Did you mean "depth"?'),
        (TREE + 'options = { depth = "deep" }', "problems[0].options.depth: "),
        (TREE + "options = { depth = 99 }", "must be at most"),
        (TREE + "count = 1000000", "problems[0].count: this must be at most 500"),
        (TREE + "count = [1, 2]", 'needs "total"'),
        ("total = 9\n" + TREE + "count = [1, 2]", "total: the counts give from 1 to 2 problems, not 9"),
        (TREE + 'parts = ["prune"]', 'problems[0].parts: unknown part "prune". Did you mean "pruned"?'),
        (TREE + 'format = "choice"\nparts = ["pruned", "leaves"]', "give each other away"),
        (TREE + "points = 0", "problems[0].points: "),
        (TREE + 'id = "a"\n' + TREE + 'id = "a"', "problems[1].id: "),
        (TREE + 'id = "../up"', "small letters, digits and hyphens"),
        (TREE + "instance = { tree = [[1], []] }", "problems[0].instance.tree[1]: "),
        (TREE + "answer = 1", 'problems[0].answer: this goes only with a "question"'),
        ('[[problems]]\nfamily = "pinhole"\ncount = 50', "50 different forms are wanted"),
        ('[[problems]]\nquestion = "?"', 'problems[0]: "answer" is missing'),
        (
            '[[problems]]\nquestion = "?"\nanswer = "c"\nchoices = ["x", "y"]',
            'problems[0].answer: unknown choice "c"',
        ),
        ('[[problems]]\nquestion = "?"\nanswer = "x"\nchoices = ["x", "x"]', "two of these are the same"),
        ('[[problems]]\nquestion = "$\\beta$?"\nanswer = 1', "put maths in single quotes"),
        ('[[problems]]\nquestion = "$2 \\times 3$?"\nanswer = 6', "swallowed a backslash"),
        ("[[problems]]\nquestion = '$\\input{x}$'\nanswer = 1", "\\input is not among the commands"),
        ("[[problems]]\nquestion = '$^^5cinput$'\nanswer = 1", "cannot stand in maths"),
        ("course = “AI”", "There stands a left double quotation mark"),
        ("[[problems]\n", "not valid TOML"),
        ("", '"problems" is missing'),
        ("x = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[-30:],
)
def test_one_message_names_the_file_place_and_cause(plan_of, body, message):
    with pytest.raises(InputError) as refusal:
        plan_of(body)
    assert refusal.value.file.endswith("exam.toml")
    assert message in str(refusal.value)


def test_a_blueprint_as_people_save_it_reads_the_same(tmp_path):
    clean = f'title = "T"\nseed = "12"\nformat = "choice"\n{TREE}options = {{ depth = 3 }}\n'
    untidy = clean.replace("title", "Title").replace('"12"', "12").replace("choice", " Choice")
    untidy = (
        untidy.replace("game-tree", "Game_Tree").replace("depth = 3", 'DEPTH = "3"').replace("\n", "\r\n\r\n")
    )
    files = {"a.toml": clean, "b.toml": "\ufeff" + untidy, "c.json": json.dumps(tomllib.loads(clean))}
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    first, *others = (load_plan(tmp_path / name).deal("ann") for name in files)
    assert others == [first, first]


WORDS = ["game-tree/pruning", "pinhole", "choice", "all", "values", "$x$", "1/0", "2027-03-01T09:00", "", "a"]
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 4)
    | st.floats()
    | st.sampled_from(WORDS)
    | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["depth", "tree", "opens", "paper", "x"]), inner, max_size=2)
    ),
    max_leaves=6,
)


def changes(record):
    return st.dictionaries(st.sampled_from(list(fields(record))), VALUES, max_size=2)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    changes(Blueprint),
    st.sampled_from([{"form": "game-tree/pruning"}, {"question": "?", "answer": 1}, {}]),
    changes(Entry),
)
def test_any_data_gives_a_plan_or_a_message(tmp_path, top, entry, more):
    path = tmp_path / "fuzz.json"
    path.write_text(json.dumps({"title": "T", "seed": "s", "problems": [entry | more]} | top))
    try:
        assert load_plan(path).deal("ann")
    except InputError as error:
        assert error.file
