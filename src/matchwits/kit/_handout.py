"""One page from which a pupil can build, play and train this very machine."""

import re
from dataclasses import replace
from typing import Any

from matchwits._i18n import _, ngettext, together
from matchwits.games import BranchingBoard, Hexapawn, Nim, NoughtsAndCrosses, Seat
from matchwits.games.nim import is_one_pile
from matchwits.kit import _blocks as b
from matchwits.kit._ink import MONO, SERIF
from matchwits.kit._labels import framed, label, picture
from matchwits.kit.order import Order
from matchwits.learning import Box
from matchwits.learning.layout import Layout
from matchwits.parsing.settings import amounts
from matchwits.scenes.beads import arrow
from matchwits.scenes.piles import things
from matchwits.scenes.svg import Svg, place, svg, text

MOST_IN_KEY = 12


def handout(order: Order) -> b.Block:
    box, size = example(order), order.label
    sample = framed(label(order.machine, order.stock, box, size).body, size)
    return b.sheet(
        _("Teach a machine to play"),
        b.beside(
            [
                b.heading(_("The game")),
                " ".join(filter(None, (_rules(order), _start(order), _seats(order)))),
                b.heading(_("Build the machine")),
                _building(order),
                _key(order),
            ],
            [
                b.image(sample, min(42, 46 * size.width / size.height)),
                b.small(_("A label shows its number, the beads to put in, and each bead’s move.")),
            ],
            44,
        ),
        b.heading(_("When it is the machine’s turn")),
        b.steps(
            _finding(order),
            _("Shut your eyes, shake the box and take out one bead. Leave it beside its box."),
            _moving(order),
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


def example(order: Order) -> Box:
    """An early box with a few moves, and if possible one that differs from its mirror image."""
    game = order.game

    def lopsided(box: Box) -> bool:
        return not isinstance(game, Hexapawn | NoughtsAndCrosses) or (
            _mirrored(order, box.position) != box.position
        )

    early = order.boxes[::-1] if is_one_pile(game) else order.boxes
    return max(early[:40], key=lambda box: (lopsided(box), min(len(box.beads), 3)))


def _mirrored(order: Order, position: Any) -> Any:
    game: Any = order.game
    return game.at("".join(row[::-1] for row in game.lines(position)), position.turn)


def _rules(order: Order) -> str:
    game = order.game
    if isinstance(game, Nim) and game.picture == "chilli" and order.stock.kind == "counters":
        rules = _("Take turns to take {takes} of the buttons. Whoever makes the last move wins.")
        if game.last == "loses":
            rules = _(
                "Take turns to take {takes} of the buttons. Whoever makes the last move loses."
            )
        return rules.format(takes=amounts(game.takes) if game.takes else _("any number"))
    return game.rules


def _start(order: Order) -> str:
    game = order.game
    if isinstance(game, Hexapawn):
        return _(
            "Start with the white pawns on row 1, at the bottom, and the black ones at the top."
        )
    if isinstance(game, BranchingBoard):
        return _("The counter starts on “{place}”.").format(place=game.first_place)
    if not isinstance(game, Nim):
        return ""
    if len(game.piles) > 1:
        return _("Start with piles of {piles}.").format(piles=together([*map(str, game.piles)]))
    if game.picture == "ladder":
        return _("The counter starts {steps} from the target.").format(
            steps=things("ladder", game.piles[0])
        )
    return _("Start with {things}.").format(things=things(game.picture, game.piles[0]))


def _seats(order: Order) -> str:
    game, seat = order.game, order.machine.seat
    if not isinstance(game, Hexapawn | NoughtsAndCrosses):
        return _("The machine goes first.") if seat is Seat.FIRST else _("You go first.")
    sentence = _("You are {you} and go first. The machine is {it}.")
    if seat is Seat.FIRST:
        sentence = _("The machine is {it} and goes first. You are {you}.")
    return sentence.format(it=game.seat_name(seat), you=game.seat_name(seat.other))


def _building(order: Order) -> str:
    boxes = ngettext(
        "Stick the label on your {n} box.",
        "Stick one label on each of your {n:,} boxes, and line them up in order.",
        len(order.boxes),
    ).format(n=len(order.boxes))
    beads = {
        "sweets": _("Your beads are sweets."),
        "counters": _("Your beads are counters."),
        "slips": _("Your beads are numbered slips of paper. Fold them all the same way."),
        "beads": "",
    }
    fill = _("Put in the beads shown at the edge of each label.")
    if isinstance(order.game, NoughtsAndCrosses):
        fill = _("Put in the beads shown on each label.")
    if max(len(box.beads) for box in order.boxes) > 4 or max(order.stock.counts) > 1:
        fill += " " + _(
            "“2 each” means 2 of every colour in the picture, and ×2 means 2 of that one."
        )
    return f"{boxes} {fill} {beads[order.stock.kind]}"


def _key(order: Order) -> b.Part:
    stock = order.stock
    if stock.kind == "slips":
        return ""
    beads = [bead for bead, _total in stock.totals()]
    key: list[b.Part] = [
        b.keyed(stock.look(bead), stock.word(bead)) for bead in beads[:MOST_IN_KEY]
    ]
    if len(beads) > MOST_IN_KEY:
        key.append(_("and more: ask your teacher."))
    return key


def _finding(order: Order) -> str:
    game = order.game
    if is_one_pile(game):
        if game.picture == "ladder":
            return _("Count the steps left to the target. Find the box with that number.")
        return _("Count how many are left. Find the box with that number.")
    if isinstance(game, Nim):
        find = _("Count each pile, from left to right. Find the box with those numbers.")
        if order.machine.layout == "folded":
            find = _("Count each pile. Find the box with those numbers, from smallest to biggest.")
    elif isinstance(game, BranchingBoard):
        find = _("Find the box with the name of the place where the counter is.")
    else:
        find = _("Find the box whose picture matches the board.")
    if len(order.groups) == 1:
        return find
    if _opened_late(order.machine.beads.layout):
        return (
            find
            + " "
            + _("On the machine’s third move, say, try Move 3 and then the earlier groups.")
        )
    return find + " " + _("On the machine’s first move look under Move\u00a01, and so on.")


def _opened_late(layout: Layout) -> bool:
    """Can some box be needed at a later move than the one it is filed under?"""
    latest = {layout.start: 1}
    for node in range(layout.start, -1, -1):
        if node in latest:
            later = latest[node] + (layout.table.turn[node] is layout.seat)
            for _move, to in layout.edges[node]:
                latest[to] = max(latest.get(to, 0), later)
    return any(latest.get(box.node, 0) > box.turn for box in layout.boxes)


def _moving(order: Order) -> str:
    game = order.game
    if isinstance(game, Hexapawn):
        return _("Find the arrow with that bead’s colour and letter. Move the pawn along it.")
    if isinstance(game, NoughtsAndCrosses):
        return _(
            "Find that bead on the label. The machine marks its square. (Black X and O are not "
            "beads.)"
        )
    if not isinstance(game, Nim):
        return _("Find that bead on the label. Its arrow points to the machine’s move.")
    if len(game.piles) > 1:
        if order.machine.layout == "folded":
            return _("Find that bead on the label. 5→3 means: make a pile of 5 into a pile of 3.")
        return _("Find that bead on the label. b2 means: take 2 from the second pile (a, b, c…).")
    if order.stock.kind == "slips":
        return _("The number on the slip is how many the machine takes.")
    if game.picture == "ladder":
        return _("Find that colour on the label. Its number is how many steps the machine climbs.")
    return _("Find that colour on the label. Its number is how many the machine takes.")


def _special_cases(order: Order) -> list[b.Part]:
    machine, layout, rule = order.machine, order.machine.beads.layout, order.machine.rule
    cases: list[b.Part] = []
    if mirror := _mirror_rule(order):
        # In Gardner's set a mirrored game can meet a picture that matches, and must pass it by.
        when = _("Started on the right?") if layout.name == "gardner" else _("No picture matches?")
        cases.append([b.bold(when), mirror])
    if not all(machine.beads.totals) or (rule.empty == "resign" and not rule.keep):
        resigns = _(
            "The machine gives up, and has lost. Its last bead is the one that it drew before, "
            "if it drew one."
        )
        cases.append([b.bold(_("The box is empty?")), resigns])
    if any(
        edges and turn is layout.seat and box is None
        for edges, turn, box in zip(layout.edges, layout.table.turn, layout.box_at, strict=True)
    ):
        forced = _("There is no box for that. Make the move for the machine, and draw no bead.")
        cases.append([b.bold(_("Only one move left?")), forced])
    if not cases:
        return []
    return [
        b.panel(
            b.beside(cases, [b.image(_mirror_picture(order), 50)], 50) if mirror else b.stack(cases)
        )
    ]


def _mirror_rule(order: Order) -> str:
    game, layout = order.game, order.machine.layout
    if layout == "gardner":
        return _(
            "If White’s first move is with the right-hand pawn, play that whole game in a mirror: "
            "swap left and right on every label, for the pawns and the arrows too."
        )
    if layout == "folded" and isinstance(game, Hexapawn) and game.columns > 1:
        return _(
            "Look for the board’s mirror image, with left and right swapped. "
            "Then swap left and right for the arrow too."
        )
    if layout == "folded" and isinstance(game, NoughtsAndCrosses):
        return _(
            "Turn the board, a quarter at a time, and try each way in a mirror too. Read it like a "
            "book: the right way has X, or else O, as early as can be. "
            "Turn or mirror the move in the same way."
        )
    return ""


def _mirror_picture(order: Order) -> Svg:
    """A label with one move, and the same move on a board that is its mirror image."""
    box = example(order)
    bead = box.beads[0]
    drawing = picture(order.machine, order.stock, box.position, [bead])
    scale = 300 / max(drawing.width, drawing.height)
    wide, tall = drawing.width * scale, drawing.height * scale
    game: Any = order.game
    last = ord("a") + game.columns - 1
    swapped = re.sub(r"[a-z](?=\d)", lambda file: chr(last - ord(file[0]) + ord("a")), bead.move)
    flipped = picture(
        order.machine, order.stock, _mirrored(order, box.position), [replace(bead, move=swapped)]
    )
    body = place(flipped.body, 2, 2, scale) + place(drawing.body, wide + 92, 2, scale)
    middle = (wide + 47, tall / 2)
    body += "".join(arrow(middle, (middle[0] + way, tall / 2), "#2d2419", 9) for way in (-36, 36))
    for x, words in ((wide / 2, _("your board")), (wide * 1.5 + 92, _("the label"))):
        body += text(words, x, tall + 36, 46, font_family=SERIF, font_weight=400)
    return svg(body, 2 * wide + 94, tall + 66, None, font_family=MONO)


def _learning(order: Order) -> list[list[b.Part]]:
    rule = order.machine.rule
    results = [(_("The machine lost"), rule.loss), (_("The machine won"), rule.win)]
    if order.machine.beads.layout.has_draws:
        results.append((_("It was a draw"), rule.draw))
    return [[b.bold(result), _lesson(order, change)] for result, change in results]


def _lesson(order: Order, change: int) -> str:
    rule = order.machine.rule
    if not change:
        return _("Put every bead back in its own box.")
    reach = rule.gain_reach if change > 0 else rule.reach
    which = {0: _("every bead that it drew"), 1: _("the last bead that it drew")}.get(
        reach, _("each of the last {n} beads that it drew").format(n=reach)
    )
    if change > 0:
        add = _("Put the beads back. For {which}, add {n} more just like it to the same box.")
        return add.format(which=which, n=change)
    said = [_("Take away {which}.").format(which=which)]
    if change < -1:
        more = _("Each time, take up to {n} more just like it out of the same box.")
        said.append(more.format(n=-change - 1))
    if rule.keep == 1:
        said.append(_("But never leave a box empty."))
    elif rule.keep:
        said.append(_("But always leave {n} beads in a box.").format(n=rule.keep))
    if rule.keep and rule.pass_back and reach:
        said.append(
            _("If a box cannot spare its bead, go back to the bead drawn before, and so on.")
        )
    if reach or rule.keep:
        said.append(_("Put the other beads back."))
    if rule.empty == "refill" and not rule.keep:
        said.append(_refill(rule.start_beads))
    if order.stock.kind == "sweets":
        said.append(_("Ask before you eat a sweet!"))
    return " ".join(said)


def _refill(start: tuple[int, ...]) -> str:
    if len(start) == 1:
        return _("If a box is now empty, refill it with {n} of each colour.").format(n=start[0])
    return _(
        "If a box is now empty, refill each of its colours. Move by move, boxes get {counts}."
    ).format(counts=together([*map(str, start)]))
