"""Moves what a machine has learned into a changed machine, as when a ladder grows."""

from collections.abc import Iterable

from matchwits.learning.beads import Beads, Change
from matchwits.learning.layout import Layout
from matchwits.learning.state import MachineState


def carry(old: MachineState, new: MachineState) -> None:
    log = new.log = old.log.copy()
    same_boxes = old.layout == new.layout and old.seat is new.seat
    _pour(old.beads, new.beads)
    if same_boxes and old.rival and old.game == new.game and old.rule == new.rule:
        _pour(old.rival, new._second_machine())
        new._second_machine().put({})
    if not same_boxes:
        log.keep_last(0)
    for index, entry in enumerate(list(log.entries)):
        changes = _renumber(entry.changes, old.beads.layout, new.beads.layout)
        rival_changes = entry.rival_changes if new.rival else ()
        log.entries[index] = entry._replace(changes=changes, rival_changes=rival_changes)
    new.edit({})  # a rule that refills never has an empty box


def _pour(old: Beads, new: Beads) -> None:
    exact = {key: old.counts[slot] for key, slot in old.layout.slots.items()}
    alike: dict[tuple[str, str], int] = {}
    if old.layout.name != new.layout.name:
        for slot in range(len(old.counts)):
            key = _meaning(old.layout, slot)
            alike[key] = min(alike.get(key, old.counts[slot]), old.counts[slot])
    for key, slot in new.layout.slots.items():
        count = alike.get(_meaning(new.layout, slot)) if alike else exact.get(key)
        if count is not None:
            new.apply([(slot, count - new.counts[slot])])


def _meaning(layout: Layout, slot: int) -> tuple[str, str]:
    """A bead's move, in a form that is the same in every layout."""
    game = layout.game
    before = layout.holder(slot).position
    after = layout.table.positions[layout.beads[slot].node]
    return game.name(game.canonical(before)), game.name(game.canonical(after))


def _renumber(changes: Iterable[Change], old: Layout, new: Layout) -> tuple[Change, ...]:
    named = (((old.holder(s).name, old.beads[s].move), gain) for s, gain in changes)
    return tuple((new.slots[key], gain) for key, gain in named if key in new.slots)
