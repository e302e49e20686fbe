"""Positions, with what the rules say about each worked out once, when it is first needed."""

from functools import cached_property, lru_cache
from typing import Any
from zlib import crc32

from matchwits.catalogue import describe
from matchwits.games import Game, Seat

MOST_SPOTS = 30_000  # on a big board they seldom come up again, so then we start afresh


class Spot:
    def __init__(self, spots: "Spots", position: Any) -> None:
        self.position = position
        self.turn = spots.game.turn(position)
        self._spots = spots

    @cached_property
    def moves(self) -> dict[str, "Spot"]:
        onward = self._spots.game.moves(self.position)
        return {move: self._spots.at(after) for move, after in onward.items()}

    @cached_property
    def onward(self) -> list["Spot"]:
        return list(self.moves.values())

    @cached_property
    def keys(self) -> list[str]:
        return [after.key for after in self.onward]

    @cached_property
    def moves_twice(self) -> bool:
        """Can the player to move have another turn straight away?"""
        return any(after.turn is self.turn for after in self.onward)

    @cached_property
    def winner(self) -> Seat | None:
        outcome = self._spots.game.outcome(self.position)
        return outcome.winner if outcome else None

    @property
    def name(self) -> str:
        return self._spots.game.name(self.position)

    @cached_property
    def key(self) -> str:
        """Its name in a learner's memory, which its mirror images share."""
        game = self._spots.game
        name = game.name(self.position if self._spots.folded else game.canonical(self.position))
        return name if self._spots.either_seat else f"{name} {self.turn}"

    @cached_property
    def mark(self) -> int:
        """A short stand-in for its key, to remember that it has been seen."""
        return crc32(self.key.encode(errors="replace"))


class Spots:
    """One game's spots. If `folded`, one spot stands for all of a position's mirror images."""

    def __init__(self, game: Game[Any], folded: bool) -> None:
        self.game, self.folded = game, folded
        self.either_seat = describe(game).either_seat and not describe(game).changes_rules
        self._known: dict[Any, Spot] = {}

    def at(self, position: Any) -> Spot:
        spot = self._known.get(position)
        if spot is None:
            if len(self._known) >= MOST_SPOTS:
                self._known.clear()
            same = self.game.canonical(position) if self.folded else position
            spot = self._known[position] = self._known.setdefault(same, Spot(self, same))
        return spot


@lru_cache(maxsize=4)
def spots_of(game: Game[Any], folded: bool) -> Spots:
    return Spots(game, folded)
