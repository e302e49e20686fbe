"""What to buy and how to get ready."""

from collections.abc import Sequence
from typing import NamedTuple

from matchwits._i18n import _, ngettext, together
from matchwits.kit import _blocks as b
from matchwits.kit._boards import MOST_PAPER_THINGS
from matchwits.kit.order import Order
from matchwits.kit.settings import LABEL_SIZES
from matchwits.kit.stock import Kind
from matchwits.learning.colours import USUAL
from matchwits.scenes.beads import Look


class Item(NamedTuple):
    words: str  # for the whole class
    each: int  # for one pair
    look: Look | None = None


def shopping_list(order: Order) -> list[Item]:
    stock, pairs, boxes = order.stock, order.pairs, len(order.boxes)
    items = [Item(_containers(order, boxes * pairs), boxes)]
    items += [
        Item(stock.amount(bead, n * pairs), n, stock.look(bead)) for bead, n in stock.totals() if n
    ]
    if supply := order.words.supply:
        each = order.scene.piece_count
        words = supply(each * pairs)
        if each <= MOST_PAPER_THINGS:
            words = _("{things}, or use the paper ones").format(things=words)
        items.append(Item(words, each))
    tools = ngettext(
        "{n} set of scissors, tape and pencil", "{n} sets of scissors, tape and pencil", pairs
    )
    return [*items, Item(tools.format(n=pairs), 1)]


def _containers(order: Order, n: int) -> str:
    words = {
        LABEL_SIZES["cup"]: ngettext("{n:,} cup", "{n:,} cups", n),
        LABEL_SIZES["matchbox"]: ngettext("{n:,} matchbox", "{n:,} matchboxes", n),
        LABEL_SIZES["egg"]: ngettext(
            "{n:,} cup, or hole in an egg carton", "{n:,} cups, or holes in egg cartons", n
        ),
    }
    other = ngettext("{n:,} box or cup", "{n:,} boxes or cups", n)
    return words.get(order.label, other).format(n=n)


def remarks(order: Order) -> list[str]:
    stock, rule = order.stock, order.machine.rule
    total = sum(stock.counts)
    said = [
        ngettext(
            "One machine holds {n:,} {bead}.", "One machine holds {n:,} {beads} in all.", total
        ).format(n=total, **stock.words),
        {
            Kind.SWEETS: _(
                "Buy wrapped sweets that feel alike, and check for allergies first. "
                "Counters or building bricks work just as well."
            ),
            Kind.SLIPS: _("They are printed with the labels."),
        }.get(stock.kind, _("They must all feel alike, so that fingers cannot tell the colours.")),
    ]
    if stock.grows:
        spares = _("Get spares of every kind: a game can add {n} for each {bead} drawn.")
        said.append(order.say(spares, n=max(rule.win, rule.draw, rule.loss)))
    own, names = order.machine.design.kit.colours, [bead.colour for bead, _n in stock.totals()]
    added = [name for name in names if name not in own]
    if own and added:
        short = _("This game needs more colours than you gave, so these are added: {colours}.")
        said.append(short.format(colours=together(added)))
    if stock.kind is not Kind.SLIPS and any(name not in USUAL for name in added):
        said.append(_("A colour with a number is a second kind: mark those beads with the number."))
    return said


def shopping_sheet(order: Order, pair_pages: Sequence[str]) -> b.SheetBlock:
    """`pair_pages` are the titles of the pages that each pair gets."""
    many = order.pairs > 1
    rows = [
        (b.TICK_BOX, b.icon(look) if look else "", words, f"{each:,}")[: 3 + many]
        for words, each, look in shopping_list(order)
    ]
    head = ["", "", _("For the class"), _("For each pair")] if many else []
    blocks: list[b.Content] = [
        b.table(head, rows, (0, 0, 1, 0)[: 3 + many]),
        " ".join(remarks(order)),
        b.heading(_("Before the lesson")),
        b.steps(
            _(
                "Print on one side of the paper, at actual size. Measure the ruler under the "
                "labels: it should be 100 mm. Black and white is fine, as every {bead} has a "
                "letter or number."
            ).format(**order.stock.words),
            _("Build one machine yourself and play five games against it, using only the handout."),
            _(
                "Cutting, sticking and filling take time. Have pupils do it beforehand, or do it "
                "once and keep each machine on a tray for next year."
            ),
        ),
    ]
    if pair_pages:
        titles = together([f"“{title}”" for title in dict.fromkeys(pair_pages)])
        gets = ngettext(
            "Each pair gets {n} page: {titles}.",
            "Each pair gets {n:,} pages: {titles}.",
            len(pair_pages),
        )
        blocks.append(gets.format(n=len(pair_pages), titles=titles))
    note = ngettext("For {n} pair", "For {n} pairs", order.pairs).format(n=order.pairs)
    return b.sheet(_("Shopping list"), *blocks, note=note, largest=None if len(rows) > 30 else 13)
