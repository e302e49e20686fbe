"""A conformance check for a game of your own."""

import inspect
import math
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from matchwits.errors import MatchwitsError
from matchwits.games.game import Game, Outcome, Seat, must_be_game

BAD_MARKS = "marks() must give a list of rows, each a string with one character for each square"

_marked: dict[type, bool] = {}


def check_game(game: Game[Any], *, limit: int = 50_000) -> int:
    """Check up to `limit` positions, and return how many were checked.

    Raises MatchwitsError at the first broken promise, naming the position.
    """
    return check_within(game, limit, math.inf)


def check_within(game: Game[Any], limit: int, moves_left: float) -> int:
    """`check_game`, which also stops when it has seen this many moves."""
    must_be_game(game)
    if not _hashable(game):
        raise MatchwitsError("A game must be hashable. Write @dataclass(frozen=True) above it.")
    if inspect.ismethod(game.start):
        raise MatchwitsError("start must be a position. Write @property above it.")
    if not _hashable(game.start):
        raise MatchwitsError(f"start must be hashable (tuples, not lists), not {game.start!r}.")
    names: dict[tuple[str, Seat], Hashable] = {}
    finished: set[Hashable] = set()
    path: set[Hashable] = set()
    stack = [(game.start, False)]
    while stack and len(names) < limit and moves_left >= 0:
        position, leaving = stack.pop()
        if leaving:
            path.remove(position)
            finished.add(position)
        elif position in path:
            raise MatchwitsError(f"At {game.name(position)}: the game can go round in a loop.")
        elif position not in finished:
            try:
                problem = _problem(game, position)
            except Exception as error:
                error.add_note(f"At the position {position!r}.")
                raise
            label = game.name(position), game.turn(position)
            if not problem and names.setdefault(label, position) != position:
                problem = "two different positions have this name"
            if problem:
                raise MatchwitsError(f"At {game.name(position)}: {problem}.")
            path.add(position)
            stack.append((position, True))
            onward = game.moves(position).values()
            stack.extend((after, False) for after in onward)
            moves_left -= len(onward)
    return len(names)


def _hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _problem(game: Game[Any], position: Any) -> str | None:
    moves, outcome = game.moves(position), game.outcome(position)
    if not isinstance(turn := game.turn(position), Seat):
        return f"turn() must give a Seat, such as Seat.FIRST, not {turn!r}"
    if not isinstance(name := game.name(position), str):
        return f"name() must give a string, not {name!r}"
    if not isinstance(moves, dict):
        return f"moves() must map names to positions in a dict, not a {type(moves).__name__}"
    for move, after in moves.items():
        if not isinstance(move, str) or not _hashable(after):
            wrong = f"{move!r} to {after!r}"
            return f"moves() must map names (strings) to hashable positions, not {wrong}"
        if after == position:
            return f"the move {move} changes nothing, so the game can go round in a loop"
    if list(moves.items()) != list(game.moves(position).items()):
        return "moves() gave two different answers"
    if (outcome is None) != bool(moves):
        return "outcome() must be None exactly when there are moves"
    if outcome is not None and not (isinstance(outcome, Outcome) and outcome.reason):
        return "outcome() must give an Outcome with a reason"
    if outcome is not None and not isinstance(outcome.winner, Seat | None):
        return "an Outcome's winner must be a Seat, or None for a draw"
    if len(moves) > 1 and not game.needs_box(position):
        return "needs_box() must be true where there is a choice"
    if has_marks(game) and not _marks_are_rows(game, position):
        return BAD_MARKS
    twin = game.canonical(position)
    if twin is None and position is not None:
        return "canonical() must return a position"
    if game.canonical(twin) != twin:
        return "canonical() must leave a canonical position as it is"
    if twin != position and _prospects(game, twin) != _prospects(game, position):
        return "canonical() must give a position with the same turn, winner and choices"
    return None


def has_marks(game: Game[Any]) -> bool:
    """Can it be drawn from `marks`? A game may use that name for something else."""
    kind = type(game)
    if kind not in _marked:
        _marked[kind] = False  # meanwhile, since its `marks` may ask for its words
        with suppress(Exception):
            _marked[kind] = _marks_are_rows(game, game.start)
    return _marked[kind]


def _marks_are_rows(game: Any, position: Any) -> bool:
    rows = game.marks(position)
    return isinstance(rows, list | tuple) and all(isinstance(row, str) for row in rows)


def _prospects(game: Game[Any], position: Any) -> object:
    outcome = game.outcome(position)
    choices = Counter(game.canonical(after) for after in game.moves(position).values())
    return game.turn(position), outcome and outcome.winner, choices
