"""Tries answers that break the rules. Refusing, forfeiting and trimming the move are all fair."""

from matchwits._i18n import _
from matchwits.examine._explore import Route, routes, travel
from matchwits.examine._follow import Followed, Sitting
from matchwits.examine._text import Page
from matchwits.examine._winner import words_of

NONSENSE = ("COW", "", "1.5")
PLACES = 8
FAIR = ("trimmed", "forfeited")


def probe(sitting: Sitting) -> None:
    rules, known = sitting.reader.rules, routes(sitting)
    if not known:
        return
    roomy = [route for pile, route in known.items() if pile > 2 * rules.most + 2][:3]
    roomy = roomy or [known[max(known)]]
    gaps = [take for take in range(1, rules.most) if take not in rules.takes][:1]
    # A pass can look like a move and a smaller reply, except where the reply is the smallest.
    trims = _out_of_range(sitting, [*known.values()], 0) in FAIR
    for move in (*gaps, rules.most + 1, rules.most + 2, -1):
        trims |= _out_of_range(sitting, roomy, move) in FAIR
    # These cannot be mistaken for a legal move and an unannounced reply.
    for move in (2 * rules.most + 1, -rules.most - 1):
        if not sitting.mistakes.has("out-of-range"):
            trims |= _out_of_range(sitting, roomy, move) in FAIR
    _too_many(sitting, known, trims=trims)
    for answer in NONSENSE:
        game = travel(sitting, roomy[0])
        if game.going and not sitting.tired(1.1):
            sitting.mistakes.stopped(game.play.send(answer), game.play.parts, None, answer)
            if game.play.latest.state == "hung":
                break  # each hang costs seconds


def _out_of_range(sitting: Sitting, roomy: list[Route], move: int) -> str:
    rules, outcome = sitting.reader.rules, "unsure"
    for attempt in range(PLACES):
        if sitting.tired(1.1) or sitting.mistakes.has("hang-on-answer"):
            break
        game = travel(sitting, roomy[attempt % len(roomy)])
        if not game.going or game.pile is None or move in rules.legal(game.pile):
            continue
        outcome = _outcome(game, game.pile, move)
        if outcome == "accepted":
            sitting.mistakes.add("out-of-range", game.play.parts, game.pile, move)
        elif outcome == "trimmed":
            sitting.notes[
                _("It changes a move that is against the rules into one that is allowed.")
            ] = None
        elif outcome == "passed":
            sitting.notes[
                _("After a move that is against the rules, the player misses a turn.")
            ] = None
        # Two people's turns may be checked by different lines, so each gets a try.
        if outcome != "unsure" and (sitting.reader.solo or attempt or outcome == "accepted"):
            break
    return outcome


def _outcome(game: Followed, pile: int, move: int) -> str:
    reader, rules, before = game.reader, game.rules, game.page(game.play.latest)
    screen = game.play.send(str(move))
    if game.sitting.mistakes.stopped(screen, game.play.parts, None, str(move)):
        return "stopped"
    page = game.page(screen)
    if screen.state != "asking":
        # If the reply then finished the game, a trimmed move would have left too many for that.
        spare = pile - (reader.reply(page) or -pile) - rules.last_loses
        finished = rules.most < spare <= move <= spare + rules.last_loses
        shown = move != 0 and reader.left(page) == pile - move
        return "accepted" if shown or finished else "forfeited"
    now, reply, left = reader.now(page), reader.reply(page), reader.left(page)
    objected = bool(reader.news(page))
    if objected and reader.vague and reply is None:
        return "refused"
    if not reader.solo:
        return _between_people(game, before, page, pile, move)
    if reader.shown(page) == pile or (reply is None and reader.shown(page) is None):
        # Taking -1, with a reply of 1, also leaves the pile as it was.
        hidden = move < 0 and not objected and reader.shown(page) == pile
        return "accepted" if left == pile - move != pile else "unsure" if hidden else "refused"
    if now is not None and reply is not None:
        takes = {pile - now - reply}
    elif left is not None:
        takes = {pile - left}
    elif now is not None:
        seen = set().union(*game.sitting.mistakes.choices.values())
        takes = {pile - now - reply for reply in seen | set(rules.takes)}
    else:
        return "unsure"
    if takes & set(rules.takes):
        return "trimmed" if move not in takes and 0 not in takes else "unsure"
    if move == 0 and objected:
        return "passed"
    if move in takes and (move == 0 or 0 not in takes):
        return "accepted"
    return "passed" if takes == {0} else "unsure"


def _between_people(game: Followed, before: Page, page: Page, pile: int, move: int) -> str:
    now = game.reader.shown(page)
    if now is None:
        return "refused"
    if move and now == pile - move:
        return "accepted"
    if now != pile:
        return "trimmed" if pile - now in game.rules.takes else "unsure"
    # Taking nothing leaves the pile alone, so the sign is that the turn passed without a word.
    earlier = [words_of(line) for line in before.lines]
    passed = move == 0 and any(words_of(line) not in earlier for line in page.lines)
    return "accepted" if passed and not game.reader.news(page) else "refused"


def _too_many(sitting: Sitting, known: dict[int, Route], *, trims: bool) -> None:
    rules = sitting.reader.rules
    small = [pile for pile in known if pile < rules.most][:3]
    if rules.most + 1 in sitting.mistakes.moves["out-of-range"] and min(known) <= rules.most + 1:
        game = travel(sitting, known[min(known)])
        if game.going and game.pile is not None:
            screen = game.play.send(str(game.pile + 1))
            if sitting.reader.below_zero(game.page(screen)):
                sitting.mistakes.add("slip-by", game.play.parts)
    # Also a turn later, since two people's turns may be checked by different lines.
    ways = [(pile, 0) for pile in small * 2]
    ways += [(rules.most, later) for later in (1, 2) if rules.most in known]
    for number, (pile, later) in enumerate(ways):
        for _attempt in range(PLACES):
            if sitting.tired(1.1) or sitting.mistakes.has("hang-on-answer"):
                return
            game = travel(sitting, known[pile])
            turns = game.turns + later
            while game.going and ((game.pile or 0) >= rules.most or game.turns < turns):
                game.move(rules.least)
            if game.going and game.pile is not None:
                moves = [take for take in rules.takes if take > game.pile]
                _overshoot(game, game.pile, moves[-(number >= len(small))], trims=trims)
                break


def _overshoot(game: Followed, pile: int, move: int, *, trims: bool) -> None:
    sitting, reader = game.sitting, game.reader
    screen = game.play.send(str(move), peek=True)
    if sitting.mistakes.stopped(screen, game.play.parts, None, str(move)):
        return
    page, parts = game.page(screen), list(game.play.parts)
    slipped = accepted = reader.below_zero(page)
    if not slipped and game.has_ended(screen, page, 0):
        # It ended just as if the move were fair: no word about it, and no sign of trimming.
        ordinary = all(
            shape in reader.usual or shape in sitting.end_shapes for shape in page.shapes
        )
        echo = reader.echo(page)
        if screen.held is None:
            taken = not (trims or echo == pile or reader.shown(page) == 0) and bool(page.lines)
        else:  # a silent trim looks the same on the screen, but not in the variables
            below = game.rules.pile - pile + move if reader.up else pile - move
            taken = below in screen.held and reader.shown(page) != 0
        accepted = ordinary and (taken or (echo == move and reader.shown(page) != 0))
    elif (
        not slipped
        and screen.state == "asking"
        and reader.shown(page) != pile
        and not reader.news(page)
    ):
        # A row of marks cannot go below zero, but then the game can never end.
        for _turn in range(pile + 2):
            screen = game.play.send(str(game.rules.least))
            if game.has_ended(screen, game.page(screen), 0) or reader.shown(game.page(screen)):
                return
        slipped = accepted = reader.shown(page) is None
        parts = game.play.parts[: len(parts) + 2]
    if accepted:
        sitting.mistakes.add("too-many", parts, pile, move)
    if slipped:
        sitting.mistakes.add("slip-by", parts)
