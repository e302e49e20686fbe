"""What the two kinds of environment share: one game in progress, played by numbers."""

from collections.abc import Mapping, Sequence
from operator import index
from typing import Any

import gymnasium
import numpy as np

from matchwits._i18n import _, quoted
from matchwits.catalogue import describe
from matchwits.envs._coding import Bits, coding_for
from matchwits.errors import IllegalMoveError, MatchwitsError, TooBigError, UnreadableMoveError
from matchwits.games import Game, Outcome, Seat
from matchwits.games.check import check_within
from matchwits.parsing.settings import read_word

RENDER_MODES = ("ansi", "human")
METADATA = {"render_modes": [*RENDER_MODES], "render_fps": 1}


class GameEnv:
    def __init__(
        self, game: Game[Any], moves: Sequence[str] | None, render_mode: str | None
    ) -> None:
        check_within(game, 0, 0)  # no positions: only that it is a game, and can be hashed
        if not game.choices(game.start):
            raise MatchwitsError(_("{game} is over before it starts.").format(game=game.title))
        self.game, self._coding = game, coding_for(game, moves)
        self.input_names = self._coding.inputs
        self.render_mode = render_mode and read_word(render_mode, "render_mode", RENDER_MODES)
        self._restart()

    @property
    def legal_moves(self) -> Mapping[int, str]:
        """The name of each move that can be made now, by its action."""
        return dict(self._legal)

    def move_name(self, action: Any) -> str:
        """The move that a legal action makes now."""
        move = self._legal.get(self._read_action(action))
        if move is None:
            raise IllegalMoveError(self._not_legal(action))
        return move

    def action_for(self, move: str) -> int:
        """The action that makes a move now. The move may be written as a person would type it."""
        actions = {name: action for action, name in self._legal.items()}
        if not actions:
            raise IllegalMoveError(_("The game is over, so there are no more moves."))
        if move not in actions:
            move = self._known(self.game.read_move(self.position, str(move)))
        return actions[move]

    def render(self) -> Any:
        if self.render_mode is None:
            gymnasium.logger.warn(_('To see the board, make it with render_mode="ansi".'))
            return None
        try:
            rows = describe(self.game).as_text(self.position)
            lines = ["".join(text for text, _style in row).rstrip() for row in rows]
        except TooBigError:
            lines = [self.game.name(self.position)]
        picture = "\n".join([*lines, self.outcome.reason] if self.outcome else lines)
        if self.render_mode == "ansi":
            return picture
        print(picture, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _restart(self) -> None:
        self.history: list[str] = []
        self._at_fault: Seat | None = None
        self._reach(self.game.start)

    def _reach(self, position: Any) -> None:
        onward = self.game.moves(position)
        self._legal = self._coding.numbered(onward, self.game.turn(position))
        self.position, self._onward = position, onward
        self.outcome = None if self._legal else self.game.outcome(position)
        if not (self._legal or self.outcome):
            problem = _("At {position} there are no moves, but outcome() gives None.")
            raise MatchwitsError(problem.format(position=self.game.name(position)))

    def _make(self, move: str) -> None:
        self._reach(self._onward[self._known(move)])
        self.history.append(move)

    def _known(self, move: str) -> str:
        """A subclass of Nim can change `moves` and leave `choices` as it was."""
        if move not in self._onward:
            problem = _("At {position}, {move} is among the game’s choices() but not its moves().")
            where = self.game.name(self.position)
            raise IllegalMoveError(problem.format(position=where, move=quoted(move)))
        return move

    def _act(self, action: Any) -> None:
        """An illegal action loses the game, as in PettingZoo's classic games."""
        move = self._legal.get(self._read_action(action))
        if move is None:
            self._at_fault = self.game.turn(self.position)
            self._give_up(self._not_legal(action))
        else:
            self._make(move)

    def _give_up(self, reason: str) -> None:
        self.outcome, self._legal = Outcome(self.game.turn(self.position).other, reason), {}

    def _reward(self, seat: Seat) -> float:
        """Nobody earns anything from the other's illegal action."""
        if not self.outcome or not self.outcome.winner or self._at_fault is seat.other:
            return 0.0
        return 1.0 if self.outcome.winner is seat else -1.0

    def _mask(self) -> Bits:
        mask = np.zeros(self._coding.actions, np.int8)
        mask[list(self._legal)] = 1
        return mask

    def _bits(self, length: int, dtype: Any = np.int8) -> gymnasium.spaces.Box:
        return gymnasium.spaces.Box(0, 1, (length,), dtype)

    def _read_action(self, action: Any) -> int:
        try:
            number = index(action.item() if isinstance(action, np.ndarray) else action)
        except (TypeError, ValueError):
            number = -1
        if not 0 <= number < self._coding.actions:
            problem = _(
                "An action is a whole number from 0 to {last}, not {action}. "
                "For a move's name, use action_for(name)."
            )
            last = self._coding.actions - 1
            raise UnreadableMoveError(problem.format(last=last, action=quoted(action)))
        return number

    def _not_legal(self, action: Any) -> str:
        return _("Action {action} is not legal here. See the action mask.").format(action=action)

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()
