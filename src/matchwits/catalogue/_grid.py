"""What the games on a board of squares share."""

import re
from typing import Any, ClassVar, TypeVar

from matchwits._i18n import _
from matchwits.catalogue.description import Description
from matchwits.games import Position, Seat
from matchwits.games.grid import GridGame
from matchwits.scenes import terminal

G = TypeVar("G", bound=GridGame)


class GridDescription(Description[G]):
    pieces: ClassVar[str]  # the first player's letter, then the second's
    names_descend = True

    @property
    def pictured(self) -> bool:
        return True

    def as_text(self, position: Position[str]) -> terminal.Rows:
        return terminal.grid(self.game.lines(position))

    def written_position(self, text: str, turn: Seat) -> Any:
        return self.position(re.sub(r"[-_·]", ".", re.sub(r"[|\\,]", "/", text)), turn)

    def tapped(self, position: Position[str], spot: str) -> str:
        """The square changes to the next piece."""
        game, cycle = self.game, f".{self.pieces}."
        cells = (
            cycle[cycle.index(cell) + 1] if game.square(index) == spot else cell
            for index, cell in enumerate(position.board)
        )
        return game.name(game.at("".join(cells)))

    def places(self, seat: Seat) -> list[str]:
        return []

    def ask(self, seat: Seat) -> str:
        return _("You are {side}. Tap a square.").format(side=self.game.seat_name(seat))
