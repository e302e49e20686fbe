"""What a rule-based player is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from matchwits._i18n import _
from matchwits._random import Random
from matchwits.errors import MatchwitsError
from matchwits.games import Game


class Player(ABC):
    """Gives weights over moves, so that it can be sampled, compiled or analysed exactly."""

    name: str = "player"
    edition: int = 0  # add 1 when its weights change, if they can in the middle of a training run

    @abstractmethod
    def weights(self, game: Game[Any], position: Any) -> dict[str, int]:
        """How likely each move is, in whole numbers. A move left out is never made."""

    def why(self, game: Game[Any], position: Any, move: str) -> str:
        """A sentence, in the player's own voice, that says why it made this move."""
        return _("My rule told me to.")

    @property
    def about(self) -> str:
        """What the player knows."""
        return ""


class EvenPlayer(Player):
    """Picks evenly from a shortlist, so choosing among a million moves needs no weights."""

    knows: str  # `about`, before it is translated

    @property
    def about(self) -> str:
        return _(self.knows)

    @abstractmethod
    def shortlist(self, game: Game[Any], position: Any) -> Sequence[str]: ...

    def weights(self, game: Game[Any], position: Any) -> dict[str, int]:
        return dict.fromkeys(self.shortlist(game, position), 1)


def checked_weights(player: Player, game: Game[Any], position: Any) -> dict[str, int]:
    weights = {move: weight for move, weight in player.weights(game, position).items() if weight}
    whole = all(isinstance(weight, int) and weight > 0 for weight in weights.values())
    if not (
        whole and 0 < sum(weights.values()) < 2**31 and set(weights) <= {*game.legal(position)}
    ):
        problem = _("At {position}, {name} must give whole-number weights to legal moves.")
        raise MatchwitsError(problem.format(position=game.name(position), name=player.name))
    return weights


def choose(player: Player, game: Game[Any], position: Any, random: Random) -> str:
    if isinstance(player, EvenPlayer):
        moves = player.shortlist(game, position)
        return moves[random.below(len(moves))]
    weights = checked_weights(player, game, position)
    return list(weights)[random.pick(list(weights.values()))]
