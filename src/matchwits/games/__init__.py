"""The rules of each game, and nothing else: no printing and no chance."""

from matchwits.games.board import BOARDS, BranchingBoard
from matchwits.games.check import check_game
from matchwits.games.game import Game, Outcome, Position, Seat
from matchwits.games.hexapawn import Hexapawn
from matchwits.games.nim import Nim
from matchwits.games.noughts import NoughtsAndCrosses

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
