"""Run, step, stop, and whatever is typed into the console."""

from matchwits._i18n import _
from matchwits._random import fresh_seed
from matchwits.app.pages.workshop import _python as python
from matchwits.app.pages.workshop._replay import CHUNK, begin, give, resumed
from matchwits.app.pages.workshop._state import Input, Said, Trial, Workshop, WorkshopVisit, here
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.languages import LogoRun, ProgramError, Run

LONGEST_CONSOLE = 12_000  # characters; older ones scroll away
LONGEST_LINE = 1000
MOST_INPUTS = 1000


def run(visit: WorkshopVisit) -> None:
    _go(visit, "run")


def run_slowly(visit: WorkshopVisit) -> None:
    _go(visit, "slow")


def step(visit: WorkshopVisit) -> None:
    _go(visit, "step")


def _go(visit: WorkshopVisit, pace: str) -> None:
    """Another pace carries on with the same run. Run pressed twice starts afresh."""
    work, trial = visit.state, visit.state.trial
    same = trial and trial.alive and trial.source == here(visit).source(work)
    if not trial or not same or trial.pace == pace != "step":
        work.console = []
        work.job = None
        trial = _new_trial(visit, whole=True)
    trial.pace = pace
    _move_on(visit, trial)
    if trial.state == "waiting" or (pace != "step" and trial.alive):
        visit.focus("typed")


def go_on(visit: WorkshopVisit) -> None:
    trial = visit.state.trial
    if trial and trial.pace != "step" and not visit.state.job:
        _move_on(visit, trial)


def stop(visit: WorkshopVisit) -> None:
    trial = visit.state.trial
    python.cancel(visit.state)
    if trial is None:
        return
    if here(visit).dialect.in_browser:
        if trial.alive:
            trial.state, trial.line = "stopped", None
        return
    with resumed(trial) as live:
        if live is None:
            trial.state = "gone"  # no point in catching up only to stop
        elif trial.alive:
            _give(trial, live, "stop")
            trial.state = "stopped"
    trial.line = None


def type_line(visit: WorkshopVisit) -> None:
    """An answer, if the program is waiting for one. Otherwise, a line of LOGO to obey."""
    work, place, line = visit.state, here(visit), visit.text("line")
    if len(line) > LONGEST_LINE:
        raise TooBigError(
            _("A typed line can have at most {most:,} characters.").format(most=LONGEST_LINE)
        )
    trial = work.trial
    if trial and trial.state == "running":
        if trial.pace == "step" and not line.strip():
            return _move_on(visit, trial)
        raise MatchwitsError(_("The program has not asked for anything yet. Let it go on first."))
    if trial and trial.alive and len(trial.inputs) >= MOST_INPUTS:
        raise TooBigError(_("This run has had all the answers it can hold. Press Run again."))
    if not (trial and trial.alive):
        if not place.dialect.typed_lines:
            raise MatchwitsError(_("Nothing is asking for an answer. Press Run first."))
        usable = trial and trial.state != "gone" and len(trial.inputs) < MOST_INPUTS
        if not trial or not usable or trial.source != place.source(work):
            trial = _new_trial(visit, whole=False)
        trial.pace = "run"
    if place.dialect.in_browser:
        say(work, "typed", line + "\n")
        trial.inputs.append(Input("answer", line, python.milliseconds()))
        trial.state, trial.steps, work.job = "running", 0, None
        return _move_on(visit, trial)
    with resumed(trial) as live:
        if live and live.state == "waiting":
            say(work, "typed", line + "\n")
            _give(trial, live, "answer", line)
            _advance(visit, trial, live)
        elif isinstance(live, LogoRun) and live.state != "running":
            say(work, "typed", live.prompt + line + "\n", new_line=True)
            _give(trial, live, "line", line)
            _advance(visit, trial, live)
        elif not live and trial.state != "gone":
            visit.then("type", line=line)
    return None


def _new_trial(visit: WorkshopVisit, *, whole: bool) -> Trial:
    work, place = visit.state, here(visit)
    seed = visit.query.get("seed", "")
    trial = work.trial = Trial(
        place.key,
        place.source(work),
        int(seed) if seed.isdecimal() and len(seed) < 19 else fresh_seed(),
        whole,
    )
    if place.dialect.in_browser:
        trial.began = python.milliseconds() // 1000
        return trial
    try:
        trial.steps = begin(trial).steps
    except ProgramError as error:
        trial.state, trial.line = "gone", error.line
        say(work, "fault", f"{error}\n", new_line=True)
    return trial


def _give(trial: Trial, live: Run, kind: str, text: str = "") -> None:
    trial.inputs.append(Input(kind, text, live.steps))
    give(live, trial.inputs[-1])


def _move_on(visit: WorkshopVisit, trial: Trial) -> None:
    if trial.state != "running":
        return
    if here(visit).dialect.in_browser:
        work = visit.state
        reached = max(trial.steps, work.job.until if work.job else 0)  # Step, pressed quickly
        python.order(work, "run", until=0 if trial.pace == "run" else reached + 1)
        return
    with resumed(trial) as live:
        if live:
            _advance(visit, trial, live)


def ran(visit: WorkshopVisit) -> None:
    """What the pupil's worker saw of a Python program: so far, or where it came to rest."""
    work, job, trial = visit.state, python.job_answered(visit), visit.state.trial
    if not job or job.kind != "run" or not trial:
        return
    seen = python.read_result(visit, python.Ran)
    if seen.console or not seen.fault or seen.line:
        work.console = []
    for said in seen.console:
        say(work, "typed" if said.kind == "typed" else "printed", said.text)
    trial.steps, trial.scene = max(0, seen.steps), seen.scene
    if visit.action == "progress":
        return
    known = seen.state in ("running", "waiting", "finished") and not seen.fault
    trial.state, trial.line, work.job = seen.state if known else "failed", seen.line, None
    if visit.text("trouble"):
        trial.state = "stopped"
    if seen.fault:
        say(work, "fault", f"{seen.fault}\n", new_line=True)
    visit.view["news"] = f"{seen.news} {seen.fault}".strip()[-600:]
    if trial.state == "waiting" and trial.pace == "step":
        visit.focus("typed")


def _advance(visit: WorkshopVisit, trial: Trial, live: Run) -> None:
    if trial.pace == "run":
        live.advance(CHUNK)
    else:
        live.step(most=CHUNK)
    news = live.take_output()
    say(visit.state, "printed", news)
    trial.state, trial.line = live.state, live.line
    if live.error:
        say(visit.state, "fault", f"{live.error}\n", new_line=True)
        trial.line, news = live.error.line, f"{news} {live.error}"
    visit.view["news"] = news[-600:]


def say(work: Workshop, kind: str, text: str, *, new_line: bool = False) -> None:
    console = work.console
    if new_line and console and not console[-1].text.endswith("\n"):
        console[-1].text += "\n"
    if console and console[-1].kind == kind:
        console[-1].text += text
    elif text:
        console.append(Said(kind, text))
    extra = sum(len(said.text) for said in console) - LONGEST_CONSOLE
    while extra > 0:
        oldest = console.pop(0)
        if len(oldest.text) > extra:
            console.insert(0, Said(oldest.kind, "…" + oldest.text[extra + 1 :]))
        extra -= len(oldest.text)


ACTIONS = {
    "run": run,
    "slow": run_slowly,
    "step": step,
    "go-on": go_on,
    "stop": stop,
    "type": type_line,
    "progress": ran,
    "ran": ran,
}
