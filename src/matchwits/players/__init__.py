"""Players that follow a rule someone wrote: the steps of Papert and Solomon's staircase."""

from matchwits.players._chances import chance_of_winning
from matchwits.players._nim.table import TablePlayer
from matchwits.players._staircase import PLAYERS, player
from matchwits.players.referee import Referee
from matchwits.players.side import Side
from matchwits.players.weights import Player

__all__ = ["PLAYERS", "Player", "Referee", "Side", "TablePlayer", "chance_of_winning", "player"]
