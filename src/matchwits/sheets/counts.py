"""The sheet that lists a machine's beads."""

from matchwits._files import FilePath, write_atomically
from matchwits.learning import Machine
from matchwits.sheets.colours import Colours, colour_names
from matchwits.sheets.write import Cell, kind_of, table_bytes

HEADER = ("box", "move", "beads", "label", "colour")


def write_counts(machine: Machine, path: FilePath, *, colours: Colours = None) -> None:
    """Write a row for each colour in each box, as .csv or .xlsx, ready for `audit`.

    `colours` are names to use in place of purple, red, green..., in that order.
    """
    write_atomically(path, counts_bytes(machine, kind_of(path), colours=colours))


def counts_bytes(
    machine: Machine, kind: str, *, colours: Colours = None, blank: bool = False
) -> bytes:
    """With `blank`, the column of beads is left for someone to fill in."""
    names, counts = colour_names(machine, colours), machine.beads.counts
    rows: list[tuple[Cell, ...]] = [HEADER]
    for box in machine.beads.layout.boxes:
        for bead in box.beads:
            count = None if blank else counts[bead.slot]
            rows.append((box.name, bead.move, count, box.number, names[bead.colour_index]))
    return table_bytes(rows, kind)
