"""What the Check page remembers: the beads counted in each real machine, and how to undo."""

import zlib
from dataclasses import dataclass, field

from matchwits.app.core.page import Visit
from matchwits.audit import Audit
from matchwits.catalogue import describe
from matchwits.learning import Machine
from matchwits.learning.learn import FULLEST_BOX

MOST_TALLIES = 5
MOST_UNDOS = 60


@dataclass
class Change:
    """How things were before one change."""

    slots: list[int] = field(default_factory=list)
    counts: list[int] = field(default_factory=list)
    counted: list[int] = field(default_factory=list)  # the boxes that it ticked or unticked


@dataclass
class Tally:
    counts: list[int] = field(default_factory=list)  # for each slot
    counted: list[int] = field(default_factory=list)  # the numbers of the boxes looked into
    undo: list[Change] = field(default_factory=list)
    shelf: int = 0

    def change(self, counts: dict[int, int], counted: set[int]) -> None:
        slots = [slot for slot, count in counts.items() if count != self.counts[slot]]
        ticked = sorted(counted.symmetric_difference(self.counted))
        if slots or ticked:
            self.undo.append(Change(slots, [self.counts[slot] for slot in slots], ticked))
            del self.undo[:-MOST_UNDOS]
        for slot in slots:
            self.counts[slot] = counts[slot]
        self.counted = sorted(counted)

    def take_back(self) -> None:
        change = self.undo.pop()
        for slot, count in zip(change.slots, change.counts, strict=True):
            self.counts[slot] = count
        self.counted = sorted(set(self.counted).symmetric_difference(change.counted))

    def fits(self, slots: int) -> bool:
        numbers = [*self.counts, *(count for change in self.undo for count in change.counts)]
        return (
            len(self.counts) == slots
            and all(0 <= count <= FULLEST_BOX for count in numbers)
            and all(len(change.slots) == len(change.counts) for change in self.undo)
            and all(0 <= slot < slots for change in self.undo for slot in change.slots)
        )


@dataclass
class Check:
    # One for each set of boxes, so that trying another pile in the lab loses no counting.
    tallies: dict[str, Tally] = field(default_factory=dict)
    colours: str = ""


CheckVisit = Visit[Check]


def _boxes_of(machine: Machine) -> str:
    about = (*describe(machine.game).settings().values(), machine.seat.value, machine.layout)
    return f"{zlib.crc32('|'.join(about).encode()):08x}"


def tally_of(visit: CheckVisit) -> Tally:
    """The counts for the machine on the bench. They begin as a new machine's."""
    tallies, key, fresh = visit.state.tallies, _boxes_of(visit.machine), visit.machine.beads.fresh
    tally = tallies.pop(key, None)
    if tally is None or not tally.fits(len(fresh)) or not (tally.counted or tally.undo):
        tally = Tally(list(fresh), shelf=tally.shelf if tally else 0)
    worked_on = [(other, kept) for other, kept in tallies.items() if kept.counted or kept.undo]
    visit.state.tallies = dict([*worked_on[1 - MOST_TALLIES :], (key, tally)])
    return tally


def report_of(visit: CheckVisit) -> Audit:
    return Audit(visit.machine, dict(enumerate(tally_of(visit).counts)))
