"""Many independent machines, on either engine, in any number of processes."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from importlib import import_module
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple

from matchwits._i18n import _
from matchwits._random import fresh_seed
from matchwits.analysis._course import course_for
from matchwits.analysis._findings import Experiment, findings
from matchwits.analysis._loop import Course
from matchwits.analysis._tally import Tally, even_marks, run_batch, work_per_game
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.learning import Machine, Rule
from matchwits.learning.opponents import Opponent, opponent_name, read_opponent
from matchwits.learning.training import MOST_GAMES
from matchwits.parsing.settings import read_number, read_word
from matchwits.players import Player

if TYPE_CHECKING:
    from concurrent.futures import Executor

ENGINES = ("auto", "plain", "compiled")
MOST_MACHINES = 1_000_000_000
MOST_SETUPS = 64
MOST_POINTS = 100
BATCH_WORK = {"plain": 400_000, "compiled": 25_000_000}  # a fraction of a second each
BIGGEST_BATCH = 20_000
WORTH_COMPILING = 4_000_000  # plain Python needs about as long for this as Numba does to start
WORTH_SHARING = 10  # batches, before other processes repay starting them

Progress = Callable[[int, int], None]


class Setup(NamedTuple):
    label: str
    machine: Machine
    opponent: Opponent


def experiment(
    machine: Machine,
    against: Player | str = "random",
    *,
    machines: int = 100,
    games: int = 100,
    seed: int | None = None,
    engine: str = "auto",
    jobs: int | None = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Experiment:
    """Train many copies of the machine, which is not itself changed.

    The result depends on the seed, never on `engine`, `jobs` or `executor`. `jobs=None` uses
    every core if the work is big enough. `progress` is given the machines done and their total.
    Ctrl-C returns the machines that have finished, marked `interrupted`.
    """
    return sweep(
        machine, {"against": [against]}, machines=machines, games=games, seed=seed,
        engine=engine, jobs=jobs, executor=executor, progress=progress,
    )[0]  # fmt: skip


def sweep(
    machine: Machine,
    vary: Mapping[str, Sequence[Any]],
    *,
    machines: int = 100,
    games: int = 100,
    seed: int | None = None,
    engine: str = "auto",
    jobs: int | None = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> list[Experiment]:
    """An experiment for each combination: `{"rule": ["sweets", "slips"], "against": ["coach"]}`.

    The keys are "against" and the settings of `Machine.changed`.
    """
    setups = []
    for label, settings in combinations(vary):
        opponent = read_opponent(settings.pop("against", "random"))
        setups.append(Setup(label, machine.changed(**settings) if settings else machine, opponent))
    return run(setups, machines, games, seed, engine, jobs, executor, progress)


def combinations(vary: Mapping[str, Sequence[Any]]) -> list[tuple[str, dict[str, Any]]]:
    """Each combination of the settings, with a label that names those that differ."""
    lists = {
        key: values if isinstance(values, Sequence) and not isinstance(values, str) else [values]
        for key, values in vary.items()
    }
    if not 0 < prod(map(len, lists.values())) <= MOST_SETUPS:
        raise TooBigError(
            _("A sweep must have from 1 to {most} combinations.").format(most=MOST_SETUPS)
        )
    named = [key for key, values in lists.items() if len(values) > 1] or ["against"]
    found = []
    for values in product(*lists.values()):
        settings = dict(zip(lists, values, strict=True))
        words = (f"{key.replace('_', '-')} {_word(settings.get(key, 'random'))}" for key in named)
        found.append((", ".join(words), settings))
    return found


def run(
    setups: Sequence[Setup],
    machines: object,
    games: object,
    seed: int | None,
    engine: str,
    jobs: object,
    executor: "Executor | None",
    progress: Progress | None,
) -> list[Experiment]:
    from matchwits.analysis import _workers

    count, games = read_sizes(machines, games)
    marks, seed = even_marks(games, MOST_POINTS), fresh_seed() if seed is None else seed
    workers = _workers.cores()
    if jobs is not None:
        most = _workers.MOST_THREADS if executor else _workers.MOST_JOBS
        workers = read_number(jobs, _("The number of jobs"), 1, most)
    courses = [course_for(setup.machine, setup.opponent) for setup in setups]
    costs = [machine_work(course, marks) for course in courses]
    engine = choose_engine(engine, count * sum(costs))
    if jobs is None and not executor and count * sum(costs) < WORTH_SHARING * BATCH_WORK[engine]:
        workers = 1
    elif executor and workers == 1:
        workers = _workers.cores()
    elif not executor:
        workers = min(workers, count)

    tallies = [Tally.empty(marks) for _setup in setups]
    interrupted = False
    try:
        with ExitStack() as stack:
            if executor is None and workers > 1:
                run_batch(courses[0], [0], seed, range(1), engine)  # compile once, for them all
                executor = stack.enter_context(_workers.processes(workers))
            for n, (course, cost) in enumerate(zip(courses, costs, strict=True)):
                size = min(BATCH_WORK[engine] // cost or 1, BIGGEST_BATCH, -(-count // workers))
                batches = (
                    (course, marks, seed, range(first, min(count, first + size)), engine)
                    for first in range(0, count, size)
                )
                for tally in _workers.in_order(executor, tally_of, batches, 2 * workers):
                    tallies[n] += tally
                    if progress:
                        progress(n * count + tallies[n].machines, count * len(setups))
    except KeyboardInterrupt:
        if not tallies[0].machines:
            raise
        interrupted = True
    return [
        findings(
            tally, label=setup.label, against=opponent_name(setup.opponent), seed=seed,
            engine=engine, interrupted=interrupted,
        )
        for setup, tally in zip(setups, tallies, strict=True)
        if tally.machines
    ]  # fmt: skip


def read_sizes(machines: object, games: object) -> tuple[int, int]:
    return (
        read_number(machines, _("The number of machines"), 1, MOST_MACHINES),
        read_number(games, _("The number of games"), 1, MOST_GAMES),
    )


def tally_of(course: Course, marks: list[int], seed: int, numbers: range, engine: str) -> Tally:
    return run_batch(course, marks, seed, numbers, engine).tally


def machine_work(course: Course, marks: list[int]) -> int:
    """Roughly what one machine will cost."""
    return int(marks[-1] * work_per_game(course)) + len(marks) + len(course.beads) // 16 + 10


def choose_engine(engine: str, work: int) -> str:
    engine = read_word(engine, _("The engine"), ENGINES)
    loaded = "matchwits.analysis._compiled" in sys.modules
    if engine == "plain" or (engine == "auto" and work < WORTH_COMPILING // (20 if loaded else 1)):
        return "plain"
    try:
        import_module("matchwits.analysis._compiled")
    except ImportError:
        if engine == "auto":
            return "plain"
        raise MatchwitsError(
            _(
                "The compiled engine needs Numba. In the Matchwits folder, run: "
                'pip install ".[fast]". The plain engine gives the same results.'
            )
        ) from None
    return "compiled"


def _word(value: object) -> str:
    if isinstance(value, Player | Rule):
        return value.name
    return ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value).strip()
