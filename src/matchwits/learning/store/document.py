"""What a machine's file and a learner's file share: JSON with a format and a version."""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from matchwits._files import FilePath, read_text
from matchwits._i18n import N_, _
from matchwits._random import STATES
from matchwits.errors import MachineFileError, MatchwitsError
from matchwits.parsing.stored import bad_part, read_part

MACHINE, LEARNER = "matchwits-machine", "matchwits-learner"
BIGGEST_FILE = 50_000_000
FOREIGN = {
    MACHINE: N_("{file} is not a Matchwits machine file."),
    LEARNER: N_("{file} is not a Matchwits learner file."),
}
MISPLACED = {
    MACHINE: N_(
        "{file} holds a machine with a full set of boxes, not a learner. Open it in My machines, "
        "with a command and no --learner, or with matchwits.load."
    ),
    LEARNER: N_(
        "{file} holds a learner, not a machine with a full set of boxes. Open it on the Learners "
        "page, with train, play, show or experiment, or with matchwits.learners.load."
    ),
}


def parse(text: str, source: str, form: str, newest: int) -> dict[str, Any]:
    try:
        document = json.loads(text, parse_float=_number)
        json.dumps(document, ensure_ascii=False).encode()  # half a character could not be saved
    except (ValueError, RecursionError) as error:
        if form in text[:200]:
            problem = _(
                "{file} is damaged: it is cut short, or is not JSON at line {line}. Try a backup."
            )
            line = getattr(error, "lineno", 1)
            raise MachineFileError(problem.format(file=source, line=line)) from None
        document = None
    found = document.get("format") if isinstance(document, dict) else None
    if found != form:
        raise MachineFileError(_(MISPLACED.get(str(found), FOREIGN[form])).format(file=source))
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise MachineFileError(
            _("{file} is damaged: its version is not a number.").format(file=source)
        )
    if version > newest:
        problem = _("{file} is from a newer Matchwits (format {version}). Upgrade to open it.")
        raise MachineFileError(problem.format(file=source, version=version))
    return dict(document)


def _number(text: str) -> float:
    """Some programs write 1 back as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def holds_learner(text: str) -> bool:
    return bool(re.search(rf'"format"\s*:\s*"{LEARNER}"', text))


def is_custom(document: dict[str, Any]) -> bool:
    game = document.get("game")
    return isinstance(game, dict) and game.get("kind") == "custom"


def random_state(parent: Any) -> int:
    with suppress(ValueError):
        state = int(read_part(parent, "random", str), 16)
        if 0 < state < STATES:
            return state
    raise bad_part("random")


def line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def block(lines: Iterable[str], brackets: str) -> str:
    return brackets[0] + "\n  " + ",\n  ".join(lines) + "\n " + brackets[1]


def laid_out(document: dict[str, Any], tall: Iterable[str], **written: str) -> str:
    """A line for each part, and for each entry of the `tall` ones. `written` are JSON already."""
    parts = {
        key: block((f"{line(k)}: {line(v)}" for k, v in value.items()), "{}")
        if key in tall and value
        else line(value)
        for key, value in document.items()
    }
    lines = (f" {line(key)}: {part}" for key, part in (parts | written).items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def check_place(path: FilePath, check_text: Callable[[str, str], object]) -> None:
    """Refuse, before any work is done, a file that a save must not or could not replace."""
    target = Path(path)
    try:
        if target.is_dir() or not target.resolve().parent.is_dir():
            raise MatchwitsError(
                _("Cannot write {path}. Name a file in a folder that exists.").format(path=path)
            )
        occupied = target.is_file() and target.stat().st_size
    except OSError:
        return  # the write itself will name the cause
    try:
        if occupied:
            check_text(read_text(path, BIGGEST_FILE), str(path))
    except MatchwitsError as error:
        advice = _("It has not been overwritten: save under another name.")
        raise MachineFileError(f"{error} {advice}") from None
