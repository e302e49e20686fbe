"""Runs a program as far as its next question, or its next line.

A browser's worker cannot wait for an answer without headers that school servers do not send. So
a pause ends the run, and the next job replays it from the start, silently and without sleeping.
"""

import builtins
import gc
import re
import sys
from collections.abc import Callable
from time import monotonic, sleep
from types import FrameType, ModuleType
from typing import Any, NoReturn

from matchwits._i18n import _
from matchwits._pupil import _world
from matchwits._pupil._faults import explain, frames_of, told
from matchwits._pupil._rewrite import FILE, GUARD, ROUND, Program
from matchwits._pupil._watch import Rounds, names_in, outwards, people

MOST_LINES = 10_000_000  # since the last answer
MOST_OUTPUT = 200_000  # characters since the last answer
KEPT = 12_000  # characters of the console
LOOK_UP_EVERY = 4096  # lines
PROGRESS_SECONDS = 0.2
EAGER_WRITES = 20  # shown at once, in case the next line never ends
SECONDS_A_LINE = 2e-6  # a replay must read the same times, so the clock counts lines
COLOUR_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")

Seen = dict[str, Any]


class Pause(BaseException):
    """Unwinds the program, once what it had got to has been noted."""


class Replay:
    """`steps` counts lines since the last answer: the pupil has seen `seen`, and wants `until`."""

    def __init__(self, job: dict[str, Any], progress: Callable[[Seen], object]) -> None:
        self.source: str = job["source"]
        self._job, self._progress = job, progress
        self._answers: list[tuple[str, float]] = job["answers"][::-1]
        self._time: float = job["began"]
        self._steps = self._printed = self._fresh_writes = 0
        self._console: list[dict[str, str]] = []
        self._news = ""
        self._result: Seen | None = None
        self._reported = monotonic()
        self._module = ModuleType("__main__")
        self._program = Program("")
        self._rounds = Rounds([])
        self._next_look = 1

    def run(self) -> Seen:
        names = vars(self._module)
        names |= {ROUND: self._round, GUARD: self._guard, "__file__": "program.py"}
        names |= {"exit": sys.exit, "quit": sys.exit}
        screen = _world.Screen(self._print)
        changes: list[_world.Change] = [
            (sys, "stdout", screen),
            (sys, "stderr", screen),
            (sys, "stdin", _world.Keyboard(self._input)),
            (builtins, "input", self._input),
            *_world.luck(self._job["seed"]),
            *_world.clock(self._now, self._sleep),
        ]
        ours, sys.modules["__main__"] = sys.modules["__main__"], self._module
        try:
            with _world.changed(changes):
                result = self._result = self._to_the_end()
                # Its leftovers must have their last words now, and not in the next run.
                self._rounds = Rounds([])
                names.clear()
                gc.collect()
        finally:
            sys.modules["__main__"] = ours
        return result

    def _to_the_end(self) -> Seen:
        outer = sys.gettrace()
        try:
            self._program = Program(self.source)
            self._rounds = Rounds(self._program.circuits)
            try:
                sys.settrace(self._enter)
                exec(self._program.code, vars(self._module))
            finally:
                sys.settrace(outer)
        except SystemExit as leaving:
            if isinstance(leaving.code, str):
                self._say("printed", leaving.code + "\n")
        except BaseException as fault:
            if not self._result and not self._answers:
                text, line = explain(fault, self.source)
                frames = [frame for frame, _line in frames_of(fault)]
                return self._seen("failed", frames) | {"fault": text, "line": line}
        if self._answers and not self._result:
            fault_text = _(
                "To wait for an answer, the workshop runs your program again from the start. "
                "This time it went a different way. Use only random for luck, and press Run."
            )
            return self._seen("failed", []) | {"fault": fault_text}
        return self._result or self._seen("finished", [])

    @property
    def _fresh(self) -> bool:
        """Whether the replay has caught up."""
        return not self._answers and self._steps >= self._job["seen"]

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        return self._line if frame.f_code.co_filename == FILE else None

    def _line(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            self._steps += 1
            self._rounds.lines_begun.add(frame.f_lineno)
            if self._steps >= self._next_look:
                self._look_up()
        return self._line

    def _look_up(self) -> None:
        until = None if self._answers else self._job["until"]
        if until and self._steps >= until:
            self._pause("running")
        if self._steps > MOST_LINES:
            self._give_up(_("It seems to go on for ever, so I stopped it."))
        self._next_look = min(self._steps + LOOK_UP_EVERY, until or MOST_LINES + 1)
        if monotonic() - self._reported > PROGRESS_SECONDS:
            self._report()

    def _round(self, circuit: int) -> None:
        self._rounds.begin(circuit, sys._getframe(1))

    def _guard(self) -> "Replay":
        if self._result:
            raise Pause
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *fault: object) -> None:
        self._guard()

    def _input(self, prompt: object = "", /) -> str:
        self._print(str(prompt))
        if not self._answers:
            self._pause("waiting")
        answer, when = self._answers.pop()
        self._time = max(when, self._now())
        self._steps = self._printed = 0
        self._next_look = 1
        self._say("typed", answer + "\n")
        return answer

    def _print(self, text: str) -> None:
        self._guard()
        self._printed += len(text)
        text = COLOUR_CODES.sub("", text[-KEPT:])
        self._say("printed", text)
        if self._printed > MOST_OUTPUT:
            self._give_up(_("It printed so much that I stopped it."))
        if self._fresh:
            self._news = (self._news + text)[-600:]
            self._fresh_writes += "\n" in text
            if "\n" in text and self._fresh_writes <= EAGER_WRITES:
                self._report()

    def _say(self, kind: str, text: str) -> None:
        if not self._console or self._console[-1]["kind"] != kind:
            self._console.append({"kind": kind, "text": ""})
        said = self._console[-1]
        said["text"] += text
        if len(said["text"]) > 2 * KEPT:
            said["text"] = said["text"][-KEPT - 1 :]

    def _now(self) -> float:
        return self._time + self._steps * SECONDS_A_LINE

    def _sleep(self, seconds: float, /) -> None:
        self._guard()
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self._time += seconds
        if self._fresh:
            if seconds + monotonic() - self._reported > PROGRESS_SECONDS / 2:
                self._report()
            sleep(seconds)

    def _report(self) -> None:
        if self._fresh and not self._result:
            self._progress(self._here("running"))
            self._reported = monotonic()

    def _give_up(self, why: str) -> NoReturn:
        seen = self._here("failed")
        hint = _("Find the loop that this line is in. What should end it?")
        self._result = self._result or seen | {"fault": told(why, hint, self.source, seen["line"])}
        raise Pause

    def _pause(self, state: str) -> NoReturn:
        self._result = self._result or self._here(state)
        raise Pause

    def _here(self, state: str) -> Seen:
        return self._seen(state, list(outwards(sys._getframe()))[::-1])

    def _seen(self, state: str, frames: list[FrameType]) -> Seen:
        console: list[dict[str, str]] = []
        for said in reversed(self._console):
            if (room := KEPT + 1 - sum(len(each["text"]) for each in console)) <= 0:
                break
            console.insert(0, said | {"text": said["text"][-room:]})
        names = names_in(frames[-1] if frames else vars(self._module))
        return {
            "state": state,
            "line": frames[-1].f_lineno if frames else None,
            "steps": self._steps,
            "console": console,
            "news": self._news,
            "scene": people(frames, self._program) | {"rounds": self._rounds.rows(), "now": names},
        }
