"""Nim: take from a pile, in turn. Papert and Solomon's game (MIT AI Memo 254, 1970)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase as LETTERS
from typing import Any, TypeGuard

from matchwits._i18n import _
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.games import _nim_words as words
from matchwits.games._game import BoardGame, Outcome, Position, Seat
from matchwits.games._settings import (
    Last,
    read_last,
    read_list,
    read_number,
    read_seat,
    read_takes,
    read_word,
)

Piles = tuple[int, ...]

BIGGEST_PILE = 1_000_000_000
MOST_PILES = 10
MOST_WITH_ANY_TAKE = 3_000_000


@dataclass(frozen=True, init=False)
class Nim(BoardGame[Piles]):
    """Ladder and Chocolate Chilli are this game with another `picture`.

    A move is named by the number taken: `2`, or with several piles `b2` (2 from pile b).
    """

    piles: Piles
    takes: tuple[int, ...] | None  # None: any number
    last: Last
    picture: str

    def __init__(
        self,
        pile: int | str | Iterable[int] = 21,
        take: int | str | Iterable[int] | None = (1, 2, 3),
        last: str = "wins",
        *,
        picture: str = "sticks",
    ) -> None:
        piles = _read_piles(pile, least=1)
        picture = read_word(picture, _("The picture"), words.PICTURES)
        if len(piles) > 1 and picture in ("ladder", "chilli"):
            picture = "sticks"
        vars(self).update(
            piles=piles, takes=read_takes(take), last=read_last(last), picture=picture
        )
        if self.takes is None and sum(piles) > MOST_WITH_ANY_TAKE:
            raise TooBigError(
                _("When any number may be taken, use at most {most:,} in all.").format(
                    most=MOST_WITH_ANY_TAKE
                )
            )
        if not self.takes_from(max(piles)):
            raise MatchwitsError(_("Nobody could move: make the pile bigger or a take smaller."))

    @property
    def start(self) -> Position[Piles]:
        return self.at(self.piles)

    def takes_from(self, pile: int) -> Sequence[int]:
        if self.takes is None:
            return range(1, pile + 1)
        return [take for take in self.takes if take <= pile]

    def allowed(self, pile: int, turn: Seat) -> Sequence[int]:
        """The same for both players, unless one has a handicap."""
        return self.takes_from(pile)

    def choices(self, position: Position[Piles]) -> Sequence[str]:
        return _Takes(self, [self.allowed(pile, position.turn) for pile in position.board])

    def legal(self, position: Position[Piles]) -> list[str]:
        return list(self.choices(position))

    def after(self, position: Position[Piles], move: str) -> Position[Piles]:
        index, take = self.move_parts(move)
        piles = list(position.board)
        piles[index] -= take
        return self.at(tuple(piles), position.turn.other)

    def moves(self, position: Position[Piles]) -> dict[str, Position[Piles]]:
        return {move: self.after(position, move) for move in self.legal(position)}

    def outcome(self, position: Position[Piles]) -> Outcome | None:
        if self.allowed(max(position.board), position.turn):
            return None
        winner = position.turn.other if self.last == "wins" else position.turn
        return Outcome(winner, words.ending(self.picture, self.last, stuck=any(position.board)))

    def canonical(self, position: Position[Piles]) -> Position[Piles]:
        return self.at(tuple(sorted(position.board)), position.turn)

    def name(self, position: Position[Piles]) -> str:
        return ",".join(map(str, position.board))

    def needs_box(self, position: Position[Piles]) -> bool:
        return not (self.last == "loses" and sum(position.board) == 1)

    def position(self, name: str, turn: Seat | str | None = None) -> Position[Piles]:
        piles = _read_piles(name, least=0)
        if len(piles) != len(self.piles) or max(piles) > max(self.piles):
            raise MatchwitsError(
                _("That position cannot arise in a game that starts from {start}.").format(
                    start=self.start
                )
            )
        return self.at(piles, read_seat(turn or Seat.FIRST))

    def move_name(self, index: int, take: int) -> str:
        return f"{LETTERS[index]}{take}" if len(self.piles) > 1 else str(take)

    def move_parts(self, move: str) -> tuple[int, int]:
        """Which pile, counting from 0, and how many."""
        return (LETTERS.index(move[0]), int(move[1:])) if len(self.piles) > 1 else (0, int(move))

    @property
    def title(self) -> str:
        return words.title(self.picture, self.piles)

    @property
    def rules(self) -> str:
        return words.rules(self.picture, self.takes, self.last, several=len(self.piles) > 1)

    def tell(self, position: Position[Piles], move: str, who: str) -> str:
        index, take = self.move_parts(move)
        pile = LETTERS[index] if len(self.piles) > 1 else None
        return words.took(self.picture, who, take, position.board[index] - take, pile)

    def offer(self, position: Position[Piles]) -> str:
        if len(self.piles) > 1:
            return super().offer(position) + " " + _("(b2 takes 2 from pile b.)")
        return words.offer(self.picture, self.allowed(position.board[0], position.turn))

    def _spell(self, position: Position[Piles], text: str) -> str | None:
        text = text.lower().removeprefix("take").strip()
        if len(self.piles) == 1:
            return str(int(text)) if re.fullmatch(r"[+-]?[0-9]{1,20}", text) else None
        text = re.sub(r"^([0-9]+)\s*(?:from)?\s*(?:pile)?\s*([a-z])$", r"\2\1", text)
        found = re.fullmatch(r"([a-z])[\s:,]*([0-9]{1,20})", text)
        return f"{found[1]}{int(found[2])}" if found else None


class _Takes(Sequence[str]):
    """Moves that are named only when asked for, since a pile may offer a million."""

    def __init__(self, game: Nim, takes: list[Sequence[int]]) -> None:
        self.game, self.takes = game, takes

    def __len__(self) -> int:
        return sum(map(len, self.takes))

    def __iter__(self) -> Iterator[str]:
        name = self.game.move_name
        return (name(pile, take) for pile, takes in enumerate(self.takes) for take in takes)

    def __getitem__(self, index: Any) -> Any:
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        for pile, takes in enumerate(self.takes):
            if place < len(takes):
                return self.game.move_name(pile, takes[place])
            place -= len(takes)
        raise IndexError(index)

    def __contains__(self, move: object) -> bool:
        try:
            pile, take = self.game.move_parts(str(move))
            return take in self.takes[pile] and move == self.game.move_name(pile, take)
        except (ValueError, IndexError):
            return False


def is_one_pile(game: object) -> TypeGuard[Nim]:
    return isinstance(game, Nim) and len(game.piles) == 1


def _read_piles(value: object, least: int) -> Piles:
    items = read_list(value)
    if isinstance(value, str) and re.search(r"[, ]0\d\d", value):
        raise MatchwitsError(_("Commas separate piles. Write a big pile without them: 1000000."))
    if not 1 <= len(items) <= MOST_PILES:
        raise MatchwitsError(_("Give from 1 to {most} piles.").format(most=MOST_PILES))
    return tuple(read_number(item, _("A pile"), least, BIGGEST_PILE) for item in items)
