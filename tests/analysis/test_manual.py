import doctest
from pathlib import Path

import pytest


@pytest.mark.parametrize("name", ["forecasts.md", "experiments.md"])
def test_the_examples_run(name):
    found = doctest.testfile(str(Path(__file__).parents[2] / "docs" / name), module_relative=False)
    assert found.attempted and not found.failed
