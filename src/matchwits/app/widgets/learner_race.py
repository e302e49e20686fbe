"""New learners, trained side by side and tested as they go. `advance` does one bounded piece."""

from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from matchwits._random import Random
from matchwits.analysis.trials import measure
from matchwits.app.core.learner_shelf import Tested, packed, unpacked
from matchwits.app.widgets.learner_games import games_within
from matchwits.games import Game, Seat
from matchwits.learners import Trainee
from matchwits.learners.kinds import make, read_kind
from matchwits.players.weights import choose

TRAINERS = ("self", "random")
LENGTHS = (50, 200, 1000, 5000)
FRAME_DELAY = 40  # milliseconds
# Work, as learner_games.py counts it.
TRAINING, TESTING = 2000, 9000  # in one request
USUAL_RACE, LONGEST_RACE = 50_000, 250_000  # for each learner
MARKS = (0, 0.1, 0.2, 0.4, 0.7, 1)  # how far through the race each test comes
LAST_TEST = 60  # games, at least
DUEL = 10  # games
FRAMES = 25  # of training, at least, so that there is something to watch


def test_games(game: Game[Any]) -> int:
    """An even number, so that it goes first as often as second."""
    most = games_within(TESTING, game)
    return next((games for games in (200, 100, 50, 20, 10) if games <= most), 4)


def lengths(game: Game[Any], work: int = LONGEST_RACE) -> list[int]:
    return [games for games in LENGTHS if games <= max(LENGTHS[0], games_within(work, game))]


@dataclass
class Lane:
    kind: str = ""
    file: str = ""  # packed
    curve: list[Tested] = field(default_factory=list)


@dataclass
class LearnerRace:
    games: int = 0
    against: str = "self"
    seed: int = 0
    lanes: list[Lane] = field(default_factory=list)
    played: int = 0
    shown: list[str] = field(default_factory=list)  # the moves of a game between two of them
    duel: Tested | None = None  # the first of `leaders` against the second, at the end

    @classmethod
    def start(
        cls, game: Game[Any], kinds: list[str], games: int, against: str, seed: int
    ) -> "LearnerRace":
        lanes = [Lane(kind, packed(make(read_kind(kind), game, seed))) for kind in kinds]
        return cls(games, against, seed, lanes)

    @property
    def running(self) -> bool:
        return bool(self.lanes) and self.duel is None

    @property
    def leaders(self) -> list[Lane]:
        """Best first, by their latest tests."""
        return sorted(self.lanes, key=lambda lane: -lane.curve[-1].share if lane.curve else 0)

    def learners(self, own: Game[Any] | None) -> dict[str, Trainee]:
        return {lane.kind: unpacked(lane.file, own) for lane in self.lanes}

    def advance(self, learners: dict[str, Trainee]) -> None:
        game = learners[self.lanes[0].kind].game
        marks = [round(self.games * mark) for mark in MARKS]
        due = max(LAST_TEST, test_games(game)) if self.played == self.games else test_games(game)
        waiting = min(reversed(self.lanes), key=self._tested)
        if self.played in marks and self._tested(waiting) < due:
            self._test(waiting, learners[waiting.kind], due)
        elif self.played < self.games:
            most = min(games_within(TRAINING // len(self.lanes), game), self.games // FRAMES)
            games = min(most, *(mark - self.played for mark in marks if mark > self.played))
            for lane in self.lanes:
                learners[lane.kind].train(self.against, games)
                lane.file = packed(learners[lane.kind])
            self.played += games
        else:
            one, other = (learners[lane.kind] for lane in self.leaders[:2])
            score = measure(one, other, min(DUEL, test_games(game)), seed=self.seed)
            self.duel = Tested(self.played, *score)
        self._show_a_move(game, learners)

    def _tested(self, lane: Lane) -> int:
        """How many test games it has played since it was last trained."""
        return sum(tested.games for tested in lane.curve if tested.after == self.played)

    def _test(self, lane: Lane, learner: Trainee, due: int) -> None:
        done = self._tested(lane)
        old = lane.curve.pop() if done else Tested()
        seed = Random(self.seed, stream=1000 * self.played + done + 1).below(2**30)
        new = measure(learner, games=min(test_games(learner.game), due - done), seed=seed)
        totals = old.wins + new.wins, old.draws + new.draws, old.losses + new.losses
        lane.curve.append(Tested(self.played, *totals))

    def seats(self) -> dict[Seat, str]:
        """Who plays in the game that is shown. At the end, it is the two in the `duel`."""
        pair = [lane for lane in self.lanes if lane in self.leaders[:2] or not self.duel]
        return {Seat.FIRST: pair[0].kind, Seat.SECOND: pair[-1].kind}

    @property
    def by_guessing(self) -> float | None:
        """Taking turns to go first, a guesser wins half of the games that are not drawn."""
        untrained = [lane.curve[0] for lane in self.lanes if lane.curve]
        games = sum(tested.games for tested in untrained)
        return (1 - sum(tested.draws for tested in untrained) / games) / 2 if games else None

    def _show_a_move(self, game: Game[Any], learners: dict[str, Trainee]) -> None:
        """One move; or, once the race is over, a whole game."""
        position = reduce(game.after, self.shown, game.start)
        if self.duel or not game.choices(position):
            self.shown, position = [], game.start
        random = Random(self.seed, stream=self.played + len(self.shown) + 1)
        while game.choices(position):
            player = learners[self.seats()[game.turn(position)]]
            self.shown.append(choose(player, game, position, random))
            position = game.after(position, self.shown[-1])
            if self.running:
                break
