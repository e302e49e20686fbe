import json
import os
from pathlib import Path

import pytest
from fixtures.naive import small_games
from hypothesis import given, settings
from hypothesis import strategies as st

from matchwits import RULES, Machine, MatchwitsError, Nim, load, preset
from matchwits.errors import MachineFileError, TooBigError
from matchwits.learning import OPPONENTS
from matchwits.learning.machine import loads
from matchwits.learning.store import file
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


def test_version_2_opens_with_its_kit():
    path = FIXTURES / "machine-v2-hexapawn.json"
    machine = load(path)
    assert [bead.colour for bead in machine.box("BBB/W../.WW").beads] == ["yellow", "pink", "green"]
    assert pretty(machine) == path.read_text("utf-8")
    machine.set_kit("", counters=False)
    assert pretty(machine) == fixture("hexapawn").read_text()


@pytest.mark.parametrize(
    "kit",
    [None, [], {}, {"colours": "red", "counters": False}, {"colours": [1], "counters": False},
     {"colours": ["red", "Red"], "counters": False}, {"colours": [], "counters": "no"}],
)  # fmt: skip
def test_a_damaged_kit_is_refused(kit):
    document = json.loads((FIXTURES / "machine-v2-hexapawn.json").read_bytes()) | {"kit": kit}
    with pytest.raises(MachineFileError, match="damaged"):
        loads(json.dumps(document))


@given(st.integers(0, 14_000), st.sampled_from(["random", "self"]))
def test_the_oldest_games_lose_their_undo_until_the_file_fits(biggest, against):
    machine = preset("nim", rule="reward", seed=1)
    machine.set_kit("crème, rosé, doré")  # more bytes than letters
    machine.train(against, 40)
    whole, text = pretty(machine), pretty(machine, biggest)
    loaded = loads(text)
    assert (loaded.boxes, loaded.log.score) == (machine.boxes, machine.log.score)
    kept = len(loaded.log.entries)
    assert list(loaded.log.entries) == list(machine.log.entries)[40 - kept :]
    assert len(text.encode()) <= biggest or not kept
    assert text == whole or len(text.encode()) > biggest - 1000
    assert len(machine.log.entries) == 40


def test_a_machine_whose_boxes_alone_are_too_big_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(file, "BIGGEST_FILE", 300)
    with pytest.raises(TooBigError, match="too big to save"):
        preset("hexapawn").save(tmp_path / "m.json")
    assert not list(tmp_path.iterdir())


def test_a_save_is_held_to_the_size_that_can_be_opened(tmp_path):
    machine = preset("ladder", seed=1)
    machine.train(games=1000)
    entries = machine.log.entries
    for index, entry in enumerate(entries):  # as long as games on a pile of thousands
        entries[index] = entry._replace(moves=("1" * 51_000,))
    machine.save(tmp_path / "m.json")
    loaded = load(tmp_path / "m.json")
    assert (loaded.boxes, loaded.games) == (machine.boxes, 1000)
    assert 950 < len(loaded.log.entries) < 1000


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
        (GOOD.replace('"version": 1', '"version": 3'), "newer"),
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
