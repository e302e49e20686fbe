"""Moves as action numbers, and positions as rows of noughts and ones."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from matchwits._i18n import _, quoted
from matchwits.catalogue import describe, describe_plainly
from matchwits.catalogue.description import Description
from matchwits.envs._survey import in_order, survey
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.games import Game, Seat

MY_TURN, SEATS = "my turn", {Seat.FIRST: "I am first", Seat.SECOND: "I am second"}
FINGERPRINT = 64  # bits
FEWEST_SPARE = 8  # actions

Bits = NDArray[np.int8]


class Coding:
    """Where a survey was only a sample, there is room for what it missed.

    A move that it missed takes a spare action, and inputs that it missed leave a fingerprint.
    """

    def __init__(self, game: Game[Any], moves: tuple[str, ...] | None) -> None:
        self.game, self._description = game, _trusted(game)
        named = {seat: moves or self._description.all_moves(seat) for seat in Seat}
        inputs, spare, self._bits = self._description.all_inputs(), 0, 0
        if not (inputs and named[Seat.FIRST]):
            found = survey(self._description)
            if not inputs:
                inputs, self._bits = found.inputs, 0 if found.complete else FINGERPRINT
            if not named[Seat.FIRST]:
                named = dict.fromkeys(Seat, found.moves)
                spare = 0 if found.complete else max(found.widest, FEWEST_SPARE)
            elif moves and (left_out := in_order(set(found.moves) - set(moves))):
                raise _left_out(left_out[0])
        fingerprint = (f"fingerprint {bit}" for bit in range(self._bits))
        self.inputs = (*inputs, *fingerprint, MY_TURN, *SEATS.values())
        self._input_at = {name: index for index, name in enumerate(self.inputs)}
        self._action_of = {seat: {move: n for n, move in enumerate(named[seat])} for seat in Seat}
        self._has_spare = spare > 0
        self.actions = len(named[Seat.FIRST]) + spare

    def numbered(self, moves: Collection[str], seat: Seat) -> dict[int, str]:
        """One position's moves, by their actions."""
        action_of = self._action_of[seat]
        legal = {action_of[move]: move for move in moves if move in action_of}
        if len(legal) < len(moves):
            missed = in_order(move for move in moves if move not in action_of)
            if not self._has_spare or len(moves) > self.actions:
                raise _left_out(missed[0])
            spare_first = chain(range(len(action_of), self.actions), range(len(action_of)))
            free = [action for action in spare_first if action not in legal]
            legal.update(zip(free, missed, strict=False))
        return dict(sorted(legal.items()))

    def observation(self, position: Any, seat: Seat) -> Bits:
        on = [*self._description.inputs(position, seat), SEATS[seat]]
        if self.game.turn(position) is seat:
            on.append(MY_TURN)
        row = np.zeros(len(self.inputs), np.int8)
        row[[self._input_at[name] for name in on if name in self._input_at]] = 1
        if missed := sorted(name for name in on if name not in self._input_at):
            digest = blake2b(ascii(missed).encode(), digest_size=self._bits // 8).digest()
            end = self._input_at[MY_TURN]
            row[end - self._bits : end] = np.unpackbits(np.frombuffer(digest, np.uint8))
        return row


def coding_for(game: Game[Any], moves: Sequence[str] | None) -> Coding:
    if moves is None:
        return _coding(game, None)
    names = () if isinstance(moves, str) else tuple(moves)
    if not names or not all(isinstance(n, str) for n in names) or len(set(names)) < len(names):
        raise MatchwitsError(_('moves= must name each move once, like ["a", "b", "c"].'))
    return _coding(game, names)


_coding = lru_cache(maxsize=8)(Coding)


def _trusted(game: Game[Any]) -> Description[Any]:
    """What we know of our games' moves and pieces may not hold once the rules are changed."""
    description = describe(game)
    if description.changes_rules:
        description = describe_plainly(game)
    try:
        description.inputs(game.start)
    except TooBigError:  # its marks are too big to draw, but it has a name
        return Description(game)
    return description


def _left_out(move: str) -> MatchwitsError:
    problem = _(
        "The move {move} has no action. Name every move of the game when you make the "
        "environment: moves=[...]."
    )
    return MatchwitsError(problem.format(move=quoted(move)))
