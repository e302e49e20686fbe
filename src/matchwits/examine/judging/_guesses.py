"""Makes sure that no mistake is the result of our own guess at an opening question.

An answer found by trial and error may have chosen an easy level, or other rules. So a mistake
stands only if it is made in every game like this one that another answer leads to.
"""

from matchwits._i18n import _, quoted
from matchwits.examine.judging import _explore
from matchwits.examine.judging._findings import KIND_OF, Fault, Mistakes
from matchwits.examine.judging._follow import Exam
from matchwits.examine.judging._probes import probe
from matchwits.examine.reading import questions
from matchwits.examine.reading.play import Play
from matchwits.examine.reading.text import TextPage

GAMES = 40
# Wrong at any level, and under any rules.
ALWAYS_WRONG = (
    Fault.CRASH_ON_ANSWER,
    Fault.HANG_ON_ANSWER,
    Fault.TOO_MANY,
    Fault.SLIP_BY,
    Fault.TWO_WINNERS,
)


def confirm(exams: list[Exam], blind: dict[int, TextPage]) -> str:
    """Withdraws the mistakes that a guess may have caused. If there were any, says why."""
    mistakes, reason = exams[0].mistakes, ""
    for place, page in blind.items():
        others = [str(mistakes.rules.most), "1", "2", "3", *questions.alternatives(page)[:3]]
        for other in dict.fromkeys(others):
            if other == exams[0].answers[place]:
                continue
            cleared = mistakes.examples.keys() - ALWAYS_WRONG
            for exam in exams:
                answers = [*exam.answers[:place], other, *exam.answers[place + 1 :]]
                cleared = cleared and _not_made(cleared, answers, exam)
            for fault in cleared:
                mistakes.withdraw(fault)
                reason = _(
                    "How it plays may depend on the answer to {question}, which the examiner "
                    "had to guess. Give that answer, and it can be marked in full."
                ).format(question=quoted(page.prompt, 80))
    return reason


def _not_made(faults: set[Fault], answers: list[str], like: Exam) -> set[Fault]:
    """Which of these mistakes are not seen again with other answers."""
    if like.program.spent >= 1:
        return faults
    if not Play(like.program, answers, 0).latest.asking:
        return set()
    trial = Exam(like.program, answers, like.reader, Mistakes(like.rules), like.dice)

    def unseen() -> set[Fault]:
        kinds = {KIND_OF[fault] for fault in trial.mistakes.examples}
        return {fault for fault in faults if KIND_OF[fault] not in kinds}

    _explore.cover(trial, 1, 1)
    ours, theirs = ([pile or 0 for pile in one.openings] or [0] for one in (trial, like))
    if trial.lost or max(ours) < min(theirs) - like.rules.most:
        return set()  # it is some other game
    if unseen():
        probe(trial)
    if unseen():  # the mistake may need bad luck
        _explore.random_games(trial, GAMES, 1)
    return unseen()
