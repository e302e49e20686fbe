"""Chomp, David Gale's game (1974). Try it: matchwits play examples/chomp.py:Chomp"""

from dataclasses import dataclass
from string import ascii_lowercase

from matchwits.games import Game, Outcome, Seat


@dataclass(frozen=True)
class Chomp(Game):
    """A position is the length of each row, from the bottom up, and whose turn it is."""

    rows: int = 3
    columns: int = 4

    rules = (
        "Take turns to eat a square of chocolate, with all that is above it and to its right. "
        "The corner square is poisoned: whoever is left with it loses."
    )

    @property
    def start(self):
        return (self.columns,) * self.rows, Seat.FIRST

    def turn(self, position):
        return position[1]

    def moves(self, position):
        bar, turn = position
        moves = {}
        for row, length in enumerate(bar):
            for column in range(length):
                left = bar[:row] + tuple(min(each, column) for each in bar[row:])
                if any(left):  # nobody eats the poison by choice
                    moves[f"{ascii_lowercase[column]}{row + 1}"] = left, turn.other
        return moves

    def outcome(self, position):
        bar, turn = position
        if sum(bar) == 1:
            return Outcome(turn.other, "Only the poisoned square is left.")
        return None

    def name(self, position):
        return "/".join(str(length) for length in reversed(position[0]))

    def marks(self, position):
        """Optional: the board in rows from the top. A move such as b2 is made on that square."""
        rows = ["#" * length for length in reversed(position[0])]
        return [*rows[:-1], "X" + rows[-1][1:]]
