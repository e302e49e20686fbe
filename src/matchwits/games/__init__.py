"""The rules of each game, and nothing else: no printing and no chance."""

from matchwits.games._check import check_game
from matchwits.games._game import Game, Outcome, Position, Seat
from matchwits.games._hexapawn import Hexapawn
from matchwits.games._nim import Nim
from matchwits.games._noughts import NoughtsAndCrosses
from matchwits.games._paths import BOARDS, BranchingBoard

__all__ = [
    "BOARDS",
    "BranchingBoard",
    "Game",
    "Hexapawn",
    "Nim",
    "NoughtsAndCrosses",
    "Outcome",
    "Position",
    "Seat",
    "check_game",
]
