"""The Check page's boxes, with the findings marked on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from matchwits._i18n import _, ngettext
from matchwits.app.pages.audit._state import CheckVisit, Tally, report_of, tally_of
from matchwits.audit.words import Words
from matchwits.draw import Svg
from matchwits.draw.boards import label, look
from matchwits.errors import MatchwitsError
from matchwits.kit.stock import Stock
from matchwits.learning import Bead, Box, Machine
from matchwits.learning.colours import Colour
from matchwits.scenes.beads import Look, lone_bead

SHELF = 24  # boxes shown at once
MOST_LISTED = 24  # beads in a list of findings
MOST_COLOURS = 9  # shown under a label; its dialog has them all


@dataclass
class Chip:
    bead: Bead
    picture: Svg
    colour: str
    count: int
    finding: str  # "missing", "losing" or ""
    spoken: str


@dataclass
class Card:
    box: Box
    label: Svg
    chips: list[Chip]
    by_tap: bool  # each colour is either there or not, so a tap can say which
    counted: bool


class Painter(Words):
    """An audit's words and drawings, in the colours that the class's kit was printed in."""

    def __init__(self, visit: CheckVisit) -> None:
        try:
            stock = Stock(visit.machine, visit.state.colours, counters=False)
        except MatchwitsError:  # the game has changed, and needs more colours
            stock = Stock(visit.machine, None, counters=False)
        super().__init__(report_of(visit), stock.chosen)
        self.chosen = stock.chosen
        self.palette: Sequence[Colour] = stock.palette

    def look(self, bead: Bead) -> Look:
        return look(self.report.machine.game, bead, self.palette)

    def picture(self, bead: Bead) -> Svg:
        return lone_bead(self.look(bead))


def card(box: Box, tally: Tally, words: Painter, findings: dict[Bead, str]) -> Card:
    machine, chips = words.report.machine, []
    remarks = {"missing": _("Put it back."), "losing": _("It loses."), "": ""}
    for bead in box.beads:
        count, finding = tally.counts[bead.slot], findings.get(bead, "")
        colour = words.colours[bead.colour_index]
        spoken = ngettext(
            "Box {box}, {colour}, move {move}: {n:,} bead.",
            "Box {box}, {colour}, move {move}: {n:,} beads.",
            count,
        ).format(box=box.number, colour=colour, move=bead.move, n=count)
        picture = words.picture(bead)
        chips.append(Chip(bead, picture, colour, count, finding, f"{spoken} {remarks[finding]}"))
    rule = machine.rule
    single = max(rule.win, rule.draw, rule.loss) <= 0 and max(rule.start_beads) == 1
    picture = label(machine.game, box, [1] * len(chips), words.palette)
    by_tap = single and all(chip.count <= 1 for chip in chips)
    return Card(box, picture, chips, by_tap, box.number in tally.counted)


def shelf_count(machine: Machine) -> int:
    return max(1, -(-len(machine.beads.layout.boxes) // SHELF))


def view(visit: CheckVisit) -> dict[str, Any]:
    machine, tally, words = visit.machine, tally_of(visit), Painter(visit)
    report, boxes = words.report, machine.beads.layout.boxes
    faults = report.missing + report.needed
    findings = {spot.bead: "losing" for spot in report.losing}
    findings |= {spot.bead: "missing" for spot in faults}
    tally.shelf = min(max(tally.shelf, 0), shelf_count(machine) - 1)
    shelves = [boxes[start : start + SHELF] for start in range(0, len(boxes), SHELF)] or [[]]
    cards = [card(box, tally, words, findings) for box in shelves[tally.shelf]]
    return {
        "machine": machine,
        "tally": tally,
        "report": report,
        "words": words,
        "faults": faults,
        "cards": cards,
        "by_tap": all(each.by_tap for each in cards),
        "shelves": [f"{shelf[0].number}–{shelf[-1].number}" for shelf in shelves if shelf],
        "picture": words.picture,
        "most_listed": MOST_LISTED,
        "most_colours": MOST_COLOURS,
    }
