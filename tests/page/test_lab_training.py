"""The page trains in chunks, which change how long it takes and nothing else."""

from visiting import Visitor

from matchwits import preset
from matchwits.app.pages.lab import _train
from matchwits.learning.machine import loads


def train(query, against, games):
    """The machine afterwards, and how many requests it took."""
    visitor = Visitor(query)
    visitor.do("against", against=against)
    reply, requests = visitor.once("train", games=games), 1
    while reply.get("next", {}).get("action") == "keep-training":
        reply, requests = visitor.once("keep-training"), requests + 1
    return loads(visitor.storage[visitor.key("machine")]), requests


def test_short_games_share_a_chunk_however_big_the_table():
    machine, requests = train("machine=menace&seed=1", "random", 1000)
    expected = preset("menace", seed=1)
    expected.train("random", 1000)
    assert (machine.boxes, machine.log, requests) == (expected.boxes, expected.log, 1)


def test_long_games_are_split_into_chunks():
    machine, requests = train("machine=nim&pile=1001&seed=1", "random", 100)
    assert (machine.games, requests) == (100, 2)


def test_several_steps_in_a_chunk_stop_at_the_same_game(monkeypatch):
    def open_ended():
        return train("machine=ladder&pile=41&seed=1", "random", 0)

    monkeypatch.setattr(_train, "NODES_IN_A_CHUNK", 400)
    monkeypatch.setattr(_train, "_games_in_a_chunk", lambda *_any: 100)
    together, few = open_ended()
    monkeypatch.setattr(_train, "MOST_STEPS", 1)
    apart, many = open_ended()
    assert together.unbeatable and together.log == apart.log and 2 * few < many
