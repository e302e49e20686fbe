import json
import os
from pathlib import Path

import pytest
from fixtures.naive import small_games
from hypothesis import given, settings
from hypothesis import strategies as st

from matchwits import RULES, Machine, MatchwitsError, Nim, load, preset
from matchwits.errors import MachineFileError
from matchwits.learning import OPPONENTS
from matchwits.learning.machine import loads
from matchwits.learning.store.file import dumps, pretty

FIXTURES = Path(__file__).parents[1] / "fixtures"
KINDS = ["nim", "hexapawn", "noughts-and-crosses", "board"]


def fixture(kind):
    return FIXTURES / f"machine-v1-{kind}.json"


@pytest.mark.parametrize("kind", KINDS)
def test_version_1_still_opens_and_can_be_undone_to_the_start(kind):
    stored, machine = json.loads(fixture(kind).read_text()), load(fixture(kind))
    assert (stored["game"]["kind"], machine.boxes, machine.games) == (kind, stored["boxes"], 8)
    assert json.loads(dumps(machine)) == stored
    while machine.undo():
        pass
    fresh = Machine(machine.game, seat=machine.seat, layout=machine.layout, rule=machine.rule)
    assert machine.boxes == fresh.boxes


def test_a_seed_gives_the_same_games_in_every_release():
    machine = preset("hexapawn", seed=1)
    machine.train("coach", 8)
    assert pretty(machine) == fixture("hexapawn").read_text()


@given(small_games, st.sampled_from(list(RULES)), st.sampled_from(OPPONENTS), st.integers(0, 30))
def test_a_loaded_machine_carries_on_as_if_never_saved(game, rule, against, games):
    machine = Machine(game, rule=rule, seed=games)
    machine.train(against, games)
    loaded = loads(pretty(machine))
    assert loaded.train(against, 10) == machine.train(against, 10)
    assert dumps(loaded) == dumps(machine)


def test_totals_outlive_the_log():
    machine = preset("ladder", seed=1)
    run = machine.train(games=2500)
    loaded = loads(dumps(machine))
    assert (loaded.games, loaded.wins, loaded.losses) == (2500, run.wins, 14)


JUNK = [None, True, -1, 0, 3, 1.5, 10**30, float("nan"), "", "COW", "\ud800", "win", [], [[]], {}]


@given(st.sampled_from(["nim", "hexapawn", "board"]), st.randoms(use_true_random=True))
@settings(max_examples=600)
def test_a_mutated_file_is_refused_or_gives_a_working_machine(kind, random):
    parent = document = json.loads(fixture(kind).read_text())
    while True:
        key = random.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if not (parent[key] and isinstance(parent[key], dict | list)) or random.random() < 0.15:
            break
        parent = parent[key]
    parent[key] = random.choice(JUNK)
    if random.random() < 0.1:
        del parent[key]
    try:
        machine = loads(json.dumps(document))
    except MachineFileError as error:
        assert str(error).encode()
        return
    machine.train("self", 3)
    assert loads(pretty(machine).encode().decode()).boxes == machine.boxes
    while machine.undo():
        assert min(min(inside.values()) for inside in machine.boxes.values()) >= 0
        assert machine.beads.totals == [sum(box.values()) for box in machine.boxes.values()]


GOOD = pretty(preset("ladder", seed=1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GOOD[:200], "cut short"),
        ('{"name": "homework"}', "not a Matchwits machine"),
        ("Dear diary", "not a Matchwits machine"),
        ("[" * 100_000, "not a Matchwits machine"),
        (GOOD.replace('"version": 1', '"version": 2'), "newer"),
        (GOOD.replace('{"1": 1}', '{"1": -1}'), "whole number of beads"),
        (GOOD.replace('{"1": 1}', '{"1": "COW"}'), "whole number of beads"),
        (GOOD.replace('"pile": "9"', '"pile": "999999999"'), "too big"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_gets_a_clear_error_and_is_never_overwritten(text, message, tmp_path):
    path = tmp_path / "machine.json"
    path.write_text(text)
    with pytest.raises(MachineFileError, match=message):
        load(path)
    with pytest.raises(MachineFileError, match="not been overwritten"):
        preset("ladder").save(path)
    assert path.read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_notepad_saved_again(encoding, tmp_path):
    (tmp_path / "m.json").write_bytes(
        GOOD.replace("\n", "\r\n").replace(": 1,", ": 1.0,").encode(encoding)
    )
    assert pretty(load(tmp_path / "m.json")) == GOOD


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("trouble", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_an_interrupted_save_leaves_the_old_file(step, trouble, tmp_path, monkeypatch):
    path = tmp_path / "machine.json"
    path.write_text(GOOD)

    def fail(*_args):
        raise trouble

    monkeypatch.setattr(os, step, fail)
    with pytest.raises((KeyboardInterrupt, MatchwitsError)):
        preset("cups").save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == (GOOD, [path])


def test_spaces_at_the_ends_of_a_name_are_part_of_it():
    class Padded(Nim):
        def name(self, position):
            return f" {position.board[0]} "

    machine = Machine(Padded(3), seed=1)
    machine.set_beads(" 2 ", {"1": 7})
    assert loads(pretty(machine), game=Padded(3)).boxes == machine.boxes
    assert machine.boxes[" 2 "] == {"1": 7, "2": 1}
    assert Machine(Nim(3)).box(" 2 ").name == "2"


def test_a_game_of_your_own_is_handed_back_in(tmp_path):
    class Mine(Nim):
        pass

    Machine(Mine(5)).save(tmp_path / "m.json")
    assert len(load(tmp_path / "m.json", game=Mine(5)).boxes) == 5
    with pytest.raises(MachineFileError, match="game of your own"):
        load(tmp_path / "m.json")
