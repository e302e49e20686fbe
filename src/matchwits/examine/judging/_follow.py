"""Follows one game of legal moves, and notes the program's mistakes on the way."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from matchwits._i18n import _
from matchwits._random import Random
from matchwits.examine.judging._findings import Mistakes, Move, Sort, cannot_run
from matchwits.examine.reading.play import Play
from matchwits.examine.reading.reader import Reader
from matchwits.examine.reading.text import Tag, TextPage
from matchwits.examine.rules import Rules
from matchwits.examine.runners.program import Console, Screen, State

Edge = tuple[int, int]  # a pile, and our move from it
MISREAD = _("The pile could not be read in every game.")


@dataclass
class Exam:
    """All that is known so far of one program, with one set of answers to its questions."""

    program: Console
    answers: Sequence[str]
    reader: Reader
    mistakes: Mistakes
    pattern: re.Pattern[str] | None
    dice: Random
    tries: Counter[Edge] = field(default_factory=Counter)
    # Each reply that was seen (None: it crashed or hung), with a screen for each way it came.
    replies: dict[Edge, dict[tuple[int | None, tuple[int, ...]], Screen]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    openings: dict[int | None, tuple[int, ...]] = field(default_factory=dict)
    endings: dict[bool, set[tuple[str, ...]]] = field(default_factory=lambda: defaultdict(set))
    end_shapes: set[Tag] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    # Bad answers that it did not simply ask again after, by what it did instead.
    not_refused: dict[str, list[Move]] = field(default_factory=lambda: defaultdict(list))
    doubt: str = ""  # something that may be a mistake, but cannot be told from the screen
    lost: list[str] = field(default_factory=list)  # why each game could not be followed
    games: int = 0
    hangs: int = 0
    winners_read: int = 0
    hidden_luck: bool = False
    took_its_word: bool = False  # some last moves are known only from who it said had won

    @property
    def rules(self) -> Rules:
        return self.reader.rules

    def used_up(self, share: float = 1) -> bool:
        """Whether that share of the allowance of work has gone. A few hangs use it all."""
        return self.program.spent >= share or self.hangs >= 3


class FollowedGame(Play):
    """A game in progress. `pile` is None only if the opening pile is never shown."""

    def __init__(self, exam: Exam, draws: Sequence[int] = ()) -> None:
        super().__init__(exam.program, exam.answers, exam.dice.below(2**30), exam.pattern, draws)
        self.exam, self.reader, self.rules = exam, exam.reader, exam.rules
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

    def moves(self) -> Sequence[int]:
        return [self.rules.least] if self.pile is None else self.rules.legal(self.pile)

    def move(self, move: int, draws: Sequence[int] = ()) -> None:
        pile, exam, previous = self.pile, self.exam, self.reply
        page, screen = self.send(move, draws), self.latest
        self.going, self.reply, self.turns = False, None, self.turns + 1
        if pile is None:
            self.pile = self.reader.now(page)
            self.going = screen.asking and not self.rules.over(self.pile or 0)
            if not self.going and not self._stopped(screen):
                self._lose(MISREAD)
            return
        exam.tries[pile, move] += 1
        if self._stopped(screen):
            exam.replies[pile, move][None, screen.drawn] = screen
            return
        if self.rules.over(pile - move):
            self._we_finished(pile, move, page, previous)
        elif self.has_ended(pile - move):
            self._it_finished(pile - move, page)
        else:
            self._goes_on(pile, move, page)
        if self.reply is not None:
            exam.replies[pile, move][self.reply, screen.drawn] = screen

    def note(self, sort: Sort, pile: int | None = None, move: Move = None) -> None:
        self.exam.mistakes.add(sort, self.parts, pile, move)

    def failed(self, crash: Sort, pile: int | None = None, answer: Move = None) -> bool:
        """Note a crash or a hang, if there was one. `answer` is the bad answer that caused it."""
        self.exam.hangs += self.latest.state is State.HUNG and answer is None
        return self.exam.mistakes.stopped(crash, self.latest, self.parts, pile, answer)

    def has_ended(self, left: int) -> bool:
        if not self.waiting:
            return True
        if left > self.rules.most + self.rules.least:
            return False
        if self._restarted(left):
            return True
        page = self.page
        now, reply = self.reader.now(page), self.reader.reply(page)
        return page.prompt_shape not in self.reader.prompts and (
            self.rules.over(left - (reply or 0) if now is None else now)
            or self.reader.says_first_won(page) is not None
        )

    def _restarted(self, left: int) -> bool:
        return (self.reader.shown(self.page) or 0) > max(left, 0) + self.rules.most

    def _we_finished(self, pile: int, move: int, page: TextPage, previous: int | None) -> None:
        left = pile - move
        if not self._restarted(left):
            reply = self.reader.reply(page)
            # A score board may still be showing the move before.
            if reply and not (reply == previous and self.reader.shown(page) == left):
                self.exam.mistakes.judge(left, reply, self.parts)
            self.check_slip()
        if self.has_ended(left):
            self._end(page, left, our_turn=False)
        elif self._refuses(page):
            self._refused(pile, move)
        else:
            self.program_won = self.rules.last_loses
            self._runs_on(left, page)

    def _refuses(self, page: TextPage) -> bool:
        reader = self.reader
        if reader.shown(page) is not None:
            return reader.shown(page) == self.pile
        silent = reader.reply(page) is None and reader.says_first_won(page) is None
        return silent and bool(reader.news(page))

    def _it_finished(self, left: int, page: TextPage) -> None:
        rules, reader = self.rules, self.reader
        restarted = self._restarted(left)
        reply, now = reader.reply(page), None if restarted else reader.now(page, final=True)
        if restarted and reader.reply(self.first_page) is not None:
            reply = None  # it may be the first move of the next game
        if reply is None and reader.solo and now is not None and now < left:
            reply = left - now
        if not reply and rules.forced(left):
            self.reply = rules.least if reader.solo else 0
            self._end(page, left, our_turn=False)
            return
        if reply is None and reader.solo:
            reply = self._unannounced(left, page)
        if reply is None or not (rules.over(left - reply) or rules.forced(left - reply)):
            self._stops_early(left, reply, page)
            return
        self._replied(left, reply)
        self.check_slip()
        if self.program_won is None:
            self._end(page, left - reply, our_turn=True)

    def _stops_early(self, left: int, reply: int | None, page: TextPage) -> None:
        if reply is not None and reply not in self.rules.legal(left):
            self._replied(left, reply)
            return
        pile = left - (reply or 0)
        we_win = self.rules.mover_wins(pile) == bool(reply)
        if self.reader.solo and self.reader.says_first_won(page) == we_win and (reply or we_win):
            self.exam.notes.append(_("It sometimes calls the winner before the end."))
            self.program_won = not we_win
            if reply:
                self._replied(left, reply)
        else:
            reason = _("It stopped with {pile} still left. Are these its rules?")
            self._lose(reason.format(pile=pile))

    def _unannounced(self, left: int, page: TextPage) -> int | None:
        """The last move of a game, when the program shows neither it nor the pile."""
        rules = self.rules
        piles = {left - take for take in rules.legal(left)}
        ends = set(filter(rules.over, piles))
        if rules.last_loses:
            ends |= set(filter(rules.forced, piles)) - {pile for pile, _move in self.exam.tries}
        if len(set(map(rules.mover_wins, ends))) > 1:
            self.exam.took_its_word = True
            said = self.reader.says_first_won(page)
            ends = {pile for pile in ends if rules.mover_wins(pile) == said}
        return left - min(ends) if ends else None

    def _goes_on(self, pile: int, move: int, page: TextPage) -> None:
        rules, reader, left = self.rules, self.reader, pile - move
        now, reply = reader.now(page), reader.reply(page)
        if reader.shown(page) == pile:
            self._refused(pile, move)
            return
        if now is None and reply is not None:
            now = left - reply
        if now is None or (now == left and reply is None):
            now = 1 if self._says_one_is_left(left, page) else now
        if now is None or now > left or (now != left and not reader.solo):
            self._lose(MISREAD)
            return
        if reply is not None and reply != left - now and not (reply > left and now == 0):
            self._lose(_("The move that it announces does not always match the pile it shows."))
            return
        self.reply = 0
        if reader.solo:
            self._replied(left, left - now if reply is None else reply)
        self.check_slip()
        if rules.over(now):
            if self.program_won is None:
                self.program_won = not rules.last_loses
            self._runs_on(now, page)
        else:
            reader.learn(page)
            self.pile, self.going = now, self.turns < 2000

    def _says_one_is_left(self, left: int, page: TextPage) -> bool:
        """Many programs have a special line for the last one."""
        possible = left - 1 in self.rules.takes if self.reader.solo else left == 1
        said = r"\b(1|one|last|single|final)\b.*\b(left|remain)|\b(only|just) (1|one)\b|\blast\b"
        return possible and any(re.search(said, line) for line in self.reader.news(page))

    def _replied(self, left: int, reply: int) -> None:
        self.reply = reply
        self.exam.mistakes.judge(left, reply, self.parts)
        if reply not in self.rules.legal(left):
            self.program_won = False

    def _end(self, page: TextPage, pile: int, *, our_turn: bool) -> None:
        """The game stopped with `pile` left, and with us or the other side to move."""
        exam = self.exam
        we_won = self.rules.mover_wins(pile) == our_turn
        first_won = we_won if self.reader.solo else we_won == bool(self.turns % 2)
        if self.program_won is None:
            self.program_won = not we_won
        exam.endings[first_won].add(tuple(self.reader.news(page)))
        exam.end_shapes.update(page.shapes)
        said = self.reader.says_first_won(page)
        exam.winners_read += said is not None
        if said is not None and said != first_won:
            self.note(Sort.WRONG_WINNER)
        elif said is None and self.reader.says_both_won(page):
            self.note(Sort.TWO_WINNERS)

    def _runs_on(self, pile: int, page: TextPage) -> None:
        """Nothing is left, and it still wants a move."""
        so_far = len(self.parts)
        if self.reader.says_first_won(page) is not None and not self.reader.below_zero(page):
            self.exam.winners_read += 1
        for _extra in range(3):
            if self.reader.below_zero(page) or pile < 0:
                self.note(Sort.SLIP_BY)
                return
            page = self.send(self.rules.least)
            if self.failed(Sort.CRASH):
                return
            if self.reader.reply(page) and not self._restarted(0):
                pile = -1
            elif self.has_ended(0) and not self.reader.below_zero(page):
                return
        self.exam.mistakes.add(Sort.ENDLESS, self.parts[: so_far + 2])

    def check_slip(self) -> None:
        if self.reader.below_zero(self.page):
            self.note(Sort.SLIP_BY)

    def _refused(self, pile: int, move: int) -> None:
        if self.rules.last_loses and self.rules.over(pile - move) and not self.rules.forced(pile):
            self.program_won = True  # it only kept us from losing on the spot
        else:
            reason = _("It would not let me take {move} from {pile}. Are these its rules?")
            self._lose(reason.format(move=move, pile=pile))

    def _stopped(self, screen: Screen) -> bool:
        self.exam.hidden_luck |= screen.hidden_luck
        if screen.state is State.ODD:
            self._lose(cannot_run(screen))
        elif self.failed(Sort.CRASH, self.pile):
            self.program_won = False
        return screen.failed or screen.state is State.ODD

    def _lose(self, reason: str) -> None:
        """We have lost track of the game."""
        self.exam.lost.append(reason)
        self.program_won = None
