"""Nim in which the two sides may not take the same amounts."""

from collections.abc import Sequence
from dataclasses import dataclass

from matchwits.games.game import Seat
from matchwits.games.nim import Nim

Takes = tuple[int, ...] | None


@dataclass(frozen=True, init=False)
class HandicapNim(Nim):
    limits: tuple[Takes, Takes] = (None, None)  # each player's; None is no handicap

    def __init__(self, game: Nim, first: Takes, second: Takes) -> None:
        super().__init__(game.piles, game.takes, game.last, picture=game.picture)
        vars(self).update(limits=(first, second))

    def allowed(self, pile: int, turn: Seat) -> Sequence[int]:
        limit = self.limits[turn is Seat.SECOND]
        return self.takes_from(pile) if limit is None else [n for n in limit if n <= pile]
