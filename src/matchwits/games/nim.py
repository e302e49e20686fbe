"""Nim: take from a pile, in turn. Papert and Solomon's game (MIT AI Memo 254, 1970)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase as LETTERS
from typing import Any, TypeGuard

from matchwits._i18n import _
from matchwits._word import Word
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.games.game import BoardGame, Outcome, Position, Seat
from matchwits.parsing.settings import Last, read_last, read_piles, read_takes, read_word

Piles = tuple[int, ...]

MOST_WITH_ANY_TAKE = 3_000_000


class Picture(Word):
    STICKS = "sticks"
    PENS = "pens"
    LADDER = "ladder"
    CHILLI = "chilli"


class _Default(int):
    """Tells the default pile from a 21 that was asked for."""


_PILE, _TAKE = _Default(21), (1, 2, 3)


@dataclass(frozen=True, init=False)
class Nim(BoardGame[Piles]):
    """Ladder and Chocolate Chilli are this game with another `picture`.

    A move is named by the number taken: `2`, or with several piles `b2` (2 from pile b).
    """

    piles: Piles = (_PILE,)
    takes: tuple[int, ...] | None = _TAKE  # None is any number
    last: str = Last.WINS
    picture: str = Picture.STICKS

    def __init__(
        self,
        pile: int | str | Iterable[int] = _PILE,
        take: int | str | Iterable[int] | None = _TAKE,
        last: str = Last.WINS,
        *,
        picture: str = Picture.STICKS,
        piles: Piles = (_PILE,),  # these two are how `replace` and `repr` spell it
        takes: tuple[int, ...] | None = _TAKE,
    ) -> None:
        vars(self).update(piles=piles if pile is _PILE else pile, last=last, picture=picture)
        vars(self).update(takes=takes if take is _TAKE else take)
        Nim.__post_init__(self)

    def __post_init__(self) -> None:
        piles, takes = read_piles(self.piles, least=1), read_takes(self.takes)
        picture = read_word(self.picture, _("The picture"), Picture)
        if len(piles) > 1 and picture in (Picture.LADDER, Picture.CHILLI):
            picture = Picture.STICKS
        vars(self).update(piles=piles, takes=takes, last=read_last(self.last), picture=picture)
        if takes is None and sum(piles) > MOST_WITH_ANY_TAKE:
            problem = _("When any number may be taken, use at most {most:,} in all.")
            raise TooBigError(problem.format(most=MOST_WITH_ANY_TAKE))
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
        winner = position.turn.other if self.last == Last.WINS else position.turn
        return self._ended(position, winner)

    def canonical(self, position: Position[Piles]) -> Position[Piles]:
        return self.at(tuple(sorted(position.board)), position.turn)

    def name(self, position: Position[Piles]) -> str:
        return ",".join(map(str, position.board))

    def needs_box(self, position: Position[Piles]) -> bool:
        return not (self.last == Last.LOSES and sum(position.board) == 1)

    def move_name(self, index: int, take: int) -> str:
        return f"{LETTERS[index]}{take}" if len(self.piles) > 1 else str(take)

    def move_parts(self, move: str) -> tuple[int, int]:
        """Which pile, counting from 0, and how many."""
        return (LETTERS.index(move[0]), int(move[1:])) if len(self.piles) > 1 else (0, int(move))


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
    """For code that is only about Nim. Other code asks the game's description."""
    return isinstance(game, Nim) and len(game.piles) == 1
