"""What the rule-based players know about Nim in particular: short cuts, and ways to explain."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from matchwits._i18n import _
from matchwits.games import Game, Nim, Seat
from matchwits.games.handicap import HandicapNim
from matchwits.parsing.settings import BIGGEST_TAKE, Last
from matchwits.solver import solve


def hopeful_moves(game: Game[Any], position: Any, turns: int) -> Sequence[str]:
    """The moves that might win within `turns` turns. Nim has too many to try them all."""
    if type(game) is not Nim and type(game) is not HandicapNim:  # a subclass may have other rules
        return game.choices(position)
    if game.takes and sum(pile // game.takes[-1] for pile in position.board) > 2 * turns:
        return []
    if turns == 1:
        return _leaving_one_move_at_most(game, position)
    if type(game) is Nim and (game.takes is None or len(game.piles) == 1 or game.last == Last.WINS):
        solution = solve(game, position)
        return solution.best_moves if solution.value > 0 else []
    return game.choices(position)


def _leaving_one_move_at_most(game: Nim, position: Any) -> list[str]:
    """A move that leaves room for two small takes lets the other player prolong the game."""
    small = max(game.allowed(BIGGEST_TAKE, seat)[0] for seat in Seat)
    room, moves = sum(pile // small for pile in position.board), []
    for index, pile in enumerate(position.board):
        too_many = (2 - room + pile // small) * small  # to leave in this pile
        takes = game.allowed(pile, position.turn)
        moves += [game.move_name(index, n) for n in takes[bisect_right(takes, pile - too_many) :]]
    return moves


def by_remainder(game: Game[Any], position: Any, move: str) -> str | None:
    """The memo's own explanation, which holds for one pile and takes of 1 to n."""
    if type(game) is not Nim or len(game.piles) > 1 or not game.takes:
        return None
    pile, group = position.board[0], len(game.takes) + 1
    if game.takes[-1] != len(game.takes) or pile <= group:
        return None
    if game.last == Last.WINS:
        sentence = _(
            "{pile} divided by {group} has remainder {move}, so I leave {left}, "
            "a multiple of {group}."
        )
    else:
        sentence = _("The last one loses, so I leave {left}, one more than a multiple of {group}.")
    return sentence.format(pile=pile, group=group, move=move, left=pile - int(move))


def wins_within(game: Game[Any], after: Any, seat: Seat, turns: int) -> bool | None:
    """With one pile the solver knows, with no search. None for any other game."""
    if type(game) is not Nim or len(game.piles) > 1:
        return None
    solution = solve(game, after)
    if solution.distance is None:
        return None
    return solution.winner is seat and solution.distance < 2 * turns


def what_is_left(game: Game[Any], after: Any) -> str | None:
    if not isinstance(game, Nim):
        return None
    return _("I leave {left}: whatever you take from that, I can still win.").format(left=after)
