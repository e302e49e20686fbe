import os

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from matchwits.cli import main

pytest_plugins = ["browsing"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture
def cli():
    """Runs the command line in this process: cli("show", "ladder", input="1\\n")."""

    def run(*args, input=None):
        return CliRunner().invoke(main, [str(a) for a in args], input, catch_exceptions=False)

    return run


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("MATCHWITS_NO_SKIPS"):
        report.outcome = "failed"
    return report
