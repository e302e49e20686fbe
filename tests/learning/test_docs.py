import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from matchwits import BranchingBoard, Nim
from matchwits.players import TablePlayer

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(("page", "examples"), [("library.md", 40), ("show-a-class.md", 8)])
def test_the_examples_run(page, examples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > examples) == (0, True)


@pytest.mark.parametrize("page", ["games.md", "machines.md", "players.md"])
def test_the_commands_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in blocks(page, "console")[0].splitlines():
        assert cli(*shlex.split(line.removeprefix("$ matchwits"))).exit_code == 0, line


def test_the_example_files_read():
    assert BranchingBoard(blocks("games.md", "text")[0]).title == "The park"
    table = TablePlayer(blocks("players.md", "text")[0])
    assert table.weights(Nim(6), Nim(6).start) == {"2": 1}


@pytest.mark.parametrize(
    ("page", "index", "source"),
    [
        ("own-game.md", 0, "examples/chomp.py"),
        ("show-a-class.md", 0, "src/matchwits/learning/simple.py"),
        ("show-a-class.md", 1, "src/matchwits/solver/minimax.py"),
    ],
)
def test_a_listing_is_the_real_code(page, index, source):
    assert (DOCS.parent / source).read_text("utf-8").endswith(blocks(page, "python")[index])


def test_the_commands_for_chomp_run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(DOCS.parent / "examples", "examples")
    for line in blocks("own-game.md", "console")[0].splitlines():
        result = cli(*shlex.split(line.removeprefix("$ matchwits")), input="")
        assert result.exit_code == 0 and "chomp" in result.output.lower(), line
