"""Examines a whole console game: gets past its questions, finds its pile, then plays it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from matchwits._i18n import _, ngettext, quoted, together
from matchwits._random import Random
from matchwits.errors import MatchwitsError
from matchwits.examine.judging import _explore, _guesses
from matchwits.examine.judging._choices import Unknowable
from matchwits.examine.judging._findings import FAULTS, Example, Fault, Mistakes, cannot_run
from matchwits.examine.judging._follow import MISREAD, Exam
from matchwits.examine.judging._probes import probe, probe_the_end
from matchwits.examine.judging._strategy import pattern_in, playing_steps
from matchwits.examine.reading import questions
from matchwits.examine.reading.calibrate import BlindGame, best_fit
from matchwits.examine.reading.play import Play
from matchwits.examine.reading.reader import Reader
from matchwits.examine.reading.text import TextPage
from matchwits.examine.reading.winner import claims
from matchwits.examine.report.result import STEPS, Chance, Kind, Report, unknown
from matchwits.examine.rules import Rules
from matchwits.examine.runners.program import Console, ScreenState

MOST_QUESTIONS = 7
MOST_GUESSES = 60
BLIND_GAMES = 8
CHECK_GAMES = 20
BAD_REFEREEING = (
    *FAULTS[Kind.ACCEPTS_ILLEGAL],
    *FAULTS[Kind.WRONG_WINNER],
    *(Fault.SLIP_BY, Fault.ENDLESS, Fault.CRASH, Fault.HANG, Fault.HANG_LATER),
)


def examine_console(
    program: Console, rules: Rules, answers: Sequence[str], pattern: str | None, seed: int
) -> Report:
    mistakes = Mistakes(rules)
    search = Search(program, rules, mistakes, compiled(pattern), Random(seed), len(answers))
    first = Play(program, (), seed)
    if first.latest.state is ScreenState.CANNOT_RUN:
        return unknown(cannot_run(first.latest))
    if mistakes.stopped(Fault.START, first.latest, Example(first.parts)):
        return Report("faulty", mistakes.findings(), next_step="score-keeper")
    if not first.latest.asking:
        return unknown(_("It never asks for a move. Does the last line start the game?"))
    exams = list(islice(search.exams(list(answers)), 2))
    if not exams:
        return search.failure()
    guessed = search.guessed(exams[0].answers)
    doubtful = {place: page for place, page in guessed.items() if not questions.asks_seat(page)}
    share = (0.6 if doubtful else 1) / len(exams)  # checking a guess takes work too
    results = [_examine(exam, (i + 1) * share) for i, exam in enumerate(exams)]
    lost = [reason for exam in exams for reason in exam.lost]
    games = sum(exam.games for exam in exams)
    # A reading that often fails cannot be trusted when it seems to work.
    if len(lost) > games / 2 or lost.count(MISREAD) > games / 10:
        return unknown(lost[0])
    unconfirmed = _guesses.confirm(exams, doubtful)
    if unconfirmed and not mistakes.examples:
        return unknown(unconfirmed)
    thorough = not unconfirmed and all(whole for whole, _chance in results)
    slow = _("It was too slow or too big for every move to be tried.")
    gap = lost[0] if lost else unconfirmed or ("" if thorough or mistakes.has(Fault.HANG) else slow)
    if not gap and not mistakes.has(Fault.TOO_MANY):
        gap = max(exam.doubt for exam in exams)
    return _report(exams, results[0][1], gap, thorough=thorough)


def compiled(pattern: str | None) -> re.Pattern[str] | None:
    try:
        return re.compile(pattern, re.IGNORECASE | re.MULTILINE) if pattern else None
    except re.error as error:
        raise MatchwitsError(
            _("Cannot read the pattern {pattern}: {cause}. Try one like: {example}").format(
                pattern=quoted(pattern), cause=error, example=r"(\d+) left"
            )
        ) from None


@dataclass
class Search:
    """Looks for answers that lead to a game which can be followed."""

    program: Console
    rules: Rules
    mistakes: Mistakes
    pattern: re.Pattern[str] | None
    dice: Random
    given: int  # how many of the first answers are the teacher's
    _guesses: int = 0
    _broken: Sequence[BlindGame] = ()  # games that crashed or hung on a first or second move
    _odd: str = ""
    _brief: bool = False  # the games were over before the pile could be seen to fall

    def exams(self, answers: list[str], asked: str = "", *, sure: bool = True) -> Iterator[Exam]:
        """One exam; or two, if the program asks who should go first.

        `sure` says that each question so far was understood, so our answers cannot be to blame.
        """
        self._guesses += 1
        if self._guesses > MOST_GUESSES or self.program.spent > 0.7:
            return
        play = Play(self.program, answers, 0)
        page = play.page
        if play.latest.state is ScreenState.CANNOT_RUN:
            self._odd = cannot_run(play.latest)
        if not play.latest.asking:
            return
        if len(answers) > self.given and re.search(r"again|another", page.prompt):
            return  # our guesses were taken for moves, and a whole game has gone by
        prompt = re.sub("[0-9]+", "#", page.prompt)
        if prompt and prompt == asked and not (questions.NAME.search(prompt) or "player" in prompt):
            return  # it did not like the last answer
        no_move = questions.is_plainly_no_move(page.prompt)
        if not no_move and (exam := self._calibrate(answers, page.prompt, sure)):
            yield exam
            return
        if len(answers) >= self.given + MOST_QUESTIONS:
            return
        found, sure = False, sure and questions.is_question(page.prompt)
        for guess in questions.guesses(page, answers, self.rules, self.program.source):
            for exam in self.exams([*answers, guess], prompt, sure=sure):
                found = True
                yield exam
            if found and not questions.asks_seat(page):
                return

    def guessed(self, answers: Sequence[str]) -> dict[int, TextPage]:
        """The questions that we answered without understanding them, by their place."""
        asked = Play(self.program, answers, 0, self.pattern).asked if answers else []
        return {
            place: page
            for place, page in enumerate(asked)
            if place >= self.given and not questions.is_question(page.prompt)
        }

    def _calibrate(self, answers: list[str], prompt: str, sure: bool) -> Exam | None:
        games: list[BlindGame] = []
        for_move = questions.asks_for_move(prompt)
        while len(games) < BLIND_GAMES and (len(games) < 3 or self.program.spent <= 0.4):
            game = BlindGame(self.program, answers, self.dice.below(2**30), self.pattern)
            game.play_out(len(games), self.rules, self.dice)
            games.append(game)
            if game.latest.state is ScreenState.CANNOT_RUN:
                self._odd = cannot_run(game.latest)
            if sum(game.latest.state is ScreenState.HUNG for game in games) > 2:
                break
            if len(games) == 3 and not _repeats(games) and not for_move:
                return None
        if fit := best_fit(games, self.rules, only_pattern=bool(self.pattern)):
            reader = Reader(fit, self.rules, self.pattern)
            # A first prompt unlike the rest is a move only if the pile is seen to obey it.
            moves = _repeats(games) or (for_move and reader.first_answers_count)
            guessed_a_move = any(map(reader.is_turn, self.guessed(answers).values()))
            if moves and not guessed_a_move:
                return Exam(self.program, answers, reader, self.mistakes, self.dice)
        self._brief |= self.rules.short and all(g.ended and len(g.moves) < 3 for g in games)
        broken = all(game.latest.failed and len(game.moves) < 3 for game in games)
        plainly_a_move = for_move and questions.TAKE.search(prompt)
        unset = len(answers) > self.given and "Error: name" in games[0].latest.error
        if sure and broken and plainly_a_move and not unset and _repeats(games):
            self._broken = self._broken or games
        return None

    def failure(self) -> Report:
        # One stick is legal under any rules, but the prompt might have wanted a letter or a word.
        for game in self._broken:
            if not re.search(r"ValueError|KeyError", game.latest.error):
                self.mistakes.stopped(Fault.CRASH, game.latest, Example(game.parts))
        if findings := self.mistakes.findings():
            reason = _("It stopped too early in the game for anything else to be checked.")
            return Report("faulty", findings, next_step="score-keeper", reason=reason)
        if self._brief and not self._odd:
            return unknown(_("Its games are over too soon to be followed. Try a bigger pile."))
        return unknown(
            self._odd
            or _(
                "Nothing that it shows goes down like the pile in these rules. Check the rules, "
                "that it shows the pile after every turn, and that its own moves obey the rules."
            )
        )


def _repeats(games: list[BlindGame]) -> bool:
    """A request for a move comes round again. A question about the set-up does not."""
    later = {page.prompt_shape for game in games for page in game.going[1:3]}
    return not later or any(game.pages[0].prompt_shape in later for game in games)


def _examine(exam: Exam, share: float) -> tuple[bool, Chance | None]:
    """Whether every move was tried, and the chance. It may spend up to `share` of the allowance."""
    begun = exam.program.spent

    def until(part: float) -> float:
        return begun + (share - begun) * part

    whole = _explore.cover(exam, 1, until(0.6))
    probe(exam)
    probed = set(_explore.routes(exam))
    chance = None
    if exam.reader.computer_plays:
        exact = _explore.Exact(exam, until(0.85))
        try:
            chance = Chance.known(float(exact.chance()))
            _explore.random_games(exam, CHECK_GAMES, until(0.95))
        except Unknowable:
            pass
        if not chance or not exact.fits_every_reply():
            _explore.cover(exam, 4, until(0.5))
            chance = _explore.random_games(exam, _explore.GAMES, until(0.97))
        _explore.cover(exam, 1, share)
    else:
        _explore.random_games(exam, CHECK_GAMES, share)
    if any(pile < exam.rules.most for pile in set(_explore.routes(exam)) - probed):
        probe_the_end(exam)  # again: the games above may have reached more small piles
    _explore.shorten(exam)
    return whole, chance


def _report(exams: list[Exam], chance: Chance | None, gap: str, *, thorough: bool) -> Report:
    exam = exams[0]
    mistakes, rules = exam.mistakes, exam.rules
    if mistakes.has(Fault.WRONG_WINNER) and any(one.took_its_word for one in exams):
        mistakes.withdraw(Fault.MISSED_FINISH)
    notes = [note for one in exams for note in one.notes]
    steps = ["score-keeper"]
    if not _names_winner(exam):
        notes.append(_("It does not seem to say who won."))
    elif thorough and not exam.doubt and not mistakes.has(*BAD_REFEREEING):
        steps.append("referee")
    steps += playing_steps(mistakes, thorough=thorough)
    for one in exams:
        if one.answers:
            note = _("Its first questions were answered with {answers}.")
            notes.append(note.format(answers=together([quoted(a) for a in one.answers])))
    if exam.reader.up:
        note = _("It counts up to {pile}, so “left” means how far there is still to go.")
        notes.append(note.format(pile=rules.pile))
    piles = sorted(pile for pile in exam.openings if pile is not None)
    if len(piles) == 1 and not 0 <= rules.pile - piles[0] <= rules.most:
        notes.append(_("It was followed from its own pile of {pile}.").format(pile=piles[0]))
    exchanges = {
        (move, pile - move, reply)
        for one in exams
        for (pile, move), replies in one.replies.items()
        for reply, _dice in replies
        if reply is not None
    }
    findings, pattern = mistakes.findings(), pattern_in(mistakes, exchanges)
    if pattern and pattern.name == "other-ending" and mistakes.has(Fault.WRONG_WINNER):
        note = _("It seems to be written for the other ending. Were these the rules it was set?")
        notes.append(note)
    return Report(
        "faulty" if findings else "unknown" if gap else "perfect",
        findings,
        tuple(steps),
        next((step for step in STEPS if step not in steps), None),
        pattern,
        chance,
        _covered(exams, chance),
        gap,
        tuple(dict.fromkeys(notes)),
    )


def _names_winner(exam: Exam) -> bool:
    """In words that were understood, or at least in words that depend on who won."""
    won, lost = exam.endings[True], exam.endings[False]
    if exam.winners_read or any(claims(ending) for ending in won | lost):
        return True
    return any(won | lost) and not won & lost


def _covered(exams: list[Exam], chance: Chance | None) -> str:
    tried = {edge for exam in exams for edge in exam.tries}
    games = sum(exam.games for exam in exams)
    sentences = [
        ngettext(
            "In {games} game, {moves} different moves were tried from {piles} different piles.",
            "In {games} games, {moves} different moves were tried from {piles} different piles.",
            games,
        ).format(games=games, moves=len(tried), piles=len({pile for pile, _move in tried}))
    ]
    if not exams[0].reader.computer_plays:
        sentences.append(_("It is a game for two people, so it has no moves of its own to check."))
    elif chance and chance.exact:
        sentences.append(_("Every reply that it can make to them was checked."))
    else:
        sentences.append(_("If it uses chance, a rare mistake could have been missed."))
    if not exams[0].winners_read:
        sentences.append(_("Its words for who won were not understood, so they were not checked."))
    return " ".join(sentences)
