"""The combinations of a sweep's settings, and what to call each."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from matchwits._i18n import _
from matchwits.errors import TooBigError
from matchwits.learning import Rule
from matchwits.players import Player

MOST_SETUPS = 64

Vary = Mapping[str, Sequence[Any]]
Combination = tuple[str, dict[str, Any]]  # with its label


def combinations(vary: Vary) -> list[Combination]:
    """Each combination of the settings, with a label that names those that differ."""
    lists = _lists(vary)
    named = [key for key, values in lists.items() if len(values) > 1] or ["against"]
    return [(_label(named, {"against": "random"} | each), each) for each in _product(lists)]


def learner_combinations(
    vary: Vary, about: Callable[[Any], tuple[str, Collection[str]]]
) -> list[Combination]:
    """The same, but a setting that only some of the learners have is given only to them.

    `about` gives the name and the settings of each value of "learner".
    """
    lists, found = _lists(vary), list[Combination]()
    kinds = [(each, *about(each)) for each in lists.pop("learner")]
    somebody_has = {key for _each, _name, has in kinds for key in has}
    names = [name for _each, name, _has in kinds]
    for number, (each, name, has) in enumerate(kinds):
        own = {key: lists[key] for key in lists if key in has or key not in somebody_has}
        named = [key for key, values in own.items() if len(values) > 1]
        name += f" {names[: number + 1].count(name)}" if names.count(name) > 1 else ""
        for settings in _product(own):
            label = ", ".join(filter(None, [name, _label(named, settings)]))
            found.append((label, settings | {"learner": each}))
    _check_count(len(found))
    return found


def _lists(vary: Vary) -> dict[str, Sequence[Any]]:
    return {
        key: values if isinstance(values, Sequence) and not isinstance(values, str) else [values]
        for key, values in vary.items()
    }


def _product(lists: Vary) -> list[dict[str, Any]]:
    _check_count(prod(map(len, lists.values())))
    return [dict(zip(lists, values, strict=True)) for values in product(*lists.values())]


def _check_count(count: int) -> None:
    if not 0 < count <= MOST_SETUPS:
        problem = _("A sweep must have from 1 to {most} combinations.")
        raise TooBigError(problem.format(most=MOST_SETUPS))


def _label(named: list[str], settings: dict[str, Any]) -> str:
    return ", ".join(f"{key.replace('_', '-')} {_word(settings[key])}" for key in named)


def _word(value: object) -> str:
    if isinstance(value, Player | Rule):
        return value.name
    return ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value).strip()
