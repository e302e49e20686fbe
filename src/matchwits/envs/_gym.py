"""One agent, with its opponent as part of the environment."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from matchwits._i18n import _
from matchwits.envs._base import METADATA, GameEnv
from matchwits.envs._opponents import Opponent
from matchwits.errors import MatchwitsError
from matchwits.games import Game, Seat
from matchwits.learning import Machine
from matchwits.parsing.settings import read_word
from matchwits.players import Player

ID = "Matchwits-v0"
SEATS = {seat.value: (seat,) for seat in Seat} | {"random": tuple(Seat)}
PASS = {0: "pass"}


def gym_env(
    game: Game[Any],
    against: Player | Machine | str = "random",
    *,
    seat: Seat | str | None = None,
    moves: Sequence[str] | None = None,
    keys: tuple[str, str] | None = None,
    render_mode: str | None = None,
) -> "OneAgent":
    """A Gymnasium environment. A step is the agent's move and whatever the opponent replies.

    `seat` is the agent's: "first", "second" or "random". Left out, it is the first, or the one
    that a machine leaves free. `moves` is as for `aec_env`. With `keys`, an observation is a dict
    that has the board under the first key and the action mask under the second.
    """
    return OneAgent(game, against, seat=seat, moves=moves, keys=keys, render_mode=render_mode)


class OneAgent(GameEnv, gymnasium.Env[Any, Any]):
    metadata = METADATA

    def __init__(
        self,
        game: Game[Any],
        against: Player | Machine | str = "random",
        *,
        seat: Seat | str | None = None,
        moves: Sequence[str] | None = None,
        keys: tuple[str, str] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(game, moves, render_mode)
        if seat is None:
            seat = against.seat.other if isinstance(against, Machine) else Seat.FIRST
        self._seats = SEATS[read_word(seat, _("The seat"), SEATS)]
        self.seat, self._keys, self._playing = self._seats[0], _read_keys(keys), False
        self._opponent = Opponent(against, game, [each.other for each in self._seats])
        self.action_space = spaces.Discrete(self._coding.actions)
        self.observation_space = board = self._bits(len(self.input_names), np.float32)
        if keys:
            mask = self._bits(self._coding.actions)
            self.observation_space = spaces.Dict({keys[0]: board, keys[1]: mask})
        made = {"game": game, "against": against, "seat": seat, "moves": moves, "keys": keys}
        self.spec = replace(gymnasium.spec(ID), kwargs=made | {"render_mode": render_mode})

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self._restart()
        self.seat = self._seats[self.np_random.integers(len(self._seats))]
        self._opponent.start(self.seat.other, int(self.np_random.integers(2**63)))
        self._reply()
        if self.outcome:  # `reset` cannot say so, and another try would hide the result
            self._legal = PASS
        self._playing = True
        self._show()
        return self._observation(), self._info()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if not self._playing:
            raise gymnasium.error.ResetNeeded(_("No game is being played. Call reset() first."))
        if self.outcome:
            self._read_action(action)
            self._legal = {}
        else:
            self._act(action)
            self._reply()
        self._playing = self.outcome is None
        self._show()
        return self._observation(), self._reward(self.seat), not self._playing, False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """The action mask, by the name that sb3-contrib's MaskablePPO looks for."""
        return self._mask().astype(bool)

    def _reply(self) -> None:
        while not self.outcome and self.game.turn(self.position) is not self.seat:
            move = self._opponent.move(self.position, [*self._legal.values()], self.history)
            if move is None:
                self._give_up(_("The machine’s box is empty, so it resigns."))
            else:
                self._make(move)

    def _observation(self) -> Any:
        board = self._coding.observation(self.position, self.seat).astype(np.float32)
        return {self._keys[0]: board, self._keys[1]: self._mask()} if self._keys else board

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._mask(), "illegal_action": self._at_fault is not None}


def _read_keys(keys: object) -> tuple[str, str] | None:
    match keys:
        case None:
            return None
        case (str(board), str(mask)) if board != mask:
            return board, mask
    raise MatchwitsError(_('keys= must be two names, like ("observations", "action_mask").'))


if ID not in gymnasium.registry:  # a notebook may reload this module
    gymnasium.register(ID, f"{__name__}:{OneAgent.__name__}")
