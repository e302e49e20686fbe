"""A pupil's Python, run in this very process. Only for a worker that the browser throws away.

The server must never import this module: the pupil's code can do whatever the process can.
"""

import sys
from collections.abc import Sequence
from types import FrameType
from typing import Any

from matchwits.examine.judging.console import examine_console
from matchwits.examine.judging.function import examine_function, lone_function, weights_of
from matchwits.examine.report.result import Report
from matchwits.examine.rules import Rules
from matchwits.examine.runners.program import Screen
from matchwits.examine.runners.teaching import checked_source
from matchwits.games import Nim
from matchwits.languages.python.harness import FILE, Message, Pupil, Stop, Typed

TURN_LINES = 1_000_000
TOTAL_LINES = 4_000_000
LINES_FOR_A_TURN = 150  # what starting a run or reading a screen costs, counted as lines


class PythonHere:
    """With no thread to park a program in, each answer replays it from the start."""

    def __init__(self, source: str) -> None:
        self.source = checked_source(source)
        self._pupil = Pupil(self.source, self._clock)
        self._lines = self._limit = self._seed = 0
        self._first_draws: Sequence[int] = ()
        self._typed: list[Typed] = []
        self._outer_trace = sys.gettrace()

    @property
    def spent(self) -> float:
        return self._lines / TOTAL_LINES

    def begin(self, seed: int, draws: Sequence[int] = ()) -> Screen:
        self._seed, self._first_draws, self._typed = seed, draws, []
        return self._replay()

    def answer(self, line: str, draws: Sequence[int] = (), *, peek: bool = False) -> Screen:
        self._typed.append((line, draws, peek))
        return self._replay()

    def call(self, name: str, pile: int, seed: int, draws: Sequence[int] = ()) -> Screen:
        return Screen.from_dict(self._pupil.call(name, pile, seed, draws))

    def _replay(self) -> Screen:
        to_type = self._typed[::-1]
        questions: list[Message] = []

        def ask(screen: Message) -> Typed:
            if to_type:
                return to_type.pop()
            questions.append(screen)
            raise Stop("ended", "")

        last = self._pupil.play(self._seed, self._first_draws, ask)
        if to_type:  # it went another way this time, so nothing it printed can be trusted
            return Screen("", "odd", "unrepeatable")
        return Screen.from_dict(questions[0] if questions else last)

    def _clock(self, running: bool) -> None:
        self._lines += LINES_FOR_A_TURN * running
        self._limit = self._lines + TURN_LINES
        sys.settrace(self._enter if running else self._outer_trace)

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        return self._count if frame.f_code.co_filename == FILE else None

    def _count(self, frame: FrameType, event: str, argument: object) -> Any:
        self._lines += 1
        if self._lines > self._limit:
            raise Stop("hung", "slow")
        return self._count


def examine_python(
    source: str,
    game: Nim,
    *,
    function: str | None = None,
    answers: Sequence[str] = (),
    pattern: str | None = None,
    seed: int = 0,
) -> Report:
    """As `examine_source`, for Python."""
    program, rules = PythonHere(source), Rules(game)
    function = function or lone_function(program.source)
    if function:
        return examine_function(program, function, rules, seed=seed)
    return examine_console(program, rules, answers=answers, pattern=pattern, seed=seed)


def tabulate_python(
    source: str, game: Nim, *, function: str = "choose", seed: int = 0
) -> dict[int, dict[int, int]]:
    """As `tabulate`, for a Python function."""
    return weights_of(PythonHere(source), function, Rules(game), seed=seed)
