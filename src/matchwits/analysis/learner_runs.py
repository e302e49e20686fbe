"""Trains many learners, in any number of processes, and tests each as it goes.

Exploring makes a learner's training games look worse than its play, and a score against itself
means nothing. So each is tested at its best, against a yardstick that does not change.
"""

import pickle
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from itertools import pairwise
from typing import TYPE_CHECKING

from matchwits._i18n import _, quoted
from matchwits._random import first_state, fresh_seed
from matchwits.analysis.lanes import Lane, seats_to_prove, seed_of, seeded, work_in
from matchwits.analysis.learner_summary import Career, LearnerExperiment, summary
from matchwits.analysis.trials import is_unbeatable, measure
from matchwits.errors import LearnerError, MatchwitsError
from matchwits.learning.log import Score
from matchwits.learning.training import MOST_GAMES
from matchwits.parsing.settings import read_number

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_LEARNERS = 10_000
WORTH_SHARING = 300_000  # moves scored, before other processes repay starting them

Prepare = Callable[[], AbstractContextManager[object]]


def run_learners(
    lanes: Sequence[Lane],
    machines: object,
    games: object,
    seed: int | None,
    jobs: object,
    executor: "Executor | None",
    progress: Callable[[int, int], None] | None,
    prepare: Prepare = nullcontext,
) -> list[LearnerExperiment]:
    """`prepare` is entered in each worker, to load the classes that it could not import."""
    from matchwits.analysis import workers

    count = read_learners(machines)
    marks = checkpoints(read_number(games, _("The number of games"), 1, MOST_GAMES))
    seed, at_once = fresh_seed() if seed is None else seed, workers.how_many(jobs, executor)
    work = sum(work_in(lane.game) * (marks[-1] + len(marks) * lane.test_games) for lane in lanes)
    if not executor and jobs is None and count * work < WORTH_SHARING:
        at_once = 1
    parcels = _parcels(lanes) if executor or at_once > 1 else None
    careers: list[list[Career]] = [[] for _lane in lanes]
    interrupted = False
    try:
        with ExitStack() as stack:
            # Lane by lane for each seed, so that stopping early leaves them level.
            seeds = [seed_of(seed, number) for number in range(count)]
            done = (_career(lane, marks, each) for each in seeds for lane in lanes)
            if parcels:
                at_once = min(at_once, count * len(lanes))
                executor = executor or stack.enter_context(workers.processes(at_once))
                calls = ((prepare, parcel, marks, each) for each in seeds for parcel in parcels)
                done = (each for each in workers.in_order(executor, _away, calls, 4 * at_once))
            for number, career in enumerate(done):
                careers[number % len(lanes)].append(career)
                if progress:
                    progress(number + 1, count * len(lanes))
    except KeyboardInterrupt:
        if not careers[0]:
            raise
        interrupted = True
    both = zip(lanes, careers, strict=True)
    return [summary(lane, each, marks, seed, interrupted) for lane, each in both if each]


def read_learners(count: object) -> int:
    return read_number(count, _("The number of learners"), 1, MOST_LEARNERS)


def checkpoints(games: int) -> list[int]:
    """Before any training, at the end, and at round numbers that follow the early learning."""
    rounds = (digit * 10**power for power in range(8) for digit in (1, 2, 5))
    return [0, *(each for each in rounds if games <= 20 * each and 5 * each <= 4 * games), games]


def _career(lane: Lane, marks: list[int], seed: int) -> Career:
    training, tests = [Score()], []
    try:
        with seeded(lane.kind, seed, lane.opponent, lane.yardstick):
            learner = lane.learner(seed)
            for before, mark in pairwise([0, *marks]):
                run = learner.train(lane.opponent, mark - before, seat=lane.seat)
                training.append(Score(run.wins, run.draws, run.losses))
                luck = first_state(seed, -1 - mark)  # the same in every lane
                tests.append(
                    measure(learner, lane.yardstick, lane.test_games, seat=lane.seat, seed=luck)
                )
            seats = seats_to_prove(lane.game, lane.seat)
            proved = all(is_unbeatable(learner, seat) for seat in seats) if seats else None
    except LearnerError as error:
        if lane.label == lane.kind.name:
            raise
        raise LearnerError(f"{lane.label}: {error}") from error
    return Career(Score(*map(sum, zip(*training, strict=True))), tests, proved)


def _parcels(lanes: Sequence[Lane]) -> list[bytes] | None:
    """None if they cannot be sent. Then they run here, with the same result."""
    try:
        return [pickle.dumps(lane) for lane in lanes]
    except (pickle.PicklingError, AttributeError, TypeError):
        return None


def _away(prepare: Prepare, parcel: bytes, marks: list[int], seed: int) -> Career:
    with prepare():
        try:
            lane = pickle.loads(parcel)
        except (AttributeError, ImportError) as error:
            problem = _(
                "A worker process cannot find your class: {cause}. "
                "Put it in a file that Python can import, or use one job."
            )
            raise MatchwitsError(problem.format(cause=quoted(error, 100))) from None
        return _career(lane, marks, seed)
