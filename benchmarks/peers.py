"""The same jobs done with other libraries, each used as its own examples use it."""

import random

import numpy as np
from easyAI import AI_Player, Negamax, TranspositionTable
from easyAI.games.Hexapawn import Hexapawn
from matchbox import Bead, Engine, LearningConfig
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import random_agent, tabular_qlearner

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
THROUGH = [[line for line in LINES if square in line] for square in range(9)]


def open_spiel(games, seed=1):
    """A tabular Q-learner learns noughts and crosses, moving first, against a random player.

    Returns the learner.
    """
    np.random.seed(seed)
    environment = rl_environment.Environment("tic_tac_toe")
    actions = environment.action_spec()["num_actions"]
    agents = [tabular_qlearner.QLearner(0, actions), random_agent.RandomAgent(1, actions)]
    for _ in range(games):
        step = environment.reset()
        while not step.last():
            step = environment.step([agents[step.observations["current_player"]].step(step).action])
        for agent in agents:
            agent.step(step)
    return agents[0]


def open_spiel_win_rate(learner):
    """Its exact chance of beating a random player, with exploration off."""
    environment, known = rl_environment.Environment("tic_tac_toe"), {}

    def chance(state):
        if state.is_terminal():
            return float(state.returns()[0] > 0)
        if str(state) not in known:
            legal = state.legal_actions()
            shares = dict.fromkeys(legal, 1 / len(legal))
            if state.current_player() == 0:
                environment.set_state(state)
                shares = learner.step(environment.get_time_step(), is_evaluation=True).probs
            known[str(state)] = sum(
                shares[move] * chance(state.child(move)) for move in legal if shares[move]
            )
        return known[str(state)]

    return chance(environment.game.new_initial_state())


def matchbox_rl(games):
    """The same, with Michie's rule. The library has no games, so the board is ours."""
    random.seed(1)
    beads = [Bead(str(square), square) for square in range(9)]
    engine = Engine(beads, LearningConfig(win_reward=3, draw_reward=1, lose_punishment=1))
    for _ in range(games):
        engine.train(_matchbox_game(engine, beads))


def _matchbox_game(engine, beads):
    board, free = ["."] * 9, list(range(9))
    for mark in "XOXOXOXOX":
        if mark == "X":
            engine.available_beads = [beads[square] for square in free]  # for a new box
            try:
                square = engine.get_move("".join(board))
            except RuntimeError:  # the box is empty
                return "lose"
        else:
            square = random.choice(free)
        board[square] = mark
        free.remove(square)
        if any(board[a] == board[b] == board[c] for a, b, c in THROUGH[square]):
            return "win" if mark == "X" else "lose"
    return "draw"


class Pawns(Hexapawn):
    """easyAI's own Hexapawn, which leaves it to the user to key the transposition table."""

    def possible_moves(self):
        own = self.player.pawns  # its own version lets a pawn step onto a friend
        return [move for move in super().possible_moves() if _square(move.split()[1]) not in own]

    def ttentry(self):
        return (*(tuple(sorted(player.pawns)) for player in self.players), self.current_player)


def _square(name):
    return ord(name[0]) - ord("A"), int(name[1:]) - 1


def easyai(rows, columns):
    """Negamax with a transposition table, deep enough for any game. Returns the winner."""
    search = Negamax(
        2 * columns * (rows - 1),
        lambda game: -100 if game.lose() else 0,
        win_score=100,  # so that it stops at the first win, as `solve` does
        tt=TranspositionTable(),
    )
    # The players are copied with each position, so they must not hold the table.
    search(Pawns([AI_Player(None), AI_Player(None)], size=(rows, columns)))
    return "first" if search.alpha > 0 else "second"
