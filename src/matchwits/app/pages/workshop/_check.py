"""Check my program, and sending a finished player off to train a bead machine."""

from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

from matchwits._i18n import _
from matchwits.app.pages.workshop import _python as python
from matchwits.app.pages.workshop._state import (
    EXERCISES,
    STAIRS,
    Job,
    JobKind,
    Workshop,
    WorkshopVisit,
    nearest_place,
)
from matchwits.catalogue import describe
from matchwits.errors import MatchwitsError
from matchwits.examine import Chance, Report, examine_source, tabulate
from matchwits.examine.judging.frills import missing_frill
from matchwits.examine.report.result import KINDS, STEPS, Kind
from matchwits.examine.rules import Rules
from matchwits.examine.runners.teaching import QUICK_STEPS, TeachingProgram
from matchwits.games import Nim
from matchwits.languages import Language, ProgramError, load

RULE_KEEPING = set(Kind) - {Kind.MISSED_FINISH, Kind.THREW_AWAY_WIN}
# The rungs of the examiner's staircase that each exercise off the staircase needs.
NEEDS = {"frills": ("referee",), "slip-by": ("referee", "random"), "wrong-rule": ("smart",)}
# The findings that a step is about. Any others are for later steps.
CONCERNS = {
    "score-keeper": (Kind.CRASH, Kind.HANG),
    **dict.fromkeys(("referee", "random", "frills", "slip-by"), RULE_KEEPING),
    "finisher": (*RULE_KEEPING, Kind.MISSED_FINISH),
}


@dataclass
class Checked(python.Answer):
    report: Report | None = None
    lacking: str = ""


@dataclass
class Tabulated(python.Answer):
    player: str = ""
    takes: dict[str, list[int]] = field(default_factory=dict)


def check(visit: WorkshopVisit) -> None:
    work, place = visit.state, visit.state.place
    if not place.exercise:
        if "pile" not in visit.args:  # play does not reveal the rules
            visit.dialog("workshop_rules.html", now=describe(_game(work)).settings())
            return
        work.rules = {key: visit.text(key) for key in ("pile", "take", "last")}
    if place.dialect.in_browser:
        _order(visit, JobKind.CHECK)
        return
    language: Language = "nme" if place.dialect.id == "nme" else "logo"
    source, game = work.source, _game(work)
    frills = place.step == "frills"  # its questions and its drawing make each game cost more
    report = examine_source(source, language, game, thorough=frills)
    if report.verdict == "unknown" and not frills:  # a long program may only need more time
        report = examine_source(source, language, game, thorough=True)
    if report.verdict == "unknown" and language == "logo" and not report.findings:
        report = _with_faults_of_choose(report, source, game)
    lacking = missing_frill(TeachingProgram(source, language, QUICK_STEPS)) if frills else ""
    _mark(visit, report, lacking)


def _with_faults_of_choose(report: Report, source: str, game: Nim) -> Report:
    """A player that breaks the rules makes its game hard to follow, so try the player alone."""
    try:
        alone = examine_source(source, "logo", game, function="CHOOSE")
    except MatchwitsError:  # it has no player yet
        return report
    faults = tuple(finding for finding in alone.findings if finding.kind == Kind.ILLEGAL_MOVE)
    return replace(report, verdict="faulty", findings=faults, reason="") if faults else report


def _order(visit: WorkshopVisit, kind: JobKind) -> None:
    work = visit.state
    rules = describe(Rules(_game(work)).game).settings()  # refused here, if it cannot be examined
    python.order(work, Job(kind=kind, source=work.source, rules=rules))
    visit.close_dialog()


def examined(visit: WorkshopVisit) -> None:
    """The report on a Python program, from the pupil's worker."""
    if not (result := python.read_answer(visit, JobKind.CHECK, Checked)):
        return
    if result.report and not result.fault and _is_possible(result.report):
        _mark(visit, result.report, result.lacking)
    else:
        fault = visit.state.sheet.note = result.fault[:600] or python.trouble()
        visit.dialog("workshop_fault.html", fault=fault)


def _is_possible(report: Report) -> bool:
    """Whether the examiner could have made it."""
    chance = report.chance or Chance.known(0)
    return (
        len(report.findings) <= 50
        and all(found.kind in KINDS for found in report.findings)
        and all(step in STEPS for step in [*report.steps, report.next_step or "smart"])
        and all(0 <= share <= 1 for share in (chance.value, chance.low, chance.high))
    )


def _mark(visit: WorkshopVisit, report: Report, lacking: str) -> None:
    """Tick off what the report has earned, and show it. It suits any language."""
    work, place, exercise = visit.state, visit.state.place, visit.state.place.exercise
    needs = NEEDS.get(place.step, (place.step,))
    passed = bool(exercise) and not lacking and all(step in report.steps for step in needs)
    # A starter comes with the steps below it already done, so those are not the pupil's.
    open_to_it = STAIRS[STAIRS.index(place.step) :] if place.stair else []
    earned = [step for step in (open_to_it if exercise else STAIRS) if step in report.steps]
    for step in [*earned, *[place.step] * passed]:
        nearest_place(step, place.dialect.id).open_sheet(work).done = True
    concerns = CONCERNS.get(place.step)
    now = [f for f in report.findings if not passed and (not concerns or f.kind in concerns)]
    todo = "" if passed else lacking or report.reason or ("" if now else report.advice)
    if exercise and report.verdict == "unknown" and not report.steps:
        todo += " " + _("Press Run and play: does the pile go down by just what is taken?")
    work.sheet.note = now[0].message if now and not lacking else todo
    order = list(EXERCISES)
    onward = order[order.index(place.step) + 1 :] if passed else []
    visit.dialog(
        "workshop_report.html",
        report=report,
        exercise=exercise,
        passed=passed,
        todo=todo,
        now=now,
        later=[finding for finding in report.findings if finding not in now],
        earned=[EXERCISES[step].title for step in earned],
        onward=nearest_place(onward[0], place.dialect.id) if onward else None,
    )


def _game(work: Workshop) -> Nim:
    if exercise := work.place.exercise:
        return Nim(exercise.pile, exercise.takes, exercise.last)
    rules = describe(Nim()).settings() | work.rules
    return Nim(rules["pile"], rules["take"], rules["last"])


def train(visit: WorkshopVisit) -> None:
    if visit.state.place.dialect.in_browser:
        _order(visit, JobKind.TRAIN)
        return
    source, game = visit.state.source, _game(visit.state)
    try:
        procedures = load(source).procedures()
    except ProgramError as error:
        raise MatchwitsError(str(error)) from None
    name = next((n for n in ("CHOOSE", "SMARTMOVE", "MAKEMOVE") if n in procedures), None)
    if name is None:
        raise MatchwitsError(
            _("Your program has no player yet. Write CHOOSE :STICKS, to output how many to take.")
        )
    weights = tabulate(source, game, function=name)
    _offer_table(visit, name, {pile: list(takes) for pile, takes in weights.items()})


def tabulated(visit: WorkshopVisit) -> None:
    """What a Python player takes from each pile, from the pupil's worker."""
    if not (result := python.read_answer(visit, JobKind.TRAIN, Tabulated)):
        return
    game = _game(visit.state)
    piles = [pile for pile in range(min(game.piles[0], 1000) + 1) if game.takes_from(pile)]
    takes = {pile: result.takes.get(str(pile), []) for pile in piles}
    legal = all(some and set(some) <= set(game.takes_from(pile)) for pile, some in takes.items())
    if result.fault or not legal:
        visit.dialog("workshop_fault.html", fault=result.fault or python.trouble())
    else:
        _offer_table(visit, result.player[:40], takes)


def _offer_table(visit: WorkshopVisit, name: str, weights: dict[int, list[int]]) -> None:
    table = {pile: min(takes) for pile, takes in weights.items() if len(takes) == 1}
    query = {"machine": "nim", **describe(_game(visit.state)).settings(), "against": "random"}
    if table:
        pairs = ",".join(f"{pile}:{take}" for pile, take in table.items())
        query |= {"against": "table", "table": pairs}
    link = "?" + urlencode(query, safe=",:")
    visit.dialog("workshop_train.html", name=name, piles=list(weights), table=table, link=link)
