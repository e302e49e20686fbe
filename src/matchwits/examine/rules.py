"""The teacher's rules, as plain arithmetic on one pile."""

from functools import cache

from matchwits._i18n import _
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.games import Nim, Seat
from matchwits.parsing.settings import Last
from matchwits.solver import Solution, solve

BIGGEST_PILE = 200


class Rules:
    def __init__(self, game: Nim) -> None:
        if len(game.piles) > 1:
            raise MatchwitsError(_("The examiner follows games with one pile. Give one number."))
        if game.piles[0] > BIGGEST_PILE:
            problem = _("The examiner follows piles of up to {most}. Give a smaller pile.")
            raise TooBigError(problem.format(most=BIGGEST_PILE))
        self.game = game
        self.pile = game.piles[0]
        self.takes = game.takes or tuple(range(1, self.pile + 1))
        self.least, self.most = min(self.takes), max(self.takes)
        self.short = self.pile <= 2 * (self.most + self.least)  # a game may last only two turns
        self.last_loses = game.last == Last.LOSES
        self.legal = cache(lambda pile: tuple(game.takes_from(pile)))
        self._solution = cache(self._solve)

    def other_ending(self) -> "Rules":
        return Rules(Nim(self.pile, self.game.takes, "wins" if self.last_loses else "loses"))

    def over(self, pile: int) -> bool:
        return pile < self.least

    def forced(self, pile: int) -> bool:
        """One move is left. Many programs name the winner here, without playing it."""
        return self.legal(pile) == (self.least,) and self.over(pile - self.least)

    def mover_wins(self, pile: int) -> bool:
        return self.last_loses if self.over(pile) else self._solution(pile).value > 0

    def winning(self, pile: int) -> list[int]:
        return [take for take in self.legal(pile) if not self.mover_wins(pile - take)]

    def turns_to_win(self, pile: int) -> int:
        """How many of its own moves the mover needs, in a pile that it can win."""
        return ((self._solution(pile).distance or pile) + 1) // 2

    def _solve(self, pile: int) -> Solution:
        game = self.game if pile <= self.pile else Nim(pile, self.game.takes, self.game.last)
        return solve(game, game.at((pile,), Seat.FIRST))
