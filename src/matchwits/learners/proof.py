"""Looks for a way to beat a player, by trying every reply to every move that it might make."""

from typing import Any

from matchwits._i18n import _
from matchwits._random import Random
from matchwits.errors import TooBigError
from matchwits.games import Game, Seat
from matchwits.learners.spots import Spot, spots_of
from matchwits.players import Player

MOST_LOOKED_AT = 60_000  # positions, counting each one that a move leads to


def way_to_beat(
    player: Player,
    game: Game[Any],
    seat: Seat,
    position: Any,
    most: int = MOST_LOOKED_AT,
    random: Random | None = None,
) -> list[str] | None:
    """The moves of a game that it loses from here. None proves that there is no such game.

    With `random`, the moves are tried in another order each time.
    """
    safe: set[Any] = set()
    work = 0
    stack: list[tuple[Spot, tuple[Any, ...]]] = [(spots_of(game, False).at(position), ())]
    while stack:
        spot, trail = stack.pop()  # a trail is a move, and the trail before it
        if spot.position in safe:
            continue
        safe.add(spot.position)
        if not spot.moves and spot.winner is seat.other:
            line = []
            while trail:
                move, trail = trail
                line.append(move)
            return line[::-1]
        if (work := work + len(spot.moves)) > most:
            raise TooBigError(_("This game is too big to look through for a way to win."))
        mine = spot.moves and spot.turn is seat
        moves = list(player.weights(game, spot.position) if mine else spot.moves)
        while moves:
            move = moves.pop(random.below(len(moves)) if random else -1)
            stack.append((spot.moves[move], (move, trail)))
    return None
