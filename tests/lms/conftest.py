import json

import pytest

from exactam import list_forms
from exactam.building import load_plan

AWKWARD = r"""
[[problems]]
question = 'Is <b>&amp; \(x\) {1:NUMERICAL:=1} {#1} $$ ]]> a set such as $\{1, \frac{1}{2}\}$?'
choices = ['a } # ~ & < \', '=1', '%50% off', '$\{2\}$']
answer = '=1'

[[problems]]
question = "Nothing?"
answer = 0

[[problems]]
question = "A seventh?"
answer = "1/7"
"""


@pytest.fixture(scope="session")
def every_form(tmp_path_factory):
    """A homework with each form as entry, then some awkward fixed questions."""
    path = tmp_path_factory.mktemp("lms") / "homework.toml"
    entries = "".join(f"[[problems]]\nform = {json.dumps(name)}\n" for name in list_forms())
    path.write_text(f'title = "A/B <i>&"\nseed = "secret-seed"\nkind = "homework"\n{entries}{AWKWARD}')
    return load_plan(path)
