"""What to try in an experiment on learners: who learns, against whom, and how it is tested."""

import random
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from matchwits._i18n import _
from matchwits._random import Random, first_state
from matchwits.analysis.sweeps import Vary, learner_combinations
from matchwits.analysis.trials import can_solve
from matchwits.catalogue import GAME_SETTINGS, changed_game
from matchwits.errors import LearnerError, MatchwitsError
from matchwits.games import Game, Seat
from matchwits.games.game import read_seat
from matchwits.learners import LEARNERS, Matchboxes, Trainee
from matchwits.learners.kinds import make, read_kind
from matchwits.learning.opponents import Opponent, Trainer, is_built_in, read_opponent
from matchwits.learning.rule import RULE_FIELDS, read_rule
from matchwits.parsing.settings import read_number
from matchwits.solver import solve

MOST_TESTS = 100_000
SAMPLES = 4  # games, to see how much work one is


@dataclass(frozen=True)
class Lane:
    """A row of a sweep. It can be pickled, if what it has learned can."""

    label: str
    kind: type[Trainee]
    game: Game[Any]
    settings: dict[str, Any]
    trained: Trainee | None  # what each learner is a copy of, unless they start from nothing
    opponent: Opponent
    yardstick: Opponent
    seat: Seat | None
    test_games: int

    def learner(self, seed: int) -> Trainee:
        if self.trained is None:
            return make(self.kind, self.game, seed, **self.settings)
        twin = self.trained.copy()
        twin.reseed(seed)
        return twin


def lanes_for(learner: Trainee, vary: Vary) -> list[Lane]:
    def about(value: object) -> tuple[str, tuple[str, ...]]:
        kind = _kind(value)
        example = learner if kind is type(learner) else make(kind, learner.game, 0)
        return kind.name, settings_of(example)

    combinations = learner_combinations({"learner": [type(learner)], **vary}, about)
    return [lane_for(label, learner, settings) for label, settings in combinations]


def lane_for(label: str, learner: Trainee, settings: Mapping[str, Any]) -> Lane:
    """`settings` are a combination from a sweep."""
    given = dict(settings)
    opponent, yardstick = (read_opponent(given.pop(k, "random")) for k in ("against", "yardstick"))
    if yardstick is Trainer.SELF:
        raise MatchwitsError(_("The yardstick must stay the same, so it cannot be “self”."))
    seat, tests = given.pop("seat", None), given.pop("test_games", 100)
    tests = read_number(tests, _("The number of test games"), 1, MOST_TESTS)
    new = _is_new(learner)
    if (kind := _kind(given.pop("learner", type(learner)))) is not type(learner):
        if not new:
            raise MatchwitsError(_("A trained learner cannot become another kind. Use a new one."))
        learner = make(kind, learner.game, 0)
    sizes = {key: given.pop(key) for key in GAME_SETTINGS if key in given}
    game = changed_game(learner.game, sizes)
    learner = make(kind, game, 0, **learner.settings) if new else learner.copy(game)
    adjust(learner, given)
    trained, seat = None if new else learner, None if seat is None else read_seat(seat)
    return Lane(label, kind, game, learner.settings, trained, opponent, yardstick, seat, tests)


def _kind(value: object) -> type[Trainee]:
    return value if isinstance(value, type) and issubclass(value, Trainee) else read_kind(value)


def _is_new(learner: Trainee) -> bool:
    """Could it be made again from its settings? Then each copy gets starting weights of its own."""
    if learner.games:
        return False
    with suppress(LearnerError), seeded(type(learner), learner.seed):
        twin = make(type(learner), learner.game, learner.seed, **learner.settings)
        return repr(twin.memory) == repr(learner.memory)  # an array has no plain ==
    return False


def settings_of(learner: Trainee) -> tuple[str, ...]:
    """The names that `adjust` takes."""
    return (*learner.settings, *(RULE_FIELDS if isinstance(learner, Matchboxes) else ()))


def adjust(learner: Trainee, settings: Mapping[str, Any]) -> None:
    """Like `learner.adjust`, but the parts of a bead rule may be named one by one."""
    given = dict(settings)
    if isinstance(learner, Matchboxes):
        parts = {key: given.pop(key) for key in RULE_FIELDS if key in given}
        given["rule"] = replace(read_rule(given.get("rule", learner.rule)), **parts)
    learner.adjust(**given)


def seed_of(seed: int, number: int) -> int:
    """The first learner is the one that `matchwits train --seed` makes."""
    return first_state(seed, number) if number else seed


@contextmanager
def seeded(kind: type[Trainee], seed: int, *opponents: Opponent) -> Iterator[None]:
    """A student's learner may use Python's or NumPy's own chance, and should still repeat."""
    if kind in LEARNERS.values() and all(map(is_built_in, opponents)):
        yield
        return
    numpy = sys.modules.get("numpy")
    before = random.getstate(), numpy and numpy.random.get_state()
    random.seed(seed)
    if numpy:
        numpy.random.seed(seed % 2**32)
    try:
        yield
    finally:
        random.setstate(before[0])
        if numpy:
            numpy.random.set_state(before[1])


def seats_to_prove(game: Game[Any], seat: Seat | None) -> list[Seat]:
    """Those of its seats in which some player is unbeatable. Empty if the game is too big."""
    if not can_solve(game):
        return []
    return [each for each in Seat if seat in (None, each) and solve(game).winner is not each.other]


@lru_cache(maxsize=16)
def work_in(game: Game[Any]) -> int:
    """Roughly how many moves a learner has to score in one game."""
    chance, work = Random(0), 0
    for _game in range(SAMPLES):
        position = game.start
        while (moves := game.choices(position)) and work < 1_000_000:
            work += len(moves)
            position = game.after(position, moves[chance.below(len(moves))])
    return max(1, work // SAMPLES)
