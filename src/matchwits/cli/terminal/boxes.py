"""A machine's boxes, drawn in the terminal."""

import shutil
from collections.abc import Iterable
from itertools import groupby, zip_longest

from rich.text import Text

from matchwits._i18n import _, ngettext
from matchwits.catalogue import describe
from matchwits.cli.terminal.screen import beads, board, say
from matchwits.learning import Box, Machine

MOST_BOXES = 400
MOST_COLOURS = 12


def show_boxes(machine: Machine) -> None:
    boxes = machine.beads.layout.boxes
    if describe(machine.game).pictured:
        for turn, group in groupby(boxes[:MOST_BOXES], key=lambda box: box.turn):
            say(_("The machine's move {turn}").format(turn=turn), "bold underline")
            _side_by_side([_card(machine, box) for box in group])
    else:
        _rows(machine, boxes[:MOST_BOXES])
    if len(boxes) > MOST_BOXES:
        say(_("These are the first {n} boxes. Use --json or --out for all.").format(n=MOST_BOXES))
    count = ngettext("{n:,} box", "{n:,} boxes", len(boxes)).format(n=len(boxes))
    total = sum(machine.beads.totals)
    sentence = ngettext(
        "It has {boxes} and {n:,} {bead}.", "It has {boxes} and {n:,} {beads}.", total
    )
    say(sentence.format(boxes=count, n=total, **machine.beads.words))


def _contents(machine: Machine, box: Box) -> list[Text]:
    inside = list(zip(box.beads, machine.beads.inside(box), strict=True))
    lines = [Text.assemble(f"{bead.move} ", beads(bead, n)) for bead, n in inside[:MOST_COLOURS]]
    return lines + [Text("…")] * (len(inside) > MOST_COLOURS)


def _card(machine: Machine, box: Box) -> list[Text]:
    label = Text.assemble(
        (_("Box {number}").format(number=box.number), "bold"), " ", (box.name, "dim")
    )
    return [label, *board(machine.game, box.position), *_contents(machine, box)]


def _side_by_side(cards: list[list[Text]]) -> None:
    width = max(line.cell_len for card in cards for line in card) + 2
    across = max(1, shutil.get_terminal_size().columns // width)
    for start in range(0, len(cards), across):
        lines = zip_longest(*cards[start : start + across], fillvalue=Text())
        say(Text("\n").join(_spaced(cells, [width] * across) for cells in lines) + "\n")


def _rows(machine: Machine, boxes: list[Box]) -> None:
    rows = []
    for box in boxes:
        label = _("Box {number}").format(number=box.number)
        label += "" if box.name == str(box.number) else f" ({box.name})"
        rows.append([Text(label, "bold"), *_contents(machine, box)])
    columns = zip_longest(*rows, fillvalue=Text())
    widths = [max(cell.cell_len for cell in column) + 3 for column in columns]
    say(Text("\n").join(_spaced(row, widths) for row in rows) + "\n")


def _spaced(cells: Iterable[Text], widths: list[int]) -> Text:
    line, gap = Text(), 0
    for cell, width in zip(cells, widths, strict=False):
        if cell:
            line.append(" " * gap).append(cell)
            gap = -cell.cell_len
        gap += width
    return line
