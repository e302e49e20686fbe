"""A game is a frozen value, as any other dataclass is."""

from dataclasses import replace

import pytest

import matchwits
from matchwits import BranchingBoard, Hexapawn, Nim
from matchwits.catalogue import describe, presets, rebuild

GAMES = [
    *(preset.game for preset in presets().values()),
    Nim((3, 4, 5), None, "loses"),
    Hexapawn(4, 5),
    BranchingBoard("title: It's mine\na -> b -> c -> d", take="1,2", last="loses"),
]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.title)
def test_a_game_comes_back_from_its_repr_from_replace_and_from_storage(game):
    for twin in eval(repr(game), vars(matchwits)), replace(game), rebuild(describe(game).stored()):
        assert (twin, twin.title, hash(twin)) == (game, game.title, hash(game))


def test_replace_changes_one_setting():
    assert replace(Nim(9), last="loses") == Nim(9, last="loses") != Nim(9)
    assert replace(Nim(9, picture="pens"), pile="3,4") == Nim((3, 4), picture="pens")
    assert replace(Hexapawn(), rows=4) == Hexapawn(4, 3)
    river = BranchingBoard.shipped("river")
    assert replace(river, last="loses") == BranchingBoard(river.text, last="loses") != river


def test_a_repr_reads_as_it_would_be_typed():
    assert repr(Nim(9)) == "Nim(pile=9, take=(1, 2, 3), last='wins', picture='sticks')"
