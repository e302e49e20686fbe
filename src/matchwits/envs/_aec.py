"""Two agents take turns, in the manner of PettingZoo's classic games."""

from collections.abc import Sequence
from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.env_logger import EnvLogger
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from matchwits.envs._base import METADATA, GameEnv
from matchwits.games import Game, Seat

AGENTS = {Seat.FIRST: "player_0", Seat.SECOND: "player_1"}
SEATS = {agent: seat for seat, agent in AGENTS.items()}

Observation = dict[str, Any]


def aec_env(
    game: Game[Any], *, moves: Sequence[str] | None = None, render_mode: str | None = None
) -> AECEnv[str, Observation, Any]:
    """A PettingZoo environment. `player_0` is the first player, and `player_1` the second.

    `moves` names every move of the game, in the order of their actions, if you wish to choose it.
    """
    return OrderEnforcingWrapper(TwoAgents(game, moves, render_mode))


class TwoAgents(GameEnv, AECEnv[str, Observation, Any]):
    metadata = METADATA | {"name": "matchwits_v0", "is_parallelizable": False}

    def __init__(
        self, game: Game[Any], moves: Sequence[str] | None, render_mode: str | None
    ) -> None:
        super().__init__(game, moves, render_mode)
        self.possible_agents = [*SEATS]
        inputs, actions = len(self.input_names), self._coding.actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in SEATS}
        self.observation_spaces = {
            agent: spaces.Dict(observation=self._bits(inputs), action_mask=self._bits(actions))
            for agent in SEATS
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The games have no chance in them, so the seed changes nothing."""
        self._restart()
        self.agents = [*SEATS]
        self.rewards = dict.fromkeys(SEATS, 0.0)
        self._cumulative_rewards = dict.fromkeys(SEATS, 0.0)
        self.terminations = dict.fromkeys(SEATS, False)
        self.truncations = dict.fromkeys(SEATS, False)
        self.infos = {agent: {} for agent in SEATS}
        self.agent_selection = AGENTS[self.game.turn(self.position)]

    def observe(self, agent: str) -> Observation:
        mask = self._mask()
        if agent != self.agent_selection:
            mask[:] = 0
        seen = self._coding.observation(self.position, SEATS[agent])
        return {"observation": seen, "action_mask": mask}

    def step(self, action: Any) -> None:
        if self.outcome:
            self._was_dead_step(action)
            return
        self._act(action)
        if self._at_fault:
            EnvLogger.warn_on_illegal_move()
        self.rewards = {agent: self._reward(seat) for agent, seat in SEATS.items()}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(SEATS, self.outcome is not None)
        self.agent_selection = AGENTS[self.game.turn(self.position)]
        self._show()
