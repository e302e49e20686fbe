"""The learner that MACHINE names, in `play`: it learns from each game, and is saved."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from matchwits._files import real_path
from matchwits._i18n import _
from matchwits._keeping import keeper
from matchwits.catalogue import describe
from matchwits.cli.choice import Choice
from matchwits.cli.learners.opening import Opened, open_learner
from matchwits.cli.learners.own import aside
from matchwits.cli.opponents import Guest
from matchwits.errors import LearnerError, MatchwitsError
from matchwits.games import Game
from matchwits.learners import Trainee
from matchwits.learning.design import Design
from matchwits.learning.events import HUMAN
from matchwits.play.contest import Contest
from matchwits.players import Side

MOST_UNDONE = 10  # games


class Pupil(Guest):
    def __init__(self, opened: Opened, design: Design) -> None:
        super().__init__(opened.learner, _("The learner"))
        self.design = design  # only its game and seat matter
        self.saver, self.games_before = opened.saver, opened.learner.games
        self.earlier: deque[tuple[Contest, Trainee]] = deque(maxlen=MOST_UNDONE)

    @classmethod
    def chosen(cls, choice: Choice, seed: int | None) -> "Pupil":
        """Without --seat, it sits where the game's machine does."""
        opened = open_learner(choice, seed)
        game = opened.learner.game
        usual = Design.of(replace(describe(game).preset, game=game, layout="folded"))
        seat = replace(choice, settings={}).design().seat if choice.is_new else usual.seat
        return cls(opened, replace(usual, seat=opened.seat or seat))

    @property
    def side(self) -> Side:
        return Side(self.name, self)

    @property
    def about(self) -> str:
        told = _("It is “{name}”, and learns from each game. {about}")
        return told.format(name=self.learner.name, about=self.learner.about)

    def check_seated(self, sides: Sequence[Side]) -> None:
        if not any(side.player is self for side in sides):
            raise MatchwitsError(_("The learner has no seat. Write “machine” for it, as a player."))

    def move_to(self, game: Game[Any]) -> None:
        before = self.learner
        super().move_to(game)
        if self.learner is not before:  # the file for the other board is worth keeping
            self.saver.earlier = None
            if self.saver.path and (keeping := keeper.get()):
                keeping.hold(real_path(self.saver.path))

    def study(self, contest: Contest) -> str:
        """Learn from the game that has just ended, and say so."""
        referee, sides = contest.referee, contest.referee.sides
        if not referee.checks or any(side.handicap for side in sides.values()):
            return _("The learner learns only from a game with a referee and no handicap.")
        if not (last := referee.turns[-1]).played and sides[last.seat].person:
            return _("The game was not played out, so the learner learns nothing from it.")
        if contest.has_person:
            with suppress(LearnerError):  # one that holds an open file has no undo
                self.earlier.append((contest, self.learner.copy()))
        for seat in (seat for seat, side in sides.items() if side.player is self):
            other = sides[seat.other]
            against = other.player.name if other.player else HUMAN if other.person else "machine"
            with aside():
                self.learner.learn_from(
                    contest.moves, seat, against="self" if other.player is self else against
                )
        if contest.has_person:  # so that closing the window loses nothing
            self.saver.save(self.learner)
        return _("The learner has learned from that game.")

    def forget(self, contest: Contest) -> bool:
        """Unlearn that game, if it is the latest that it learned from."""
        if not self.earlier or self.earlier[-1][0] is not contest:
            return False
        self.learner = self.earlier.pop()[1]
        self.saver.save(self.learner)
        return True

    def keep(self) -> None:
        self.saver.save(self.learner)
        self.saver.tell(changed=self.learner.games != self.games_before)
