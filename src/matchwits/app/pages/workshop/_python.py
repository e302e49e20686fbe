"""Python in the workshop. Nothing here runs it.

An action leaves a job in the state. Every reply names that job, the browser does it in the pupil's
own worker (matchwits._pupil), and the result comes back as an action. Anyone can send one.
"""

import json
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from matchwits._i18n import _
from matchwits._random import fresh_seed
from matchwits.app.core.state import read_as
from matchwits.app.pages.workshop._state import Job, Said, Scene, Workshop, WorkshopVisit, here

if TYPE_CHECKING:
    from matchwits.examine import Report

T = TypeVar("T")

LONGEST_RESULT = 500_000
MOST_OF_ANYTHING = 5000  # items in a list
LONGEST_TEXT = 13_000


@dataclass
class Ran:
    state: str = "failed"
    line: int | None = None
    steps: int = 0
    console: list[Said] = field(default_factory=list)
    news: str = ""
    fault: str = ""
    scene: Scene = field(default_factory=Scene)


@dataclass
class Found:
    kind: str = ""
    message: str = ""
    parts: list[str] = field(default_factory=list)


@dataclass
class Habit:
    name: str = ""
    message: str = ""


@dataclass
class Odds:
    value: float = 0
    exact: bool = False
    low: float = 0
    high: float = 0
    games: int = 0


@dataclass
class Told:
    """The parts of the examiner's report that the workshop shows."""

    verdict: str = ""
    findings: list[Found] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    next_step: str | None = None
    pattern: Habit | None = None
    chance: Odds | None = None
    covered: str = ""
    reason: str = ""
    notes: list[str] = field(default_factory=list)


@dataclass
class Examined:
    fault: str = ""
    report: Told = field(default_factory=Told)
    lacking: str = ""


@dataclass
class Tabulated:
    fault: str = ""
    player: str = ""
    takes: dict[str, list[int]] = field(default_factory=dict)


def order(
    work: Workshop,
    kind: str,
    *,
    until: int = 0,
    source: str = "",
    rules: dict[str, str] | None = None,
) -> None:
    """This takes the place of any job in hand, which the browser then ends."""
    if kind != "run":
        cancel(work)
    work.job = Job(str(fresh_seed()), kind, until, source, rules or {})


def cancel(work: Workshop) -> None:
    if work.job and work.job.kind == "run" and work.trial:
        work.trial.state, work.trial.line = "stopped", None
    work.job = None


def wanted(visit: WorkshopVisit) -> dict[str, Any] | None:
    """The job in hand, as matchwits._pupil reads it."""
    job, trial = visit.state.job, visit.state.trial
    if job is None:
        return None
    if job.kind != "run" or trial is None:
        frills = here(visit).step == "frills"
        return vars(job) | {"frills": frills}
    return vars(job) | {
        "source": trial.source,
        "seed": trial.seed,
        "began": trial.began,
        "answers": [(given.text, given.at / 1000) for given in trial.inputs],
        "seen": trial.steps,
    }


def milliseconds() -> int:
    return time.time_ns() // 1_000_000


def job_answered(visit: WorkshopVisit) -> Job | None:
    """None if this result is for a job that has since been stopped or replaced."""
    job = visit.state.job
    return job if job and job.id == visit.text("job") else None


def read_result(visit: WorkshopVisit, kind: type[T]) -> T:
    """If the worker could not finish, or makes no sense, the result holds only a `fault`."""
    if visit.text("trouble"):
        return kind(fault=trouble(visit.text("trouble")))  # type: ignore[call-arg]
    try:
        text = visit.text("result")
        if len(text) > LONGEST_RESULT:
            raise ValueError(len(text))
        result: T = read_as(kind, _bounded(json.loads(text)))
    except (TypeError, ValueError, RecursionError):
        return kind(fault=trouble())  # type: ignore[call-arg]
    return result


def _bounded(value: Any) -> Any:
    if isinstance(value, str):
        return value[:LONGEST_TEXT].encode(errors="replace").decode()
    if isinstance(value, list):
        return [_bounded(item) for item in value[:MOST_OF_ANYTHING]]
    if isinstance(value, dict):
        return {_bounded(key): _bounded(item) for key, item in value.items()}
    if isinstance(value, int | float) and not abs(value) < 10**12:
        raise ValueError(value)
    return value


def trouble(kind: str = "") -> str:
    return {
        "absent": _("Python is not switched on here, so this program cannot run."),
        "start": _("Python could not start. Check your connection, and try again."),
        "slow": _("It took too long, so I gave up. Is there a sum or a loop that never ends?"),
    }.get(kind, _("Python broke down while it ran this program. It will start afresh next time."))


def report_from(told: Told) -> "Report | None":
    """None if it is not one that the examiner could have made."""
    from matchwits.examine import Chance, Finding, Pattern, Report
    from matchwits.examine.report.result import KINDS, STEPS

    odds = told.chance or Odds()
    if not (
        told.verdict in ("perfect", "faulty", "unknown")
        and len(told.findings) <= 50
        and all(found.kind in KINDS for found in told.findings)
        and all(step in STEPS for step in [*told.steps, told.next_step or "smart"])
        and all(0 <= share <= 1 for share in (odds.value, odds.low, odds.high))
    ):
        return None
    verdict: Any = told.verdict
    return Report(
        verdict,
        tuple(Finding(found.kind, found.message, tuple(found.parts)) for found in told.findings),
        tuple(told.steps),
        told.next_step,
        Pattern(**vars(told.pattern)) if told.pattern else None,
        Chance(**vars(told.chance)) if told.chance else None,
        told.covered,
        told.reason,
        tuple(told.notes),
    )
