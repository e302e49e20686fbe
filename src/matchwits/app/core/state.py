"""A page's state: a dataclass, kept by the browser as versioned JSON, and checked on return."""

import json
from collections.abc import Callable
from dataclasses import asdict, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from matchwits._i18n import _
from matchwits._word import Word
from matchwits.errors import MatchwitsError

S = TypeVar("S")

VERSION = 1


class StorageError(MatchwitsError):
    """What the browser had stored cannot be opened. It is left as it is."""

    part = "state"


class StoredMachineError(StorageError):
    part = "machine"


def write_state(state: Any, wanted: Callable[[str], bool] = bool) -> str:
    """`wanted` chooses among its fields, by name."""
    chosen = {name: value for name, value in asdict(state).items() if wanted(name)}
    return json.dumps({"version": VERSION, **chosen}, separators=(",", ":"))


def read_state(kind: type[S], text: str | None) -> S:
    """A field that is absent gets its default, so a later release can add fields."""
    if not text:
        return kind()
    try:
        stored = json.loads(text)
        if stored["version"] <= VERSION:
            state: S = read_as(kind, stored)
            return state
    except (KeyError, TypeError, ValueError, RecursionError):
        raise StorageError(_("What this browser had stored for this page is damaged.")) from None
    raise StorageError(_("This browser holds work from a newer Matchwits. Upgrade to open it."))


_hints = cache(get_type_hints)


def read_as(kind: Any, value: Any) -> Any:
    """Parsed JSON as a `kind`, such as a dataclass. TypeError or ValueError if it is not one."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return value if type(value) in inner else read_as(inner[0], value)
    if origin is Literal and value in inner:
        return value
    if (origin is list or inner[1:] == (...,)) and type(value) is list:  # or tuple[X, ...]
        return origin(read_as(inner[0], item) for item in value)
    if origin is dict and type(value) is dict:
        return {key: read_as(inner[1], item) for key, item in value.items()}
    if isinstance(kind, type) and is_dataclass(kind) and type(value) is dict:
        present = (field.name for field in fields(kind) if field.name in value)
        return kind(**{name: read_as(_hints(kind)[name], value[name]) for name in present})
    if isinstance(kind, type) and issubclass(kind, Word):
        return kind(value)
    if kind is Any or type(value) is kind or (kind is float and type(value) is int):
        return value
    raise TypeError(kind)
