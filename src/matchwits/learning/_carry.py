"""Moves what a machine has learned into a changed machine, as when a ladder grows."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from matchwits.games import BranchingBoard, Nim
from matchwits.learning._beads import Beads, Change
from matchwits.learning._design import Design, same_rules
from matchwits.learning._layout import Layout
from matchwits.learning._log import EDIT, Entry

if TYPE_CHECKING:
    from matchwits.learning._machine import Machine


def carries_over(old: Design, new: Design) -> bool:
    """In Nim and on a branching board, a cup means the same in either seat."""
    either_seat = isinstance(new.game, Nim | BranchingBoard)
    return same_rules(old.game, new.game) and (either_seat or old.seat is new.seat)


def carry(old: "Machine", new: "Machine") -> None:
    log = new._log
    log.score, log.milestones = old._log.score, list(old._log.milestones)
    log.entries.extend(old._log.entries)
    same_boxes = old.layout == new.layout and old.seat is new.seat
    refills = _pour(old._beads, new._beads)
    if same_boxes and old._rival and old.game == new.game and old.rule == new.rule:
        _pour(old._rival, new._second_machine())
    while log.entries and not same_boxes:
        log.forget_oldest()
    for index, entry in enumerate(list(log.entries)):
        changes = _renumber(entry.changes, old._layout, new._layout)
        rival_changes = entry.rival_changes if new._rival else ()
        log.entries[index] = entry._replace(changes=changes, rival_changes=rival_changes)
    if refills:
        log.add(Entry(EDIT, "", (), tuple(refills), (), new._random.state))


def _pour(old: Beads, new: Beads) -> list[Change]:
    """Copy the beads across. Returns what the new rule then refilled."""
    exact = {key: old.counts[slot] for key, slot in old.layout.slots.items()}
    alike: dict[Any, int] = {}
    if old.layout.name != new.layout.name:
        for slot in range(len(old.counts)):
            key = _meaning(old.layout, slot)
            alike[key] = min(alike.get(key, old.counts[slot]), old.counts[slot])
    for key, slot in new.layout.slots.items():
        count = alike.get(_meaning(new.layout, slot)) if alike else exact.get(key)
        if count is not None:
            new.apply([(slot, count - new.counts[slot])])
    return new.put({})


def _meaning(layout: Layout, slot: int) -> tuple[str, str]:
    """A bead's move, in a form that is the same in every layout."""
    game = layout.game
    before = layout.boxes[layout.box_of[slot]].position
    after = layout.table.positions[layout.beads[slot]._node]
    return game.name(game.canonical(before)), game.name(game.canonical(after))


def _renumber(changes: Iterable[Change], old: Layout, new: Layout) -> tuple[Change, ...]:
    named = (((old.boxes[old.box_of[s]].name, old.beads[s].move), gain) for s, gain in changes)
    return tuple((new.slots[key], gain) for key, gain in named if key in new.slots)
