"""Players that follow a rule someone wrote: the steps of Papert and Solomon's staircase."""

from matchwits.players._chances import chance_of_winning
from matchwits.players._player import Player
from matchwits.players._referee import Referee
from matchwits.players._side import Side
from matchwits.players._staircase import PLAYERS, player
from matchwits.players._table import TablePlayer

__all__ = ["PLAYERS", "Player", "Referee", "Side", "TablePlayer", "chance_of_winning", "player"]
