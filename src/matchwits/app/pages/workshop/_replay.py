"""Makes a run again from its recipe, since nothing is kept for a visitor between requests.

Recent runs stay warm, so this is rarely needed. When it is, it goes a chunk at a time.
"""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from matchwits.app.pages.workshop._state import Input, Trial
from matchwits.languages import LogoRun, ProgramError, Run, load, start

CHUNK = 100_000  # small steps in one request
MOST_WARM = 16


@dataclass
class Replay:
    run: Run
    inputs_given: int = 0


_warm: OrderedDict[object, Replay] = OrderedDict()


@contextmanager
def resumed(trial: Trial) -> Iterator[Run | None]:
    """The run as the trial left it. None if it is still catching up, or cannot be made again."""
    replay = None
    if trial.state != "gone":
        try:
            replay = _warm.pop(_key(trial), None) or Replay(begin(trial))
            ready = _catch_up(replay, trial)
        except (ProgramError, RuntimeError):  # the recipe is damaged, or from another release
            replay, trial.state = None, "gone"
    if replay is None:
        yield None
        return
    yield replay.run if ready else None
    if ready:
        replay.inputs_given, trial.steps = len(trial.inputs), replay.run.steps
    _warm[_key(trial)] = replay
    if len(_warm) > MOST_WARM:
        with suppress(KeyError):  # other requests may have taken them all meanwhile
            _warm.popitem(last=False)


def begin(trial: Trial) -> Run:
    """Only our two interpreters are ever started here: a pupil's Python is for their browser."""
    language = trial.sheet.partition("/")[0]
    if language == "nme":
        return start(trial.source, "nme", seed=trial.seed)
    if language != "logo":
        raise RuntimeError(f"{language} cannot be run here")
    if trial.whole:
        return start(trial.source, "logo", seed=trial.seed)
    return load(trial.source, seed=trial.seed)


def give(run: Run, given: Input) -> None:
    if given.kind == "answer":
        run.answer(given.text)
    elif given.kind == "line" and isinstance(run, LogoRun):
        run.enter(given.text)
    else:
        run.stop()


def _key(trial: Trial) -> object:
    inputs = tuple((each.kind, each.text, each.at) for each in trial.inputs)
    return trial.sheet, trial.source, trial.seed, trial.whole, inputs, trial.steps


def _catch_up(replay: Replay, trial: Trial) -> bool:
    run = replay.run
    limit = run.steps + CHUNK
    while True:
        due = trial.inputs[replay.inputs_given : replay.inputs_given + 1]
        target = due[0].at if due else trial.steps
        run.advance(min(target, limit) - run.steps)
        run.take_output()  # the console has it already
        if run.steps < target and run.state == "running":
            return False
        if run.steps < target:
            raise RuntimeError("the run ended sooner than it did before")
        if not due:
            return True
        give(run, due[0])
        replay.inputs_given += 1
