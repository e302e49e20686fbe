"""The opponents that a machine can train against, as a menu."""

from typing import Any, NamedTuple

from matchwits.games import Game
from matchwits.learning.opponents import OPPONENTS, about_opponent, opponents_for, read_opponent


class Menu(NamedTuple):
    options: list[tuple[str, str]]
    about: str  # the one that is chosen


def opponents(game: Game[Any]) -> list[str]:
    return [name for name in opponents_for(game) if name in OPPONENTS]


def menu(game: Game[Any], chosen: str) -> Menu:
    return Menu([(name, name) for name in opponents(game)], about_opponent(read_opponent(chosen)))
