"""Many independent machines, on either engine, in any number of processes."""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, Any, overload

from matchwits._i18n import _
from matchwits._random import fresh_seed
from matchwits.analysis._matchup import matchup_for
from matchwits.analysis._tally import Engine as Engine
from matchwits.analysis._tally import Tally, run_batch, work_per_game
from matchwits.analysis.stats import spread
from matchwits.analysis.summary import Experiment, Setup, summary
from matchwits.analysis.sweeps import Vary, combinations
from matchwits.errors import MatchwitsError
from matchwits.learning import Machine
from matchwits.learning.loop import Matchup
from matchwits.learning.opponents import read_opponent
from matchwits.learning.training import MOST_GAMES
from matchwits.parsing.settings import read_number, read_word
from matchwits.players import Player

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from matchwits.analysis.learner_summary import LearnerExperiment
    from matchwits.learners import Trainee

MOST_MACHINES = 1_000_000_000
MOST_POINTS = 100
BATCH_WORK = {Engine.PLAIN: 400_000, Engine.COMPILED: 25_000_000}  # a fraction of a second each
BIGGEST_BATCH = 20_000
WORTH_COMPILING = 4_000_000  # plain Python needs about as long for this as Numba does to start
WORTH_SHARING = 10  # batches, before other processes repay starting them

Progress = Callable[[int, int], None]


@overload
def experiment(machine: Machine, against: Player | str = ..., **options: Any) -> Experiment: ...
@overload
def experiment(
    machine: "Trainee", against: Player | str = ..., **options: Any
) -> "LearnerExperiment": ...
def experiment(
    machine: "Machine | Trainee",
    against: Player | str = "random",
    *,
    machines: int = 100,
    games: int = 100,
    seed: int | None = None,
    engine: str = "auto",
    jobs: int | None = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
    **settings: Any,
) -> "Experiment | LearnerExperiment":
    """Train many copies of the machine or learner, which is not itself changed.

    The result depends on the seed, never on `engine`, `jobs` or `executor`. `jobs=None` uses
    every core if the work is big enough. `progress` is given the machines done and their total.
    Ctrl-C returns the machines that have finished, marked `interrupted`.
    `settings` are those of `sweep`, with one value each.
    """
    vary = {key: [value] for key, value in (settings | {"against": against}).items()}
    return sweep(
        machine, vary, machines=machines, games=games, seed=seed,
        engine=engine, jobs=jobs, executor=executor, progress=progress,
    )[0]  # fmt: skip


@overload
def sweep(
    machine: Machine, vary: Vary, *, machines: int = ..., games: int = ...,
    seed: int | None = ..., engine: str = ..., jobs: int | None = ...,
    executor: "Executor | None" = ..., progress: Progress | None = ...,
) -> list[Experiment]: ...  # fmt: skip
@overload
def sweep(
    machine: "Trainee", vary: Vary, *, machines: int = ..., games: int = ...,
    seed: int | None = ..., engine: str = ..., jobs: int | None = ...,
    executor: "Executor | None" = ..., progress: Progress | None = ...,
) -> list["LearnerExperiment"]: ...  # fmt: skip
def sweep(
    machine: "Machine | Trainee",
    vary: Vary,
    *,
    machines: int = 100,
    games: int = 100,
    seed: int | None = None,
    engine: str = "auto",
    jobs: int | None = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> list[Experiment] | list["LearnerExperiment"]:
    """An experiment for each combination: `{"rule": ["sweets", "slips"], "against": ["coach"]}`.

    The keys are "against" and the settings of `Machine.changed`. For a learner they are "against",
    "learner" (names or classes), "seat", "yardstick", "test_games", its settings and its game's.
    """
    if not isinstance(machine, Machine):
        from matchwits.analysis.lanes import lanes_for
        from matchwits.analysis.learner_runs import run_learners

        check_learners_engine(engine)
        lanes = lanes_for(machine, vary)
        return run_learners(lanes, machines, games, seed, jobs, executor, progress)
    setups = []
    for label, settings in combinations(vary):
        opponent = read_opponent(settings.pop("against", "random"))
        setups.append(Setup(label, machine.changed(**settings) if settings else machine, opponent))
    return run(setups, machines, games, seed, engine, jobs, executor, progress)


def run(
    setups: Sequence[Setup],
    machines: object,
    games: object,
    seed: int | None,
    engine_name: str,
    jobs: object,
    executor: "Executor | None",
    progress: Progress | None,
) -> list[Experiment]:
    from matchwits.analysis import workers

    count, games = read_sizes(machines, games)
    checkpoints, seed = spread(games, MOST_POINTS), fresh_seed() if seed is None else seed
    at_once = workers.how_many(jobs, executor)
    matchups = [matchup_for(setup.machine, setup.opponent) for setup in setups]
    costs = [_machine_work(matchup, checkpoints) for matchup in matchups]
    engine = choose_engine(engine_name, count * sum(costs))
    if not executor:
        small = jobs is None and count * sum(costs) < WORTH_SHARING * BATCH_WORK[engine]
        at_once = 1 if small else min(at_once, count)

    tallies = [Tally.empty(checkpoints) for _setup in setups]
    interrupted = False
    try:
        with ExitStack() as stack:
            if executor is None and at_once > 1:
                run_batch(matchups[0], [0], seed, range(1), engine)  # compile once, for them all
                executor = stack.enter_context(workers.processes(at_once))
            for n, (matchup, cost) in enumerate(zip(matchups, costs, strict=True)):
                size = min(BATCH_WORK[engine] // cost or 1, BIGGEST_BATCH, -(-count // at_once))
                batches = (
                    (matchup, checkpoints, seed, range(first, min(count, first + size)), engine)
                    for first in range(0, count, size)
                )
                for tally in workers.in_order(executor, _tally_of, batches, 2 * at_once):
                    tallies[n] += tally
                    if progress:
                        progress(n * count + tallies[n].machines, count * len(setups))
    except KeyboardInterrupt:
        if not tallies[0].machines:
            raise
        interrupted = True
    both = zip(setups, tallies, strict=True)
    return [
        summary(setup, tally, seed, engine, interrupted) for setup, tally in both if tally.machines
    ]


def run_here(
    setup: Setup, machines: int, checkpoints: list[int], seed: int
) -> tuple[Experiment, list[int]]:
    """One batch in plain Python, for a page that has sized it by `machine_work`.

    With it come the games that each machine took to become unbeatable, if it did.
    """
    matchup = matchup_for(setup.machine, setup.opponent)
    tally = run_batch(matchup, checkpoints, seed, range(machines))
    return summary(setup, tally, seed, Engine.PLAIN), [games for games, _ in tally.learnt]


def machine_work(setup: Setup, checkpoints: list[int]) -> int:
    """Roughly what one machine will cost."""
    return _machine_work(matchup_for(setup.machine, setup.opponent), checkpoints)


def read_sizes(machines: object, games: object) -> tuple[int, int]:
    return (
        read_number(machines, _("The number of machines"), 1, MOST_MACHINES),
        read_number(games, _("The number of games"), 1, MOST_GAMES),
    )


def _tally_of(
    matchup: Matchup, checkpoints: list[int], seed: int, numbers: range, engine: Engine
) -> Tally:
    """Without `learnt`, so that memory does not grow with the number of machines."""
    return replace(run_batch(matchup, checkpoints, seed, numbers, engine), learnt=[])


def _machine_work(matchup: Matchup, checkpoints: list[int]) -> int:
    overheads = len(checkpoints) + len(matchup.beads) // 16 + 10
    return int(checkpoints[-1] * work_per_game(matchup)) + overheads


def choose_engine(name: str, work: int) -> Engine:
    engine = read_word(name, _("The engine"), Engine)
    loaded = "matchwits.analysis._compiled" in sys.modules
    small = work < WORTH_COMPILING // (20 if loaded else 1)
    if engine is Engine.PLAIN or (engine is Engine.AUTO and small):
        return Engine.PLAIN
    try:
        import_module("matchwits.analysis._compiled")
    except ImportError:
        if engine is Engine.AUTO:
            return Engine.PLAIN
        raise MatchwitsError(
            _(
                "The compiled engine needs Numba. In the Matchwits folder, run: "
                'pip install ".[fast]". The plain engine gives the same results.'
            )
        ) from None
    return Engine.COMPILED


def check_learners_engine(name: str) -> None:
    if read_word(name, _("The engine"), Engine) is Engine.COMPILED:
        raise MatchwitsError(_("Learners run in plain Python. Only machines can be compiled."))
