import doctest
import re
import shlex
from pathlib import Path

import pytest

from matchwits import BranchingBoard, Nim
from matchwits.players import TablePlayer

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_library_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(DOCS / "library.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 20) == (0, True)


@pytest.mark.parametrize("page", ["games.md", "machines.md", "players.md"])
def test_the_commands_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in blocks(page, "console")[0].splitlines():
        assert cli(*shlex.split(line.removeprefix("$ matchwits"))).exit_code == 0, line


def test_the_example_files_read():
    assert BranchingBoard(blocks("games.md", "text")[0]).title == "The park"
    table = TablePlayer(blocks("players.md", "text")[0])
    assert table.weights(Nim(6), Nim(6).start) == {"2": 1}
