"""A player made from a pupil's own table of "with this many, take that many"."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from matchwits._files import FilePath, read_text
from matchwits._i18n import N_, _, quoted
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.games import Game
from matchwits.games.nim import is_one_pile
from matchwits.players.weights import EvenPlayer

LONGEST_TEXT = 50_000
TAKE_HEADS_A_COLUMN = re.compile(r"\W*(take|move)[^,;|\t]*[,;|\t]\W*\w", re.IGNORECASE)


@dataclass(frozen=True, init=False)
class TablePlayer(EvenPlayer):
    """Follows its table, and guesses wherever the table is silent. For one pile of Nim."""

    rows: tuple[tuple[int, int], ...]
    name: str = "table"
    knows = N_("Follows your table, and guesses where it has no row.")

    def __init__(self, table: Mapping[int, int] | str, *, name: str = "table") -> None:
        """From {5: 1, 6: 2}, or from text with a row on each line, such as "with 5 take 1"."""
        rows = _read_rows(table) if isinstance(table, str) else table
        vars(self).update(rows=tuple(sorted(rows.items())), name=name)

    @classmethod
    def read(cls, path: FilePath) -> "TablePlayer":
        return cls(read_text(path, LONGEST_TEXT * 4))

    @property
    def text(self) -> str:
        return "\n".join(f"{pile}: {take}" for pile, take in self.rows)

    def check(self, game: Game[Any]) -> None:
        """Refuse a table that breaks this game's rules, naming the row."""
        if not is_one_pile(game):
            raise MatchwitsError(_("A table of takes can only play Nim with one pile."))
        for pile, take in self.rows:
            if take not in game.takes_from(pile):
                problem = _("The table says “with {pile}, take {take}”, which is not allowed. ")
                raise MatchwitsError(problem.format(pile=pile, take=take) + game.rules)

    def shortlist(self, game: Game[Any], position: Any) -> Sequence[str]:
        self.check(game)
        take = dict(self.rows).get(position.board[0])
        return [str(take)] if take else game.choices(position)

    def why(self, game: Game[Any], position: Any, move: str) -> str:
        pile = position.board[0]
        if pile in dict(self.rows):
            return _("My table says: with {pile}, take {take}.").format(pile=pile, take=move)
        return _("My table has no row for {pile}, so I guessed.").format(pile=pile)


def _read_rows(text: str) -> dict[int, int]:
    if len(text) > LONGEST_TEXT:
        raise TooBigError(_("A table may have at most {most:,} letters.").format(most=LONGEST_TEXT))
    rows: dict[int, int] = {}
    takes_first = False
    for number, whole_line in enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1):
        line = whole_line.partition("#")[0]
        numbers = re.findall(
            r"(?<![\w-])-?[0-9]+(?:\.[0-9]*[1-9])?|[0-9]+", re.sub(r"\.0+\b", "", line)
        )
        if not numbers and not (rows and re.search(r"\w", line)):
            if re.search(r"\w", line):
                takes_first = bool(TAKE_HEADS_A_COLUMN.match(line))
            continue  # an empty row, a title or the header
        if not numbers or len(numbers) % 2 or not all(n.isdigit() and len(n) < 11 for n in numbers):
            problem = _(
                "Line {number} of the table, {line}, needs two whole numbers: with 5 take 1"
            )
            raise MatchwitsError(problem.format(number=number, line=quoted(line.strip())))
        if takes_first or re.match(r"\W*take\b", line, re.IGNORECASE):  # "take 1 from 5"
            numbers.reverse()
        for pile, take in zip(map(int, numbers[::2]), map(int, numbers[1::2]), strict=True):
            if rows.setdefault(pile, take) != take:
                problem = _("Line {number} of the table gives {pile} a second, different take.")
                raise MatchwitsError(problem.format(number=number, pile=pile))
    if not rows:
        raise MatchwitsError(_("The table has no rows. Write one on each line: with 5 take 1"))
    return rows
