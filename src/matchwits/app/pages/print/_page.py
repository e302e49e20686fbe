"""Print: one button for a whole class's kits, beside a preview of what will come out."""

from dataclasses import dataclass, field
from typing import Any

from matchwits._i18n import N_, _, ngettext
from matchwits.app.core.page import Page, Visit
from matchwits.draw import board
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.kit import PARTS, Kit, programming_kit
from matchwits.kit._labels import framed, label
from matchwits.kit.assembly import fill
from matchwits.kit.order import Order
from matchwits.kit.settings import LABEL_SIZES, USUAL_PARTS
from matchwits.kit.shopping import remarks, shopping_list
from matchwits.learning.machine import build
from matchwits.scenes.beads import lone_bead

MOST_BOXES = 700  # a bigger kit takes too long for one request
MOST_SHOWN = 24
LONGEST_FIELD = 2500
TYPED = ("pairs", "paper", "label", "size", "colours", "title")


@dataclass
class Choices:
    """Kept as typed, so that a slip can be put right. `Order` checks them."""

    pairs: str = "15"
    paper: str = "a4"
    label: str = ""
    size: str = ""  # a label size of the teacher's own, which overrules `label`
    colours: str = ""
    title: str = ""
    counters: bool = False
    from_now: bool = False  # print the bench's beads? A class usually wants new machines
    parts: list[str] = field(default_factory=lambda: list(USUAL_PARTS))


def order_for(visit: Visit[Choices]) -> Order:
    chosen, boxes = visit.state, len(visit.machine.beads.layout.boxes)
    if boxes > MOST_BOXES:
        raise TooBigError(
            _(
                "This machine has {boxes:,} boxes, and this page prints up to {most}. "
                "Choose a smaller game, or use the command “matchwits kit”."
            ).format(boxes=boxes, most=MOST_BOXES)
        )
    return Order(
        visit.machine if chosen.from_now else build(visit.machine.design, 0),
        pairs=chosen.pairs,
        paper=chosen.paper,
        label=chosen.size.strip() or chosen.label,
        parts=chosen.parts,
        colours=chosen.colours,
        counters=chosen.counters,
        title=chosen.title,
    )


def view(visit: Visit[Choices]) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "parts": {
            "shopping": _("Shopping list"),
            "guide": _("Teacher’s guide"),
            "key": _("Answer key"),
            "handout": _("Handout"),
            "labels": _("Labels"),
            "board": _("Board and pieces"),
            "score": _("Scorecard"),
        },
        "trained": visit.machine.beads.counts != visit.machine.beads.fresh,
        "sizes": [
            ("", _("Least paper")),
            ("cup", _("Cups: {size}").format(size=LABEL_SIZES["cup"])),
            ("egg", _("Egg cartons: {size}").format(size=LABEL_SIZES["egg"])),
            ("matchbox", _("Matchboxes: {size}").format(size=LABEL_SIZES["matchbox"])),
        ],
    }
    try:
        order = order_for(visit)
    except MatchwitsError as error:
        return shown | {"order": None, "problem": str(error), "button": _("Print the kit")}
    button = ngettext(
        "Print these parts for {n} pair", "Print these parts for {n} pairs", order.pairs
    )
    if order.parts >= set(USUAL_PARTS):
        button = ngettext(
            "Print everything for {n} pair", "Print everything for {n} pairs", order.pairs
        )
    return shown | {
        "order": order,
        "button": button.format(n=order.pairs),
        "labels": [
            framed(label(order.machine, order.stock, box, order.label).body, order.label)
            for box in order.boxes[:MOST_SHOWN]
        ],
        "board": board(order.game),
        "shopping": [(i.look and lone_bead(i.look), i.words) for i in shopping_list(order)],
        "remarks": " ".join(remarks(order)),
    }


page = Page(
    "print",
    N_("Print"),
    Choices,
    view,
    regions=("print_button", "preview", "printed"),
    styles=("print.css",),
)


@page.action("open")
def arrive(visit: Visit[Choices]) -> None:
    """The Plan page's link says how many pairs it planned for."""
    visit.state.pairs = visit.query.pop("pairs", visit.state.pairs)[:LONGEST_FIELD]


@page.action("choose")
def choose(visit: Visit[Choices]) -> None:
    """The form sends all its fields, except for boxes that are not ticked."""
    if "pairs" in visit.args:
        typed: dict[str, Any] = {name: visit.text(name)[:LONGEST_FIELD] for name in TYPED}
        parts = [part for part in PARTS if visit.text(f"part_{part}")]
        counters, from_now = bool(visit.text("counters")), visit.text("beads") == "now"
        visit.state = Choices(**typed, counters=counters, from_now=from_now, parts=parts)


@page.action("print")
def print_kit(visit: Visit[Choices]) -> None:
    choose(visit)
    _hand_over(visit, fill(order_for(visit)), visit.slot.name)


@page.action("programming")
def print_programming(visit: Visit[Choices]) -> None:
    chosen = visit.state
    kit = programming_kit(pairs=chosen.pairs, paper=chosen.paper, title=chosen.title)
    _hand_over(visit, kit, "programming")


def _hand_over(visit: Visit[Choices], kit: Kit, name: str) -> None:
    visit.download(f"{name}-kit.pdf", "application/pdf", kit.pdf)
    done = ngettext(
        "Your PDF has {n:,} page. Open it from your downloads, and print it at actual size.",
        "Your PDF has {n:,} pages. Open it from your downloads, and print it on one side, at "
        "actual size.",
        kit.pages,
    )
    visit.view["printed"] = " ".join([done.format(n=kit.pages), *kit.warnings])
