"""The few statements of NME (NeedMoreEasy) that its Nim tutorial uses."""

import operator
import re
from dataclasses import dataclass
from itertools import islice

from matchwits.languages import _limits
from matchwits.languages._chance import Below
from matchwits.languages._errors import ProgramError
from matchwits.languages._run import Run, check_length
from matchwits.languages._text import _, lines_of, nearest, plain_marks, short, to_digits, to_number

COMPILER = "https://github.com/needmoretruth/needmoreeasy"
NUMBER = re.compile(r"[-+]?[0-9]+")
TOO_BIG = 10**_limits.NME_DIGITS
COMPARISONS = {"equals": operator.eq, "less": operator.lt, "greater": operator.gt}

# X is the name that changes, A and B are numbers or names, and T is any text.
FORMS = {
    "remainder": "set X to the remainder of A divided by B",
    "random": "set X to random number from A to B",
    "set": "set X to A",
    "show": "show T",
    "ask": "ask number X T",
    "add": "add A to X",
    "subtract": "subtract A from X",
    "equals": "if A equals B",
    "less": "if A is less than B",
    "greater": "if A is greater than B",
    "repeat": "repeat forever",
    "stop": "stop",
    "skip": "skip",
    "end": "end",
}
_PARTS = {
    "X": r"(?P<name>[^\W\d]\w*)",
    "A": r"(?P<a>[-+]?[0-9]+|[^\W\d]\w*)",
    "B": r"(?P<b>[-+]?[0-9]+|[^\W\d]\w*)",
    "T": r"(?P<text>\S.*)",
}
_PATTERNS = {
    kind: re.compile(" +".join(_PARTS.get(word, word) for word in form.split()), re.IGNORECASE)
    for kind, form in FORMS.items()
}


@dataclass
class Statement:
    kind: str
    line: int
    name: str = ""
    values: tuple[int | str, ...] = ()
    text: str = ""
    partner: int = 0  # a block's end; or the beginning, for end, stop and skip
    begins_round: bool = False


def _at(line: int | None) -> str:
    return _("This is line {line} of the file.").format(line=line) if line else ""


def _refusal(line: int, message: str, hint: str) -> ProgramError:
    return ProgramError(message, hint, line, _at(line))


def _too_big() -> tuple[str, str]:
    return (
        _("A number has more than {limit:,} digits.").format(limit=_limits.NME_DIGITS),
        _("Look for a number that grows and grows."),
    )


def _unset(name: str, known: set[str]) -> tuple[str, str]:
    guess = nearest(name.lower(), known - {name})
    return (
        _("“{name}” has no value yet.").format(name=short(name)),
        _("Did you mean “{name}”?").format(name=guess)
        if guess
        else _("Give it one first, like this: set {name} to 0").format(name=short(name)),
    )


def _statement(text: str, line: int) -> Statement:
    for kind, pattern in _PATTERNS.items():
        if match := pattern.fullmatch(text if kind in ("show", "ask") else plain_marks(text)):
            parts = match.groupdict()
            words = [parts[key] for key in "ab" if key in parts]
            if any(len(word) > _limits.NME_DIGITS and NUMBER.fullmatch(word) for word in words):
                raise _refusal(line, *_too_big())
            values = tuple(to_number(word) if NUMBER.fullmatch(word) else word for word in words)
            return Statement(kind, line, parts.get("name", ""), values, parts.get("text", ""))
    first = nearest(text.split()[0].lower(), {form.split()[0] for form in FORMS.values()})
    like = " / ".join(form for form in FORMS.values() if form.split()[0] == first)
    hint = _(
        "Matchwits runs only a small part of NME. For the rest, use the real compiler: {address}"
    ).format(address=COMPILER)
    if like:
        hint = _("Try this shape: {shapes}. {advice}").format(shapes=like, advice=hint)
    raise _refusal(line, _("I cannot run “{text}”.").format(text=short(text, 60)), hint)


def read(source: str) -> list[Statement]:
    check_length(source)
    program: list[Statement] = []
    blocks: list[int] = []
    loops: list[int] = []
    known: set[str] = set()
    for line, text in enumerate(lines_of(source), 1):
        if not text or text.startswith("#"):
            continue
        statement = _statement(text, line)
        here = len(program)
        program.append(statement)
        if statement.name and statement.kind not in ("add", "subtract"):
            known.add(statement.name)
        if statement.kind == "show" and statement.text in known:
            statement.values = (statement.text,)
        elif statement.kind in COMPARISONS:
            blocks.append(here)
        elif statement.kind == "repeat":
            statement.begins_round = not loops
            blocks.append(here)
            loops.append(here)
        elif statement.kind in ("stop", "skip"):
            if not loops:
                raise _refusal(
                    line,
                    _("“{word}” is not inside a loop.").format(word=statement.kind),
                    _("Put it between “repeat forever” and that loop's “end”."),
                )
            statement.partner = loops[-1]
        elif statement.kind == "end":
            if not blocks:
                raise _refusal(
                    line,
                    _("This “end” has nothing to close."),
                    _("Each “if” and each “repeat forever” needs just one “end”."),
                )
            statement.partner = blocks.pop()
            program[statement.partner].partner = here
            if loops and loops[-1] == statement.partner:
                loops.pop()
    if blocks:
        raise _refusal(
            program[blocks[-1]].line,
            _("This block has no “end”."),
            _("Each “if” and each “repeat forever” needs just one “end”."),
        )
    return program


class NmeRun(Run):
    def __init__(self, source: str, below: Below) -> None:
        super().__init__()
        self._program = read(source)
        self._below = below
        self._values: dict[str, int] = {}
        self._next = 0
        self._current: Statement | None = None
        self._round_ends = 0  # the line on which the latest round's loop ends

    def names(self) -> dict[str, str]:
        return {name: to_digits(value) for name, value in self._values.items()}

    def _tick(self) -> None:
        # Arriving at a line is a step of its own, so that Step can pause before the line runs.
        if self._current:
            statement, self._current = self._current, None
            self._obey(statement)
        elif self._next < len(self._program):
            self._current = self._program[self._next]
            self._next += 1
            self.line = self._current.line
            self._lines_begun += 1
        else:
            self.state = "finished"

    def _obey(self, statement: Statement) -> None:
        kind, name = statement.kind, statement.name
        values = [self._value(value) for value in statement.values]
        if kind in COMPARISONS:
            if not COMPARISONS[kind](*values):
                self._next = statement.partner + 1
        elif kind == "repeat":
            if statement.begins_round:
                self._new_round(statement)
        elif kind in ("end", "skip"):
            if self._program[statement.partner].kind == "repeat":
                self._next = statement.partner
        elif kind == "stop":
            self._next = self._program[statement.partner].partner + 1
        elif kind == "show":
            self._write((to_digits(values[0]) if values else statement.text) + "\n")
        elif kind == "ask":
            self._write(statement.text + " ")
            self.state = "waiting"
        elif kind in ("add", "subtract"):
            self._store(name, self._value(name) + (values[0] if kind == "add" else -values[0]))
        else:
            self._set(name, self._work_out(kind, *values))

    def _work_out(self, kind: str, a: int, b: int = 0) -> int:
        if kind == "remainder":
            if b == 0:
                raise ProgramError(_("I cannot divide by 0."), _("Check the number after “by”."))
            return a % b
        if kind == "random":
            if a > b:
                raise ProgramError(
                    _("There are no numbers from {low} up to {high}.").format(
                        low=short(to_digits(a)), high=short(to_digits(b))
                    ),
                    _("The smaller number goes first."),
                )
            return a + self._below(b - a + 1)
        return a

    def _value(self, value: int | str) -> int:
        if isinstance(value, str):
            if value not in self._values:
                raise ProgramError(*_unset(value, set(self._values)))
            value = self._values[value]
        self._owed += value.bit_length() // 64
        return value

    def _store(self, name: str, value: int) -> None:
        if abs(value) >= TOO_BIG:
            raise ProgramError(*_too_big())
        self._values[name] = value

    def _set(self, name: str, value: int) -> None:
        self._store(name, value)
        if (self.line or 0) < self._round_ends:
            self._note(name, to_digits(value))

    def _new_round(self, loop: Statement) -> None:
        self._round_ends = self._program[loop.partner].line
        self._begin_round()
        for name in islice(self._values, _limits.COLUMNS):
            self._owed += 1
            self._note(name, to_digits(self._value(name)))

    def _receive(self, text: str) -> None:
        statement = self._program[self._next - 1]
        text = plain_marks(text)
        if NUMBER.fullmatch(text) and len(text) <= _limits.NME_DIGITS:
            self._set(statement.name, to_number(text))
        else:
            self._write(_("Please type a whole number, such as 2.") + "\n")
            self._obey(statement)

    def _runaway(self) -> ProgramError:
        return ProgramError(
            _("This program seems to go on for ever, so I stopped it."),
            _("A “repeat forever” loop ends only when it reaches “stop”."),
        )

    def _place(self) -> str:
        return _at(self.line)
