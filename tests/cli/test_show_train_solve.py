import csv
import json
import shlex
import signal
import subprocess
import sys

import pytest

from matchwits import PRESETS, Machine, load, preset


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def as_json(cli):
    def run(line):
        result = cli(*shlex.split(line), "--json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return run


@pytest.mark.parametrize("name", PRESETS)
def test_show_lists_every_box_and_ends_with_the_status(cli, as_json, name):
    machine, shown = preset(name), as_json(f"show {name}")
    assert (shown["boxes"], shown["games"], shown["unbeatable"]) == (machine.boxes, 0, False)
    text = cli("show", name).stdout
    assert text.count("Box ") == len(machine.boxes)
    assert text.splitlines()[-1] == machine.status.sentence


def test_a_bead_has_a_letter_as_well_as_a_colour(cli, monkeypatch):
    assert "1 (P)   2 (R)   3 (G)" in cli("show", "ladder").stdout
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "m(P)\x1b[0m" in cli("show", "ladder").stdout


def test_show_writes_the_counts(cli, tmp_path):
    assert cli("show", "cups", "--out", "counts.csv").exit_code == 0
    rows = csv.DictReader((tmp_path / "counts.csv").read_text("utf-8-sig").splitlines())
    assert sum(int(row["beads"]) for row in rows) == 26


def test_train_reports_this_run_and_the_total(cli, as_json):
    first = as_json("train ladder --pile 5 --until-unbeatable --seed 1 --save m.json")
    assert (first["unbeatable"], first["losses"], first["stopped"]) == (True, 5, "unbeatable")
    grown = as_json("train m.json --pile 9 --against perfect --until-unbeatable --save m.json")
    assert (grown["losses"], grown["games"]) == (9, first["games"] + grown["wins"] + 9)
    assert cli("show", "m.json").stdout.endswith("It always leaves a multiple of 4.\n")


def test_the_same_seed_gives_the_same_machine(as_json):
    one, same, other = (as_json(f"train menace --games 50 --seed {n}") for n in (1, 1, 2))
    assert one == same != other


def test_nothing_is_written_without_save_and_the_user_is_told(cli, tmp_path):
    preset("ladder").save("m.json")
    assert "--save" in cli("train", "m.json", "--games", 5).stderr
    assert (load("m.json").games, len(list(tmp_path.iterdir()))) == (0, 1)


def test_a_table_can_be_the_trainer(as_json, tmp_path):
    (tmp_path / "mine.txt").write_text("with 1 take 1\nwith 2 take 2\nwith 3 take 3")
    run = as_json("train ladder --pile 4 --against mine.txt --games 20")
    assert (run["losses"], run["state"]) == (20, "dead")


@pytest.mark.parametrize(
    ("line", "stopped"),
    [
        ("ladder --seat second", "lost-seat"),
        ("hexapawn --seat first --layout all", "lost-seat"),
        ("menace --against perfect", "dead"),
        ("menace --against perfect --save 'my menace.json'", "dead"),
        ("ladder --rule michie --reach all --against perfect --start-beads 1", "damaged"),
        ("ladder --against smart", "stuck"),
        ("ladder --loss 0 --win 1", "stuck"),
    ],
)
def test_train_says_why_it_stopped_and_the_way_on_works(cli, as_json, line, stopped):
    line = f"train {line} --until-unbeatable --seed 1"
    run = as_json(line)
    assert run["stopped"] == stopped
    text = cli(*shlex.split(line)).stdout
    assert "Training stopped" in text
    assert all(way["command"] in text for way in run["ways_on"])
    first, *others = (way["command"].removeprefix("matchwits ") for way in run["ways_on"])
    assert as_json(first + " --seed 1")["unbeatable"]
    assert all(as_json(other + " --seed 1")["state"] != "dead" for other in others)


def test_mend_alone(as_json):
    machine = preset("ladder")
    machine.set_beads(9, {1: 0})
    machine.save("m.json")
    assert as_json("train m.json --mend --save m.json")["mended"] == 1
    assert load("m.json").status.state == "learning"


def test_ctrl_c_ends_training_between_games_and_saves(cli, monkeypatch):
    train = Machine.train

    def interrupted(*arguments, **options):
        signal.raise_signal(signal.SIGINT)
        return train(*arguments, **options)

    monkeypatch.setattr(Machine, "train", interrupted)
    result = cli("train", "ladder", "--games", 100_000, "--save", "m.json")
    assert (result.exit_code, load("m.json").games) == (130, 100)


@pytest.mark.parametrize(
    ("flags", "rule"),
    [
        ("ladder --keep 1 --pass-back", "slips"),
        ("ladder --pass-back --keep 1", "slips"),
        ("--keep 1 --pass-back ladder", "slips"),
        ("ladder --keep 1 --pass-back yes", "slips"),
        ("cups", "slips"),
        ("cups --keep 0 --no-pass-back", "sweets"),
        ("cups --keep 0 --pass-back no", "sweets"),
        ("ladder --win 3 --draw 1 --loss -1 --reach all --start-beads 4,3,2,1", "michie"),
    ],
)
def test_a_rule_from_its_fields(as_json, flags, rule):
    assert as_json(f"show {flags}")["rule"] == rule


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("nim", {"winner": "first", "best_moves": ["1"], "value": 1, "distance": 11}),
        ("nim --pile 1000000", {"winner": "second", "value": -1, "distance": 500_000}),
        ("nim --pile 3,4,5 --take any", {"winner": "first", "best_moves": ["a2"]}),
        ("nim --position 50", {"winner": "first", "best_moves": ["2"]}),
        ("cups --position 2 --turn second", {"winner": "second", "best_moves": ["1"]}),
        ("hexapawn", {"winner": "second"}),
        ("hexapawn --size 5x5", {"winner": "first"}),
        ("hexapawn --position BBB/W../.WW", {"turn": "second", "best_moves": ["b3xa2"]}),
        ("hexapawn --position B../.WB/...", {"turn": "second", "distance": 1}),
        ("menace", {"winner": "draw", "value": 0}),
        ("menace --position XXX/OO./...", {"winner": "first", "best_moves": [], "distance": 0}),
        ("nim --board volcano", {"winner": "first", "best_moves": ["palms"]}),
    ],
)
def test_solve(cli, as_json, line, expected):
    assert as_json(f"solve {line}").items() >= expected.items()
    assert expected.get("winner", "second") in cli("solve", *line.split()).stdout


def test_solve_imports_nothing_heavy():
    script = "import sys, matchwits.cli.commands.solve; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert not {"rich", "jinja2", "numpy", "matchwits.draw"} & set(loaded.stdout.split())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("show ludo", "The presets are"),
        ("show hexapawn --size 9x9", "too big"),
        ("show hexapawn --size big", "rows x columns"),
        ("show hexapawn --pile 5", "Leave that setting out"),
        ("show ladder --start-beads COW", "whole number"),
        ("show ladder --start-beads -1", "whole number"),
        ("show ladder --out counts.doc", ".csv or .xlsx"),
        ("show diary.json", "not a Matchwits machine"),
        ("show nim --board diary.json", "Line 1"),
        ("show nim --board absent.txt", "Cannot read"),
        ("train ladder", "--games 100"),
        ("train ladder --games -1", "whole number"),
        ("train ladder --games 1 --against COW", "semi-smart"),
        ("train ladder --games 9999999 --save diary.json", "not been overwritten"),
        ("train ladder --games 9999999 --save no/such/m.json", "folder that exists"),
        ("train ladder --games 9999999 --save ''", "folder that exists"),
        ("train ladder.json --last loses --games 1 --save ladder.json", "another name"),
        ("solve hexapawn --size 9x9", "too big"),
        ("solve menace --position COW", "not a position"),
        ("play ladder --save diary.json", "not been overwritten"),
        ("play nim --pile 1000000", "too big"),
        ("play nim --first Jon --second Bill --save m.json", "bead machine"),
        ("play nim --first Jon --second absent.txt", "Cannot read"),
        ("play nim --first Jon --second coach", "train"),
        ("play nim --first random --second smart --pile 1000000000", "smaller pile"),
        ("play hexapawn --first Jon --second ladder.json", "own game"),
        ("play hexapawn --size 9x9 --first Jon --second smart", "too big"),
    ],
)
def test_bad_input_is_one_line_and_loses_nothing(cli, tmp_path, line, message):
    (tmp_path / "diary.json").write_text("Dear diary")
    preset("ladder").save("ladder.json")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = cli(*shlex.split(line))
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_missing_machine_names_the_presets(cli):
    result = cli("show")
    assert result.exit_code == 2
    assert "hexapawn" in result.stderr
