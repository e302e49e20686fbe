"""A game of one's own in the forecast, the experiment, the audit and their three pages."""

import csv
import datetime
import json
import re
import shlex
from pathlib import Path

import pytest
from openpyxl import load_workbook
from visiting import Visitor

from matchwits import Machine, MatchwitsError
from matchwits.analysis import experiment, forecast
from matchwits.audit import audit, which_box
from matchwits.catalogue.own import load_game
from matchwits.sheets import read_counts, write_counts

ROOT = Path(__file__).parents[2]
CHOMP = f"{ROOT}/examples/chomp.py:Chomp"
AGAIN, COINS, PAWNS, SQUARES = (
    f"{ROOT}/tests/fixtures/odd_games.py:{name}"
    for name in ("Again", "Coins", "FirstTwoMoves", "FirstThreeSquares")
)
every_game = pytest.mark.parametrize(
    "name", [CHOMP, AGAIN, COINS, PAWNS, SQUARES], ids=lambda name: name.rpartition(":")[2]
)


def trained(name, games=25):
    machine = Machine(load_game(name), seed=1)
    machine.train("random", games)
    return machine


@every_game
@pytest.mark.parametrize("engine", ["plain", "compiled"])
def test_an_experiment_plays_as_a_match_does(name, engine):
    if engine == "compiled":
        pytest.importorskip("numba")
    for against in ("random", "coach", "self"):
        machine = Machine(load_game(name), rule="michie", seed=4)
        found = experiment(machine, against, machines=1, games=30, seed=4, engine=engine)
        machine.train(against, 30)
        assert (found.wins, found.draws) == (machine.wins, machine.draws)


def test_the_exact_forecast_agrees_with_many_machines():
    machine = Machine(load_game(AGAIN))
    outlook = forecast(machine, "coach", exact=True)
    games = outlook.median
    found = experiment(machine, "coach", machines=500, games=games, seed=1, engine="plain")
    assert outlook.method == "exact"
    assert found.unbeatable == pytest.approx(outlook.chance_unbeatable(games), abs=0.07)


def test_the_advice_for_a_saved_machine_can_be_typed(cli, tmp_path):
    Machine(load_game(COINS), rule="reward").save(tmp_path / "m.json")
    command = ("forecast", tmp_path / "m.json", "--game", COINS, "--minutes", 60)
    advice = re.findall(r"^ +(--.*)$", cli(*command).stdout, re.MULTILINE)
    assert "--rule sweets" in advice[0]
    before = json.loads(cli(*command, "--json").stdout)["lesson"]
    after = json.loads(cli(*command, *shlex.split(advice[0]), "--json").stdout)["lesson"]
    assert after["chance"] > before["chance"] + 0.2


def test_a_sweep_is_the_same_in_two_processes(cli, tmp_path):
    command = ("experiment", AGAIN, "--seat", "first,second", "--games", 10, "--seed", 1)
    files = ("--csv", tmp_path / "a.csv", "--chart", tmp_path / "a.svg")
    text = cli(*command, "--jobs", 2, *files).stdout
    assert text.startswith("<b>Again</b> [red] {0}\nThe game starts from -8;=<u>.")
    assert (tmp_path / "a.csv").read_text() == cli(*command, "--csv", "-").stdout
    assert "seat second" in (tmp_path / "a.svg").read_text()


@every_game
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_sheet_that_show_writes_passes_the_audit(cli, tmp_path, name, kind):
    machine, saved, sheet = trained(name), tmp_path / "m.json", tmp_path / f"counts.{kind}"
    machine.save(saved)
    cli("show", saved, "--game", name, "--out", sheet)
    for opened in ([name], [saved, "--game", name]):
        facts = json.loads(cli("audit", *opened, sheet, "--json").stdout)
        assert (facts["boxes"], facts["mend"]) == (machine.boxes, [])


def rewritten(machine, path, change):
    write_counts(machine, path)
    head, *rows = csv.reader(path.read_text().splitlines())
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([head, *map(change, rows)])
    return path


@pytest.mark.parametrize("shape", ["%d/%m/%Y", "%m/%d/%y", "%Y-%m-%d 00:00:00", "%d-%b-%y"])
def test_the_label_settles_a_position_that_became_a_date(tmp_path, shape):
    def dated(row):
        day, month, year = map(int, row[0].split("/"))
        date = day and month and datetime.date(2000 + year, month, day).strftime(shape)
        return [date or row[0], *row[1:]]

    machine = trained(CHOMP)
    assert read_counts(machine, rewritten(machine, tmp_path / "a.csv", dated)) == machine.boxes
    unlabelled = rewritten(machine, tmp_path / "a.csv", lambda row: dated(row)[:3])
    with pytest.raises(MatchwitsError, match=r"looks like a date.*label’s number, from 1 to"):
        read_counts(machine, unlabelled)


def test_a_date_must_fit_its_label(tmp_path):
    machine, path = trained(CHOMP), tmp_path / "a.xlsx"
    write_counts(machine, path)
    book = load_workbook(path)
    assert book.active["A2"].value == "4/4/4"
    book.active["A2"] = datetime.datetime(2004, 4, 4)
    book.active["A3"] = datetime.datetime(2004, 4, 3)
    book.active["A2"].number_format = book.active["A3"].number_format = "dd/mm/yyyy"
    book.save(path)
    with pytest.raises(MatchwitsError, match=r"xlsx: Row 3: “2004-04-03 00:00:00” looks like a"):
        read_counts(machine, path)


def test_the_colour_settles_a_move_that_became_a_date(tmp_path):
    def dated(row):
        return [row[0], "2-Jan" if row[1] == "1-2" else row[1], *row[2:]]

    machine = trained(AGAIN)
    assert read_counts(machine, rewritten(machine, tmp_path / "a.csv", dated)) == machine.boxes


@every_game
def test_each_box_is_found_by_its_position_and_by_its_name(name):
    machine = Machine(load_game(name))
    for box in machine.beads.layout.boxes:
        for asked in (box.position, box.name):
            [found] = which_box(machine, asked)
            assert (found.box, found.turned) == (box, False)
    with pytest.raises(MatchwitsError, match="not a position"):
        which_box(machine, "nowhere")


def test_a_symmetry_that_a_subclass_has_lost_finds_no_box():
    machine = Machine(load_game(SQUARES))
    assert which_box(machine, "XO./.../...")
    with pytest.raises(MatchwitsError, match="No box shows this"):
        which_box(machine, ".../.../.OX")


@every_game
def test_the_three_pages(name):
    game = load_game(name)
    address = f"machine=own-{type(game).__name__.lower()}&page="
    teacher = Visitor(address + "plan", game=game)
    teacher.do("adjust", minutes=5, against="coach")
    assert "each pair plays 10 games" in teacher.text("narration")
    assert "must be" in teacher.do("adjust", against="remainder")["error"]
    shown = list(teacher.regions.values())

    teacher.open(address + "race")
    teacher.do("choose", games=30)
    teacher.once("start", seed=-1)
    teacher.do("skip")
    assert "Game 30 of 30" in teacher.text("track")
    shown += teacher.regions.values()

    teacher.open(address + "audit")
    spot = audit(Machine(game)).losing[0]
    teacher.do("plan", slot=spot.bead.slot)
    assert f"from box {spot.box.number} and plays" in teacher.text("dialog")
    shown += teacher.regions.values()
    teacher.do("box", box=spot.box.number)
    assert spot.bead.move in teacher.text("dialog")
    shown += teacher.regions.values()
    assert not re.search("<b>Again|<i>four|<u>", "".join(shown))
