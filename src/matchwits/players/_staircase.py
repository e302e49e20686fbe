"""Each player knows a little more than the last (Papert and Solomon, sections 6 and 7).

What they know comes from the solver, so it is right for any takes and either ending.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from matchwits._i18n import N_, _
from matchwits.games import Game, Nim
from matchwits.games._settings import read_word
from matchwits.players._player import EvenPlayer, Player
from matchwits.solver import solve


@dataclass(frozen=True)
class Guesser(EvenPlayer):
    name: str = "random"

    def shortlist(self, game: Game[Any], position: Any) -> Sequence[str]:
        return game.choices(position)

    def why(self, game: Game[Any], position: Any, move: str) -> str:
        return _("I picked a legal move at random.")

    @property
    def about(self) -> str:
        return _("Picks any legal move.")


@dataclass(frozen=True)
class Looker(EvenPlayer):
    """Sees a win that is at most `turns` of its own turns away, and otherwise guesses."""

    turns: int
    knows: str
    name: str

    def shortlist(self, game: Game[Any], position: Any) -> Sequence[str]:
        return self._seen(game, position) or game.choices(position)

    def why(self, game: Game[Any], position: Any, move: str) -> str:
        if move in self._seen(game, position):
            return _why_it_wins(game, position, move)
        return _("I could not see a way to win from here, so I guessed.")

    def _seen(self, game: Game[Any], position: Any) -> list[str]:
        if _far_from_the_end(game, position, 2 * self.turns):
            return []
        for turns in range(1, self.turns + 1):
            if moves := [m for m in _hopeful(game, position) if _forces(game, position, m, turns)]:
                return moves
        return []

    @property
    def about(self) -> str:
        return _(self.knows)


@dataclass(frozen=True)
class Strategist(EvenPlayer):
    """Plays a move of best value. When it is lost anyway, it guesses or stalls."""

    stalls: bool
    knows: str
    name: str

    def shortlist(self, game: Game[Any], position: Any) -> Sequence[str]:
        solution = solve(game, position)
        if solution.value >= 0:
            return solution.best_moves
        return game.choices(position)[:1] if self.stalls else game.choices(position)

    def why(self, game: Game[Any], position: Any, move: str) -> str:
        value = solve(game, position).value
        if value > 0:
            return _by_remainder(game, position, move) or _why_it_wins(game, position, move)
        if value == 0:
            return _("I cannot force a win, but this move keeps a draw.")
        if self.stalls:
            return _("No move wins from here, so I do as little as I can and wait for a mistake.")
        return _("No move wins from here, so I guessed.")

    @property
    def about(self) -> str:
        return _(self.knows)


def _far_from_the_end(game: Game[Any], position: Any, moves: int) -> bool:
    """Is there so much Nim left that no `moves` moves could finish it?"""
    if not isinstance(game, Nim) or game.takes is None:
        return False
    return bool(max(position.board) >= (moves + 1) * game.takes[-1])


def _hopeful(game: Game[Any], position: Any) -> Sequence[str]:
    """The moves worth a look. With a million takes to choose from, only the winning ones."""
    if type(game) is Nim and (game.takes is None or len(game.piles) == 1 or game.last == "wins"):
        solution = solve(game, position)
        return solution.best_moves if solution.value > 0 else []
    return game.choices(position)


def _forces(game: Game[Any], position: Any, move: str, turns: int) -> bool:
    """Does this move win within `turns` turns of the mover's, whatever the replies?"""
    seat, after = game.turn(position), game.after(position, move)
    if outcome := game.outcome(after):
        return outcome.winner is seat
    if type(game) is Nim and len(game.piles) == 1:
        solution = solve(game, after)
        if solution.distance is not None:
            return solution.winner is seat and solution.distance < 2 * turns
    for reply in game.choices(after):
        answered = game.after(after, reply)
        if outcome := game.outcome(answered):
            if outcome.winner is not seat:
                return False
        elif turns == 1 or not any(
            _forces(game, answered, again, turns - 1) for again in _hopeful(game, answered)
        ):
            return False
    return True


def _why_it_wins(game: Game[Any], position: Any, move: str) -> str:
    after = game.after(position, move)
    if game.outcome(after):
        return _("This move wins at once.")
    if _forces(game, position, move, 1):
        return _("This leaves you nothing but a losing last move.")
    if isinstance(game, Nim):
        return _("I leave {left}: whatever you take from that, I can still win.").format(left=after)
    return _("Whatever you do after this, I can still win.")


def _by_remainder(game: Game[Any], position: Any, move: str) -> str | None:
    """The memo's own explanation, which holds for one pile and takes of 1 to n."""
    if type(game) is not Nim or len(game.piles) > 1 or not game.takes:
        return None
    pile, group = position.board[0], len(game.takes) + 1
    if game.takes[-1] != len(game.takes) or pile <= group:
        return None
    if game.last == "wins":
        sentence = _(
            "{pile} divided by {group} has remainder {move}, so I leave {left}, "
            "a multiple of {group}."
        )
    else:
        sentence = _("The last one loses, so I leave {left}, one more than a multiple of {group}.")
    return sentence.format(pile=pile, group=group, move=move, left=pile - int(move))


PLAYERS: Mapping[str, Player] = MappingProxyType(
    {
        each.name: each
        for each in (
            Guesser(),
            Looker(1, N_("Finishes the game when it can, and otherwise guesses."), "finisher"),
            Looker(2, N_("Sees a win two turns ahead, and otherwise guesses."), "semi-smart"),
            Strategist(True, N_("Always finds a winning move, and otherwise stalls."), "smart"),
            Strategist(False, N_("Takes the remainder, and otherwise guesses."), "remainder"),
            Strategist(False, N_("Never makes a mistake."), "perfect"),
        )
    }
)


def player(name: str) -> Player:
    """One of `PLAYERS`, by name."""
    return PLAYERS[read_word(name, _("The player"), PLAYERS)]
