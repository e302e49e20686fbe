"""A game is a frozen value, as any other dataclass is."""

from dataclasses import asdict, dataclass, replace

import pytest

import matchwits
from matchwits import BranchingBoard, Hexapawn, Machine, MatchwitsError, Nim
from matchwits.catalogue import describe, presets, rebuild
from matchwits.games import check_game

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


def test_replace_takes_either_spelling_and_tells_a_setting_from_its_default():
    odd = Nim(9, take=(1, 4))
    assert replace(odd, piles=(5,), takes=None) == replace(odd, pile=5, take="any") == Nim(5, None)
    assert replace(odd, pile=21, take=(1, 2, 3)) == Nim()


def test_the_fields_are_the_released_ones():
    assert asdict(Nim(9)) == {
        "piles": (9,),
        "takes": (1, 2, 3),
        "last": "wins",
        "picture": "sticks",
    }
    assert Nim.__match_args__ == ("piles", "takes", "last", "picture")
    assert BranchingBoard.__match_args__ == ("paths", "first_place", "takes", "last", "heading")


@pytest.mark.parametrize(("ours", "setting"), [(Nim, 5), (BranchingBoard, "a -> b")])
def test_a_subclass_may_use_our_new_names_for_its_own_ends(ours, setting):
    class Mine(ours):
        def take(self):
            return "mine"

        pile = take

        def marks(self, position):
            return 7

    game = Mine(setting)
    assert (game.take(), game.pile()) == ("mine", "mine")
    assert check_game(game) == check_game(ours(setting))
    assert game._repr_svg_() == ours(setting)._repr_svg_()


def test_a_subclass_with_its_own_init_can_be_changed_unless_that_would_lose_its_rules():
    class Short(Nim):
        def __init__(self, n):
            super().__init__(n, take=(1, 2))

    class Odd(Short):
        def takes_from(self, pile):
            return [1] * bool(pile)

    assert Machine(Short(7)).changed(pile=9).game == Nim(9, take=(1, 2))
    with pytest.raises(MatchwitsError, match="__init__ of its own"):
        Machine(Odd(7)).changed(pile=9)


def test_a_subclass_may_be_a_dataclass():
    @dataclass(frozen=True)
    class Mine(Nim):
        note: str = "mine"

    assert (
        Machine(Mine()).changed(pile=9).game == Mine(9) == Mine((9,), (1, 2, 3), "wins", "sticks")
    )
