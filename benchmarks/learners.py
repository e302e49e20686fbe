"""How well each learner plays after so many games against random moves, as a Markdown table.

A cell is its wins against random moves, at its best, in percent: the mean of several seeds.
"""

import argparse
from statistics import mean

from matchwits import Hexapawn, NoughtsAndCrosses
from matchwits.analysis import measure, unseen
from matchwits.learners import LEARNERS

GAMES = {
    "Hexapawn 3x3, second": (Hexapawn(), "second"),
    "4x4": (Hexapawn(4, 4), "first"),
    "5x5": (Hexapawn(5, 5), "first"),
    "8x8": (Hexapawn(8, 8), "first"),
    "Noughts and crosses": (NoughtsAndCrosses(), "first"),
}
TEST_GAMES = 200


def after_each(kind, game, seat, seed, marks, test):
    learner, found = kind(game, seed=seed), []
    for mark in marks:
        learner.train("random", mark - learner.games, seat=seat)
        found.append(test(learner, seat, seed))
    return found


def wins(learner, seat, seed):
    return measure(learner, "random", TEST_GAMES, seat=seat, seed=1000 + seed).wins / TEST_GAMES


def right_when_new(learner, _seat, seed):
    return unseen(learner, seed=1000 + seed).right


def row(label, game, seat, options, test):
    cells = []
    for kind in LEARNERS.values():
        runs = [after_each(kind, game, seat, n, options.games, test) for n in range(options.seeds)]
        cells.append(" / ".join(f"{100 * mean(mark):.0f}" for mark in zip(*runs, strict=True)))
    print(f"| {label} | {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    print(f"| Game | {' | '.join(LEARNERS)} |\n|{'---|' * (len(LEARNERS) + 1)}")
    for label, (game, seat) in GAMES.items():
        row(label, game, seat, options, wins)
    row("Best moves in unseen 4x4 positions", *GAMES["4x4"], options, right_when_new)


if __name__ == "__main__":
    main()
