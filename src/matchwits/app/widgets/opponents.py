"""The opponents that a machine can train against, as a menu."""

from typing import Any

from matchwits.games import Game
from matchwits.learning.opponents import OPPONENTS, about_opponent, opponents_for, read_opponent


def opponents(game: Game[Any]) -> list[str]:
    return [name for name in opponents_for(game) if name in OPPONENTS]


class Menu:
    def __init__(self, game: Game[Any], chosen: str) -> None:
        self.options = [(name, name) for name in opponents(game)]
        self.about = about_opponent(read_opponent(chosen))
