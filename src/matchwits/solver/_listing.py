"""Solves any small game by listing its positions. Quicker solvers build on this one."""

from collections.abc import Iterable
from typing import Any

from matchwits.errors import TooBigError
from matchwits.games import Game
from matchwits.solver.table import Table, flatten, too_big


class Solver:
    def __init__(self, game: Game[Any]) -> None:
        self.game = game
        self._table = Table()
        self._too_big = False
        self._roots = [game.start]

    def expect(self, positions: Iterable[Any]) -> None:
        """Treat questions about these positions as one, with one budget of work."""
        self._roots = list(positions)

    def value(self, position: Any) -> int:
        """+1, 0 or -1, for the player whose turn it is."""
        table, node = self._find(position)
        return table.value(node, table.turn[node])

    def distance(self, position: Any) -> int | None:
        """Moves left with best play. None if finding out would take too long."""
        try:
            table, node = self._find(position)
        except TooBigError:
            return None
        return table.distance[node]

    def best_moves(self, position: Any) -> list[str]:
        game, value = self.game, self.value(position)
        if value < 0:
            return game.legal(position)
        turn = game.turn(position)
        return [
            move
            for move, after in game.moves(position).items()
            if self.value(after) * (1 if game.turn(after) is turn else -1) == value
        ]

    def _find(self, position: Any) -> tuple[Table, int]:
        game, table = self.game, self._table
        position = game.canonical(position)
        if position not in table.nodes:
            if self._too_big:
                raise too_big()
            try:
                roots = [*map(game.canonical, self._roots), position]
                table = self._table = flatten(game, roots, self._folded_moves)
            except TooBigError:
                self._too_big = True
                raise
        return table, table.nodes[position]

    def _folded_moves(self, position: Any) -> dict[str, Any]:
        return {move: self.game.canonical(to) for move, to in self.game.moves(position).items()}
