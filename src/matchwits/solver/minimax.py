"""Minimax, written to be read.

`solve` gives the same answers, and has short cuts for big games.
"""

from functools import cache
from typing import Any

from matchwits.games import Game, Seat


@cache  # many orders of moves lead to the same position, so remember each answer
def value(game: Game[Any], position: Any, me: Seat) -> int:
    """+1 if I win from here when both sides play their best, 0 for a draw, -1 if I lose."""
    outcome = game.outcome(position)
    if outcome:
        return {me: 1, None: 0, me.other: -1}[outcome.winner]
    values = [value(game, after, me) for after in game.moves(position).values()]
    # I choose what is best for me. My opponent chooses what is worst for me.
    return max(values) if game.turn(position) is me else min(values)


def best_move(game: Game[Any], position: Any) -> str:
    moves, me = game.moves(position), game.turn(position)
    return max(moves, key=lambda move: value(game, moves[move], me))
