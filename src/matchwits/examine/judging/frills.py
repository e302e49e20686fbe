"""Checks the friendly host's frills; the rest of the examiner looks only at the game."""

import re
from itertools import cycle, islice

from matchwits._i18n import _
from matchwits.examine.runners.program import Console, ScreenState

VISITOR = ("YES", "THIRTY", "17")
ROW_OF_17 = re.compile(r"(\S)(?<!\1\1)(?<!\1 \1)(?: ?\1){16}(?! ?\1)")


def missing_frill(program: Console) -> str:
    """Plays three games with the answers rotated, so that the pile question gets each one."""
    drawn = False
    for first in range(len(VISITOR)):
        screen = program.begin(0)
        if screen.state is ScreenState.CRASHED:
            return ""  # the examiner says what is wrong
        for answer in islice(cycle(VISITOR), first, first + 15):
            if not screen.asking:
                break
            screen = program.answer(answer)
            if screen.state is ScreenState.CRASHED:
                return _(
                    "I answered {answer} to one of its questions, and it stopped: {error}"
                ).format(answer=answer, error=screen.error)
            drawn |= bool(ROW_OF_17.search(screen.text))
    if drawn:
        return ""
    return _(
        "I tried to ask for a pile of 17, but I never saw a row of 17 sticks. "
        "Does it ask how big the pile is? Does it draw the sticks?"
    )
