"""A game flattened to integer tables: every position listed once, and solved."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from matchwits._i18n import _
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.games import Game, Seat

MOST_POSITIONS = 40_000
MOST_MOVES = 150_000
MOST_LETTERS = 3_000_000  # in the names of all those moves' positions: big boards cost more


@dataclass
class Table:
    """A node is a position's number. Each node comes after every node that it leads to."""

    positions: list[Any] = field(default_factory=list)
    nodes: dict[Hashable, int] = field(default_factory=dict)
    turn: list[Seat] = field(default_factory=list)
    moves: list[list[tuple[str, int]]] = field(default_factory=list)
    winner: list[Seat | None] = field(default_factory=list)  # with best play
    distance: list[int] = field(default_factory=list)  # the winner hurries, the loser delays

    def value(self, node: int, seat: Seat) -> int:
        """+1 if `seat` wins from here with best play, 0 for a draw, -1 if it loses."""
        winner = self.winner[node]
        return 0 if winner is None else 1 if winner is seat else -1

    def add(self, game: Game[Any], position: Any, moves: dict[str, Any]) -> None:
        turn = game.turn(position)
        edges = [(name, self.nodes[after]) for name, after in moves.items()]
        if edges:
            best = max(self.value(to, turn) for _name, to in edges)
            lengths = [self.distance[to] for _name, to in edges if self.value(to, turn) == best]
            winner = {1: turn, 0: None, -1: turn.other}[best]
            distance = 1 + (min(lengths) if best > 0 else max(lengths))
        else:
            outcome = game.outcome(position)
            winner, distance = outcome.winner if outcome else None, 0
        self.nodes[position] = len(self.positions)
        self.positions.append(position)
        self.turn.append(turn)
        self.moves.append(edges)
        self.winner.append(winner)
        self.distance.append(distance)


def flatten(game: Game[Any], roots: Iterable[Any], moves: Callable[[Any], dict[str, Any]]) -> Table:
    """List all that can follow from `roots`, or raise TooBigError within a second or so."""
    most_moves = min(MOST_MOVES, MOST_LETTERS // max(1, len(game.name(game.start))))
    if len(game.choices(game.start)) > most_moves:
        raise too_big()
    table = Table()
    unfinished: dict[Hashable, dict[str, Any]] = {}
    for root in roots:
        stack = [(root, False)]
        while stack:
            position, ready = stack.pop()
            if ready:
                table.add(game, position, unfinished.pop(position))
            elif position in unfinished:
                raise MatchwitsError(_("This game can go round in a loop, so it may never end."))
            elif position not in table.nodes:
                onward = unfinished[position] = moves(position)
                most_moves -= len(onward)
                if most_moves < 0 or len(table.positions) + len(unfinished) > MOST_POSITIONS:
                    raise too_big()
                stack.append((position, True))
                stack.extend((after, False) for after in onward.values())
    return table


@lru_cache(maxsize=4)
def positions_by_name(game: Game[Any]) -> dict[str, list[Any]]:
    """Every position that can arise. Two may share a name, if it is another player's turn."""
    named: dict[str, list[Any]] = {}
    for position in reversed(flatten(game, [game.start], game.moves).positions):
        named.setdefault(game.name(position), []).append(position)
    return named


def too_big() -> TooBigError:
    return TooBigError(
        _(
            "This game is too big: the limit is {positions:,} positions and {moves:,} moves. "
            "Try a smaller board or pile."
        ).format(positions=MOST_POSITIONS, moves=MOST_MOVES)
    )
