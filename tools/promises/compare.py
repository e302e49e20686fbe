"""Which changes keep a promise. Each rule returns what is wrong, or nothing."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from tools.promises import names, replies, results

PROMISED = Path(__file__).parents[2] / "tests" / "fixtures" / "promised.json"


def may_grow(old: list[str], new: list[str]) -> list[str]:
    """A JSON key that was seen only as null may hold anything."""
    kept = {*new, *(each.partition(": ")[0] for each in new)}
    return [f"has lost {each}" for each in old if each not in kept]


def may_shrink(old: list[str], new: list[str]) -> list[str]:
    return [f"now demands {each}" for each in new if each not in old]


def may_grow_at_the_end(old: list[Any], new: list[Any]) -> list[str]:
    return same(old, new[: len(old)])


def same(old: Any, new: Any) -> list[str]:
    return [] if old == new else [f"was {old}, and is {new}"]


class Parameter(NamedTuple):
    place: int | None  # None if it can only be named
    can_be_named: bool
    default: str | None


def parameters(signature: list[str]) -> dict[str, Parameter]:
    """From a signature as Python writes it: ["a", "/", "b=1", "*", "c", "**"]."""
    found: dict[str, Parameter] = {}
    positional = True
    for index, text in enumerate(signature):
        name, equals, default = text.partition("=")
        if name.startswith("*"):
            positional = False
        elif name != "/":
            place = len(found) if positional else None
            found[name] = Parameter(
                place, "/" not in signature[index:], default if equals else None
            )
    return found


def takes_old_calls(old: list[str], new: list[str]) -> list[str]:
    before, now = parameters(old), parameters(new)
    by_place = {each.place: name for name, each in now.items()}
    wrong = [f"has lost {rest}" for rest in ("*args", "**kwargs") if rest in set(old) - set(new)]
    for name, was in before.items():
        each = now.pop(name if was.can_be_named else by_place.get(was.place, ""), None)
        if each is None:
            wrong.append(f"has lost {name}")
        elif was.place not in (None, each.place) or was.can_be_named > each.can_be_named:
            wrong.append(f"has moved {name}")
        elif was.default not in (None, each.default):
            wrong.append(f"has changed {name}={was.default}")
    for name, each in now.items():
        if each.default is None:
            wrong.append(f"now demands {name}")
        elif each.place is not None and "*args" in old:
            wrong.append(f"has put {name} before *args")
    return wrong


class Section(NamedTuple):
    survey: Callable[[], dict[str, Any]]
    rule: Callable[[Any, Any], list[str]]


SECTIONS = {
    "members": Section(names.members, may_grow),
    "signatures": Section(names.signatures, takes_old_calls),
    "abstract": Section(names.abstract_members, may_shrink),
    "constants": Section(names.constants, may_grow_at_the_end),
    "commands": Section(names.commands, takes_old_calls),
    "command json": Section(replies.of_commands, may_grow),
    "page json": Section(replies.of_pages, may_grow),
    "server json": Section(replies.of_the_server, may_grow),
    "routes": Section(replies.routes, may_grow),
    "boxes": Section(results.boxes, same),
    "training": Section(results.training, same),
    "other results": Section(results.others, same),
}


def broken(section: str, promised: dict[str, Any], now: dict[str, Any]) -> list[str]:
    rule = SECTIONS[section].rule
    return [
        f"{name} {fault}"
        for name, old in promised.items()
        for fault in (rule(old, now[name]) if name in now else ["has gone"])
    ]
