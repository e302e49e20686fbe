"""Brief notes on the fast loop's games. Most are forgotten before they become log entries."""

from collections.abc import Iterator

from matchwits.learning.beads import Beads
from matchwits.learning.layout import Layout, step_for
from matchwits.learning.log import Entry
from matchwits.learning.rule import Result

# The generator's state beforehand, the slots drawn by the machine and by any rival, and
# the place among the legal moves of each move that none of the machine's beads chose.
Note = tuple[int, list[int], list[int], list[int]]


class Notes:
    """Games in a row, from these beads: the machine's, and then any rival's."""

    def __init__(self, sets: list[Beads], against: str) -> None:
        self._before, self._against = [beads.copy() for beads in sets], against
        self.results: list[Result] = []
        self.games: list[Note] = []

    def entries(self) -> Iterator[Entry]:
        """Learn from each game again, on a copy of the beads, to see what it changed."""
        beads, *rivals = (each.copy() for each in self._before)
        for result, (state, drawn, theirs, places) in zip(self.results, self.games, strict=True):
            theirs = [slot - len(beads.counts) for slot in theirs]
            changes = beads.learn(drawn, result)
            rival_changes = rivals[0].learn(theirs, result.other) if rivals else ()
            moves = _real_moves(beads.layout, drawn, places)
            yield Entry(result, self._against, moves, changes, rival_changes, state)


def _real_moves(layout: Layout, drawn: list[int], places: list[int]) -> tuple[str, ...]:
    """The loop plays on folded nodes. These are the same moves on the real board."""
    position, node, moves = layout.game.start, layout.start, list[str]()
    slots, chosen = iter(drawn), iter(places)
    for _move in range(len(drawn) + len(places)):
        steps = layout.steps(position, moves[0] if moves else None)
        if layout.box_at[node]:
            move, position, node = step_for(layout.beads[next(slots)], steps)
        else:
            move, position, node = steps[next(chosen)]
        moves.append(move)
    return tuple(moves)
