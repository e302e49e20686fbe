from dataclasses import dataclass

import pytest
from fixtures.naive import every_position, small_games
from hypothesis import given

from matchwits import MatchwitsError, NoughtsAndCrosses
from matchwits.games import Game, Outcome, Seat, check_game


@dataclass(frozen=True)
class Countdown(Game):
    start = (4, Seat.FIRST)

    def turn(self, position):
        return position[1]

    def moves(self, position):
        left, turn = position
        return {str(n): (left - n, turn.other) for n in (1, 2) if n <= left}

    def outcome(self, position):
        return None if position[0] else Outcome(position[1].other, "Nothing is left.")

    def name(self, position):
        return str(position[0])


@given(small_games)
def test_the_built_in_games_pass(game):
    assert check_game(game) == len(every_position(game))


def test_other_games_pass():
    assert check_game(Countdown()) == 8
    assert check_game(NoughtsAndCrosses(), limit=500) == 500


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"start": [4, Seat.FIRST]}, "hashable"),
        ({"moves": lambda self, p: {"wait": (p[0], p[1].other)}}, "loop"),
        ({"moves": lambda self, p: {1: (0, p[1])}}, "names"),
        ({"moves": lambda self, p: ["1", "2"]}, "names"),
        ({"moves": lambda self, p: None}, "names"),
        ({"outcome": lambda self, p: None}, "exactly when"),
        ({"outcome": lambda self, p: None if p[0] else Outcome(p[1], "")}, "reason"),
        ({"outcome": lambda self, p: None if p[0] else Outcome("first", "Over.")}, "Seat"),
        ({"name": lambda self, p: "same"}, "two different positions"),
        ({"name": lambda self, p: list(p)}, "string"),
        ({"turn": lambda self, p: 0}, "Seat"),
        ({"canonical": lambda self, p: (p[0] % 2, p[1])}, "canonical"),
        ({"needs_box": lambda self, p: False}, "needs_box"),
    ],
)
def test_a_broken_game_is_told_what_is_wrong(members, message):
    with pytest.raises(MatchwitsError, match=message):
        check_game(type("Broken", (Countdown,), members)())
