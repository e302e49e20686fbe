"""How a person moves: on the board, by buttons or by typing. `widgets.moves` draws it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from matchwits._word import Word
from matchwits.catalogue import scene_for
from matchwits.games import Game

MOST_BUTTONS = 12


class MoveBy(Word):
    BOARD = "board"
    BUTTONS = "buttons"
    TYPING = "typing"


@dataclass
class Moves:
    game: Game[Any]
    legal: Sequence[str]
    hints: Collection[str] = ()

    @property
    def by(self) -> MoveBy:
        if scene_for(self.game).has_buttons:
            return MoveBy.BOARD
        return MoveBy.BUTTONS if len(self.legal) <= MOST_BUTTONS else MoveBy.TYPING
