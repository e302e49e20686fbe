"""matchwits train, for a learner."""

import json
from contextlib import suppress
from typing import Any

import click

from matchwits._i18n import _, ngettext
from matchwits.analysis import is_unbeatable
from matchwits.analysis.lanes import seats_to_prove, work_in
from matchwits.analysis.trials import can_solve
from matchwits.cli.choice import Choice
from matchwits.cli.learners import mind, report
from matchwits.cli.learners.opening import Opened, open_learner
from matchwits.cli.learners.own import aside
from matchwits.cli.opponents import open_opponent
from matchwits.cli.options import INTERRUPTED
from matchwits.cli.terminal.keyboard import ctrl_c_held
from matchwits.cli.terminal.screen import progress, say
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.games import Game, Seat
from matchwits.learners import LEARNERS, Matchboxes, Trainee
from matchwits.learners.file import dumps
from matchwits.learning.log import Score
from matchwits.learning.opponents import Opponent, Trainer, opponent_name
from matchwits.learning.status import State
from matchwits.learning.training import Stopped

PATIENCE = 20_000  # games, for --until-unbeatable with no --games
PATIENCE_IN_WORK = 1_000_000  # the same, in moves scored


class _Proved(Exception):
    pass


def train(
    choice: Choice, against: str, games: int | None, until: bool, seed: int | None, as_json: bool
) -> None:
    opened = open_learner(choice, seed)
    learner, game = opened.learner, opened.learner.game
    opponent = open_opponent(against, choice, game)
    if games is None and not until:
        raise MatchwitsError(_("Say how long to train: add --games 100 or --until-unbeatable."))
    goal = _seats_to_win(game, opened.seat) if until else []
    most = min(PATIENCE, PATIENCE_IN_WORK // work_in(game) + 1) if games is None else games
    name = opponent_name(opponent)
    before = learner.record.get(name, Score())
    with aside():
        stopped = _train(opened, opponent, most, goal)
        opened.saver.save(learner)
        standing = None
        with suppress(KeyboardInterrupt):
            standing = report.Standing.of(learner, opened.seat)
        facts = report.facts(learner)
    run = learner.record.get(name, Score()).since(before)
    if stopped is Stopped.GAMES and games is None:
        stopped = Stopped.TOO_LONG
    if as_json:
        this_run = run._asdict() | {"against": name, "stopped": stopped}
        click.echo(json.dumps(this_run | facts | (standing.facts() if standing else {})))
    else:
        _tell(learner, opponent, run, stopped)
        if standing:
            say()
            standing.tell()
    opened.saver.tell(changed=bool(run.games))
    if stopped is Stopped.INTERRUPTED or not standing:
        raise click.exceptions.Exit(INTERRUPTED)


def _seats_to_win(game: Game[Any], seat: Seat | None) -> list[Seat]:
    if not can_solve(game):
        problem = _("This game is too big to prove a learner unbeatable. Use --games instead.")
        raise TooBigError(problem)
    seats = seats_to_prove(game, seat)
    if seat and not seats:
        problem = _(
            "No player is unbeatable as {side}: best play beats them all. Use --seat {other}."
        )
        raise MatchwitsError(problem.format(side=game.seat_name(seat), other=seat.other))
    return seats


def _train(opened: Opened, opponent: Opponent, games: int, goal: list[Seat]) -> Stopped | State:
    """Ctrl-C waits for the end of a game. A second one stops a learner that is stuck in a loop."""
    learner, next_proof = opened.learner, 0
    doubtful = opened.saver.path and type(learner) not in LEARNERS.values()
    with progress(_("Games played"), games) as show, ctrl_c_held(once=True) as pressed:

        def between_games(played: int) -> None:
            nonlocal next_proof
            if pressed.is_set():
                raise KeyboardInterrupt
            show(played)
            if doubtful and played.bit_count() == 1:
                dumps(learner)  # so that it fails now, if it is going to
            if goal and (played >= next_proof or played == games):
                next_proof = played + 1 + played // 20  # a proof costs far more than a game
                if all(is_unbeatable(learner, seat) for seat in goal):
                    raise _Proved

        try:
            between_games(0)
            learner.train(opponent, games, seat=opened.seat, progress=between_games)
        except KeyboardInterrupt:
            return Stopped.INTERRUPTED
        except _Proved:
            return State.UNBEATABLE
    return Stopped.GAMES


def _tell(learner: Trainee, opponent: Opponent, run: Score, stopped: Stopped | State) -> None:
    report.introduce(learner, opponent)
    say()
    played = ngettext(
        "It played {games:,} game: won {wins:,}, drew {draws:,}, lost {losses:,}.",
        "It played {games:,} games: won {wins:,}, drew {draws:,}, lost {losses:,}.",
        run.games,
    )
    if opponent is Trainer.SELF:
        played = ngettext(
            "It played {games:,} game against itself.",
            "It played {games:,} games against itself.",
            run.games,
        )
    say(played.format(games=run.games, **run._asdict()))
    if opponent is not Trainer.SELF and run.games and getattr(learner, "exploration", 0):
        say(_("In training it tries some moves at random, so it plays below its best."))
    if learner.games != run.games:
        say(report.record(learner))
    if stopped is Stopped.INTERRUPTED:
        say(_("Training stopped early. You pressed Ctrl-C."))
    elif stopped is Stopped.TOO_LONG:
        cure = _("Try --against coach, more --exploration or another learner.")
        if isinstance(learner, Matchboxes) or opponent is Trainer.COACH:
            cure = _("Try another opponent or another learner.")
        say(_("Training stopped, with no proof in sight. {cure}").format(cure=cure))
    if mind.weights_of(learner):
        say()
    mind.show_memory(learner)
