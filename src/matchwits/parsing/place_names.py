"""Tells the names of a board's places from the slips that people make in typing them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from difflib import SequenceMatcher
from functools import lru_cache

BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"), ("'", "'"), ("‘", "’"))
# A minus sign or a point before a number belongs to it, and so does the prime in A'.
STRAY = re.compile(r"""^(?:[\s,;:!?…"“”„«»`*•·|\\/]|[-–—.](?!\d))+|[\s.,;:!?…"“”«»`•·|\\/。]+$""")
DASH_AT_END = re.compile(r"(?<!^[A-Z])[-–—*]+$")  # but A* and B- are grades
JOINER = re.compile(r"\s+(?:or|and)\s+|\s*[&/|+]\s*|[.:]\s*", re.IGNORECASE)
TRIMMINGS = re.compile(r"^(?:the|to|then) | ?[(\[].*", re.IGNORECASE)
LONGEST_TIDIED = 100  # anything longer is refused anyway, and the patterns would be slow
SHORTEST_SLIP, LONG_WORD, MOST_WRONG = 3, 6, 2  # letters
CLOSE = 0.8


def tidied(name: str) -> str:
    """Without stray punctuation. A mark such as ? or * may be a name by itself."""
    tidy, before = name.strip(), None
    while tidy != before and len(tidy) <= LONGEST_TIDIED:
        before, tidy = tidy, DASH_AT_END.sub("", STRAY.sub("", tidy))
        for left, right in BRACKETS:
            if tidy.startswith(left) and right not in tidy[1:-1]:
                tidy = tidy[1:].removesuffix(right)
            elif tidy.endswith(right) and left not in tidy and right not in "'’":
                tidy = tidy[:-1]
    return tidy or (name.strip() if name.strip() in ("?", "!", "*") else "")


def run_together(name: str, places: Collection[str]) -> list[str]:
    """The places in “pond or oak”. Unless all are among `places`, it is one name."""
    parts = JOINER.split(name)
    return parts if all(part.casefold() in places for part in parts) else [name]


def looks_like_several(name: str, places: Collection[str]) -> bool:
    parts = [part.casefold() for part in JOINER.split(name)]
    if len(parts) > 1:
        return " or " in name.casefold() or any(p in places and not p.isdigit() for p in parts)
    return " " in name and all(word in places for word in name.casefold().split())


def alike(one: str, other: str) -> bool:
    """Is one probably the other, mistyped? “Room 1” and “room 2” are not, nor “end A”, “end B”."""
    if re.findall(r"\d+", one) != re.findall(r"\d+", other) or not any(map(str.isalpha, one)):
        return False
    if _letters(TRIMMINGS.sub("", one) or one) == _letters(other.casefold().removeprefix("the ")):
        return True
    words, others = one.casefold().split(), other.casefold().split()
    one = _letters("".join(word for word in words if word not in others))
    other = _letters("".join(word for word in others if word not in words))
    longest = max(len(one), len(other))
    if longest < SHORTEST_SLIP or (Counter(one) - Counter(other)).total() > MOST_WRONG:
        return False
    if longest >= LONG_WORD and SequenceMatcher(None, one, other).ratio() >= CLOSE:
        return True
    if len(one) == len(other) and one[1:] == other[1:]:
        return longest >= LONG_WORD  # “lake” and “cake” only rhyme
    return _one_slip_apart(one, other)


@lru_cache(maxsize=1000)
def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def _one_slip_apart(one: str, other: str) -> bool:
    """A letter is wrong, missing or extra, or two have changed places."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    swapped = one[1::-1] + one[2:]
    return other in (one[1:], swapped) or other[1:] in (one, one[1:])
