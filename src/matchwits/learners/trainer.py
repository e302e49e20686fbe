"""One game between a learner and its trainer."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from matchwits._i18n import _
from matchwits._random import Random
from matchwits.catalogue import describe
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.games import Game, Seat
from matchwits.learners.proof import way_to_beat
from matchwits.learners.spots import Spot
from matchwits.learning import Machine
from matchwits.learning.opponents import Opponent, Trainer, read_opponent
from matchwits.players import PLAYERS, Player
from matchwits.players.weights import choose

LONGEST_GAME = 2000  # moves
MOST_MOVES = 500  # to choose among
COACH_LOOKS_AT = 3000  # positions for each move, before it gives up and guesses

Mover = Callable[[Spot], int]  # gives the index of its move


def play(start: Spot, seat: Seat, mine: Mover, theirs: Mover) -> tuple[Sequence[Spot], Seat | None]:
    """Every position of one game, and who won."""
    spot, path = start, [start]
    for _move in range(LONGEST_GAME + 1):
        if not (onward := spot.onward):
            return path, spot.winner
        spot = onward[mine(spot) if spot.turn is seat else theirs(spot)]
        path.append(spot)
    raise too_long()


def read_trainer(against: object) -> Opponent:
    if isinstance(against, Machine):
        problem = _(
            "A machine of boxes is not a Player, so a learner cannot play it here. "
            "Use Matchboxes(game), or machine.train(learner)."
        )
        raise MatchwitsError(problem)
    return read_opponent(against)


def mover(who: Opponent, game: Game[Any], learner: Player, random: Random) -> Mover:
    """How the learner's opponent moves."""

    def guess(spot: Spot) -> int:
        return random.below(len(spot.onward))

    def coach(spot: Spot) -> int:
        with suppress(TooBigError):
            seat = spot.turn.other
            if line := way_to_beat(learner, game, seat, spot.position, COACH_LOOKS_AT, random):
                return list(spot.moves).index(line[0])
        return guess(spot)

    def follow_rule(spot: Spot) -> int:
        assert isinstance(who, Player)
        return list(spot.moves).index(choose(who, game, spot.position, random))

    return guess if who == PLAYERS["random"] else coach if who is Trainer.COACH else follow_rule


def check_size(game: Game[Any]) -> None:
    if describe(game).known_length > LONGEST_GAME:
        raise too_long()
    if len(game.choices(game.start)) > MOST_MOVES:
        problem = _("A learner can choose among at most {most:,} moves. Try a smaller game.")
        raise TooBigError(problem.format(most=MOST_MOVES))


def too_long() -> TooBigError:
    problem = _("A learner's game must end within {most:,} moves. Try a smaller board or pile.")
    return TooBigError(problem.format(most=LONGEST_GAME))
