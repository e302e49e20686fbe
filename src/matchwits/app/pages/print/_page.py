"""Print: one button for a whole class's kits, beside a preview of what will come out."""

from dataclasses import dataclass, field

from matchwits._i18n import N_, _, ngettext
from matchwits.app.core.page import Page, Visit, actions_in
from matchwits.app.widgets.colours import adopt, typed_colours
from matchwits.catalogue import scene_for
from matchwits.draw import board
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.kit import Kit, programming_kit
from matchwits.kit.assembly import assemble
from matchwits.kit.order import Order
from matchwits.kit.settings import LABEL_SIZES, USUAL_PARTS, Part
from matchwits.kit.shopping import remarks, shopping_list
from matchwits.learning.machine import build
from matchwits.scenes.beads import lone_bead

MOST_BOXES = 700  # a bigger kit takes too long for one request
MOST_SHOWN = 24
LONGEST_FIELD = 2500
TYPED = ("pairs", "paper", "label", "size", "title")
REGIONS = ("print_button", "printed", "preview")
PART_NAMES = {
    Part.SHOPPING: N_("Shopping list"),
    Part.GUIDE: N_("Teacher’s guide"),
    Part.KEY: N_("Answer key"),
    Part.HANDOUT: N_("Handout"),
    Part.LABELS: N_("Labels"),
    Part.BOARD: N_("Board and pieces"),
    Part.SCORE: N_("Scorecard"),
}


@dataclass
class Choices:
    """Kept as typed, so that a mistake can be put right. `Order` checks them."""

    pairs: str = "15"
    paper: str = "a4"
    label: str = ""
    size: str = ""  # a label size of the teacher's own, which overrules `label`
    colours: str = ""  # only until they fit the machine, which then keeps them
    title: str = ""
    counters: bool = False  # as version 1 stored it; `prepare` gives it to the machine
    from_now: bool = False  # with the beads that it has now? A class usually wants new machines
    parts: list[Part] = field(default_factory=lambda: list(USUAL_PARTS))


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
        colours=chosen.colours or None,
        counters=False,
        title=chosen.title,
    )


class View:
    def __init__(self, visit: Visit[Choices]) -> None:
        machine, scene = visit.machine, scene_for(visit.machine.game)
        self.parts, self.button, self.problem = PART_NAMES, _("Print the kit"), ""
        self.sizes = [
            ("", _("Least paper")),
            ("cup", _("Cups: {size}").format(size=LABEL_SIZES["cup"])),
            ("egg", _("Egg cartons: {size}").format(size=LABEL_SIZES["egg"])),
            ("matchbox", _("Matchboxes: {size}").format(size=LABEL_SIZES["matchbox"])),
        ]
        self.colours = visit.state.colours or typed_colours(machine)
        self.trained = machine.beads.counts != machine.beads.fresh
        self.board = board(machine.game) if scene.paper_squares() or scene.piece_count else None
        try:
            self.order = order = order_for(visit)
        except MatchwitsError as error:
            self.problem = str(error)
            return
        n = order.pairs
        button = ngettext("Print these parts for {n} pair", "Print these parts for {n} pairs", n)
        if order.parts >= set(USUAL_PARTS):
            button = ngettext("Print everything for {n} pair", "Print everything for {n} pairs", n)
        self.button, self.remarks = button.format(n=n), " ".join(remarks(order))
        self.labels = [order.sample(box) for box in order.boxes[:MOST_SHOWN]]
        self.shopping = [(i.look and lone_bead(i.look), i.words) for i in shopping_list(order)]


def prepare(visit: Visit[Choices]) -> None:
    chosen = visit.state
    visit.machine.set_kit(counters=chosen.counters or None)
    chosen.colours, chosen.counters = adopt(visit, chosen.colours), False


def do_open(visit: Visit[Choices]) -> None:
    """The Plan page's link says how many pairs it planned for, and with which beads."""
    visit.state.pairs = visit.query.pop("pairs", visit.state.pairs)[:LONGEST_FIELD]
    if beads := visit.query.pop("beads", ""):
        visit.state.from_now = beads == "now"


def do_choose(visit: Visit[Choices]) -> None:
    """The form sends all its fields, except for boxes that are not ticked."""
    if "pairs" in visit.args:
        visit.state = chosen = Choices(parts=[p for p in Part if visit.text(f"part_{p}")])
        chosen.from_now = visit.text("beads") == "now"
        for name in TYPED:
            setattr(chosen, name, visit.text(name)[:LONGEST_FIELD])
        visit.machine.set_kit(counters=bool(visit.text("counters")))
        try:
            visit.machine.set_kit(visit.args.get("colours"))
        except MatchwitsError:
            chosen.colours = visit.text("colours")[:LONGEST_FIELD]


def do_refresh(visit: Visit[Choices]) -> None:
    """The form would otherwise send back colours that another tab has replaced."""
    visit.regions = (*REGIONS, "kit_fields")


def do_print(visit: Visit[Choices]) -> None:
    do_choose(visit)
    _hand_over(visit, assemble(order_for(visit)), visit.slot.name)


def do_programming(visit: Visit[Choices]) -> None:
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
    visit.notice = " ".join([done.format(n=kit.pages), *kit.warnings])


page = Page(
    "print",
    N_("Print"),
    Choices,
    View,
    regions=REGIONS,
    actions=actions_in(globals()),
    before=prepare,
)
