import pytest

from exactam.building import load_plan


@pytest.fixture
def plan_of(tmp_path):
    """The plan of a blueprint whose title and seed are filled in."""

    def plan(body, sitting="main", top='title = "Exam"\nseed = "secret"\n'):
        (tmp_path / "exam.toml").write_text(top + body, "utf-8")
        return load_plan(tmp_path / "exam.toml", sitting)

    return plan
