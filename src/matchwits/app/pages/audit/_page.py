"""Check: copy a real machine's beads onto the screen, and see what is wrong with them."""

from matchwits._i18n import N_, _
from matchwits.app.core.page import Page
from matchwits.app.pages.audit._state import Check, CheckVisit, report_of, tally_of
from matchwits.app.pages.audit._view import SHELF, Painter, card, shelf_count, view
from matchwits.audit import audit
from matchwits.audit._audit import check_room
from matchwits.draw.boards import staged
from matchwits.errors import MatchwitsError
from matchwits.learning import Bead, Box
from matchwits.learning.learn import FULLEST_BOX
from matchwits.learning.store.file import pretty
from matchwits.parsing.settings import read_word
from matchwits.sheets.colours import colour_names, read_colours
from matchwits.sheets.counts import counts_bytes
from matchwits.sheets.read import counts_from
from matchwits.sheets.write import MEDIA_TYPES

MOST_PICTURES = 24  # in a plan; a longer game is written out

page = Page(
    "audit",
    N_("Check a real machine"),
    Check,
    view,
    regions=("guide", "cards", "verdict", "findings", "audit_tools"),
    styles=("audit.css",),
    scripts=("audit.js",),
)


def _box(visit: CheckVisit) -> Box:
    boxes, text = visit.machine.beads.layout.boxes, visit.text("box").strip()
    return next((box for box in boxes if str(box.number) == text), None) or visit.machine.box(text)


def _bead(visit: CheckVisit) -> tuple[Box, Bead]:
    layout = visit.machine.beads.layout
    slot = visit.number("slot", _("A bead"), 0, len(layout.beads) - 1)
    return layout.boxes[layout.box_of[slot]], layout.beads[slot]


def _fill(visit: CheckVisit, counts: list[int], *, counted: bool) -> None:
    numbers = {box.number for box in visit.machine.beads.layout.boxes if counted}
    tally_of(visit).change(dict(enumerate(counts)), numbers)
    visit.close_dialog()


@page.action("tap")
def tap(visit: CheckVisit) -> None:
    tally, (box, bead) = tally_of(visit), _bead(visit)
    tally.change({bead.slot: int(not tally.counts[bead.slot])}, {*tally.counted, box.number})


@page.action("shelf")
def shelf(visit: CheckVisit) -> None:
    tally_of(visit).shelf = visit.number("shelf", _("A shelf"), 0, shelf_count(visit.machine) - 1)


@page.action("box")
def open_box(visit: CheckVisit) -> None:
    _show_box(visit, _box(visit))


def _show_box(visit: CheckVisit, box: Box) -> None:
    tally = tally_of(visit)
    tally.shelf = box.index // SHELF
    last = box is visit.machine.beads.layout.boxes[-1]
    visit.dialog("audit_box.html", card=card(box, tally, Painter(visit), {}), last=last)
    visit.focus("count-0")


@page.action("count")
def count(visit: CheckVisit) -> None:
    """Sent at each change, so that closing the dialog or reloading keeps what was typed."""
    box = _box(visit)
    if all(visit.text(f"count-{index}").strip() for index in range(len(box.beads))):
        _count(visit, box)


@page.action("next")
def count_and_go_on(visit: CheckVisit) -> None:
    box = _box(visit)
    _count(visit, box)
    following = visit.machine.beads.layout.boxes[box.index + 1 : box.index + 2]
    if following and not visit.text("done"):
        _show_box(visit, following[0])
    else:
        visit.close_dialog()


def _count(visit: CheckVisit, box: Box) -> None:
    tally = tally_of(visit)
    counts = {
        bead.slot: visit.number(
            f"count-{index}", _("The count for move {move}").format(move=bead.move), 0, FULLEST_BOX
        )
        for index, bead in enumerate(box.beads)
    }
    check_room(box, counts.values())
    tally.change(counts, {*tally.counted, box.number})


@page.action("undo")
def undo(visit: CheckVisit) -> None:
    tally = tally_of(visit)
    if not tally.undo:
        raise MatchwitsError(_("There is nothing left to undo."))
    tally.take_back()


@page.action("refill")
def refill(visit: CheckVisit) -> None:
    _fill(visit, visit.machine.beads.fresh, counted=False)


@page.action("copy")
def copy(visit: CheckVisit) -> None:
    _fill(visit, visit.machine.beads.counts, counted=True)


@page.action("mend")
def mend(visit: CheckVisit) -> None:
    tally, report = tally_of(visit), report_of(visit)
    back = {spot.bead.slot: spot.beads for spot in report.missing + report.needed}
    tally.change(back, set(tally.counted))


@page.action("plan")
def plan(visit: CheckVisit) -> None:
    words, (box, bead) = Painter(visit), _bead(visit)
    spot = next((spot for spot in words.report.losing if spot.bead == bead), None)
    if spot is None:
        raise MatchwitsError(_("That is not a losing bead that a game can still draw."))
    found, game = words.report.plan(spot), visit.machine.game
    pictures = [
        staged(game, t.position, pointers=[(t.move, words.look(t.bead) if t.bead else None)])
        for t in (found.turns if len(found.turns) <= MOST_PICTURES else ())
    ]
    tally_of(visit).shelf = box.index // SHELF
    visit.dialog("audit_plan.html", words=words, spot=spot, plan=found, pictures=pictures)


@page.action("sheets")
def sheets(visit: CheckVisit) -> None:
    usual = ", ".join(colour_names(visit.machine).values())
    visit.dialog("audit_sheets.html", usual=usual)


@page.action("colours")
def colours(visit: CheckVisit) -> None:
    visit.state.colours = ", ".join(read_colours(visit.text("colours"), visit.machine))


@page.action("sheet")
def download_sheet(visit: CheckVisit) -> None:
    kind, blank = read_word(visit.text("kind"), _("A sheet"), MEDIA_TYPES), visit.text("blank")
    machine = report_of(visit).machine
    data = counts_bytes(machine, kind, colours=Painter(visit).chosen, blank=bool(blank))
    name = f"{visit.slot.name}-{'to-fill-in' if blank else 'counts'}.{kind}"
    visit.download(name, MEDIA_TYPES[kind], data)


@page.action("open-sheet")
def open_sheet(visit: CheckVisit) -> None:
    name, data = visit.upload()
    counts = counts_from(visit.machine, data, name, colours=Painter(visit).chosen)
    _fill(visit, audit(visit.machine, counts).machine.beads.counts, counted=True)
    visit.view["opened"] = name


@page.action("download")
def download(visit: CheckVisit) -> None:
    text = pretty(report_of(visit).machine)
    visit.download(f"{visit.slot.name}.json", "application/json", text.encode())


@page.action("play-on")
def play_on(visit: CheckVisit) -> None:
    visit.slot.replace(report_of(visit).machine)
    visit.go(visit.slot.link("lab"))
