"""Puts a kit together: the class's pages once, and then each pair's."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from matchwits._files import FilePath, write_atomically
from matchwits._i18n import _
from matchwits.errors import MatchwitsError
from matchwits.kit import _boards, _cutouts, _programming, settings
from matchwits.kit._blocks import SheetBlock, heading
from matchwits.kit._guide import guide_sheet
from matchwits.kit._handout import handout
from matchwits.kit._key import key_sheet
from matchwits.kit._score import score_sheet
from matchwits.kit._typeset import can_print, count_pages, typeset
from matchwits.kit.order import Order, check_pages
from matchwits.kit.settings import Part
from matchwits.kit.shopping import shopping_sheet
from matchwits.learning import Machine
from matchwits.learning.colours import Colours
from matchwits.scenes.paper import Size

SHORT_KEY = 13  # rows, of shopping and answers together, that can share a page


@dataclass(frozen=True)
class Kit:
    """A finished PDF. `warnings` are sentences for whoever is about to print it."""

    pdf: bytes = field(repr=False)
    pages: int
    pairs: int
    pages_per_pair: int
    warnings: tuple[str, ...] = ()

    def save(self, path: FilePath) -> None:
        write_atomically(path, self.pdf)


def machine_kit(
    machine: Machine,
    *,
    pairs: int | str = 1,
    paper: str = "a4",
    label: str | None = None,
    parts: str | Iterable[str] = settings.USUAL_PARTS,
    colours: Colours = None,
    counters: bool = False,
    title: str | None = None,
) -> Kit:
    """All that is needed to build this machine, with the beads that it has now.

    `label` is one of `LABELS` or a size such as "20x50mm". Without it, the size that takes least
    paper and is still clear is chosen. `parts` are from `PARTS`; all but "floor" are usual.
    `colours` and `counters` are for this PDF alone. `machine.set_kit` makes them the machine's.
    """
    return assemble(Order(machine, pairs, paper, label, parts, colours, counters, title))


def programming_kit(*, pairs: int | str = 1, paper: str = "a4", title: str | None = None) -> Kit:
    """The plan, the teacher's guide and two worksheets for programming a Nim player."""
    count, size = settings.read_pairs(pairs), settings.read_paper(paper)
    title = settings.read_title(title or "") or _("Program a player for Nim")
    first = [_programming.plan(), _programming.guide()]
    each = [_programming.names_sheet(), _programming.mistakes_sheet()]
    return _bind(first, each, [], count, title, size)


def assemble(order: Order) -> Kit:
    parts = order.parts
    strips = _cutouts.labels(order) + _cutouts.slips(order) if Part.LABELS in parts else []
    strips += _boards.table_top(order) if Part.BOARD in parts else []
    each = [handout(order)] if Part.HANDOUT in parts else []
    each += _cutouts.pack(strips, order.room)
    each += [score_sheet(order)] if Part.SCORE in parts else []
    last = _boards.floor(order) if Part.FLOOR in parts else []
    first = _class_sheets(order, [sheet["title"] for sheet in each])
    return _bind(first, each, last, order.pairs, order.title, order.paper)


def _class_sheets(order: Order, pair_pages: list[str]) -> list[SheetBlock]:
    parts = order.parts
    shopping = [shopping_sheet(order, pair_pages)] if Part.SHOPPING in parts else []
    guide = [guide_sheet(order)] if Part.GUIDE in parts else []
    key = [key_sheet(order)] if Part.KEY in parts else []
    if shopping and key and len(order.boxes) + len(order.stock.totals()) <= SHORT_KEY:
        blocks = [*shopping[0]["blocks"], heading(key[0]["title"]), *key[0]["blocks"]]
        shopping[0] |= {"title": _("Shopping list and answer key"), "blocks": blocks}
        key = []
    return [*shopping, *guide, *key]


def _bind(
    first: list[SheetBlock],
    each: list[SheetBlock],
    last: list[SheetBlock],
    pairs: int,
    title: str,
    paper: Size,
) -> Kit:
    if not (first or each or last):
        raise MatchwitsError(_("This game has no board to print. Choose another part."))
    check_pages(len(first) + len(each) * pairs + len(last))
    middle, pair = each, b""
    if each and pairs > 1:
        pair = typeset(each, title, paper)
        middle = [
            {"copy": page + 1, "pair": name, "title": "" if page else name}
            for name in (_("Pair {n}").format(n=n + 1) for n in range(pairs))
            for page in range(count_pages(pair))
        ]
    pdf = typeset([*first, *middle, *last], title, paper, pair)
    lacking = _(
        "The kit’s fonts lack some of the letters that you typed or that the game uses, so those "
        "print as empty boxes. Latin, Greek and Cyrillic letters are safe."
    )
    warnings = () if can_print([*first, *each, *last], title) else (lacking,)
    return Kit(pdf, count_pages(pdf), pairs, len(middle) // pairs, warnings)
