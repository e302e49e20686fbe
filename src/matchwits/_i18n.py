"""Translation of everything a pupil or teacher reads."""

import gettext
import unicodedata
from collections.abc import Sequence
from pathlib import Path

translations = gettext.translation("matchwits", Path(__file__).with_name("locale"), fallback=True)
_ = translations.gettext
ngettext = translations.ngettext

MOST_LISTED = 12


def N_(message: str) -> str:
    """Mark a message for extraction now and translation later."""
    return message


def either(items: list[str]) -> str:
    """'1, 2 or 3'."""
    return _join(items, _("{first} or {last}"))


def listed(items: Sequence[str]) -> str:
    """Like `either`, but a long list is cut short."""
    if len(items) > MOST_LISTED:
        return ", ".join([*items[:3], "…", items[-1]])
    return either(list(items))


def together(items: list[str]) -> str:
    """'1, 2 and 3'."""
    return _join(items, _("{first} and {last}"))


def _join(items: list[str], pattern: str) -> str:
    if len(items) < 2:
        return "".join(items)
    return pattern.format(first=", ".join(items[:-1]), last=items[-1])


def quoted(text: object, longest: int = 40) -> str:
    """What someone typed, short and harmless enough to repeat in a message."""
    shown = "".join(c if c.isprintable() else " " for c in str(text)[: longest + 1])
    return f"“{shown[:longest]}…”" if len(shown) > longest else f"“{shown}”"


def one_line(text: str) -> str:
    kept = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))
