"""What a machine has learned, as a table and, where there is a pattern, as a sentence."""

from dataclasses import dataclass

from matchwits.catalogue import describe
from matchwits.learning.beads import Beads
from matchwits.learning.status import is_unbeatable, open_boxes


@dataclass(frozen=True)
class Strategy:
    table: dict[str, dict[str, int]]  # the boxes a game can still open, and the moves left in them
    sentence: str | None


def strategy(beads: Beads) -> Strategy:
    layout, game = beads.layout, beads.layout.game
    kept = {
        box.name: [bead for bead in box.beads if beads.counts[bead.slot]]
        for box in open_boxes(beads)
    }
    table = {name: {b.move: beads.counts[b.slot] for b in left} for name, left in kept.items()}
    leaves = [layout.table.positions[bead.node] for left in kept.values() for bead in left]
    settled = leaves and is_unbeatable(beads)
    return Strategy(table, describe(game).pattern(leaves) if settled else None)
