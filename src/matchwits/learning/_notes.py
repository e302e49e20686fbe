"""Brief notes on the fast loop's games. Most are forgotten before they become log entries."""

from collections.abc import Iterator

from matchwits.learning.beads import Beads
from matchwits.learning.layout import Layout, step_for
from matchwits.learning.log import Entry
from matchwits.learning.loop import DRAWN, LOST, WON, Note
from matchwits.learning.rule import Result

RESULTS = {WON: Result.WIN, DRAWN: Result.DRAW, LOST: Result.LOSS}


class Notes:
    """Games in a row, which began with these sets of beads and this state of the generator."""

    def __init__(self, games: list[Note], against: str, sets: list[Beads], state: int) -> None:
        self._games, self._against, self._state = games, against, state
        self._sets = [beads.copy() for beads in sets]  # the machine's, and then any rival's
        self.results = [RESULTS[game[0]] for game in games]

    def entries(self) -> Iterator[Entry]:
        """Learn from each game again, on a copy of the beads, to see what it changed."""
        beads, *rivals = (each.copy() for each in self._sets)
        state = self._state
        for ending, drawn, rival_drawn, places, state_after in self._games:
            result, theirs = RESULTS[ending], [slot - len(beads.counts) for slot in rival_drawn]
            changes = beads.learn(drawn, result)
            rival_changes = rivals[0].learn(theirs, result.other) if rivals else ()
            moves = _real_moves(beads.layout, drawn, places)
            yield Entry(result, self._against, moves, changes, rival_changes, state)
            state = state_after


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
