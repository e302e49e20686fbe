"""Surveys the names in each package's `__all__`, and the commands."""

import dataclasses
import dis
import importlib
import inspect
import json
import pkgutil
import re
from collections.abc import Iterator, Mapping
from enum import Enum
from itertools import pairwise
from typing import Any, get_args

import click

import matchwits
from matchwits.cli import main
from matchwits.games import Game
from matchwits.players import Player, Referee

Kind = inspect.Parameter


def packages() -> dict[str, Any]:
    found = pkgutil.iter_modules(matchwits.__path__, "matchwits.")
    names = ["matchwits", *(each.name for each in found if "._" not in each.name)]
    return {name: m for name in names if hasattr(m := importlib.import_module(name), "__all__")}


def public() -> Iterator[tuple[str, Any]]:
    for package, module in packages().items():
        for name in sorted(module.__all__):
            yield f"{package}.{name}", getattr(module, name)


def classes() -> dict[str, type]:
    """With those that the library's page shows being returned, though they have no public name."""
    referee = Referee(matchwits.Nim(6), "smart", "smart", seed=1)
    returned = {
        f"what Referee.{method} returns": type(getattr(referee, method)())
        for method in ("advance", "advice", "call")
    }
    return {name: each for name, each in public() if inspect.isclass(each)} | returned


def members_of(kind: type) -> list[str]:
    """Methods, properties, fields and whatever is set on `self`, with those inherited from us."""
    found = set(kind.__members__) if issubclass(kind, Enum) else set()
    for base in kind.__mro__:
        if base.__module__.startswith("matchwits"):
            found |= {*vars(base), *inspect.get_annotations(base)}
            for method in filter(inspect.isfunction, vars(base).values()):
                found |= _set_on_self(method)
    return sorted(name for name in found if name[0] != "_" or name == "_repr_svg_")


def _set_on_self(function: Any) -> set[str]:
    return {
        step.argval
        for before, step in pairwise(dis.get_instructions(function))
        if step.opname == "STORE_ATTR" and _last(before.argval) == "self"
    }


def _last(loaded: Any) -> Any:
    """Python 3.13 may load two variables in one instruction."""
    return loaded[-1] if isinstance(loaded, tuple) and loaded else loaded


def members() -> dict[str, list[str]]:
    found = {name: sorted(module.__all__) for name, module in packages().items()}
    bases = {n: c for n, c in classes().items() if " " not in n}
    bases |= {kind.__name__: kind for kind in (str, tuple, Exception, ValueError)}
    for name, kind in classes().items():
        found[name] = members_of(kind)
        if " " not in name:
            inherits = {n.split(".")[-1] for n, base in bases.items() if base in kind.__mro__[1:]}
            found[name] += [f"base {base}" for base in sorted(inherits)]
        if issubclass(kind, Enum):
            found[name] += [f"{each.name}={each.value}" for each in kind]
    return found


def abstract_members() -> dict[str, list[str]]:
    """What a user's subclass has to define."""
    return {kind.__name__: sorted(kind.__abstractmethods__) for kind in (Game, Player)}


def signatures() -> dict[str, list[str]]:
    functions = {name: each for name, each in public() if inspect.isfunction(each)}
    for name, kind in classes().items():
        if " " not in name and not issubclass(kind, Enum) and _has_constructor(kind):
            functions[name] = kind
        for member in members_of(kind):
            method = getattr(kind, member, None)
            if inspect.isfunction(method) or inspect.ismethod(method):
                functions[f"{name}.{member}"] = method
    found = {name: signature(each) for name, each in sorted(functions.items())}
    # What needs a private argument is not for users to call.
    return {n: s for n, s in found.items() if not any(re.fullmatch(r"_\w+", p) for p in s)}


def _has_constructor(kind: type) -> bool:
    """Other than one inherited from `str` or `Exception`."""
    written = any(map(inspect.isfunction, (kind.__new__, kind.__init__)))
    return written or kind.__new__ is object.__new__


def signature(function: Any) -> list[str]:
    found: list[str] = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is Kind.KEYWORD_ONLY and not {"*", "*args"} & set(found):
            found.append("*")
        if each.kind is Kind.VAR_POSITIONAL:
            found.append("*args")
        elif each.kind is Kind.VAR_KEYWORD:
            found.append("**kwargs")
        elif each.default is Kind.empty:
            found.append(each.name)
        elif not each.name.startswith("_"):
            found.append(f"{each.name}={_default(each.default)}")
        if each.kind is Kind.POSITIONAL_ONLY:
            found = [*(text for text in found if text != "/"), "/"]
    return found


def _default(value: Any) -> str:
    """An enum is written as its text, since users cannot tell them apart."""
    return json.dumps(value, default=lambda other: "...").replace('"', "'")


def constants() -> dict[str, list[Any]]:
    found = {}
    for name, value in public():
        if isinstance(value, tuple | Mapping) or get_args(value):
            found[name] = [getattr(each, "id", each) for each in get_args(value) or value]
    for name, rule in matchwits.RULES.items():
        found[f"matchwits.RULES[{name}]"] = json.loads(json.dumps(dataclasses.astuple(rule)))
    return found


def commands() -> dict[str, list[str]]:
    """Each as a signature: its arguments by place, then its options by name."""
    context, found = click.Context(main), {}
    for name in main.list_commands(context):
        arguments, options = [], []
        for each in main.get_command(context, name).params:
            if isinstance(each, click.Option):
                takes = "flag" if each.is_flag else "values" if each.multiple else "value"
                flags = each.opts + each.secondary_opts
                options += [flag if each.required else f"{flag}={takes}" for flag in flags]
            elif each.nargs == -1:
                arguments.append("*args")
            else:
                arguments.append(each.name if each.required else f"{each.name}=optional")
        rest = "*args" if "*args" in arguments else "*"
        found[name] = [*(a for a in arguments if a != rest), "/", rest, *sorted(options)]
    return found
