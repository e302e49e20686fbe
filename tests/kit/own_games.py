"""Games such as a lecturer might write, each awkward for a kit in its own way."""

from dataclasses import dataclass
from pathlib import Path

from matchwits import Hexapawn, NoughtsAndCrosses
from matchwits.catalogue.own import load_game
from matchwits.games import Game, Outcome, Seat

CHOMP = f"{Path(__file__).parents[2] / 'examples' / 'chomp.py'}:Chomp"
Chomp = type(load_game(CHOMP))


class Plain(Chomp):
    """Only the five members."""

    marks, rules = None, Game.rules


class Sweet(Chomp):
    title = "<b> & $x"

    def marks(self, position):
        return [row.replace("#", "🍫").replace("X", "☠") for row in super().marks(position)]


@dataclass(frozen=True)
class Grab(Game):
    """Its marks hide the score, its moves are not squares, and it has extra turns and draws."""

    start = ("1231", 0, Seat.FIRST)
    rules = "Take a coin from either end, and go again after a 2. The richer player wins."

    def turn(self, position):
        return position[2]

    def moves(self, position):
        row, lead, turn = position
        coins = [index for index, coin in enumerate(row) if coin != "."]
        return {
            name: (
                f"{row[:at]}.{row[at + 1 :]}",
                lead + int(row[at]) * (1 if turn is Seat.FIRST else -1),
                turn if row[at] == "2" else turn.other,
            )
            for name, at in zip(("left", "right"), sorted({*coins[:1], *coins[-1:]}), strict=False)
        }

    def outcome(self, position):
        row, lead, _turn = position
        winner = None if not lead else Seat.FIRST if lead > 0 else Seat.SECOND
        return None if row.strip(".") else Outcome(winner, "The coins are gone.")

    def name(self, position):
        return f"{position[0]} lead {position[1]}"

    def marks(self, position):
        return [position[0]]


@dataclass(frozen=True)
class Kayles(Game):
    """A move is a square or a pair of them, and mirror images share a box."""

    start = ("IIIIII", Seat.FIRST)
    rules = "Knock down one pin, or two that touch. Whoever knocks down the last one wins."

    def turn(self, position):
        return position[1]

    def moves(self, position):
        row, turn = position
        return {
            "+".join(f"{file}1" for file in "abcdef"[at : at + n]): (
                row[:at] + "." * n + row[at + n :],
                turn.other,
            )
            for at in range(6)
            for n in (1, 2)
            if row[at : at + n] == "I" * n
        }

    def outcome(self, position):
        return None if "I" in position[0] else Outcome(position[1].other, "No pins are left.")

    def name(self, position):
        return position[0]

    def canonical(self, position):
        return max(position[0], position[0][::-1]), position[1]

    def marks(self, position):
        return [position[0]]


class Misere(NoughtsAndCrosses):
    title, rules = "Misère", "Take turns to mark a square. Three in a row loses."

    def outcome(self, position):
        usual = super().outcome(position)
        return usual and Outcome(usual.winner and usual.winner.other, usual.reason)


class Outnumbered(Hexapawn):
    @property
    def start(self):
        return self.at("BB....WWW")
