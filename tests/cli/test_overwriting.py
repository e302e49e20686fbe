"""Whatever a command would overwrite is kept beside it."""

import errno
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from matchwits import MatchwitsError, load, preset
from matchwits._files import write_atomically
from matchwits._keeping import keeping

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and devices")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def trained():
    """The contents of m.json, a ladder that has learned to win."""
    machine = preset("ladder", seed=1)
    machine.train("coach", until_unbeatable=True)
    machine.save("m.json")
    return Path("m.json").read_bytes()


@pytest.fixture
def told():
    copies = []
    with keeping(lambda path, copy: copies.append(copy.name)):
        yield copies


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def test_quitting_at_once_keeps_the_trained_machine(cli, trained):
    result = cli("play", "hexapawn", "--save", "m.json", "--json", input="quit\n")
    assert result.exit_code == 0 and json.loads(result.stdout)["games"] == 0
    assert "m.json was there already. The old one is kept as m-old-1.json." in result.stderr
    assert files()["m-old-1.json"] == trained and load("m.json").game.title == "Hexapawn"


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("show ladder --out a.csv", "a.csv"),
        ("show ladder --out a.xlsx", "a.xlsx"),
        ("kit ladder --only labels --out a.pdf", "a.pdf"),
        ("kit ladder --counts a.csv", "a.csv"),
        ("experiment ladder --machines 2 --games 2 --seed 1 --csv a.csv", "a.csv"),
        ("experiment ladder --machines 2 --games 2 --seed 1 --svg a.svg", "a.svg"),
        ("examine class --pile 6 --jobs 1 --out a.html", "a.html"),
        ("examine class --pile 6 --jobs 1 --out a.html", "a.csv"),
    ],
)
def test_every_output_is_kept_once(cli, command, name):
    Path("class").mkdir()
    Path("class/ann.logo").write_text("TO CHOOSE :PILE\n10 OUTPUT 1\nEND\n")
    Path(name).write_bytes(b"filled in by hand")
    copy = name.replace(".", "-old-1.")
    result = cli(*command.split())
    assert result.exit_code < 2 and f"kept as {copy}" in result.stderr
    assert files()[copy] == b"filled in by hand" != files()[name]
    names = set(files())
    assert "kept" not in cli(*command.split()).stderr and set(files()) == names


def test_each_overwrite_has_its_own_copy_and_none_is_kept_twice(cli):
    for text in ("one", "two", "three", "two"):
        Path("a.csv").write_text(text)
        said = cli("show", "ladder", "--out", "a.csv").stderr
    assert "kept as a-old-2.csv" in said
    Path("a-old-1.csv").rename("first.csv")
    Path("a.csv").write_text("four")
    cli("show", "ladder", "--out", "a.csv")
    kept = {name: data for name, data in files().items() if "old" in name}
    assert kept == {"a-old-2.csv": b"two", "a-old-3.csv": b"three", "a-old-4.csv": b"four"}


def test_a_workbook_is_told_by_its_cells_and_not_its_date(cli):
    def resave(part, change):
        with zipfile.ZipFile("a.xlsx") as book:
            parts = {name: book.read(name) for name in book.namelist()}
        with zipfile.ZipFile("a.xlsx", "w") as book:
            for name, data in (parts | {part: parts[part].replace(*change)}).items():
                book.writestr(name, data)
        return cli("show", "ladder", "--out", "a.xlsx").stderr

    cli("show", "ladder", "--out", "a.xlsx")
    assert "kept" not in resave("docProps/core.xml", (b">20", b">19"))
    assert "kept as a-old-1.xlsx" in resave("xl/worksheets/sheet1.xml", (b"<v>1<", b"<v>7<"))


@pytest.mark.parametrize(
    "command",
    [
        "train m.json --games 1500",
        "train ./m.json --games 3 --pile 9 --seed 2 --mend",
        "play m.json --games 2",
        "play ladder --first m.json --second random --games 5",
        "play m.json --first machine --second Ann --games 2",
    ],
)
def test_going_on_learning_leaves_no_copy(cli, trained, command):
    before = load("m.json").games
    result = cli(*command.split(), "--save", "m.json", input="1\n1\nyes\n" * 2)
    assert result.exit_code == 0 and [*files()] == ["m.json"] and load("m.json").games > before


@pytest.mark.parametrize(
    "command",
    [
        "train ladder --games 5",
        "train m.json --games 5 --pile 5",
        "train m.json --games 5 --rule reward",
        "audit m.json counts.csv",
        "kit m.json --colours red,pink,blue",
        "play ladder --games 3",
        "play ladder --first machine --second Ann --games 3",
        "play ladder --pile 5 --first m.json --second random",
    ],
)
def test_any_other_save_leaves_one_copy(cli, trained, command):
    cli("show", "ladder", "--out", "counts.csv")
    seed = [] if command.startswith("kit") else ["--seed", 1]
    result = cli(*command.split(), *seed, "--save", "m.json", input="1\n1\nyes\n" * 20)
    assert result.exit_code == 0 and result.stderr.count("kept as") == 1
    assert set(files()) == {"counts.csv", "m.json", "m-old-1.json"}
    assert files()["m-old-1.json"] == trained
    assert "--games 3" not in command or load("m.json").games == 3


def test_mending_keeps_the_damaged_machine(cli):
    machine = preset("ladder")
    machine.set_beads("9", {"1": 0})
    machine.save("m.json")
    cli("train", "m.json", "--mend", "--save", "m.json")
    assert [load(name).boxes["9"]["1"] for name in ("m-old-1.json", "m.json")] == [0, 1]


def test_shrinking_between_games_keeps_the_bigger_machine(cli, trained):
    before, typed = load("m.json"), "1\n1\nset pile 5\n1\nyes\n1\nno\n"
    sides = ("--first", "machine", "--second", "Ann")
    result = cli("play", "m.json", *sides, "--save", "m.json", input=typed)
    assert "so it forgets" in result.stderr and len(files()) == 2
    kept = load("m-old-1.json")
    assert (kept.boxes, kept.games) == (before.boxes, before.games + 1)


def test_shrinking_and_new_starting_beads_are_explained(cli):
    machine = preset("ladder")
    for box in ("2", "6", "9"):
        machine.set_beads(box, {"1": 0})
    machine.save("m.json")
    assert "no place for 2 boxes" in cli("show", "m.json", "--pile", 5).stderr
    assert "no place for 1 box " in cli("show", "m.json", "--pile", 8).stderr
    assert not cli("show", "m.json", "--pile", 12, "--layout", "all").stderr
    result = cli("show", "m.json", "--start-beads", 5, "--json")
    assert json.loads(result.stdout)["boxes"] == machine.boxes
    assert "starting beads do not change" in result.stderr
    preset("ladder").save("m.json")
    result = cli("show", "m.json", "--start-beads", 5, "--json")
    assert json.loads(result.stdout)["boxes"]["1"] == {"1": 5} and not result.stderr


def test_a_program_that_saves_in_a_loop_gets_no_copies(cli, trained):
    cli("show", "m.json")
    preset("hexapawn").save("m.json")
    assert [*files()] == ["m.json"]


def test_what_another_program_wrote_between_two_saves_is_kept(told):
    Path("a.txt").touch()
    for data in (b"1", b"2"):
        write_atomically("a.txt", data)
    Path("a.txt").write_bytes(b"theirs")
    write_atomically("a.txt", b"3")
    assert files() == {"a.txt": b"3", "a-old-1.txt": b"theirs"} and told == ["a-old-1.txt"]


@pytest.mark.parametrize("stop", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize("step", range(4))
def test_a_full_disk_or_ctrl_c_at_any_step_changes_nothing(told, monkeypatch, step, stop):
    Path("a.txt").write_bytes(b"old")
    steps = iter(range(10))

    def failing(real):
        def call(*args, **more):
            if next(steps) == step:
                raise stop
            return real(*args, **more)

        return call

    for owner, name in ((os, "fsync"), (Path, "touch"), (Path, "replace")):
        monkeypatch.setattr(owner, name, failing(getattr(owner, name)))
    with pytest.raises((MatchwitsError, KeyboardInterrupt)):
        write_atomically("a.txt", b"new")
    assert files() == {"a.txt": b"old"} and not told


def test_a_read_only_folder_is_refused_before_the_games(cli, trained, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # even for root
    result = cli("play", "ladder", "--save", "m.json")
    assert (result.exit_code, result.stdout) == (2, "") and "read-only" in result.stderr
    assert files() == {"m.json": trained}


@posix
def test_a_link_stays_a_link_and_the_copy_is_beside_the_real_file(cli, trained):
    Path("desk").mkdir()
    Path("desk/link.json").symlink_to("../m.json")
    cli("train", "desk/link.json", "--games", 1, "--save", "m.json")
    learned = files()["m.json"]
    cli("train", "hexapawn", "--games", 1, "--save", "desk/link.json")
    assert Path("desk/link.json").is_symlink() and len([*Path("desk").iterdir()]) == 1
    assert len(files()) == 2 and files()["m-old-1.json"] == learned != trained


@posix
def test_the_longest_name_can_be_kept(told):
    name = "é" * 125 + ".json"
    Path(name).write_bytes(b"old")
    write_atomically(name, b"new")
    assert files() == {name: b"new", "é" * 110 + "-old-1.json": b"old"}


@posix
def test_standard_output_is_written_to_and_never_replaced():
    code = "from matchwits.cli import main; main()"
    args = ["train", "ladder", "--games", "2", "--json", "--save", "/dev/stdout"]
    piped = subprocess.run([sys.executable, "-c", code, *args], capture_output=True, check=True)
    assert json.loads(piped.stdout.partition(b"\n")[2])["format"] == "matchwits-machine"
    Path("log").write_bytes(b"before ")
    with Path("log").open("ab") as log:
        write_atomically(f"/dev/fd/{log.fileno()}", b"after")
    assert files() == {"log": b"before after"}
