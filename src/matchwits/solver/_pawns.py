"""Solves Hexapawn by a search that stops at the first winning move, with a bit for each square."""

from collections.abc import Iterable

from matchwits._i18n import _
from matchwits.errors import TooBigError
from matchwits.games import Hexapawn, Position, Seat
from matchwits.solver._listing import Solver

MOST_SQUARES = 60
MOST_VISITS = 250_000  # for one question
NO_LIMIT = 1000


class PawnSolver(Solver):
    game: Hexapawn

    def __init__(self, game: Hexapawn) -> None:
        super().__init__(game)
        if game.rows * game.columns > MOST_SQUARES:
            raise _too_big()
        # A spare bit after each row stops a capture from wrapping round the edge.
        self._stride = stride = game.columns + 1
        row = (1 << game.columns) - 1
        self._rows = [row << stride * index for index in range(game.rows)]
        self._size = stride * game.rows
        self._races = [[self._race(bit, white) for bit in range(self._size)] for white in (0, 1)]
        # For each side and position: the fewest moves known to win in, and the most known not to.
        self._wins_in: tuple[dict[int, int], ...] = ({}, {})
        self._fails_in: tuple[dict[int, int], ...] = ({}, {})
        self._visits_left = 0
        self._one_budget = False

    def expect(self, positions: Iterable[Position[str]]) -> None:
        self._visits_left, self._one_budget = MOST_VISITS, True

    def value(self, position: Position[str]) -> int:
        if outcome := self.game.outcome(position):
            return 1 if outcome.winner is position.turn else -1
        if not self._one_budget:
            self._visits_left = MOST_VISITS
        return 1 if self._wins(*self._bits(position), NO_LIMIT) else -1

    def distance(self, position: Position[str]) -> int | None:
        if self.game.outcome(position):
            return 0
        try:
            if self.value(position) < 0:
                lengths = [self.distance(after) for after in self.game.moves(position).values()]
                return None if None in lengths else 1 + max(filter(None, lengths))
            bits = self._bits(position)
            return next(moves for moves in range(1, NO_LIMIT, 2) if self._wins(*bits, moves))
        except TooBigError:
            return None

    def _bits(self, position: Position[str]) -> tuple[int, int, int]:
        """The mover's pawns, the other side's, and 1 if the mover is White (towards bit 0)."""
        cells = ".".join(self.game.lines(self.game.canonical(position)))
        white, black = (sum(1 << i for i, c in enumerate(cells) if c == side) for side in "WB")
        return (white, black, 1) if position.turn is Seat.FIRST else (black, white, 0)

    def _race(self, bit: int, white: int) -> tuple[int, int]:
        """The moves a pawn needs to run home, and the squares from which it could be stopped."""
        row, column = divmod(bit, self._stride)
        rows = self._rows if white else self._rows[::-1]
        steps = row if white else len(rows) - 1 - row
        spoilers = sum(rows[len(rows) - steps :])  # pawns here would get across first
        for ahead in range(1, steps + 1):
            files = range(max(0, column - ahead), min(self.game.columns, column + ahead + 1))
            start = (row - ahead if white else row + ahead) * self._stride
            spoilers |= sum(1 << start + file for file in files)
        return 2 * steps - 1, spoilers

    def _outruns(self, mine: int, theirs: int, white: int, within: int) -> bool:
        """Does the mover's leading pawn get across whatever the other side does?"""
        if not mine:
            return False
        moves, spoilers = self._races[white][(mine & -mine if white else mine).bit_length() - 1]
        if moves == 1:
            return bool(self._can_cross(mine, theirs, white))
        return moves <= within and not theirs & spoilers

    def _moves(self, mine: int, theirs: int, white: int) -> list[tuple[int, int]]:
        """Both sides' pawns after each move worth trying, the likeliest first."""
        stride, empty = self._stride, ~(mine | theirs)
        # A pawn one step from my home row must be captured now, unless it is stuck there.
        home = self._rows[-1 if white else 0]
        ways_in = home & empty | (home & mine) << 1 | (home & mine) >> 1
        threats = theirs & (ways_in >> stride if white else ways_in << stride)
        captures: list[tuple[int, int]] = []
        steps = []
        for shift in (stride - 1, stride + 1, stride):
            ahead = mine >> shift if white else mine << shift
            targets = ahead & (empty if shift == stride else theirs)
            while targets:
                there = targets & -targets if white else 1 << targets.bit_length() - 1
                targets ^= there
                here = there << shift if white else there >> shift
                after = (mine ^ here ^ there, theirs & ~there)
                if there & threats:
                    captures.insert(0, after)
                elif shift == stride:
                    steps.append(after)
                else:
                    captures.append(after)
        return captures + steps

    def _can_cross(self, mine: int, theirs: int, white: int) -> int:
        ahead = mine >> self._stride if white else mine << self._stride
        goal = self._rows[0 if white else -1]
        return goal & (ahead & ~theirs | (ahead << 1 | ahead >> 1) & theirs)

    def _wins(self, mine: int, theirs: int, white: int, within: int) -> bool:
        """Can the mover force a win in at most `within` moves, counting both sides'?"""
        if self._outruns(mine, theirs, white, within):
            return True
        key = mine << self._size | theirs
        if self._wins_in[white].get(key, NO_LIMIT + 1) <= within:
            return True
        if self._fails_in[white].get(key, 0) >= within:
            return False
        self._visits_left -= 1
        if self._visits_left < 0:
            raise _too_big()
        black, later = 1 - white, within if within == NO_LIMIT else within - 2
        for my_pawns, their_pawns in self._moves(mine, theirs, white):
            if self._outruns(their_pawns, my_pawns, black, NO_LIMIT):
                continue
            self._visits_left -= 1
            for they_have, i_have in self._moves(their_pawns, my_pawns, black):
                if later < 1 or not self._wins(i_have, they_have, white, later):
                    break
            else:
                self._wins_in[white][key] = within
                return True
        self._fails_in[white][key] = within
        return False


def _too_big() -> TooBigError:
    return TooBigError(_("This board is too big to solve. Try 5x5 or smaller."))
