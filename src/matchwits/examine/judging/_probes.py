"""Tries answers that break the rules. Refusing, forfeiting and trimming the move are all fair."""

import re

from matchwits._i18n import N_, _
from matchwits.examine.judging._explore import OVERTIME, Route, routes, travel
from matchwits.examine.judging._findings import spoken
from matchwits.examine.judging._follow import Exam, FollowedGame
from matchwits.examine.reading import questions
from matchwits.examine.reading.play import offers_another
from matchwits.examine.reading.text import TextPage
from matchwits.examine.reading.winner import words_of
from matchwits.examine.runners.program import Screen

NONSENSE = ("COW", "", "1.5")
PLACES = 8
FAIR = ("trimmed", "forfeited")
# None of these lets a player cheat, but a teacher may still want the program to ask again.
REMARKS = {
    "trimmed": N_(
        "When I typed {moves}, it played an allowed move for me instead of asking again."
    ),
    "passed": N_("When I typed {moves}, I missed my turn instead of being asked again."),
    "forfeited": N_("When I typed {moves}, it ended the game instead of asking again."),
    "went-on": N_("When I typed {moves}, the game went on instead of asking again."),
}


def probe(exam: Exam) -> None:
    rules, known = exam.reader.rules, routes(exam)
    if not known:
        return
    roomy = [route for pile, route in known.items() if pile > 2 * rules.most + 2][:3]
    roomy = roomy or [known[max(known)]]
    gaps = [take for take in range(1, rules.most) if take not in rules.takes][:1]
    # A pass can look like a move and a smaller reply, except where the reply is the smallest.
    _out_of_range(exam, [*known.values()], 0)
    for move in (*gaps, rules.most + 1, rules.most + 2, -1):
        _out_of_range(exam, roomy, move)
    # These cannot be mistaken for a legal move and an unannounced reply.
    for move in (2 * rules.most + 1, -rules.most - 1):
        if not exam.mistakes.has("out-of-range"):
            _out_of_range(exam, roomy, move)
    # Checked as text, 12 is in "123", and lies between "1" and "3".
    if rules.most <= 5 and not exam.mistakes.has("out-of-range"):
        big = [route for pile, route in known.items() if pile > 13 + rules.most][:1]
        if big:
            _out_of_range(exam, big, 12)
    probe_the_end(exam)
    for answer in NONSENSE:
        game = travel(exam, roomy[0])
        if game.going and not exam.used_up(OVERTIME):
            _nonsense(game, answer)
            if game.play.latest.state == "hung":
                break  # each hang costs seconds
    for bad in (rules.most + 2, rules.most + 1, "COW"):
        for again in (True, False):
            if not exam.used_up(OVERTIME) and not exam.mistakes.has("hang-on-answer", "hang-later"):
                _second_answer(travel(exam, roomy[0]), bad, again=again)
    for outcome, moves in exam.not_refused.items():
        exam.notes[_(REMARKS[outcome]).format(moves=spoken(moves))] = None


def _nonsense(game: FollowedGame, answer: str) -> None:
    exam, pile = game.exam, game.pile
    screen = game.play.send(answer)
    if exam.mistakes.stopped(screen, game.play.parts, None, answer) or pile is None:
        return
    if screen.state == "ended" or offers_another(screen):
        exam.not_refused["forfeited"][answer] = None
    elif not _still_waiting(game, screen, pile):
        halves = {float(number) for number in re.findall(r"\b[0-9]{1,4}\.5\b(?!%)", screen.text)}
        left = pile - 1.5
        signs = {left - reply for reply in (0, *game.rules.takes)}
        if game.reader.up:
            signs = {game.rules.pile - sign for sign in signs}
        signs.add(left - (game.reader.shown(game.page(screen)) or 0))  # a reply such as 2.5
        if answer == "1.5" and halves & signs - {1.5}:
            exam.mistakes.add("out-of-range", game.play.parts, pile, answer)
        elif not game.reader.vague:
            exam.not_refused["went-on"][answer] = None


def _still_waiting(game: FollowedGame, screen: Screen, pile: int) -> bool:
    """No move seems to have been made, by either side."""
    page = game.page(screen)
    shown = game.reader.shown(page)
    unmoved = shown == pile or (shown is None and game.reader.reply(page) is None)
    return screen.state == "asking" and unmoved and not offers_another(screen)


def _second_answer(game: FollowedGame, bad: int | str, *, again: bool) -> None:
    """A bad answer is refused. What then, if it is given `again`, or a good one follows?"""
    mistakes, rules, pile = game.exam.mistakes, game.rules, game.pile
    if not game.going or pile is None or mistakes.has("crash", "hang"):
        return
    refusal = game.play.send(str(bad))
    if not _still_waiting(game, refusal, pile) or questions.is_plainly_no_move(refusal.text):
        return
    screen = game.play.send(str(bad if again else rules.least))
    if screen.state in ("crashed", "hung"):
        game.exam.hangs += screen.state == "hung"
        sort = "crash-later" if screen.state == "crashed" else "hang-later"
        mistakes.add(sort, game.play.parts, error=screen.error)
    elif _still_waiting(game, screen, pile):
        if not again and _refuses_everything(game, refusal, pile):
            mistakes.add("hang-later", game.play.parts)
    elif (
        isinstance(bad, int)
        and screen.state == "asking"
        and not mistakes.has("out-of-range")
        and _outcome(game, game.page(refusal), screen, pile, bad) == "accepted"
    ):
        mistakes.add("asks-once" if again else "keeps-bad", game.play.parts, pile, bad)


def _refuses_everything(game: FollowedGame, refusal: Screen, pile: int) -> bool:
    page = game.page(refusal)
    if page.prompt_shape not in game.reader.prompts and not questions.asks_for_move(refusal.text):
        return False  # it may be waiting for something else
    moves = game.rules.legal(pile)
    return all(game.page(game.play.send(str(move))) == page for move in (moves[-1], moves[0]))


def _out_of_range(exam: Exam, roomy: list[Route], move: int) -> None:
    rules, outcome, went_on = exam.reader.rules, "unsure", False
    for attempt in range(PLACES):
        if exam.used_up(OVERTIME) or exam.mistakes.has("hang-on-answer"):
            break
        game = travel(exam, roomy[attempt % len(roomy)])
        if not game.going or game.pile is None or move in rules.legal(game.pile):
            continue
        before, screen = game.page(game.play.latest), game.play.send(str(move))
        if exam.mistakes.stopped(screen, game.play.parts, None, str(move)):
            return
        outcome = _outcome(game, before, screen, game.pile, move)
        went_on = screen.state == "asking" and not _still_waiting(game, screen, game.pile)
        if outcome == "accepted":
            exam.mistakes.add("out-of-range", game.play.parts, game.pile, move)
        elif outcome in REMARKS:
            exam.not_refused[outcome][move] = None
        # Two people's turns may be checked by different lines, so each gets a try.
        if outcome != "unsure" and (exam.reader.solo or attempt or outcome == "accepted"):
            break
    if outcome == "unsure" and went_on and not exam.mistakes.has("out-of-range"):
        exam.not_refused["went-on"][move] = None


def _outcome(game: FollowedGame, before: TextPage, screen: Screen, pile: int, move: int) -> str:
    reader, rules, page = game.reader, game.rules, game.page(screen)
    if screen.state != "asking" or offers_another(screen):
        # If the reply then finished the game, a trimmed move would have left too many for that.
        spare = pile - (reader.reply(page) or pile) - rules.last_loses
        finished = rules.most < spare <= move <= spare + rules.last_loses
        shown = move != 0 and reader.left(page) == pile - move
        if shown or finished:
            return "accepted"
        # From a small pile, the reply may have ended the game in the ordinary way.
        return "unsure" if reader.solo and pile <= rules.most + 1 else "forfeited"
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
        seen = set().union(*game.exam.mistakes.choices.values())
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


def _between_people(
    game: FollowedGame, before: TextPage, page: TextPage, pile: int, move: int
) -> str:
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


def probe_the_end(exam: Exam) -> None:
    """Tries to take more than remain."""
    rules, known = exam.reader.rules, routes(exam)
    trims = any(
        isinstance(move, int) for outcome in FAIR for move in exam.not_refused.get(outcome, ())
    )
    small = [pile for pile in known if pile < rules.most][:3]
    if rules.most + 1 in exam.mistakes.moves["out-of-range"] and min(known) <= rules.most + 1:
        game = travel(exam, known[min(known)])
        if game.going and game.pile is not None:
            screen = game.play.send(str(game.pile + 1))
            if exam.reader.below_zero(game.page(screen)):
                exam.mistakes.add("slip-by", game.play.parts)
    # Also a turn later, since two people's turns may be checked by different lines.
    ways = [(pile, 0) for pile in small * 2]
    ways += [(rules.most, later) for later in (1, 2) if rules.most in known]
    for number, (pile, later) in enumerate(ways):
        for _attempt in range(PLACES):
            if exam.used_up(OVERTIME) or exam.mistakes.has("hang-on-answer"):
                return
            game = travel(exam, known[pile])
            turns = game.turns + later
            while game.going and ((game.pile or 0) >= rules.most or game.turns < turns):
                game.move(rules.least)
            if game.going and game.pile is not None:
                moves = [take for take in rules.takes if take > game.pile]
                _overshoot(game, game.pile, moves[-(number >= len(small))], trims=trims)
                break


def _overshoot(game: FollowedGame, pile: int, move: int, *, trims: bool) -> None:
    exam, reader = game.exam, game.reader
    screen = game.play.send(str(move), peek=True)
    if exam.mistakes.stopped(screen, game.play.parts, None, str(move)):
        return
    page, parts = game.page(screen), list(game.play.parts)
    slipped = accepted = reader.below_zero(page)
    if not slipped and game.has_ended(screen, page, 0):
        # It ended just as if the move were fair: no word about it, and no sign of trimming.
        ordinary = all(shape in reader.usual or shape in exam.end_shapes for shape in page.shapes)
        echo = reader.echo(page)
        if screen.held is None:
            unseen = not (trims or echo == pile or reader.shown(page) == 0) and bool(page.lines)
            taken = unseen and exam.mistakes.has("out-of-range")
            if ordinary and unseen and not taken and echo != move:
                exam.doubt = _(
                    "With {pile} left I typed {move}, and the game ended as if that were allowed. "
                    "The screen does not show whether it took {move} or only {pile}, so look at "
                    "how the program checks a move against the pile."
                ).format(pile=pile, move=move)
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
        exam.mistakes.add("too-many", parts, pile, move)
    if slipped:
        exam.mistakes.add("slip-by", parts)
