"""The Check page's boxes, with the findings marked on them."""

from dataclasses import dataclass

from matchwits._i18n import _, ngettext
from matchwits._word import Word
from matchwits.app.pages.audit._state import SHELF, CheckVisit, Counting, counting_of
from matchwits.audit import Audit, Spot
from matchwits.audit.words import Words
from matchwits.draw import Svg
from matchwits.draw.boards import label, look
from matchwits.errors import MatchwitsError
from matchwits.kit.stock import Stock
from matchwits.learning import Bead, Box
from matchwits.scenes.beads import Look, lone_bead


class BeadFinding(Word):
    """Also the bead's CSS class."""

    NONE = ""
    MISSING = "missing"
    LOSING = "losing"


@dataclass
class Chip:
    bead: Bead
    picture: Svg
    colour: str
    count: int
    finding: BeadFinding
    spoken: str


@dataclass
class Card:
    box: Box
    label: Svg
    chips: list[Chip]
    by_tap: bool  # each colour is either there or not, so a tap can say which
    counted: bool


class Presenter(Words):
    """An audit's words and drawings, in the colours that the class's kit was printed in."""

    def __init__(self, visit: CheckVisit, counting: Counting) -> None:
        try:
            stock = Stock(visit.machine, visit.state.colours, counters=False)
        except MatchwitsError:  # the game has changed, and needs more colours
            stock = Stock(visit.machine, None, counters=False)
        super().__init__(Audit(visit.machine, dict(enumerate(counting.counts))), stock.chosen)
        self.counting, self.chosen, self.palette = counting, stock.chosen, stock.palette

    def look(self, bead: Bead) -> Look:
        return look(self.report.machine.game, bead, self.palette)

    def picture(self, bead: Bead) -> Svg:
        return lone_bead(self.look(bead))


def card(box: Box, words: Presenter, findings: dict[Bead, BeadFinding]) -> Card:
    machine, counting, chips = words.report.machine, words.counting, []
    remarks = {BeadFinding.MISSING: _("Put it back."), BeadFinding.LOSING: _("It loses.")}
    for bead in box.beads:
        count, finding = counting.counts[bead.slot], findings.get(bead, BeadFinding.NONE)
        colour = words.colours[bead.colour_index]
        spoken = ngettext(
            "Box {box}, {colour}, move {move}: {n:,} bead.",
            "Box {box}, {colour}, move {move}: {n:,} beads.",
            count,
        ).format(box=box.number, colour=colour, move=bead.move, n=count)
        spoken += " " + remarks.get(finding, "")
        chips.append(Chip(bead, words.picture(bead), colour, count, finding, spoken))
    rule = machine.rule
    single = max(rule.win, rule.draw, rule.loss) <= 0 and max(rule.start_beads) == 1
    picture = label(machine.game, box, [1] * len(chips), words.palette)
    by_tap = single and all(chip.count <= 1 for chip in chips)
    return Card(box, picture, chips, by_tap, box.number in counting.counted)


@dataclass
class View:
    counting: Counting
    report: Audit
    words: Presenter
    faults: tuple[Spot, ...]
    cards: list[Card]
    by_tap: bool
    shelves: list[str]
    most_listed: int = 24  # beads in a list of findings
    most_colours: int = 9  # shown under a label; its dialog has them all


def view(visit: CheckVisit) -> View:
    counting, boxes = counting_of(visit), visit.machine.beads.layout.boxes
    words = Presenter(visit, counting)
    report = words.report
    faults = report.missing + report.needed
    findings = {spot.bead: BeadFinding.LOSING for spot in report.losing}
    findings |= {spot.bead: BeadFinding.MISSING for spot in faults}
    shelves = [boxes[start : start + SHELF] for start in range(0, len(boxes), SHELF)]
    cards = [card(box, words, findings) for box in boxes[counting.shelf * SHELF :][:SHELF]]
    names = [f"{shelf[0].number}–{shelf[-1].number}" for shelf in shelves]
    return View(counting, report, words, faults, cards, all(each.by_tap for each in cards), names)
