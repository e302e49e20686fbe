"""What the Check page remembers: the beads counted in each real machine, and how to undo."""

import zlib
from dataclasses import dataclass, field

from matchwits.app.core.page import Visit
from matchwits.app.core.slot import stored_settings
from matchwits.app.widgets.colours import adopt, adopt_from_other_pages
from matchwits.catalogue import describe
from matchwits.learning import Machine
from matchwits.learning.learn import FULLEST_BOX

MOST_UNDOS = 60
SHELF = 24  # boxes shown at once


@dataclass
class Undo:
    """How things were before one change."""

    slots: list[int] = field(default_factory=list)
    counts: list[int] = field(default_factory=list)
    counted: list[int] = field(default_factory=list)  # the boxes that it ticked or unticked
    colours: list[str] | None = None  # the machine's, if a sheet replaced them


@dataclass
class Counting:
    """What has been found so far in one real machine."""

    counts: list[int] = field(default_factory=list)  # for each slot
    counted: list[int] = field(default_factory=list)  # the numbers of the boxes looked into
    undo: list[Undo] = field(default_factory=list)
    shelf: int = 0

    @property
    def begun(self) -> bool:
        return bool(self.counted or self.undo)

    def change(
        self, counts: dict[int, int], counted: set[int], colours: list[str] | None = None
    ) -> None:
        slots = [slot for slot, count in counts.items() if count != self.counts[slot]]
        ticked = sorted(counted.symmetric_difference(self.counted))
        if slots or ticked or colours is not None:
            self.undo.append(Undo(slots, [self.counts[slot] for slot in slots], ticked, colours))
            del self.undo[:-MOST_UNDOS]
        for slot in slots:
            self.counts[slot] = counts[slot]
        self.counted = sorted(counted)

    def take_back(self) -> Undo:
        change = self.undo.pop()
        for slot, count in zip(change.slots, change.counts, strict=True):
            self.counts[slot] = count
        self.counted = sorted(set(self.counted).symmetric_difference(change.counted))
        return change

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
    tallies: dict[str, Counting] = field(default_factory=dict)
    colours: str = ""  # as version 1 stored them; `prepare` gives them to the machine


CheckVisit = Visit[Check]


def _boxes_of(machine: Machine) -> str:
    stored, names = stored_settings(machine), describe(machine.game).settings()
    about = (*(stored[name] for name in names), machine.seat.value, machine.layout)
    return f"{zlib.crc32('|'.join(about).encode()):08x}"


def prepare(visit: CheckVisit) -> None:
    """See that this machine has sound counts. They begin as a new machine's."""
    visit.state.colours = adopt(visit, visit.state.colours)
    adopt_from_other_pages(visit)
    stored, key, fresh = visit.state.tallies, _boxes_of(visit.machine), visit.machine.beads.fresh
    counting = stored.pop(key, Counting())
    if not (counting.begun and counting.fits(len(fresh))):
        counting = Counting(list(fresh), shelf=counting.shelf)
    counting.shelf = min(max(counting.shelf, 0), last_shelf(visit.machine))
    others = [(other, kept) for other, kept in stored.items() if kept.begun]
    visit.state.tallies = dict([*others, (key, counting)])


def counting_of(visit: CheckVisit) -> Counting:
    return visit.state.tallies[_boxes_of(visit.machine)]


def last_shelf(machine: Machine) -> int:
    return max(0, len(machine.beads.layout.boxes) - 1) // SHELF
