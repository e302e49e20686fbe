"""Check my program, and sending a finished player off to train a bead machine."""

import re
from itertools import cycle, islice
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from matchwits._i18n import _
from matchwits.app.pages._workshop_state import LESSONS, Place, WorkshopVisit, here, nearest_place
from matchwits.errors import MatchwitsError
from matchwits.games import Nim
from matchwits.games._described import game_settings
from matchwits.languages import Language, ProgramError, load, start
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
VISITOR = ("YES", "THIRTY", "17")
ROW_OF_17 = re.compile(r"(\S)(?<!\1\1)(?<!\1 \1)(?: ?\1){16}(?! ?\1)")


def check(visit: WorkshopVisit) -> None:
    from matchwits.examine import examine_source

    work, place = visit.state, here(visit)
    if not place.lesson and "pile" not in visit.args:  # play does not reveal the rules
        visit.dialog("workshop_rules.html", now=game_settings(_game(visit)))
        return
    if not place.lesson:
        work.rules = {key: visit.text(key) for key in ("pile", "take", "last")}
    language: Language = "nme" if place.dialect.id == "nme" else "logo"
    source = place.source(work)
    report = examine_source(source, language, _game(visit))
    lacking = _missing_frill(source, language) if place.step == "frills" else ""
    visit.dialog("workshop_report.html", **mark(visit, place, report, lacking))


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
    rules = game_settings(Nim()) | visit.state.rules
    return Nim(rules["pile"], rules["take"], rules["last"])


def _missing_frill(source: str, language: Language) -> str:
    """Three visitors try the same answers in turn, so whichever question is the pile gets each."""
    drawn = False
    for first in range(len(VISITOR)):
        try:
            run = start(source, language, seed=0)
        except ProgramError:
            return ""  # the examiner says what is wrong
        run.advance(10_000)
        for answer in islice(cycle(VISITOR), first, first + 15):
            if run.state != "waiting":
                break
            run.answer(answer)
            run.advance(5_000)
            if run.error:
                return _(
                    "I answered {answer} to one of its questions, and it stopped: {error}"
                ).format(answer=answer, error=run.error.message)
        drawn |= bool(ROW_OF_17.search(run.take_output()))
    if drawn:
        return ""
    return _(
        "I tried to ask for a pile of 17, but I never saw a row of 17 sticks. "
        "Does it ask how big the pile is? Does it draw the sticks?"
    )


def train(visit: WorkshopVisit) -> None:
    from matchwits.examine import tabulate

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
    table = {pile: min(takes) for pile, takes in weights.items() if len(takes) == 1}
    query = {"machine": "nim", **game_settings(game), "against": "table" if table else "random"}
    if table:
        query["table"] = ",".join(f"{pile}:{take}" for pile, take in table.items())
    link = "?" + urlencode(query, safe=",:")
    visit.dialog("workshop_train.html", name=name, piles=list(weights), table=table, link=link)


ACTIONS = {"check": check, "train": train}
