"""Finds the moves and inputs of a game whose description cannot list them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from matchwits._i18n import _, quoted
from matchwits._random import Random
from matchwits.catalogue.description import Description
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.games import Game
from matchwits.solver.table import positions_by_name

SAMPLED = 400_000  # moves and letters looked at, in a game that is too big to list


class Survey(NamedTuple):
    moves: list[str]
    inputs: list[str]
    widest: int  # the most moves in one position
    complete: bool


def survey(description: Description[Any]) -> Survey:
    """The same in every process, so that a trained agent's numbers keep their meaning."""
    game = description.game
    try:
        positions, complete = _listed(game), True
    except TooBigError:
        positions, complete = list(_sampled(game)), False
    moves, inputs, widest = set[str](), set[str](), 0
    for position in positions:
        legal = game.moves(position)
        moves.update(legal)
        inputs.update(description.inputs(position))
        widest = max(widest, len(legal))
    return Survey(in_order(moves), in_order(inputs), widest, complete)


def in_order(names: Iterable[str]) -> list[str]:
    """With 9 before 10."""
    return sorted(names, key=lambda name: (re.sub(r"\d+", lambda n: n[0].zfill(20), name), name))


def _listed(game: Game[Any]) -> list[Any]:
    named = positions_by_name(game)
    for name, alike in named.items():
        if len(alike) > len({game.turn(position) for position in alike}):
            problem = _(
                "Two different positions are both called {name}, so an agent could not tell them "
                "apart. Make name() show all that matters."
            )
            raise MatchwitsError(problem.format(name=quoted(name)))
    return [position for alike in named.values() for position in alike]


def _sampled(game: Game[Any]) -> Iterator[Any]:
    """The positions of games between two random players."""
    random, position, work = Random(0), game.start, 0
    while work < SAMPLED:
        yield position
        onward = game.moves(position)
        legal = sorted(onward)
        work += 1 + len(legal) + len(game.name(position))
        position = onward[legal[random.below(len(legal))]] if legal else game.start
