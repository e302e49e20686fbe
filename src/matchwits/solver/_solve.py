"""Chooses the right solver for a game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from matchwits.games import Game, Hexapawn, Nim, Seat
from matchwits.games.game import must_be_game
from matchwits.games.handicap import HandicapNim
from matchwits.solver._listing import Solver
from matchwits.solver._pawns import PawnSolver
from matchwits.solver._piles import HandicapSolver, PileSolver


@dataclass(frozen=True)
class Solution:
    """What happens from a position when both sides play their best."""

    winner: Seat | None  # None for a draw
    value: int  # for the player to move: +1, 0 or -1
    _solver: Solver = field(repr=False, compare=False)
    _position: Any = field(repr=False)

    @cached_property
    def best_moves(self) -> list[str]:
        """The moves of best value. In a lost position, all of them."""
        return self._solver.best_moves(self._position)

    @cached_property
    def distance(self) -> int | None:
        """Moves to the end, if the winner hurries and the loser delays. None if too far to find."""
        return self._solver.distance(self._position)


def solve(game: Game[Any], position: Any = None) -> Solution:
    """Solve `position`, or the start of the game."""
    must_be_game(game)
    if position is None:
        position = game.start
    solver = solver_for(game)
    value, turn = solver.value(position), game.turn(position)
    return Solution({1: turn, 0: None, -1: turn.other}[value], value, solver, position)


# Short cuts, by exact class: a subclass may have changed the rules.
_QUICKER: dict[type, Callable[[Any], Solver]] = {
    Nim: PileSolver,
    HandicapNim: HandicapSolver,
    Hexapawn: PawnSolver,
}


@lru_cache(maxsize=8)
def solver_for(game: Game[Any]) -> Solver:
    return _new_solver(game)


def valuer(game: Game[Any], positions: Iterable[Any]) -> Callable[[Any], int]:
    """Gives the value of any of these positions, for the work that one question may take.

    They need not arise from the start of the game.
    """
    solver = _new_solver(game)
    solver.expect(positions)
    return solver.value


def _new_solver(game: Game[Any]) -> Solver:
    return _QUICKER.get(type(game), Solver)(game)
