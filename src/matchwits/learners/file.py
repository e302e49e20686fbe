"""The learner file: versioned JSON, checked on load. docs/file-format.md describes it."""

import base64
import json
import re
import struct
from contextlib import suppress
from typing import Any

from matchwits._files import FilePath, read_text, write_atomically
from matchwits._i18n import _, quoted, together
from matchwits.catalogue import describe, rebuild
from matchwits.errors import LearnerError, MachineFileError, MatchwitsError, TooBigError
from matchwits.games import Game
from matchwits.learners.kinds import LEARNERS, make
from matchwits.learners.table import ValueTable
from matchwits.learners.trainee import MOST_SEEN, Trainee, savers
from matchwits.learning.store.document import (
    BIGGEST_FILE,
    LEARNER,
    check_place,
    is_custom,
    laid_out,
    parse,
    random_state,
)
from matchwits.parsing.settings import read_seed
from matchwits.parsing.stored import bad_part, is_tally, read_part

VERSION = 1
OWN = "own"


def save(learner: Trainee, path: FilePath) -> None:
    check_replaceable(path)
    write_atomically(path, dumps(learner).encode())


savers.append(save)


def load(
    path: FilePath, *, game: Game[Any] | None = None, learner: type[Trainee] | None = None
) -> Trainee:
    """Open a learner file. It never names code, so pass a `game` or `learner` of your own."""
    return loads(read_text(path, BIGGEST_FILE), str(path), game, learner)


def holds_learner(text: str) -> bool:
    return bool(re.search(rf'"format"\s*:\s*"{LEARNER}"', text))


def check_replaceable(path: FilePath) -> None:
    def check(text: str, source: str) -> None:
        document = parse(text, source, LEARNER, VERSION)
        if not is_custom(document) and document.get("learner") != OWN:
            loads(text, source)

    check_place(path, check)


def dumps(learner: Trainee) -> str:
    kind, seen = type(learner), learner._seen
    own = kind not in LEARNERS.values()
    if own:
        _check_memory(learner)
    marks = struct.pack(f">{len(seen or ())}I", *sorted(seen or ()))
    document = {
        "format": LEARNER,
        "version": VERSION,
        **({"learner": OWN, "class": kind.__name__} if own else {"learner": kind.name}),
        "game": describe(learner.game).stored(),
        "settings": learner.settings,
        "seed": str(learner.seed),  # text, as JavaScript would round a big number
        "random": f"{learner.random.state:x}",
        "record": learner.record,
        "memory": learner.memory,
        "seen": None if seen is None else base64.b64encode(marks).decode(),
    }
    text = laid_out(document, ("memory",))
    if len(text.encode()) > BIGGEST_FILE:
        problem = _("This learner is too big to save: a file holds {most} MB.")
        raise TooBigError(problem.format(most=BIGGEST_FILE // 1_000_000))
    if own:
        _check_nothing_is_left_out(learner, text)
    return text


def _check_memory(learner: Trainee) -> None:
    with suppress(TypeError, ValueError, RecursionError):
        json.dumps(learner.memory, allow_nan=False, ensure_ascii=False).encode()
        if isinstance(learner.memory, dict) and _keys_are_text(learner.memory):
            return
    problem = _(
        "{name} cannot be saved. Its self.memory must be a dict of numbers, text, lists and "
        "dicts, whose keys are text, such as self.key(position)."
    )
    raise LearnerError(problem.format(name=type(learner).__name__))


def _keys_are_text(value: object) -> bool:
    """JSON would turn the key 1 into "1", which the learner would not find again."""
    if isinstance(value, dict):
        return all(isinstance(key, str) and _keys_are_text(each) for key, each in value.items())
    return not isinstance(value, list | tuple) or all(map(_keys_are_text, value))


def _check_nothing_is_left_out(learner: Trainee, text: str) -> None:
    """A student's learner may keep what it learns outside `memory`. Then its file plays worse."""
    usual = {*vars(ValueTable(learner.game, 0)), *learner.settings}
    if not (others := [f"self.{name}" for name in vars(learner) if name not in usual]):
        return
    game, twin = learner.game, loads(text, "", learner.game, type(learner))
    position = game.start
    while scores := learner.move_scores(position):
        if twin.move_scores(position) != scores:
            problem = _(
                "{name} cannot be saved, because only self.memory goes in the file. Keep what it "
                "learns there, not in {others}."
            )
            raise LearnerError(problem.format(name=type(learner).__name__, others=together(others)))
        position = game.after(position, max(scores, key=scores.__getitem__))


def loads(
    text: str, source: str = "", game: Game[Any] | None = None, kind: type[Trainee] | None = None
) -> Trainee:
    source = source or _("That file")
    document = parse(text, source, LEARNER, VERSION)
    name = str(document.get("learner"))
    words = {"file": source, "saved": quoted(document.get("class") if name == OWN else name)}
    if is_custom(document) and game is None:
        problem = _(
            "{file} is for a game of your own, {title}. Name its code on the command line, "
            "with --game FILE.py:CLASS, or in Python with load(path, game=...)."
        )
        title = quoted(document["game"].get("title", ""))
        raise MachineFileError(problem.format(title=title, **words))
    if name == OWN and (kind is None or kind in LEARNERS.values()):
        problem = _(
            "{file} is for a learner of your own, {saved}. Name its code on the command line, "
            "with --learner FILE.py:CLASS, or in Python with load(path, learner=...)."
        )
        raise MachineFileError(problem.format(**words))
    if name in LEARNERS and kind not in (None, LEARNERS[name]):
        problem = _("{file} holds the learner {saved}, and cannot become another kind.")
        raise MachineFileError(problem.format(**words))
    try:
        if name != OWN and name not in LEARNERS:
            raise bad_part("learner")
        return _learner(document, kind or LEARNERS[name], game)
    except LearnerError:
        raise
    except MatchwitsError as error:
        problem = _("{file} is damaged. {problem}")
        raise MachineFileError(problem.format(problem=error, **words)) from None


def _learner(document: dict[str, Any], kind: type[Trainee], game: Game[Any] | None) -> Trainee:
    game = rebuild(read_part(document, "game", dict), game)
    learner = make(kind, game, read_seed(read_part(document, "seed", str)))
    settings, record = read_part(document, "settings", dict), read_part(document, "record", dict)
    memory, built_in = read_part(document, "memory", dict), kind in LEARNERS.values()
    if settings.keys() != learner.settings.keys() or None in settings.values():
        raise bad_part("settings")
    learner.adjust(**settings)
    if built_in:
        memory = {key: learner._read_entry(entry) for key, entry in memory.items()}
    if not all(map(is_tally, record.values())):
        raise bad_part("record")
    learner.memory.update(memory)
    learner._tallies = record
    learner.random.state = random_state(document)
    learner._seen = None if document.get("seen", "") is None else _marks(document)
    return learner


def _marks(document: dict[str, Any]) -> set[int]:
    try:
        packed = base64.b64decode(read_part(document, "seen", str), validate=True)
        return set(struct.unpack(f">{min(MOST_SEEN, len(packed) // 4)}I", packed))
    except (ValueError, struct.error):
        raise bad_part("seen") from None
