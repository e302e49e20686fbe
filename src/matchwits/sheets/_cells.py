"""What spreadsheets do to the text in a cell."""

import re
import unicodedata
from collections import Counter
from decimal import Decimal

LONGEST_CELL = 200
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\xad"))
_DATE = re.compile(r"(\d+|[^\W\d]{3,9})([-/.: ]+(\d+|[^\W\d]{3,9}|[AP]M))+\.?")


def tidy(value: object) -> str:
    """A cell without what spreadsheets add: odd spaces, ' or ="" for text, … for three dots."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = str(value).strip()[:LONGEST_CELL]
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_INVISIBLE)
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    return " ".join(text.removeprefix("'").split())


def whole(text: str) -> int | None:
    """The whole number in 2, 2.0, 2E+00 or 1,234. None for 1,000: is it one or a thousand?"""
    text = text.removeprefix("+")
    if found := re.fullmatch(r"([0-9]+)(?:[.,](0*))?", text):
        return None if found[2] == "000" and 0 < int(found[1]) < 1000 else int(found[1])
    if re.fullmatch(r"[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\1[0-9]{3})*", text):
        return int(re.sub(r"\D", "", text))
    if re.fullmatch(r"[0-9]([.,][0-9]+)?[eE]\+?[0-9]{1,2}", text):
        number = Decimal(text.replace(",", "."))
        return int(number) if number == int(number) else None
    return None


def is_date(text: str) -> bool:
    """Is it shaped like 04/04/2004, 2004-04-04 00:00:00 or 4-Apr?"""
    return bool(_DATE.fullmatch(text) and re.search(r"\b0\d|\d{4}|\d-[A-Za-z]{3}$", text))


def could_become(name: str, text: str) -> bool:
    """Might a spreadsheet, or `tidy`, have made this text of a box's or a move's name?"""
    if re.fullmatch(r"0\d+|\d+(,\d+)+|\d+\.\d+", name):  # taken for a number
        return re.sub(r"\D", "", text).strip("0") == re.sub(r"\D", "", name).strip("0")
    if re.fullmatch(r"\d\d?([-/.:]\d\d?){1,2}", name) and is_date(text):
        wanted, shown = (Counter(int(n) % 100 for n in re.findall(r"\d+", t)) for t in (name, text))
        return (wanted - shown).total() <= bool(re.search(r"[^\W\d]{3}", text))  # a month's name
    return tidy(name).replace("'", "") == text.replace("'", "")
