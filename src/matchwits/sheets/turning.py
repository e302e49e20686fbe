"""How a position on the table matches the label on a box, which may be turned or flipped."""

from dataclasses import dataclass
from typing import Any

from matchwits.catalogue import describe
from matchwits.learning import Bead, Box
from matchwits.learning.layout import Layout, LayoutName

SAME, OTHER = "same", "other"  # besides the `how` of each of a game's `turnings`


@dataclass(frozen=True)
class Likeness:
    """`position`, after the turn called `how`, is what the box's label shows."""

    layout: Layout
    position: Any
    box: Box
    how: str = SAME
    order: tuple[int, ...] = ()

    def bead(self, move: str) -> Bead | None:
        """The bead for a legal move on the table."""
        node = self.layout.table.nodes.get(self.layout.fold(self._after(move)))
        return next((bead for bead in self.box.beads if bead.node == node), None)

    def move(self, bead: Bead) -> str:
        """The move on the table that a bead stands for."""
        game = self.layout.game
        drawn, moves = game.after(self.box.position, bead.move), game.legal(self.position)
        exact = [move for move in moves if self._after(move) == drawn]
        return (exact or [move for move in moves if self.bead(move) is bead])[0]

    def _after(self, move: str) -> Any:
        return _turned(self.layout.game.after(self.position, move), self.order)


def likenesses(layout: Layout, position: Any) -> list[Likeness]:
    """Every way in which a position matches a label, the simplest first."""
    game = layout.game
    turnings = describe(game).turnings(position) if layout.name != LayoutName.ALL else ()
    found = []
    for how, order in [(SAME, ()), *turnings]:
        turned = _turned(position, order)
        box = layout.named.get(game.name(turned))
        # A game that inherits from one of ours may have lost some of its symmetry.
        if box and game.canonical(turned) == game.canonical(position):
            found.append(Likeness(layout, position, box, how, order))
    if not found and (box := layout.named.get(game.name(layout.fold(position)))):
        return [Likeness(layout, position, box, OTHER)]  # a game with a symmetry of its own
    return found


def _turned(position: Any, order: tuple[int, ...]) -> Any:
    if not order:
        return position
    parts = tuple(position.board[index] for index in order)
    board = "".join(parts) if isinstance(position.board, str) else parts
    return position.game.at(board, position.turn)
