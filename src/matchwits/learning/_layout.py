"""Which boxes a machine has, and which beads go in each.

`all` has a box for every position. In `folded`, mirror images share a box and mirror moves
share a colour. `gardner` is the published set of 24, which is folded only at the opening.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from matchwits._i18n import _, quoted
from matchwits.errors import MatchwitsError
from matchwits.games import Game, Hexapawn, NoughtsAndCrosses, Seat
from matchwits.games._nim import is_one_pile
from matchwits.learning._colours import colour
from matchwits.solver._table import MOST_POSITIONS, flatten, too_big

LAYOUTS = ("gardner", "folded", "all")
NEVER = 0  # the turn of a box that no game can open


@dataclass(frozen=True)
class Bead:
    """One colour of bead in one box."""

    move: str
    _colour: int
    _slot: int = field(repr=False)
    _node: int = field(repr=False)  # where it leads

    @property
    def colour(self) -> str:
        return colour(self._colour).name


@dataclass(frozen=True)
class Box:
    """A position in which the machine has to choose, and the colours it chooses between."""

    name: str
    number: int  # on its label; with one pile, the size of the pile
    turn: int  # the earliest of the machine's moves that opens it; 0 if none can
    position: Any = field(repr=False)
    beads: tuple[Bead, ...]
    _index: int = field(repr=False)
    _node: int = field(repr=False)


class Step(NamedTuple):
    """A move on the real board, and the node that stands for where it leads."""

    move: str
    position: Any
    node: int


class Layout:
    """The game's table as this machine sees it, with the boxes laid over it.

    Outside the machine's turns, `edges[node]` has one entry for each legal move: mirror
    moves lead to the same node but count separately.
    """

    def __init__(self, game: Game[Any], seat: Seat, name: str) -> None:
        self.game, self.seat, self.name = game, seat, name
        self._fold: Callable[[Any], Any] = game.canonical if name == "folded" else lambda p: p
        start = self._fold(game.start)
        self.table = table = flatten(game, [*self._every_pile(), start], self._moves)
        self.start = table.nodes[start]
        self.edges = [sorted(moves, key=lambda edge: edge[1]) for moves in table.moves]
        self.value = [table.value(node, seat) for node in range(len(table.moves))]
        self.boxes: list[Box] = []
        self.box_at: list[Box | None] = [None] * len(table.moves)
        self.beads: list[Bead] = []
        self.box_of: list[int] = []
        self.first_slot = [0]
        self._add_boxes()
        self.named = {box.name: box for box in self.boxes}
        self.slots = {(box.name, b.move): b._slot for box in self.boxes for b in box.beads}
        self._steps: dict[tuple[Any, bool], list[Step]] = {}

    def steps(self, position: Any, opening: str | None) -> list[Step]:
        """The real moves from a real position, in the same order as its node's edges."""
        mirrored = self.mirrors(opening)
        key = (position, mirrored)
        if key not in self._steps:
            steps = []
            for move, after in self.game.moves(position).items():
                seen = self._seen(after, mirrored or (opening is None and self.mirrors(move)))
                if seen in self.table.nodes:
                    steps.append(Step(move, after, self.table.nodes[seen]))
            self._steps[key] = sorted(steps, key=lambda step: step.node)
        return self._steps[key]

    def mirrors(self, opening: str | None) -> bool:
        """In Gardner's set, a right-hand opening mirrors the whole game."""
        return self.name == "gardner" and opening == "c1-c2"

    def box(self, name: object) -> Box:
        """The box with this name."""
        found = self.named.get(str(name).strip())
        if found is None:
            raise MatchwitsError(
                _("There is no box called {name}. Boxes have names such as {example}.").format(
                    name=quoted(name), example=quoted(self.boxes[0].name if self.boxes else "")
                )
            )
        return found

    def _seen(self, position: Any, mirrored: bool) -> Any:
        if mirrored and isinstance(self.game, Hexapawn):
            return self.game.mirror(position)
        return self._fold(position)

    def _moves(self, position: Any) -> dict[str, Any]:
        game = self.game
        moves = game.moves(position)
        if self.name == "gardner" and position == game.start:
            moves["c1-c2"] = moves["a1-a2"]
        elif self.name == "gardner" and game.name(position) == "BBB/.W./W.W":
            moves = {move: after for move, after in moves.items() if move.startswith("a")}
        return {move: self._fold(after) for move, after in moves.items()}

    def _every_pile(self) -> list[Any]:
        """The published kits have a cup for every pile, even those the machine never meets."""
        game = self.game
        if not is_one_pile(game):
            return []
        if game.piles[0] > MOST_POSITIONS // 2:
            raise too_big()
        return [game.at((pile,), self.seat) for pile in range(1, game.piles[0] + 1)]

    def _earliest_turns(self) -> list[int]:
        table = self.table
        turns = [NEVER] * len(table.moves)
        turns[self.start] = 1
        for node in range(self.start, -1, -1):
            if turns[node] != NEVER:
                later = turns[node] + (table.turn[node] is self.seat)
                for _move, to in table.moves[node]:
                    turns[to] = min(turns[to] or later, later)
        return turns

    def _add_boxes(self) -> None:
        game, table, turns = self.game, self.table, self._earliest_turns()
        names = {
            node: game.name(position)
            for node, position in enumerate(table.positions)
            if table.turn[node] is self.seat and table.moves[node] and game.needs_box(position)
        }
        one_pile = is_one_pile(game)
        if one_pile:
            order = sorted(names, key=lambda node: int(names[node]))
        else:
            by_name = sorted(names, key=names.__getitem__, reverse=isinstance(game, GRIDS))
            order = sorted(by_name, key=turns.__getitem__)
        for index, node in enumerate(order):
            number = int(names[node]) if one_pile else index + 1
            beads = self._add_beads(index, node)
            box = Box(names[node], number, turns[node], table.positions[node], beads, index, node)
            self.boxes.append(box)
            self.box_at[node] = box

    def _add_beads(self, box: int, node: int) -> tuple[Bead, ...]:
        distinct: dict[int, str] = {}
        for move, to in self.table.moves[node]:
            distinct.setdefault(to, move)
        for place, (to, move) in enumerate(distinct.items()):
            slot = len(self.beads)
            if self.name == "gardner":
                place = (slot + 1) % 4  # taken in rotation, the four colours come out even
            elif isinstance(self.game, NoughtsAndCrosses):
                place = self.game.index(move)  # a colour for each square, as Michie had
            self.beads.append(Bead(move, place, slot, to))
            self.box_of.append(box)
        self.first_slot.append(len(self.beads))
        return tuple(self.beads[self.first_slot[-2] :])


GRIDS = (Hexapawn, NoughtsAndCrosses)


def has_gardner(game: Game[Any], seat: Seat) -> bool:
    return game == Hexapawn(3, 3) and seat is Seat.SECOND


def layout_for(game: Game[Any], seat: Seat, name: str) -> Layout:
    return _layout_for(game, game.title, seat, name)


@lru_cache(maxsize=16)
def _layout_for(game: Game[Any], title: str, seat: Seat, name: str) -> Layout:
    return Layout(game, seat, name)
