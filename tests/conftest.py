import os

import pytest
from click.testing import CliRunner
from hypothesis import settings

from exactam.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("EXAMPLES", 100)),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With NO_SKIPS set, only the checks that need a running PrairieLearn may skip."""
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS") and "PRAIRIELEARN_URL" not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"skipped, which NO_SKIPS forbids: {report.longrepr}"
    return report


@pytest.fixture
def exactam(tmp_path, monkeypatch):
    """Run a command in an empty folder, expecting an exit code. An unhandled exception fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return run
