"""Tries answers that break the rules. Refusing, forfeiting and trimming the move are all fair."""

import re

from matchwits._i18n import N_, _
from matchwits.examine.judging._explore import OVERTIME, Route, routes, travel
from matchwits.examine.judging._findings import Example, Fault, spoken
from matchwits.examine.judging._follow import Exam, FollowedGame, Handling
from matchwits.examine.reading import questions
from matchwits.examine.reading.text import TextPage
from matchwits.examine.reading.winner import words_of
from matchwits.examine.runners.program import ScreenState

NONSENSE = ("COW", "", "1.5")
PLACES = 8
FAIR = (Handling.TRIMMED, Handling.FORFEITED)
# None of these lets a player cheat, but a teacher may still want the program to ask again.
REMARKS = {
    Handling.TRIMMED: N_(
        "When I typed {moves}, it played an allowed move for me instead of asking again."
    ),
    Handling.PASSED: N_("When I typed {moves}, I missed my turn instead of being asked again."),
    Handling.FORFEITED: N_("When I typed {moves}, it ended the game instead of asking again."),
    Handling.WENT_ON: N_("When I typed {moves}, the game went on instead of asking again."),
}


def probe(exam: Exam) -> None:
    rules, known = exam.rules, routes(exam)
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
        if not exam.mistakes.has(Fault.OUT_OF_RANGE):
            _out_of_range(exam, roomy, move)
    # Checked as text, 12 is in "123", and lies between "1" and "3".
    big = [route for pile, route in known.items() if pile > 13 + rules.most][:1]
    if big and rules.most <= 5 and not exam.mistakes.has(Fault.OUT_OF_RANGE):
        _out_of_range(exam, big, 12)
    probe_the_end(exam)
    for answer in NONSENSE:
        game = travel(exam, roomy[0])
        if game.going and not exam.used_up(OVERTIME):
            _nonsense(game, answer)
            if game.latest.state is ScreenState.HUNG:
                break  # each hang costs seconds
    for bad in (rules.most + 2, rules.most + 1, "COW"):
        for again in (True, False):
            if not _must_stop(exam) and not exam.mistakes.has(Fault.HANG_LATER):
                _second_answer(travel(exam, roomy[0]), bad, again=again)
    for outcome, moves in exam.not_refused.items():
        exam.notes.append(_(REMARKS[outcome]).format(moves=spoken(moves)))


def _must_stop(exam: Exam) -> bool:
    return exam.used_up(OVERTIME) or exam.mistakes.has(Fault.HANG_ON_ANSWER)


def _nonsense(game: FollowedGame, answer: str) -> None:
    exam, pile = game.exam, game.pile
    if not game.survives(answer) or pile is None:
        return
    if game.ended:
        exam.not_refused[Handling.FORFEITED].append(answer)
    elif not _still_waiting(game):
        halves = set(map(float, re.findall(r"\b[0-9]{1,4}\.5\b(?!%)", game.latest.text)))
        left = pile - 1.5
        signs = {left - reply for reply in (0, *game.rules.takes)}
        if game.reader.up:
            signs = {game.rules.pile - sign for sign in signs}
        signs.add(left - (game.shown or 0))  # a reply such as 2.5
        if answer == "1.5" and halves & signs - {1.5}:
            game.note(Fault.OUT_OF_RANGE, pile, answer)
        elif not game.reader.vague:
            exam.not_refused[Handling.WENT_ON].append(answer)


def _still_waiting(game: FollowedGame) -> bool:
    """No move seems to have been made, by either side."""
    unmoved = game.shown == game.pile or (game.shown is None and game.announced is None)
    return game.waiting and unmoved


def _second_answer(game: FollowedGame, bad: int | str, *, again: bool) -> None:
    """A bad answer is refused. What then, if it is given `again`, or a good one follows?"""
    mistakes, pile = game.exam.mistakes, game.pile
    if not game.going or pile is None or mistakes.has(Fault.CRASH, Fault.HANG):
        return
    refusal = game.send(bad)
    if not _still_waiting(game) or questions.is_plainly_no_move(refusal.prompt):
        return
    game.send(bad if again else game.rules.least)
    if game.failed(Fault.CRASH_LATER):
        return
    if _still_waiting(game):
        if not again and _refuses_everything(game, refusal):
            game.note(Fault.HANG_LATER)
    elif (
        isinstance(bad, int)
        and game.latest.asking
        and not mistakes.has(Fault.OUT_OF_RANGE)
        and _outcome(game, refusal, pile, bad) == Handling.ACCEPTED
    ):
        game.note(Fault.ASKS_ONCE if again else Fault.KEEPS_BAD, pile, bad)


def _refuses_everything(game: FollowedGame, page: TextPage) -> bool:
    if page.prompt_shape not in game.reader.prompts and not questions.asks_for_move(page.prompt):
        return False  # it may be waiting for something else
    moves = game.moves()
    return all(game.send(move) == page for move in (moves[-1], moves[0]))


def _out_of_range(exam: Exam, roomy: list[Route], move: int) -> None:
    rules, outcome, went_on = exam.rules, Handling.UNSURE, False
    for attempt in range(PLACES):
        if _must_stop(exam):
            break
        game = travel(exam, roomy[attempt % len(roomy)])
        if not game.going or game.pile is None or move in rules.legal(game.pile):
            continue
        before = game.page
        if not game.survives(move):
            return
        outcome = _outcome(game, before, game.pile, move)
        went_on = game.latest.asking and not _still_waiting(game)
        if outcome == Handling.ACCEPTED:
            game.note(Fault.OUT_OF_RANGE, game.pile, move)
        elif outcome in REMARKS:
            exam.not_refused[outcome].append(move)
        # Two people's turns may be checked by different lines, so each gets a try.
        if outcome != Handling.UNSURE and (
            exam.reader.computer_plays or attempt or outcome == Handling.ACCEPTED
        ):
            break
    if outcome == Handling.UNSURE and went_on and not exam.mistakes.has(Fault.OUT_OF_RANGE):
        exam.not_refused[Handling.WENT_ON].append(move)


def _outcome(game: FollowedGame, before: TextPage, pile: int, move: int) -> Handling:
    reader, rules = game.reader, game.rules
    now, reply, left = game.now, game.announced, reader.left(game.page)
    if not game.waiting:
        # If the reply then finished the game, a trimmed move would have left too many for that.
        spare = pile - (reply or pile) - rules.last_loses
        finished = rules.most < spare <= move <= spare + rules.last_loses
        if finished or (move and left == pile - move):
            return Handling.ACCEPTED
        # From a small pile, the reply may have ended the game in the ordinary way.
        return (
            Handling.UNSURE
            if reader.computer_plays and pile <= rules.most + 1
            else Handling.FORFEITED
        )
    objected = bool(game.news)
    if objected and reader.vague and reply is None:
        return Handling.REFUSED
    if not reader.computer_plays:
        return _between_people(game, before, pile, move)
    if _still_waiting(game):
        # Taking -1, with a reply of 1, also leaves the pile as it was.
        hidden = move < 0 and not objected and game.shown == pile
        return (
            Handling.ACCEPTED
            if left == pile - move != pile
            else Handling.UNSURE
            if hidden
            else Handling.REFUSED
        )
    if now is not None and reply is not None:
        takes = {pile - now - reply}
    elif left is not None:
        takes = {pile - left}
    elif now is not None:
        seen = set().union(*game.exam.mistakes.choices.values())
        takes = {pile - now - reply for reply in seen | set(rules.takes)}
    else:
        return Handling.UNSURE
    if takes & set(rules.takes):
        return Handling.TRIMMED if move not in takes and 0 not in takes else Handling.UNSURE
    if move == 0 and objected:
        return Handling.PASSED
    if move in takes and (move == 0 or 0 not in takes):
        return Handling.ACCEPTED
    return Handling.PASSED if takes == {0} else Handling.UNSURE


def _between_people(game: FollowedGame, before: TextPage, pile: int, move: int) -> Handling:
    now = game.shown
    if now is None:
        return Handling.REFUSED
    if move and now == pile - move:
        return Handling.ACCEPTED
    if now != pile:
        return Handling.TRIMMED if pile - now in game.rules.takes else Handling.UNSURE
    # Taking nothing leaves the pile alone, so the sign is that the turn passed without a word.
    earlier = [words_of(line) for line in before.lines]
    passed = move == 0 and any(words_of(line) not in earlier for line in game.page.lines)
    return Handling.ACCEPTED if passed and not game.news else Handling.REFUSED


def probe_the_end(exam: Exam) -> None:
    """Tries to take more than remain."""
    rules, known = exam.rules, routes(exam)
    trims = any(isinstance(move, int) for how in FAIR for move in exam.not_refused.get(how, ()))
    small = [pile for pile in known if pile < rules.most][:3]
    if rules.most + 1 in exam.mistakes.moves[Fault.OUT_OF_RANGE] and min(known) <= rules.most + 1:
        game = travel(exam, known[min(known)])
        if game.going and game.pile is not None:
            game.send(game.pile + 1)
            game.check_slip()
    # Also a turn later, since two people's turns may be checked by different lines.
    ways = [(pile, 0) for pile in small * 2]
    ways += [(rules.most, later) for later in (1, 2) if rules.most in known]
    for number, (pile, later) in enumerate(ways):
        for _attempt in range(PLACES):
            if _must_stop(exam):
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
    if not game.survives(move, peek=True):
        return
    screen, page, shown, parts = game.latest, game.page, game.shown, list(game.parts)
    slipped = accepted = game.below_zero
    if not slipped and game.has_ended(0):
        # It ended just as if the move were fair: no word about it, and no sign of trimming.
        ordinary = all(shape in reader.usual or shape in exam.end_shapes for shape in page.shapes)
        echo = reader.echo(page)
        if screen.held is None:
            unseen = not (trims or echo == pile or shown == 0) and bool(page.lines)
            taken = unseen and exam.mistakes.has(Fault.OUT_OF_RANGE)
            if ordinary and unseen and not taken and echo != move:
                exam.doubt = _(
                    "With {pile} left I typed {move}, and the game ended as if that were allowed. "
                    "The screen does not show whether it took {move} or only {pile}, so look at "
                    "how the program checks a move against the pile."
                ).format(pile=pile, move=move)
        else:  # a silent trim looks the same on the screen, but not in the variables
            below = game.rules.pile - pile + move if reader.up else pile - move
            taken = below in screen.held and shown != 0
        accepted = ordinary and (taken or (echo == move and shown != 0))
    elif not slipped and screen.asking and shown != pile and not game.news:
        # A row of marks cannot go below zero, but then the game can never end.
        for _turn in range(pile + 2):
            game.send(game.rules.least)
            if game.has_ended(0) or game.shown:
                return
        slipped = accepted = shown is None
        parts = game.parts[: len(parts) + 2]
    if accepted:
        exam.mistakes.add(Fault.TOO_MANY, Example(parts, pile, move))
    if slipped:
        exam.mistakes.add(Fault.SLIP_BY, Example(parts))
