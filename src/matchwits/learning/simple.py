"""Gardner's bead machine, written to be read.

`Machine` learns in the same way under the rule "sweets". It adds other rules, shared boxes for
mirror images, undo and a file.
"""

from collections.abc import Callable
from random import Random
from typing import Any

from matchwits.games import Game, Seat

MoveChooser = Callable[[Any], str]  # given a position, it names its move


class SimpleMachine:
    def __init__(self, game: Game[Any], seat: Seat, seed: int | None = None) -> None:
        self.game = game
        self.seat = seat
        self.random = Random(seed)
        self.boxes: dict[Any, list[str]] = {}  # a box for each position; a bead is a move's name

    def box(self, position: Any) -> list[str]:
        """A new box holds one bead for each legal move. The machine knows nothing else."""
        if position not in self.boxes:
            self.boxes[position] = list(self.game.moves(position))
        return self.boxes[position]

    def play(self, opponent: MoveChooser) -> Seat | None:
        """Play one game and learn from it. Returns the winner, or None for a draw."""
        game = self.game
        position = game.start
        drawn: list[tuple[list[str], str]] = []  # each bead that it drew, with its box

        while not (outcome := game.outcome(position)):
            if game.turn(position) is self.seat:
                box = self.box(position)
                if not box:  # every move from here has lost before, so it resigns
                    self.learn_from_loss(drawn)
                    return self.seat.other
                move = self.random.choice(box)  # shut your eyes and take a bead
                drawn.append((box, move))
            else:
                move = opponent(position)
            position = game.moves(position)[move]

        if outcome.winner is self.seat.other:
            self.learn_from_loss(drawn)
        return outcome.winner

    def learn_from_loss(self, drawn: list[tuple[list[str], str]]) -> None:
        """Eat the last bead drawn, so that the machine never makes that mistake again.

        A box that runs out makes the machine resign, which costs the bead that led there.
        That is how what it learns spreads back from the end of the game to the start.
        """
        if drawn:
            box, bead = drawn[-1]
            box.remove(bead)
