"""A table's game against random moves, with the calls written out, for speed.

It does just what `trainer.play` and `Learner` do, and a test holds it to that.
"""

from itertools import repeat

from matchwits._random import LOW, MULTIPLIER
from matchwits.games import Seat
from matchwits.learners.learner import BILLION, Learner
from matchwits.learners.spots import Spot
from matchwits.learners.trainer import LONGEST_GAME, too_long

ZEROS = repeat(0.0)


def practise(table: Learner, spot: Spot, seat: Seat) -> tuple[list[Spot], Seat | None]:
    memory, state, bold = table.memory, table.random.state, table.exploration * BILLION
    score_of, path = memory.get, [spot]
    left: list[tuple[Spot, Spot | None]] = []  # each spot that it left, and any experiment's start
    for _move in range(LONGEST_GAME + 1):
        if not (onward := spot.onward):
            break
        state = (state & LOW) * MULTIPLIER + (state >> 32)
        if spot.turn is not seat:
            spot = onward[(state & LOW) * len(onward) >> 32]
        elif (luck := (state & LOW) * BILLION >> 32) < bold:
            left.append((onward[luck % len(onward)], spot))
            spot = left[-1][0]
        else:
            scores = table._scores(spot) if spot.moves_twice else [*map(score_of, spot.keys, ZEROS)]
            top = max(scores)
            best = scores.index(top)
            if (ties := scores.count(top)) > 1:
                for _tie in range(luck % ties):
                    best = scores.index(top, best + 1)
            spot = onward[best]
            left.append((spot, None))
        path.append(spot)
    else:
        raise too_long()
    table.random.state, winner = state, spot.winner
    target = 0.0 if winner is None else 1.0 if winner is seat else -1.0
    nudged, trace, discount = table._nudged, table.trace, table.discount
    for after, before in reversed(left):
        guess = -nudged(after, -target) if after.turn is seat else nudged(after, target)
        target = max(table._scores(before)) if before else trace * target + (1.0 - trace) * guess
        target *= discount
    return path, winner
