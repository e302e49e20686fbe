"""What can be saved of a student's learner: its memory, and any other plain attributes."""

import json
from contextlib import suppress
from typing import Any

from matchwits._i18n import _, quoted, together
from matchwits.errors import LearnerError
from matchwits.learners.table import ValueTable
from matchwits.learners.trainee import Trainee
from matchwits.parsing.stored import bad_part


def check_memory(learner: Trainee) -> None:
    if isinstance(memory := learner.memory, dict) and _is_plain(memory):
        return
    entries = memory.items() if isinstance(memory, dict) else ()
    odd = next((f"{k!r}: {v!r}" for k, v in entries if not _is_plain({k: v})), memory)
    problem = _(
        "{name} cannot be saved, because self.memory holds {odd}. It must be a dict of numbers, "
        "text, lists and dicts, whose keys are text, such as self.key(position). "
        "For NumPy's numbers and arrays, use .tolist()."
    )
    raise LearnerError(problem.format(name=type(learner).__name__, odd=quoted(odd, 60)))


def attributes_of(learner: Trainee) -> dict[str, Any]:
    return {name: value for name, value in _extras(learner).items() if _is_plain(value)}


def restore(learner: Trainee, attributes: dict[str, Any]) -> None:
    ours = _ours(learner)
    for name, value in attributes.items():
        now = getattr(learner, name, None)
        if name in ours or callable(now):
            raise bad_part("attributes")
        if isinstance(now, dict) and isinstance(value, dict) and name in vars(learner):
            now.clear()  # so that a defaultdict or a Counter stays one
            now.update(value)
        elif isinstance(now, tuple) and isinstance(value, list):
            vars(learner)[name] = tuple(value)
        else:
            vars(learner)[name] = value


def check_nothing_is_lost(learner: Trainee, reopened: Trainee) -> None:
    """An attribute that could not be saved may be only a tool, or may be what it has learned."""
    others = [f"self.{name}" for name, value in _extras(learner).items() if not _is_plain(value)]
    position = learner.game.start
    while others and (scores := learner.move_scores(position)):
        if reopened.move_scores(position) != scores:
            problem = _(
                "{name} cannot be saved, because a file cannot hold {others}. Keep what it learns "
                "in self.memory, under keys that are text, such as self.key(position)."
            )
            raise LearnerError(problem.format(name=type(learner).__name__, others=together(others)))
        position = learner.game.after(position, max(scores, key=scores.__getitem__))


def _ours(learner: Trainee) -> set[str]:
    return {*vars(ValueTable(learner.game, 0)), *dir(ValueTable), *learner.settings}


def _extras(learner: Trainee) -> dict[str, Any]:
    ours = _ours(learner)
    return {name: value for name, value in vars(learner).items() if name not in ours}


def _is_plain(value: object) -> bool:
    with suppress(TypeError, ValueError, RecursionError):
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
        return _keys_are_text(value)
    return False


def _keys_are_text(value: object) -> bool:
    """JSON would turn the key 1 into "1", which the learner would not find again."""
    if isinstance(value, dict):
        return all(isinstance(key, str) and _keys_are_text(each) for key, each in value.items())
    return not isinstance(value, list | tuple) or all(map(_keys_are_text, value))
