"""Reads a pupil's table of "with this many, take that many". docs/players.md has the format."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from matchwits._i18n import _, quoted
from matchwits.errors import MatchwitsError, TooBigError

LONGEST_TEXT = 50_000
LONGEST_WORDED = 200  # a longer line is read only as pairs of numbers
WIDEST_RANGE = 20
SPELLED = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
TITLE_WORDS = (
    "year|yr|class|form|grade|group|grp|set|team|pair|table|room|lesson|week|term|period|block|"
    "unit|page|sheet|task|level|stage|version|attempt|age|date|names?|maths?|game|round|player"
)
GUESSES = "any|anything|any number|whatever|guess|random|randomly|x|n/a|none|lose|lost"

NOTE = re.compile(r"(?!^#[A-Z/0]+[!?]?[,;\t]\d)#.*")  # but #REF! is a cell that has gone wrong
NUMBER = re.compile(r"(?<![\w-])-?[0-9]+(?:\.[0-9]*[1-9])?|[0-9]+")
WORD = re.compile(r"[^\W\d_]+")
TAKE = re.compile(r"(?<![a-z])(?:takes?|removes?|moves?|picks?)(?![a-z])")
PILE = re.compile(r"(?<![a-z])(?:with|from|if|when|piles?|left|sticks?|match(?:es)?)(?![a-z])")
TITLE = re.compile(rf"\b(?:{TITLE_WORDS}|nim|computing|^by)(?![a-z])")
# Numbers that are no part of a row: "Year 7", a date, "Take (1-3)", "3." in a list, "to leave 4".
LABEL = re.compile(
    rf"\b(?:{TITLE_WORDS}|row|rule) ?\d+[a-z]?\b"
    r"|\b\d+([-/.])\d+\1\d\d+\b"
    r"|(?<=[a-z]) ?\(\d+(?: ?- ?| to |(?:, ?\d+)* or )\d+\)"
)
ITEM_NUMBER = re.compile(r"^\W*\d+[.)] (?=\D*\d+\D+\d|\D*[a-z]\D*\d+ take)")
LEAVING = re.compile(r"(\d\D+\d+)\D*\bleav[a-z]* \d+")
LEFT_OPEN = re.compile(rf"\W*(?:(?:take\W*)?(?:{GUESSES})?)\W*")
LIST = r"\d+(?:(?: ?[,/] ?|,? or |,? and )\d+)*|\d+ ?(?:-|–|to) ?\d+"
CHOICES = re.compile(rf"\D*({LIST})(?:\D*\btake\b\D*| ?[:=→] ?| ?-+> ?)({LIST})\D*")
CHOICE_IN_A_CELL = re.compile(rf'"?(\d+)"?[,;\t ]+(?="|.* or |\d+-)"?({LIST})"?[,;\s]*')

Rows = list[tuple[int, int]]


class Line(NamedTuple):
    number: int
    typed: str
    text: str  # in small letters, with only the numbers that could be a row's

    @property
    def words(self) -> set[str]:
        return set(WORD.findall(self.text))

    def refused(self, problem: str) -> MatchwitsError:
        return MatchwitsError(problem.format(number=self.number, line=quoted(self.typed)))


def read_table(text: str) -> Rows:
    """Each pile with its take. A pile comes more than once if its row gives a choice."""
    if len(text) > LONGEST_TEXT:
        raise TooBigError(_("A table may have at most {most:,} letters.").format(most=LONGEST_TEXT))
    lines, header = list(_lines(text)), ""
    while lines and not (header and NUMBER.search(lines[0].text)) and _is_title(lines):
        title = lines.pop(0).text
        if len(_cells(title)) > 1 and TAKE.search(title) and not re.search(r"\d| or ", title):
            header = title
    table: dict[int, set[int]] = {}
    for line in lines:
        if line.text == header or (TITLE.search(line.typed.lower()) and not _could_be_row(line)):
            continue
        for pile, takes in _rows(line, header):
            if table.setdefault(pile, takes) != takes:
                problem = _("Line {number} of the table gives {pile} a second, different take.")
                raise MatchwitsError(problem.format(number=line.number, pile=pile))
    if not any(table.values()):
        raise MatchwitsError(_("The table has no rows. Write one on each line: with 5 take 1"))
    return [(pile, take) for pile, takes in table.items() for take in takes]


def _lines(text: str) -> Iterator[Line]:
    for number, whole in enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1):
        typed = NOTE.sub("", whole)
        line = re.sub(r" +", " ", LABEL.sub(" ", typed.lower()))
        line = re.sub(r"\.0+\b", "", line)
        if len(line) <= LONGEST_WORDED:
            line = LEAVING.sub(r"\1", ITEM_NUMBER.sub("", line))
        if spelled := re.fullmatch(r"\W*with (\w+),? take (\w+)\W*", line):
            pile, take = (SPELLED.index(w) + 1 if w in SPELLED else w for w in spelled.groups())
            line = f"with {pile} take {take}"
        if re.search(r"[^\W_]", line):
            yield Line(number, typed.strip(), line)


def _could_be_row(line: Line) -> bool:
    """Has it a number, and the words of a row or none?"""
    sounds_like_one = PILE.search(line.text) or len(NUMBER.findall(line.text)) > 1
    return bool(NUMBER.search(line.text) and (sounds_like_one or not line.words))


def _is_title(lines: list[Line]) -> bool:
    """Is the first of these a title or a header?"""
    line, below = lines[0], lines[1:20]
    numbers, text = NUMBER.findall(line.text), line.text
    if not numbers or not line.words:
        return not numbers or (len(numbers) == 1 and bool(TITLE.search(line.typed.lower())))
    worded_as_row = TAKE.search(text) and PILE.search(text)
    if TITLE.search(line.typed.lower()):
        return not (len(numbers) == 2 and TAKE.search(text))
    header_follows = bool(below) and not NUMBER.search(below[0].text)
    if (header_follows and not TAKE.search(text)) or re.match(r"\W*take \d.* or \d+\W*$", text):
        return True
    if len(numbers) != 2:
        starts_as_row = re.match(r"\W*(?:with|if|when|\d+(?![\da-z]))", text)
        return not (starts_as_row or worded_as_row or _shares_words(line, below))
    if TAKE.search(text) or PILE.search(text) or _shares_words(line, below) or not below:
        return False
    has_a_code = re.search(r"\b(?:[a-z]\d+|\d+[a-z]\d*)\b", text)  # such as Y7 or 7X2
    if has_a_code or not 0 < float(numbers[1]) <= float(numbers[0]):
        return True
    raise line.refused(
        _(
            "Is line {number} of the table, {line}, a title or a row? "
            "Start a title with #, and write a row like this: with 5 take 1"
        )
    )


def _shares_words(line: Line, below: list[Line]) -> bool:
    """The rows of a table are worded alike, in any language."""
    words = line.words
    return any(words & other.words for other in below if NUMBER.search(other.text))


def _cells(text: str) -> list[str]:
    between = next((mark for mark in "\t;|" if mark in text), ",")
    return [cell.strip() for cell in next(csv.reader([text], delimiter=between), [])]


def _in_order(text: str, header: str) -> str:
    """Under a header, the pile's cell and then the take's. Other columns are left out."""
    names, cells = _cells(header), _cells(text)
    takes = [i for i, name in enumerate(names) if TAKE.search(name)]
    others = [i for i, name in enumerate(names) if name and i not in takes]
    piles = [i for i in others if PILE.search(names[i])] or others
    if len(takes) != 1 or not piles:
        return text
    if len(cells) <= max(piles[0], takes[0]) or TAKE.search(text):  # not in the header's columns
        pair = re.fullmatch(r"\W*(\d+)\W+(\d+)\W*", text)
        return f"{pair[2]} {pair[1]}" if pair and takes[0] < piles[0] else text
    return f"{cells[piles[0]]}: {cells[takes[0]]}"


def _rows(line: Line, header: str) -> list[tuple[int, set[int]]]:
    """No takes means that the row leaves the choice open."""
    text = _in_order(line.text, header)
    found = NUMBER.findall(text)
    numbers = [int(n) for n in found if n.isdigit() and len(n) < 11]
    if numbers and len(numbers) == len(found):
        before, _pile, after = text.partition(found[0])
        worded = len(text) <= LONGEST_WORDED
        if len(numbers) == 1 and worded and _left_open(before, after):
            return [(numbers[0], set())]
        listed = worded and (CHOICES.fullmatch(text.strip()) or CHOICE_IN_A_CELL.fullmatch(text))
        if len(numbers) > 2 and listed:
            takes = set(_listed(listed[2], line))
            return [(pile, takes) for pile in _listed(listed[1], line)]
        if len(numbers) % 2 == 0:
            if re.match(r"\W*take\b", text):  # "take 1 from 5"
                numbers.reverse()
            return [(pile, {take}) for pile, take in zip(numbers[::2], numbers[1::2], strict=True)]
    raise line.refused(
        _(
            "Line {number} of the table, {line}, needs two whole numbers: with 5 take 1. "
            "If it is a note, start it with #."
        )
    )


def _left_open(before: str, after: str) -> bool:
    """Is this what stands round the pile in "with 4 take any", "4," or "take any from 4"?"""
    if TAKE.search(before) and not re.search(GUESSES, before):
        return False
    if re.search(r'[,;:\t][ "]*$', before) and not after.strip(' "'):  # a take with no pile
        return False
    return bool(LEFT_OPEN.fullmatch(re.sub(r"\b(?:i|just|you|then)\b", "", PILE.sub("", after))))


def _listed(text: str, line: Line) -> list[int]:
    numbers = [int(n) for n in re.findall(r"\d+", text)]
    if not re.search(r"-|–|to", text):
        return numbers
    if not 0 <= numbers[1] - numbers[0] < WIDEST_RANGE:
        raise line.refused(
            _("Line {number} of the table, {line}, has a range that cannot be used.")
        )
    return list(range(numbers[0], numbers[1] + 1))
