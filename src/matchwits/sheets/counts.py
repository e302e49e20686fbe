"""The sheet that lists a machine's beads."""

from matchwits._files import FilePath, write_atomically
from matchwits.learning import Machine
from matchwits.learning.colours import Colours
from matchwits.learning.machine import with_kit
from matchwits.sheets.write import Cell, kind_of, table_bytes

HEADER = ("box", "move", "beads", "label", "colour")


def write_counts(machine: Machine, path: FilePath, *, colours: Colours = None) -> None:
    """Write a row for each colour in each box, as .csv or .xlsx, ready for `audit`.

    `colours` are names to use in place of the machine's own, in the same order.
    """
    write_atomically(path, counts_bytes(machine, kind_of(path), colours=colours))


def counts_bytes(
    machine: Machine, kind: str, *, colours: Colours = None, blank: bool = False
) -> bytes:
    """With `blank`, the column of beads is left for someone to fill in."""
    beads = with_kit(machine, colours).beads
    rows: list[tuple[Cell, ...]] = [HEADER]
    for box in beads.layout.boxes:
        for bead in box.beads:
            count = None if blank else beads.counts[bead.slot]
            rows.append((box.name, bead.move, count, box.number, bead.token.word))
    return table_bytes(rows, kind)
