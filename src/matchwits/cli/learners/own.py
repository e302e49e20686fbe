"""Runs a student's code so that it can spoil neither the result nor the screen."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any

import click

from matchwits._i18n import _
from matchwits.analysis.lanes import seeded
from matchwits.catalogue.own import faults_told, load_game, names_python
from matchwits.errors import LearnerError
from matchwits.games import Game, Seat
from matchwits.learners import LEARNERS, Trainee
from matchwits.learners.file import dumps
from matchwits.learners.kinds import make, open_kind

REHEARSAL = 4  # games
LONGEST_LINE = 200  # moves


def aside() -> redirect_stdout[Any]:
    """What a learner prints goes to standard error."""
    return redirect_stdout(sys.stderr)


def kind_named(text: str) -> type[Trainee]:
    if names_python(text) and text not in code_in_use():
        code_in_use().append(text)
        # Its code runs all through the command, and not only in `value` and `nudge`.
        click.get_current_context().with_resource(faults_told(text))
    return open_kind(text)


def code_in_use() -> list[str]:
    """Each FILE.py:CLASS of a learner that this command has opened."""
    texts: list[str] = click.get_current_context().meta.setdefault(__name__, [])
    return texts


@contextmanager
def loaded(game: str | None, kinds: Sequence[str]) -> Iterator[None]:
    """Gives a worker process the classes that the command was given."""
    with ExitStack() as stack:
        stack.enter_context(aside())
        for text in filter(None, (game, *kinds)):
            stack.enter_context(faults_told(text))
            load_game(text, briefly=True) if text == game else open_kind(text)
        yield


def rehearse(kind: type[Trainee], game: Game[Any], *, saving: bool) -> None:
    """A few games by a spare learner find the faults that would otherwise show only at the end."""
    if kind in LEARNERS.values():
        return

    def newcomer() -> list[dict[str, float]]:
        with seeded(kind, 0):
            learner = make(kind, game, 0)
            return [learner.move_scores(position) for position in line]

    line, moves = [game.start], []
    while len(line) <= LONGEST_LINE and (choices := game.choices(line[-1])):
        moves.append(choices[0])
        line.append(game.after(line[-1], choices[0]))
    with aside():
        before = newcomer()
        repeats = newcomer() == before
        with seeded(kind, 0):
            spare = make(kind, game, 0)
            for seat in Seat:
                spare.learn_from(moves, seat)
            spare.train(games=REHEARSAL)
        if not repeats:
            note = _("{name} has chance of its own, so a seed cannot repeat it. Use self.random.")
            click.echo(note.format(name=kind.__name__), err=True)
        elif newcomer() != before:
            problem = _(
                "A new {name} does not start afresh, so its learners cannot be saved or compared. "
                "Keep what it learns in self.memory, not in the class or a global variable."
            )
            raise LearnerError(problem.format(name=kind.__name__))
        if saving:
            dumps(spare)
