"""Check my program, and sending a finished player off to train a bead machine."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from matchwits._i18n import _
from matchwits.app.pages.workshop import _python as python
from matchwits.app.pages.workshop._state import LESSONS, Place, WorkshopVisit, here, nearest_place
from matchwits.catalogue import describe
from matchwits.errors import MatchwitsError
from matchwits.games import Nim
from matchwits.languages import Language, ProgramError, load
from matchwits.lessons import Step

if TYPE_CHECKING:
    from matchwits.examine import Report

STAIRS = [step.id for step in LESSONS.values() if step.kind == "staircase"]
RULE_KEEPING = ("crash", "hang", "slip-by", "accepts-illegal", "wrong-winner", "illegal-move")
# The rungs of the examiner's staircase that each exercise off the staircase needs.
NEEDS = {"frills": ("referee",), "slip-by": ("referee", "random"), "wrong-rule": ("smart",)}
# The findings that a step is about. Any others are for later steps.
CONCERNS = {
    "score-keeper": ("crash", "hang"),
    "referee": RULE_KEEPING,
    "random": RULE_KEEPING,
    "frills": RULE_KEEPING,
    "slip-by": RULE_KEEPING,
    "finisher": (*RULE_KEEPING, "missed-finish"),
}


def check(visit: WorkshopVisit) -> None:
    from matchwits.examine import examine_source
    from matchwits.examine.judging.frills import missing_frill
    from matchwits.examine.runners.teaching import QUICK_STEPS, TeachingProgram

    work, place = visit.state, here(visit)
    if not place.lesson and "pile" not in visit.args:  # play does not reveal the rules
        visit.dialog("workshop_rules.html", now=describe(_game(visit)).settings())
        return
    if not place.lesson:
        work.rules = {key: visit.text(key) for key in ("pile", "take", "last")}
    if place.dialect.in_browser:
        _order(visit, "check")
        return
    language: Language = "nme" if place.dialect.id == "nme" else "logo"
    source = place.source(work)
    frills = place.step == "frills"  # its questions and its drawing make each game cost more
    report = examine_source(source, language, _game(visit), thorough=frills)
    if report.verdict == "unknown" and not frills:  # a long program may only need more time
        report = examine_source(source, language, _game(visit), thorough=True)
    if report.verdict == "unknown" and language == "logo" and not report.findings:
        report = _with_faults_of_choose(report, source, _game(visit))
    lacking = missing_frill(TeachingProgram(source, language, QUICK_STEPS)) if frills else ""
    visit.dialog("workshop_report.html", **mark(visit, place, report, lacking))


def _with_faults_of_choose(report: "Report", source: str, game: Nim) -> "Report":
    """A player that breaks the rules makes its game hard to follow, so try the player alone."""
    from matchwits.examine import examine_source

    try:
        alone = examine_source(source, "logo", game, function="CHOOSE")
    except MatchwitsError:  # it has no player yet
        return report
    faults = tuple(finding for finding in alone.findings if finding.kind == "illegal-move")
    return replace(report, verdict="faulty", findings=faults, reason="") if faults else report


def _order(visit: WorkshopVisit, kind: str) -> None:
    from matchwits.examine.rules import Rules

    rules = describe(Rules(_game(visit)).game).settings()  # refused here, if it cannot be examined
    python.order(visit.state, kind, source=here(visit).source(visit.state), rules=rules)
    visit.close_dialog()


def _answers(visit: WorkshopVisit, kind: str) -> bool:
    job = python.job_answered(visit)
    if job is None or job.kind != kind:
        return False
    visit.state.job = None
    return True


def examined(visit: WorkshopVisit) -> None:
    """The report on a Python program, from the pupil's worker."""
    if not _answers(visit, "check"):
        return
    result = python.read_result(visit, python.Examined)
    report = None if result.fault else python.report_from(result.report)
    if report is None:
        fault = here(visit).sheet(visit.state).note = result.fault[:600] or python.trouble()
        visit.dialog("workshop_fault.html", fault=fault)
    else:
        visit.dialog("workshop_report.html", **mark(visit, here(visit), report, result.lacking))


def mark(visit: WorkshopVisit, place: Place, report: "Report", lacking: str) -> dict[str, Any]:
    """Tick off what the report has earned, and sort it for showing. It suits any language."""
    work, lesson = visit.state, place.lesson
    needs = NEEDS.get(place.step, (place.step,))
    passed = bool(lesson) and not lacking and all(step in report.steps for step in needs)
    # A starter comes with the steps below it already done, so those are not the pupil's.
    open_to_it = STAIRS[STAIRS.index(place.step) :] if place.step in STAIRS else []
    earned = [step for step in (open_to_it if lesson else STAIRS) if step in report.steps]
    for step in [*earned, *[place.step] * passed]:
        nearest_place(step, place.dialect.id).sheet(work).done = True
    concerns = CONCERNS.get(place.step)
    now = [f for f in report.findings if not passed and (not concerns or f.kind in concerns)]
    todo = "" if passed else lacking or report.reason or ("" if now else report.advice)
    if lesson and report.verdict == "unknown" and not report.steps:
        todo += " " + _("Press Run and play: does the pile go down by just what is taken?")
    place.sheet(work).note = now[0].message if now and not lacking else todo
    order = list(LESSONS)
    onward = order[order.index(place.step) + 1 :] if passed else []
    return {
        "report": report,
        "lesson": lesson,
        "passed": passed,
        "todo": todo,
        "now": now,
        "later": [finding for finding in report.findings if finding not in now],
        "earned": [LESSONS[step].title for step in earned],
        "onward": nearest_place(onward[0], place.dialect.id) if onward else None,
    }


def _game(visit: WorkshopVisit) -> Nim:
    lesson: Step | None = here(visit).lesson
    if lesson:
        return Nim(lesson.pile, lesson.takes, lesson.last)
    rules = describe(Nim()).settings() | visit.state.rules
    return Nim(rules["pile"], rules["take"], rules["last"])


def train(visit: WorkshopVisit) -> None:
    from matchwits.examine import tabulate

    if here(visit).dialect.in_browser:
        _order(visit, "train")
        return
    source, game = here(visit).source(visit.state), _game(visit)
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
    if not _answers(visit, "train"):
        return
    result, game = python.read_result(visit, python.Tabulated), _game(visit)
    piles = [pile for pile in range(min(game.piles[0], 1000) + 1) if game.takes_from(pile)]
    takes = {pile: result.takes.get(str(pile), []) for pile in piles}
    legal = all(some and set(some) <= set(game.takes_from(pile)) for pile, some in takes.items())
    if result.fault or not legal:
        visit.dialog("workshop_fault.html", fault=result.fault or python.trouble())
    else:
        _offer_table(visit, result.player[:40], takes)


def _offer_table(visit: WorkshopVisit, name: str, weights: dict[int, list[int]]) -> None:
    game = _game(visit)
    table = {pile: min(takes) for pile, takes in weights.items() if len(takes) == 1}
    query = {
        "machine": "nim",
        **describe(game).settings(),
        "against": "table" if table else "random",
    }
    if table:
        query["table"] = ",".join(f"{pile}:{take}" for pile, take in table.items())
    link = "?" + urlencode(query, safe=",:")
    visit.dialog("workshop_train.html", name=name, piles=list(weights), table=table, link=link)


ACTIONS = {"check": check, "examined": examined, "train": train, "tabulated": tabulated}
