"""What a referee can see coming: who will win, and which moves to advise."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from matchwits._i18n import _, listed, ngettext
from matchwits.games import Game, Seat
from matchwits.solver import solve
from matchwits.solver.table import too_big

MOST_FREE_LINES = 30_000  # ways to spend a head start that are worth looking through


@dataclass(frozen=True)
class Prediction:
    """Who wins with best play (None for a draw), and in how many moves, if that is known."""

    winner: Seat | None
    distance: int | None
    sentence: str


@dataclass(frozen=True)
class Advice:
    """The moves to choose from. Empty when every move loses, or the game is too big to tell."""

    moves: list[str]
    sentence: str


def after_free_move(game: Game[Any], position: Any, move: str, free: int) -> Any:
    """With `free` free moves in hand, the turn stays put until the last, when the game begins."""
    after = game.after(position, move)
    if game.outcome(after):
        return after
    return replace(after, turn=position.turn if free > 1 else Seat.FIRST)


def _best(game: Game[Any], position: Any, free: int) -> tuple[int, list[str]]:
    """The value for the player to move and, unless it is a loss, the moves that keep it."""
    if not free:
        solution = solve(game, position)
        return solution.value, solution.best_moves if solution.value >= 0 else []
    if len(game.choices(position)) ** free > MOST_FREE_LINES:
        raise too_big()
    seat = game.turn(position)

    def value(here: Any, move: str, free: int) -> int:
        after = after_free_move(game, here, move, free)
        if free > 1 and not game.outcome(after):
            return max(value(after, again, free - 1) for again in game.choices(after))
        return solve(game, after).value * (1 if game.turn(after) is seat else -1)

    values = {move: value(position, move, free) for move in game.choices(position)}
    top = max(values.values())
    return top, [move for move in values if values[move] == top >= 0]


def advise(game: Game[Any], position: Any, free: int) -> Advice:
    value, moves = _best(game, position, free)
    sentence = {
        1: _("Play {moves}. Then you can win, whatever the other player does."),
        0: _("You cannot force a win, but {moves} keeps a draw."),
        -1: _("Every move loses against best play. Make the game last, and hope for a mistake."),
    }[value]
    return Advice(moves, sentence.format(moves=listed(moves)))


def predict(game: Game[Any], position: Any, free: int, name: Callable[[Seat], str]) -> Prediction:
    if free:
        value, distance = _best(game, position, free)[0], None
    else:
        solution = solve(game, position)
        value, distance = solution.value, solution.distance
    if not value:
        return Prediction(None, distance, _("With best play, it will be a draw."))
    winner = game.turn(position) if value > 0 else game.turn(position).other
    sentence = _("With best play, {name} will win.")
    if distance:
        sentence = ngettext(
            "With best play, {name} will win, {n:,} move from now.",
            "With best play, {name} will win, {n:,} moves from now.",
            distance,
        )
    return Prediction(winner, distance, sentence.format(name=name(winner), n=distance))
