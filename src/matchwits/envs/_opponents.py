"""Who can play the other side of a Gymnasium environment. None of them learns there."""

from collections.abc import Sequence
from typing import Any

from matchwits._i18n import _
from matchwits._random import Random
from matchwits.catalogue import describe
from matchwits.errors import MatchwitsError
from matchwits.games import Game, Seat
from matchwits.learners import Trainee
from matchwits.learning import Machine, Match
from matchwits.learning.opponents import Trainer
from matchwits.parsing.settings import read_word
from matchwits.play.seating import carried
from matchwits.players import PLAYERS, Player
from matchwits.players.weights import choose


class Opponent:
    def __init__(self, who: Player | Machine | str, game: Game[Any], seats: Sequence[Seat]) -> None:
        """It must be able to play the game from each of the `seats`."""
        self._game = game
        self._player = None if isinstance(who, Machine) else _read_player(who, game)
        self._machines = {s: _seated(who, game, s) for s in seats if isinstance(who, Machine)}

    def start(self, seat: Seat, seed: int) -> None:
        self._random = Random(seed)
        if self._machines:
            self._match = Match(self._machines[seat])

    def move(self, position: Any, legal: Sequence[str], history: Sequence[str]) -> str | None:
        """None if it resigns, as a machine does at an empty box."""
        if self._player == PLAYERS["random"]:
            return legal[self._random.below(len(legal))]
        if self._player is not None:
            return choose(self._player, self._game, position, self._random)
        match = self._match.resume(history[len(self._match.moves) :])
        if match.box is None:
            return match.steps()[0].move
        bead = match.machine.beads.draw(match.box, self._random)
        return match.step_for(bead).move if bead else None


def _read_player(who: object, game: Game[Any]) -> Player:
    if not isinstance(who, Player):
        _refuse_trainers(str(who).strip().lower())
        who = PLAYERS[read_word(who, _("An opponent's name"), PLAYERS)]
    elif not isinstance(who, Trainee):
        return who
    choose(who, game, game.start, Random(0))  # if it cannot play this game, say so before training
    return who


def _refuse_trainers(name: str) -> None:
    if name == Trainer.COACH:
        raise MatchwitsError(
            _('The coach looks in a machine’s boxes, and cannot see into an agent. Try "perfect".')
        )
    if name == Trainer.SELF:
        raise MatchwitsError(_("For an agent to play itself, use aec_env(game): it has two seats."))


def _seated(machine: Machine, game: Game[Any], seat: Seat) -> Machine:
    if fit := carried(machine, game, seat):
        return fit
    if carried(machine, game, seat.other):
        problem = _('This machine can only go {seat}, so give the agent seat="{other}".')
        raise MatchwitsError(problem.format(seat=seat.other, other=seat))
    problem = _("This machine is for {ours}, and cannot play {theirs}.")
    words = {"ours": describe(machine.game).in_full, "theirs": describe(game).in_full}
    raise MatchwitsError(problem.format(**words))
