"""How two rule-based players fare against each other, worked out rather than played out."""

from typing import Any

from matchwits.games import Game, Seat
from matchwits.games.game import read_seat
from matchwits.players._staircase import player
from matchwits.players.weights import Player, checked_weights
from matchwits.solver.table import flatten


def chance_of_winning(
    game: Game[Any], first: Player | str, second: Player | str, *, seat: Seat | str = Seat.FIRST
) -> float:
    """The exact chance that the player in `seat` wins."""
    seat = read_seat(seat)
    one, two = (player(who) if isinstance(who, str) else who for who in (first, second))
    table = flatten(game, [game.start], game.moves)
    chances: list[float] = []
    for node, position in enumerate(table.positions):
        if table.moves[node]:
            mover = one if table.turn[node] is Seat.FIRST else two
            weights = checked_weights(mover, game, position)
            total = sum(weights.get(move, 0) * chances[to] for move, to in table.moves[node])
            chances.append(total / sum(weights.values()))
        else:
            chances.append(float(table.winner[node] is seat))
    return chances[table.nodes[game.start]]
