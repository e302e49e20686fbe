"""One page from which a pupil can build, play and train this very machine."""

from dataclasses import replace

from matchwits._i18n import _, ngettext, together
from matchwits.catalogue.description import Description
from matchwits.kit import _blocks as b
from matchwits.kit._key import keyed
from matchwits.kit._labels import picture
from matchwits.kit.order import Order
from matchwits.kit.stock import Kind
from matchwits.learning import Box
from matchwits.learning.layout import Layout
from matchwits.learning.rule import Empty
from matchwits.scenes.beads import arrow
from matchwits.scenes.paper import SERIF, printed
from matchwits.scenes.svg import INK, Svg, place, text

MOST_IN_KEY = 12


def handout(order: Order) -> b.SheetBlock:
    words, size, sample = order.words, order.label, order.sample(_example(order))
    caption = _("A label shows its number, the {beads} to put in, and each {bead}’s move.")
    on_slip = _("The number on the slip is how many the machine takes.")
    return b.sheet(
        _("Teach a machine to play"),
        b.beside(
            [
                b.heading(_("The game")),
                " ".join(filter(None, (words.rules, words.start, _seats(order)))),
                b.heading(_("Build the machine")),
                _building(order),
                _key(order),
            ],
            [
                b.image(sample, min(42, 46 * size.width / size.height)),
                b.small(order.say(caption)),
            ],
            44,
        ),
        b.heading(_("When it is the machine’s turn")),
        b.steps(
            _finding(order),
            order.say(
                _("Shut your eyes, shake the box and take out one {bead}. Leave it beside its box.")
            ),
            on_slip if order.stock.kind is Kind.SLIPS else words.move,
        ),
        *_special_cases(order),
        b.heading(_("When the game is over")),
        b.table([], _learning(order), (0, 1)),
        _(
            "Fill in the scorecard and play again. Swap jobs now and then. Try hard to win, and "
            "try different moves: the machine can only learn from mistakes that you show up."
        ),
        note=_("One of you plays. The other works the machine."),
    )


def _example(order: Order) -> Box:
    """An early box with a few moves, and if possible one that differs from its mirror image."""

    def lopsided(box: Box) -> bool:
        image = order.description.mirrored(box.position, box.beads[0].move)
        return not image or image[0] != box.position

    early = order.boxes[::-1] if order.description.numbered else order.boxes
    return max(early[:40], key=lambda box: (lopsided(box), min(len(box.beads), 3)))


def _seats(order: Order) -> str:
    game, seat = order.game, order.machine.seat
    starts = game.turn(game.start) is seat
    if game.seat_name(seat) == Description(game).seat_name(seat):  # the sides have no names
        return _("The machine goes first.") if starts else _("You go first.")
    sentence = _("You are {you} and go first. The machine is {it}.")
    if starts:
        sentence = _("The machine is {it} and goes first. You are {you}.")
    return sentence.format(it=game.seat_name(seat), you=game.seat_name(seat.other))


def _building(order: Order) -> str:
    boxes = ngettext(
        "Stick the label on your {n} box.",
        "Stick one label on each of your {n:,} boxes, and line them up in order.",
        len(order.boxes),
    ).format(n=len(order.boxes))
    beads = {
        Kind.SWEETS: _("Your beads are sweets."),
        Kind.COUNTERS: _("Your beads are counters."),
        Kind.SLIPS: _("Fold them all the same way."),
    }
    fill = order.words.fill
    if order.stock.kind is Kind.SLIPS:
        fill = _("Put in the numbered slips shown at the edge of each label.")
    if max(len(box.beads) for box in order.boxes) > 4 or max(order.stock.counts) > 1:
        counts = order.say(
            _("“2 each” means 2 of every {sort} in the picture, and ×2 means 2 of that one.")
        )
        fill = f"{fill} {counts}"
    return f"{boxes} {fill} {beads.get(order.stock.kind, '')}"


def _key(order: Order) -> b.Content:
    stock = order.stock
    if stock.kind is Kind.SLIPS:
        return ""
    beads = [bead for bead, _total in stock.totals()]
    key = [keyed(stock, bead) for bead in beads[:MOST_IN_KEY]]
    return [*key, _("and more: ask your teacher.")] if len(beads) > MOST_IN_KEY else key


def _finding(order: Order) -> str:
    if len(order.groups) == 1:
        return order.words.find
    where = _("On the machine’s first move look under Move\u00a01, and so on.")
    if _opened_late(order.layout):
        where = _("On the machine’s third move, say, try Move 3 and then the earlier groups.")
    return f"{order.words.find} {where}"


def _opened_late(layout: Layout) -> bool:
    """Can some box be needed at a later move than the one it is filed under?"""
    latest = {layout.start: 1}
    for node in range(layout.start, -1, -1):
        if node in latest:
            later = latest[node] + (layout.table.turn[node] is layout.seat)
            for _move, to in layout.edges[node]:
                latest[to] = max(latest.get(to, 0), later)
    return any(latest.get(box.node, 0) > box.turn for box in layout.boxes)


def _special_cases(order: Order) -> list[b.Content]:
    machine, layout, rule = order.machine, order.layout, order.machine.rule
    cases: list[b.Content] = []
    if mirror := order.words.mirror:
        cases.append([b.bold(order.words.no_match), mirror])
    if not all(machine.beads.totals) or (rule.empty == Empty.RESIGN and not rule.keep):
        resigns = order.say(
            _(
                "The machine gives up, and has lost. Its last {bead} is the one that it drew "
                "before, if it drew one."
            )
        )
        cases.append([b.bold(_("The box is empty?")), resigns])
    nodes = zip(layout.edges, layout.table.turn, layout.box_at, strict=True)
    unboxed = max((len(e) for e, turn, box in nodes if turn is layout.seat and not box), default=0)
    if unboxed == 1:
        forced = order.say(
            _("There is no box for that. Make the move for the machine, and draw no {bead}.")
        )
        cases.append([b.bold(_("Only one move left?")), forced])
    elif unboxed:
        any_move = order.say(_("Make any move for the machine, and draw no {bead}."))
        cases.append([b.bold(_("There is no box for it at all?")), any_move])
    if mirror and (drawing := _mirror_picture(order)):
        return [b.panel(b.beside(cases, [b.image(drawing, 50)], 50))]
    return [b.panel(*cases)] if cases else []


def _mirror_picture(order: Order) -> Svg | None:
    """A label with one move, and the same move on a board that is its mirror image."""
    box = _example(order)
    bead = box.beads[0]
    if not (image := order.description.mirrored(box.position, bead.move)):
        return None
    drawing = picture(order.stock, box.position, [bead])
    flipped = picture(order.stock, image[0], [replace(bead, move=image[1])])
    scale = 300 / max(drawing.width, drawing.height)
    wide, tall = drawing.width * scale, drawing.height * scale
    body = place(flipped.body, 2, 2, scale) + place(drawing.body, wide + 92, 2, scale)
    middle = (wide + 47, tall / 2)
    body += "".join(arrow(middle, (middle[0] + way, tall / 2), INK, 9) for way in (-36, 36))
    for x, words in ((wide / 2, _("your board")), (wide * 1.5 + 92, _("the label"))):
        body += text(words, x, tall + 36, 46, font_family=SERIF, font_weight=400)
    return printed(body, 2 * wide + 94, tall + 66)


def _learning(order: Order) -> list[list[b.Content]]:
    rule = order.machine.rule
    results = [(_("The machine lost"), rule.loss), (_("The machine won"), rule.win)]
    if order.layout.has_draws:
        results.append((_("It was a draw"), rule.draw))
    return [[b.bold(result), _change_of_beads(order, change)] for result, change in results]


def _change_of_beads(order: Order, change: int) -> str:
    rule = order.machine.rule
    if not change:
        return order.say(_("Put every {bead} back in its own box."))
    reach = rule.gain_reach if change > 0 else rule.reach
    which = {
        0: order.say(_("every {bead} that it drew")),
        1: order.say(_("the last {bead} that it drew")),
    }.get(reach, order.say(_("each of the last {n} {beads} that it drew"), n=reach))
    if change > 0:
        add = _("Put the {beads} back. For {which}, add {n} more just like it to the same box.")
        return order.say(add, which=which, n=change)
    said = [_("Take away {which}.").format(which=which)]
    if change < -1:
        more = _("Each time, take up to {n} more just like it out of the same box.")
        said.append(more.format(n=-change - 1))
    if rule.keep == 1:
        said.append(_("But never leave a box empty."))
    elif rule.keep:
        said.append(order.say(_("But always leave {n} {beads} in a box."), n=rule.keep))
    if rule.keep and rule.pass_back and reach:
        back = order.say(
            _("If a box cannot spare its {bead}, go back to the {bead} drawn before, and so on.")
        )
        said.append(back)
    if reach or rule.keep:
        said.append(order.say(_("Put the other {beads} back.")))
    if rule.empty == Empty.REFILL and not rule.keep:
        said.append(_refill(order))
    if order.stock.kind is Kind.SWEETS:
        said.append(_("Ask before you eat a sweet!"))
    return " ".join(said)


def _refill(order: Order) -> str:
    start = order.machine.rule.start_beads
    if len(start) == 1:
        return order.say(_("If a box is now empty, refill it with {n} of each {sort}."), n=start[0])
    return order.say(
        _("If a box is now empty, refill each of its {sorts}. Move by move, boxes get {counts}."),
        counts=together([*map(str, start)]),
    )
