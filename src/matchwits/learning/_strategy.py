"""What a machine has learned, as a table and, where there is a pattern, as a sentence."""

from dataclasses import dataclass
from functools import reduce
from operator import xor

from matchwits._i18n import _, either
from matchwits.games import BranchingBoard, Nim
from matchwits.learning._beads import Beads
from matchwits.learning._status import is_unbeatable, open_boxes
from matchwits.solver import solve

LONGEST_PERIOD = 30


@dataclass(frozen=True)
class Strategy:
    table: dict[str, dict[str, int]]  # the boxes a game can still open, and the moves left in them
    sentence: str | None


def strategy(beads: Beads) -> Strategy:
    layout, game = beads.layout, beads.layout.game
    kept = {
        box.name: [bead for bead in box.beads if beads.counts[bead._slot]]
        for box in open_boxes(beads)
    }
    table = {name: {b.move: beads.counts[b._slot] for b in left} for name, left in kept.items()}
    leaves = [layout.table.positions[bead._node] for left in kept.values() for bead in left]
    sentence = None
    if leaves and is_unbeatable(beads):
        if isinstance(game, Nim):
            sentence = _nim_pattern(game, [position.board for position in leaves])
        elif isinstance(game, BranchingBoard):
            places = either(list(dict.fromkeys(position.board for position in leaves)))
            sentence = _("It always moves the counter to {places}.").format(places=places)
    return Strategy(table, sentence)


def _nim_pattern(game: Nim, leaves: list[tuple[int, ...]]) -> str | None:
    if len(game.piles) > 1:
        if any(reduce(xor, piles) for piles in leaves if max(piles) > 1 or game.last == "wins"):
            return None
        if game.last == "loses":
            return _(
                "Split each pile into 1s, 2s, 4s and 8s: it leaves an even number of each, "
                "until it can leave an odd number of single sticks."
            )
        return _("Split each pile into 1s, 2s, 4s and 8s: it always leaves an even number of each.")
    period = _period(game)
    if period is None:
        piles = either([str(pile) for (pile,) in sorted(set(leaves))])
        return _("It always leaves {piles}.").format(piles=piles)
    extras = sorted({pile % period for (pile,) in leaves})
    if extras == [0]:
        return _("It always leaves a multiple of {period}.").format(period=period)
    return _("It always leaves {extra} more than a multiple of {period}.").format(
        extra=either([str(extra) for extra in extras]), period=period
    )


def _period(game: Nim) -> int | None:
    """How often the winning and losing piles repeat, if they do so from the very start."""
    if game.takes is None or game.takes[-1] >= LONGEST_PERIOD:
        return None
    longer = Nim(4 * LONGEST_PERIOD, game.takes, game.last)
    values = [solve(longer, longer.at((pile,))).value for pile in range(4 * LONGEST_PERIOD)]
    return next((n for n in range(2, LONGEST_PERIOD + 1) if values[n:] == values[:-n]), None)
