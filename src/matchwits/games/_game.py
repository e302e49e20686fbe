"""What every game has in common."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, TypeVar

from matchwits._i18n import _, either, quoted
from matchwits._notebook import Drawable
from matchwits.errors import IllegalMoveError, MatchwitsError, UnreadableMoveError

P = TypeVar("P", bound=Hashable)
B = TypeVar("B", bound=Hashable)

MOST_MOVES_LISTED = 12


class Seat(StrEnum):
    FIRST = "first"
    SECOND = "second"

    @property
    def other(self) -> "Seat":
        return Seat.SECOND if self is Seat.FIRST else Seat.FIRST


@dataclass(frozen=True)
class Outcome:
    """Who won (None for a draw), and a sentence that says why."""

    winner: Seat | None
    reason: str


@dataclass(frozen=True, slots=True)
class Position(Drawable, Generic[B]):
    """What is on the table, and whose turn it is. It knows its game so as to draw itself."""

    board: B
    turn: Seat
    game: "Game[Any]" = field(compare=False, repr=False)

    def __str__(self) -> str:
        return self.game.name(self)


class Game(Drawable, ABC, Generic[P]):
    """A game for two with nothing hidden and no dice, which always comes to an end.

    A new game is a frozen dataclass with the five abstract members. The rest have defaults.
    """

    @property
    @abstractmethod
    def start(self) -> P: ...

    @abstractmethod
    def turn(self, position: P) -> Seat: ...

    @abstractmethod
    def moves(self, position: P) -> dict[str, P]:
        """Each legal move's name, and where it leads. Empty when the game is over."""

    @abstractmethod
    def outcome(self, position: P) -> Outcome | None:
        """None until the game is over."""

    @abstractmethod
    def name(self, position: P) -> str: ...

    def canonical(self, position: P) -> P:
        """The one position that stands for this one and all its mirror images."""
        return position

    def needs_box(self, position: P) -> bool:
        """False where a machine has nothing to decide and the published kits have no box."""
        return True

    def legal(self, position: P) -> list[str]:
        return list(self.moves(position))

    def choices(self, position: P) -> Sequence[str]:
        """The same as `legal`, for a game that has too many moves to list them each time."""
        return self.legal(position)

    def after(self, position: P, move: str) -> P:
        """Where a move leads. `move` is a name from `legal` or `read_move`."""
        return self.moves(position)[move]

    @property
    def title(self) -> str:
        return type(self).__name__

    @property
    def rules(self) -> str:
        """How to play, in a sentence or two."""
        return ""

    def seat_name(self, seat: Seat) -> str:
        return _("the first player") if seat is Seat.FIRST else _("the second player")

    def tell(self, position: P, move: str, who: str) -> str:
        """A sentence that says what `who` just did."""
        return _("{who} played {move}.").format(who=who, move=move)

    def read_move(self, position: P, text: str) -> str:
        """The name of the move that someone typed, or an error that lists the legal moves."""
        move = self._spell(position, text.strip())
        legal = self.choices(position)
        if move is not None and move in legal:
            return move
        if not legal:
            raise IllegalMoveError(_("The game is over, so there are no more moves."))
        choices = f"{self._why_not(position, text.strip())} {self.offer(position)}".lstrip()
        if move is not None:
            raise IllegalMoveError(
                _("{move} is not allowed here. {choices}").format(
                    move=quoted(text.strip()), choices=choices
                )
            )
        raise UnreadableMoveError(
            _("{move} is not a move. {choices}").format(move=quoted(text.strip()), choices=choices)
        )

    def offer(self, position: P) -> str:
        """A sentence that lists the legal moves."""
        return _("You may play {moves}.").format(moves=listed(self.choices(position)))

    def _why_not(self, position: P, text: str) -> str:
        """The rule that a refused move breaks, if the legal moves do not make that plain."""
        return ""

    def _spell(self, position: P, text: str) -> str | None:
        """The usual spelling of a typed move, legal or not. None if it is no move at all."""
        legal = self.legal(position)
        alike = (move for move in legal if move.casefold() == text.casefold())
        return text if text in legal else next(alike, None)


class BoardGame(Game[Position[B]]):
    """A game whose positions are `Position`s."""

    def turn(self, position: Position[B]) -> Seat:
        return position.turn

    def at(self, board: B, turn: Seat = Seat.FIRST) -> Position[B]:
        return Position(board, turn, self)

    @abstractmethod
    def position(self, name: str, turn: Seat | str | None = None) -> Position[B]:
        """The position that has this name."""


def must_be_game(game: object) -> None:
    if not isinstance(game, Game):
        raise MatchwitsError(
            _(
                "{thing} is not a game. Give one such as Nim(21) or Hexapawn(). "
                "A preset's game is preset(name).game."
            ).format(thing=quoted(str(game)))
        )


def listed(moves: Sequence[str]) -> str:
    if len(moves) > MOST_MOVES_LISTED:
        return ", ".join([*moves[:3], "…", moves[-1]])
    return either(list(moves))
