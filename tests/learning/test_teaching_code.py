"""The short machine and minimax that are written to be read agree with the real ones."""

import random

import pytest

from matchwits import Hexapawn, Machine, Match, Nim, NoughtsAndCrosses, solve
from matchwits.games import Seat
from matchwits.learning.simple import SimpleMachine
from matchwits.solver import minimax
from matchwits.solver.table import flatten


@pytest.mark.parametrize("game", [Nim(12, last="loses"), Hexapawn(), NoughtsAndCrosses()], ids=str)
def test_minimax_agrees_with_the_solver_everywhere(game):
    for position in flatten(game, [game.start], game.moves).positions:
        solution = solve(game, position)
        assert minimax.value(game, position, game.turn(position)) == solution.value
        assert game.outcome(position) or minimax.best_move(game, position) in solution.best_moves


class Copycat:
    """Stands in for the simple machine's luck and its opponent, and plays the same real game."""

    def __init__(self, machine, luck):
        self.match, self.luck = Match(machine), luck

    def choice(self, box):
        move = self.luck.choice(box)
        self.match.follow(next(bead for bead in self.match.box.beads if bead.move == move))
        return move

    def opponent(self, position):
        move = self.luck.choice(self.match.machine.game.legal(position))
        self.match.play(move)
        return move


@pytest.mark.parametrize(("game", "seat"), [(Nim(9), Seat.FIRST), (Hexapawn(), Seat.SECOND)])
def test_the_same_games_leave_the_same_beads(game, seat):
    simple, real = SimpleMachine(game, seat), Machine(game, seat=seat, layout="all")
    luck = random.Random(1)
    for _game in range(1500):
        simple.random = copycat = Copycat(real, luck)
        winner = simple.play(copycat.opponent)
        if not copycat.match.outcome:
            copycat.match.advance()  # it resigns
        assert copycat.match.outcome.winner is winner
    for position, beads in simple.boxes.items():
        assert set(beads) == {move for move, n in real.boxes[game.name(position)].items() if n}
    assert real.unbeatable and real.losses > 10
