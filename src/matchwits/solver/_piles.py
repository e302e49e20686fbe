"""Solves Nim by arithmetic, so that a pile of a million is as quick as a pile of ten."""

from collections.abc import Callable
from functools import cached_property, reduce
from itertools import count
from operator import xor

from matchwits._i18n import _
from matchwits.errors import TooBigError
from matchwits.games import Nim, Position, Seat
from matchwits.games.handicap import HandicapNim
from matchwits.games.nim import Piles
from matchwits.parsing.settings import Last
from matchwits.solver._listing import Solver

MOST_WORK = 4_000_000

Term = tuple[int, int]  # a value that repeats, and a length that grows


class PileSequence:
    """A term for each pile, worked out from the piles that it can become, until they repeat."""

    def __init__(self, takes: tuple[int, ...], biggest: int, rule: Callable[[list[Term]], Term]):
        self.terms: list[Term] = []
        self.period = self.growth = 0
        terms, window = self.terms, takes[-1]
        mark = window  # Brent's way to find a cycle: compare with one mark, moved ever less often
        for pile in range(min(biggest, MOST_WORK // (len(takes) + 8)) + 1):
            terms.append(rule([terms[pile - take] for take in takes if take <= pile]))
            if pile <= mark:
                continue
            growth = terms[pile][1] - terms[mark][1]
            if all(
                terms[pile - back] == (terms[mark - back][0], terms[mark - back][1] + growth)
                for back in range(window)
            ):
                self.period, self.growth = pile - mark, growth
                return
            if pile == 2 * mark:
                mark = pile

    def __getitem__(self, pile: int) -> Term:
        if pile < len(self.terms):
            return self.terms[pile]
        if not self.period:
            raise TooBigError(_("These takes make too long a pattern. Try a smaller pile."))
        laps = (pile - len(self.terms)) // self.period + 1
        value, length = self.terms[pile - laps * self.period]
        return value, length + laps * self.growth


class PileSolver(Solver):
    game: Nim

    def value(self, position: Position[Piles]) -> int:
        piles, game = position.board, self.game
        if game.takes is None:
            # Bouton (1901). The ending only matters once no pile holds more than one.
            turned_round = game.last == Last.LOSES and max(piles) <= 1
            return 1 if bool(reduce(xor, piles)) != turned_round else -1
        if len(piles) == 1:
            return self._values[piles[0]][0]
        if game.last == Last.WINS:
            return 1 if reduce(xor, (self._nimbers[pile][0] for pile in piles)) else -1
        return super().value(position)

    def distance(self, position: Position[Piles]) -> int | None:
        if len(position.board) > 1:
            return super().distance(position)
        (pile,) = position.board
        if self.game.takes is None:
            return min(pile, 1 if self.game.last == Last.WINS else 2)
        try:
            return self._lengths[pile][1]
        except TooBigError:
            return None

    def best_moves(self, position: Position[Piles]) -> list[str]:
        game = self.game
        if game.takes is not None or self.value(position) < 0:
            return super().best_moves(position)
        total = reduce(xor, position.board)
        hopeful = [
            game.move_name(index, pile - left)
            for index, pile in enumerate(position.board)
            for left in sorted({pile ^ total, 1, 0}, reverse=True)
            if left < pile
        ]
        return [move for move in hopeful if self.value(game.after(position, move)) < 0]

    def _pattern(self, rule: Callable[[list[Term]], Term]) -> PileSequence:
        assert self.game.takes is not None
        return PileSequence(self.game.takes, max(self.game.piles), rule)

    def _best(self, options: list[Term]) -> Term:
        if not options:
            return (-1 if self.game.last == Last.WINS else 1), 0
        wins = [length for value, length in options if value < 0]
        return (1, 1 + min(wins)) if wins else (-1, 1 + max(options)[1])

    @cached_property
    def _lengths(self) -> PileSequence:
        return self._pattern(self._best)

    @cached_property
    def _values(self) -> PileSequence:
        # Values always repeat. Lengths may not, so they have a pattern of their own.
        return self._pattern(lambda options: (self._best(options)[0], 0))

    @cached_property
    def _nimbers(self) -> PileSequence:
        def smallest_absent(options: list[Term]) -> Term:  # Sprague (1935) and Grundy (1939)
            seen = {value for value, _length in options}
            return next(value for value in count() if value not in seen), 0

        return self._pattern(smallest_absent)


class HandicapSolver(Solver):
    """With one pile, a term's value has a bit for each seat: does it win, moving from here?"""

    game: HandicapNim

    def value(self, position: Position[Piles]) -> int:
        if len(position.board) > 1 or self.game.takes is None:
            return super().value(position)
        return 1 if self._winners[position.board[0]][0] & _BITS[position.turn] else -1

    @cached_property
    def _winners(self) -> PileSequence:
        game = self.game
        takes = game.takes or ()
        allowed = {seat: set(game.allowed(takes[-1], seat)) for seat in Seat}

        def rule(options: list[Term]) -> Term:
            winners = 0
            for seat, bit in _BITS.items():
                onward = [
                    o for take, o in zip(takes, options, strict=False) if take in allowed[seat]
                ]
                wins = any(not value & _BITS[seat.other] for value, _length in onward)
                winners |= bit * (wins if onward else game.last == Last.LOSES)
            return winners, 0

        return PileSequence(takes, max(game.piles), rule)


_BITS = {Seat.FIRST: 1, Seat.SECOND: 2}
