"""Follows one game of legal moves, and notes the program's mistakes on the way."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from matchwits._i18n import _
from matchwits._random import Random
from matchwits._word import Word
from matchwits.examine.judging._choices import Script
from matchwits.examine.judging._findings import Example, Fault, Mistakes, Move, cannot_run
from matchwits.examine.reading import winner
from matchwits.examine.reading.play import Play
from matchwits.examine.reading.reader import Reader
from matchwits.examine.reading.text import Tag
from matchwits.examine.runners.program import Console, Screen, ScreenState

Edge = tuple[int, int]  # a pile, and our move from it
MISREAD = _("The pile could not be read in every game.")


class Handling(Word):
    """What a program did with an answer that breaks the rules."""

    REFUSED = "refused"
    ACCEPTED = "accepted"
    TRIMMED = "trimmed"  # it played an allowed move instead
    PASSED = "passed"
    FORFEITED = "forfeited"
    WENT_ON = "went-on"
    UNSURE = "unsure"


class Exam:
    """All that is known so far of one program, with one set of answers to its questions."""

    def __init__(
        self, program: Console, answers: list[str], reader: Reader, mistakes: Mistakes, dice: Random
    ) -> None:
        self.program, self.answers, self.dice = program, answers, dice
        self.reader, self.rules, self.mistakes = reader, reader.rules, mistakes
        self.tries: Counter[Edge] = Counter()
        # Each reply seen (None: it crashed or hung) with its dice, and whether it then asked.
        self.replies: dict[Edge, dict[tuple[int | None, Script], bool]] = defaultdict(dict)
        self.openings: dict[int | None, Script] = {}
        self.endings: dict[bool, set[tuple[str, ...]]] = defaultdict(set)
        self.end_shapes: set[Tag] = set()
        self.notes: list[str] = []
        self.not_refused: dict[Handling, list[Move]] = defaultdict(list)  # the bad answers
        self.doubt = ""  # something that may be a mistake, but cannot be told from the screen
        self.lost: list[str] = []  # why each game could not be followed
        self.games = self.hangs = self.winners_read = 0
        self.hidden_luck = False
        self.took_its_word = False  # some last moves are known only from who it said had won

    def used_up(self, share: float = 1) -> bool:
        """Whether that share of the allowance of work has gone. A few hangs use it all."""
        return self.program.spent >= share or self.hangs >= 3


class FollowedGame(Play):
    """A game in progress. `pile` is None only if the opening pile is never shown."""

    def __init__(self, exam: Exam, draws: Sequence[int] = ()) -> None:
        self.exam, self.reader, self.rules = exam, exam.reader, exam.rules
        seed = exam.dice.below(2**30)
        super().__init__(exam.program, exam.answers, seed, self.reader.pattern, draws)
        self.going = False
        self.pile: int | None = None
        self.reply: int | None = None
        self.program_won: bool | None = None
        self.turns = 0
        exam.games += 1
        if self._stopped(self.opening):
            return
        if not self.opening.asking:
            self._lose(_("Sometimes it stops before the first move."))
            return
        self.pile = pile = self.reader.opening(self.first_page)
        if pile is not None and not self.rules.least <= pile <= 2000:
            self._lose(MISREAD)
            return
        self.going = True
        self.reply = None if pile is None else self.reader.first_move(self.first_page, pile)
        if pile is not None and self.reply is not None:
            exam.mistakes.judge(pile + self.reply, self.reply, self.parts)
        exam.openings.setdefault(pile, self.opening.drawn)

    def _settle(self, screen: Screen, draws: Sequence[int]) -> None:
        super()._settle(screen, draws)
        reader, page = self.reader, self.page
        self.shown, self.now = reader.shown(page), reader.now(page)
        self.announced = reader.reply(page)
        self.below_zero, self.news = reader.below_zero(page), reader.news(page)

    def says_first_won(self) -> bool | None:
        return winner.first_wins(self.news, *self.reader.sides)

    def moves(self) -> Sequence[int]:
        return [self.rules.least] if self.pile is None else self.rules.legal(self.pile)

    def move(self, move: int, draws: Sequence[int] = ()) -> None:
        pile, exam, previous = self.pile, self.exam, self.reply
        self.send(move, draws)
        screen = self.latest
        self.going, self.reply, self.turns = False, None, self.turns + 1
        if pile is None:
            self.pile = self.now
            self.going = screen.asking and not self.rules.over(self.pile or 0)
            if not self.going and not self._stopped(screen):
                self._lose(MISREAD)
            return
        exam.tries[pile, move] += 1
        if self._stopped(screen):
            exam.replies[pile, move][None, screen.drawn] = screen.asking
            return
        if self.rules.over(pile - move):
            self._we_finished(pile, move, previous)
        elif self.has_ended(pile - move):
            self._it_finished(pile - move)
        else:
            self._goes_on(pile, move)
        if self.reply is not None:
            exam.replies[pile, move][self.reply, screen.drawn] = screen.asking

    def note(self, fault: Fault, pile: int | None = None, move: Move = None) -> None:
        self.exam.mistakes.add(fault, Example(self.parts, pile, move))

    def failed(self, crash: Fault, pile: int | None = None) -> bool:
        """Note a crash or a hang, if there was one."""
        self.exam.hangs += self.latest.state is ScreenState.HUNG
        return self.exam.mistakes.stopped(crash, self.latest, Example(self.parts, pile))

    def survives(self, bad: int | str, *, peek: bool = False) -> bool:
        """Type a bad answer, and note a crash or a hang."""
        self.send(bad, peek=peek)
        example = Example(self.parts, move=str(bad))
        return not self.exam.mistakes.stopped(Fault.CRASH_ON_ANSWER, self.latest, example)

    def has_ended(self, left: int) -> bool:
        if not self.waiting:
            return True
        if left > self.rules.most + self.rules.least:
            return False
        if self._restarted(left):
            return True
        return self.page.prompt_shape not in self.reader.prompts and (
            self.rules.over(left - (self.announced or 0) if self.now is None else self.now)
            or self.says_first_won() is not None
        )

    def _restarted(self, left: int) -> bool:
        return (self.shown or 0) > max(left, 0) + self.rules.most

    def _we_finished(self, pile: int, move: int, previous: int | None) -> None:
        left = pile - move
        if not self._restarted(left):
            reply = self.announced
            # A score board may still be showing the move before.
            if reply and not (reply == previous and self.shown == left):
                self.exam.mistakes.judge(left, reply, self.parts)
            self.check_slip()
        if self.has_ended(left):
            self._end(left, our_turn=False)
        elif self._refuses():
            self._refused(pile, move)
        else:
            self.program_won = self.rules.last_loses
            self._asks_after_the_end(left)

    def _refuses(self) -> bool:
        if self.shown is not None:
            return self.shown == self.pile
        silent = self.announced is None and self.says_first_won() is None
        return silent and bool(self.news)

    def _it_finished(self, left: int) -> None:
        rules, reader = self.rules, self.reader
        restarted = self._restarted(left)
        reply, now = self.announced, None if restarted else reader.now(self.page, final=True)
        if restarted and reader.reply(self.first_page) is not None:
            reply = None  # it may be the first move of the next game
        if reply is None and reader.computer_plays and now is not None and now < left:
            reply = left - now
        if not reply and rules.forced(left):
            self.reply = rules.least if reader.computer_plays else 0
            self._end(left, our_turn=False)
            return
        if reply is None and reader.computer_plays:
            reply = self._unannounced(left)
        if reply is None or not (rules.over(left - reply) or rules.forced(left - reply)):
            self._stops_early(left, reply)
            return
        self._replied(left, reply)
        self.check_slip()
        if self.program_won is None:
            self._end(left - reply, our_turn=True)

    def _stops_early(self, left: int, reply: int | None) -> None:
        if reply is not None and reply not in self.rules.legal(left):
            self._replied(left, reply)
            return
        pile = left - (reply or 0)
        we_win = self.rules.mover_wins(pile) == bool(reply)
        if self.reader.computer_plays and self.says_first_won() == we_win and (reply or we_win):
            self.exam.notes.append(_("It sometimes calls the winner before the end."))
            self.program_won = not we_win
            if reply:
                self._replied(left, reply)
        else:
            reason = _("It stopped with {pile} still left. Are these its rules?")
            self._lose(reason.format(pile=pile))

    def _unannounced(self, left: int) -> int | None:
        """The last move of a game, when the program shows neither it nor the pile."""
        rules = self.rules
        piles = {left - take for take in rules.legal(left)}
        ends = set(filter(rules.over, piles))
        if rules.last_loses:
            ends |= set(filter(rules.forced, piles)) - {pile for pile, _move in self.exam.tries}
        if len(set(map(rules.mover_wins, ends))) > 1:
            self.exam.took_its_word = True
            said = self.says_first_won()
            ends = {pile for pile in ends if rules.mover_wins(pile) == said}
        return left - min(ends) if ends else None

    def _goes_on(self, pile: int, move: int) -> None:
        rules, reader, left = self.rules, self.reader, pile - move
        now, reply = self.now, self.announced
        if self.shown == pile:
            self._refused(pile, move)
            return
        if now is None and reply is not None:
            now = left - reply
        if now is None or (now == left and reply is None):
            now = 1 if self._says_one_is_left(left) else now
        if now is None or now > left or (now != left and not reader.computer_plays):
            self._lose(MISREAD)
            return
        if reply is not None and reply != left - now and not (reply > left and now == 0):
            self._lose(_("The move that it announces does not always match the pile it shows."))
            return
        self.reply = 0
        if reader.computer_plays:
            self._replied(left, left - now if reply is None else reply)
        self.check_slip()
        if rules.over(now):
            if self.program_won is None:
                self.program_won = not rules.last_loses
            self._asks_after_the_end(now)
        else:
            reader.learn(self.page)
            self.pile, self.going = now, self.turns < 2000

    def _says_one_is_left(self, left: int) -> bool:
        """Many programs have a special line for the last one."""
        possible = left - 1 in self.rules.takes if self.reader.computer_plays else left == 1
        said = r"\b(1|one|last|single|final)\b.*\b(left|remain)|\b(only|just) (1|one)\b|\blast\b"
        return possible and any(re.search(said, line) for line in self.news)

    def _replied(self, left: int, reply: int) -> None:
        self.reply = reply
        self.exam.mistakes.judge(left, reply, self.parts)
        if reply not in self.rules.legal(left):
            self.program_won = False

    def _end(self, pile: int, *, our_turn: bool) -> None:
        """The game stopped with `pile` left, and with us or the other side to move."""
        exam = self.exam
        we_won = self.rules.mover_wins(pile) == our_turn
        first_won = we_won if self.reader.computer_plays else we_won == bool(self.turns % 2)
        if self.program_won is None:
            self.program_won = not we_won
        exam.endings[first_won].add(tuple(self.news))
        exam.end_shapes.update(self.page.shapes)
        said = self.says_first_won()
        exam.winners_read += said is not None
        if said is not None and said != first_won:
            self.note(Fault.WRONG_WINNER)
        elif said is None and winner.both_win(self.news, *self.reader.sides):
            self.note(Fault.TWO_WINNERS)

    def _asks_after_the_end(self, pile: int) -> None:
        """Nothing is left, and it still wants a move."""
        so_far = len(self.parts)
        if self.says_first_won() is not None and not self.below_zero:
            self.exam.winners_read += 1
        for _extra in range(3):
            if self.below_zero or pile < 0:
                self.note(Fault.SLIP_BY)
                return
            self.send(self.rules.least)
            if self.failed(Fault.CRASH):
                return
            if self.announced and not self._restarted(0):
                pile = -1
            elif self.has_ended(0) and not self.below_zero:
                return
        self.exam.mistakes.add(Fault.ENDLESS, Example(self.parts[: so_far + 2]))

    def check_slip(self) -> None:
        if self.below_zero:
            self.note(Fault.SLIP_BY)

    def _refused(self, pile: int, move: int) -> None:
        if self.rules.last_loses and self.rules.over(pile - move) and not self.rules.forced(pile):
            self.program_won = True  # all that it did was refuse our losing move
        else:
            reason = _("It would not let me take {move} from {pile}. Are these its rules?")
            self._lose(reason.format(move=move, pile=pile))

    def _stopped(self, screen: Screen) -> bool:
        self.exam.hidden_luck |= screen.hidden_luck
        if screen.state is ScreenState.CANNOT_RUN:
            self._lose(cannot_run(screen))
        elif self.failed(Fault.CRASH, self.pile):
            self.program_won = False
        return screen.failed or screen.state is ScreenState.CANNOT_RUN

    def _lose(self, reason: str) -> None:
        """We have lost track of the game."""
        self.exam.lost.append(reason)
        self.program_won = None
