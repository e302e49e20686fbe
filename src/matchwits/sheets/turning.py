"""How a position on the table matches the label on a box, which may be turned or flipped."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from matchwits.games import Game, Hexapawn, Nim, NoughtsAndCrosses
from matchwits.games.noughts import SYMMETRIES
from matchwits.learning import Bead, Box
from matchwits.learning.layout import Layout

Order = tuple[int, ...]  # for each square or pile on the label, which it is on the table

SAME, MIRROR, SORTED, OTHER = "same", "mirror", "sorted", "other"
# The easiest to do by hand come first.
_SQUARE_TURNS = {
    "clockwise": 1,
    "anticlockwise": 3,
    "half": 2,
    MIRROR: 4,
    "upside-down": 6,
    "mirror-clockwise": 5,
    "mirror-anticlockwise": 7,
}


@dataclass(frozen=True)
class Likeness:
    """`position`, after the turn called `how`, is what the box's label shows."""

    layout: Layout
    position: Any
    box: Box
    how: str = SAME
    order: Order = ()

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
    turns = [(SAME, ()), *(_turns(game, position) if layout.name != "all" else ())]
    found = [
        Likeness(layout, position, box, how, order)
        for how, order in turns
        if (box := layout.named.get(game.name(_turned(position, order))))
    ]
    if not found and (box := layout.named.get(game.name(layout.fold(position)))):
        return [Likeness(layout, position, box, OTHER)]  # a game with a symmetry of its own
    return found


def _turns(game: Game[Any], position: Any) -> Iterator[tuple[str, Order]]:
    if isinstance(game, NoughtsAndCrosses):
        yield from ((how, SYMMETRIES[index]) for how, index in _SQUARE_TURNS.items())
    elif isinstance(game, Hexapawn):
        wide = game.columns
        yield MIRROR, tuple(i - i % wide + wide - 1 - i % wide for i in range(game.rows * wide))
    elif isinstance(game, Nim) and len(piles := position.board) > 1:
        yield SORTED, tuple(sorted(range(len(piles)), key=piles.__getitem__))


def _turned(position: Any, order: Order) -> Any:
    if not order:
        return position
    parts = tuple(position.board[index] for index in order)
    board = "".join(parts) if isinstance(position.board, str) else parts
    return position.game.at(board, position.turn)
