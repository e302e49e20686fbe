"""matchwits train: many games in a row."""

import json

import click

from matchwits._i18n import _, ngettext
from matchwits.cli.choice import Choice, machine_command
from matchwits.cli.opponents import open_opponent
from matchwits.cli.options import (
    INTERRUPTED,
    against_option,
    json_option,
    save_option,
    seed_option,
    was_typed,
)
from matchwits.cli.saving import check_saveable, mark_edited
from matchwits.cli.terminal import report
from matchwits.cli.terminal.keyboard import ctrl_c_held
from matchwits.cli.terminal.screen import progress, say
from matchwits.errors import MatchwitsError
from matchwits.learning import Machine, Training
from matchwits.learning.opponents import Opponent, opponent_name
from matchwits.learning.status import State
from matchwits.learning.training import MOST_GAMES, Stopped
from matchwits.parsing.settings import read_number
from matchwits.players import TablePlayer

HELP = _(
    "Train a machine or a learner by playing many games.\n\n"
    "A learner trains against itself unless --against is given."
)


@machine_command(HELP, learners=True)
@against_option(default="random")
@click.option("--games", metavar="N", help=_("How many games to play."))
@click.option("--until-unbeatable", is_flag=True, help=_("Stop once more games would not help."))
@click.option("--mend", is_flag=True, help=_("First put back the good beads that have run out."))
@save_option
@seed_option
@json_option
def command(
    choice: Choice,
    against: str,
    games: str | None,
    until_unbeatable: bool,
    mend: bool,
    seed: int | None,
    as_json: bool,
) -> None:
    count = None if games is None else read_number(games, _("The number of games"), 0, MOST_GAMES)
    if choice.is_learner:
        from matchwits.cli.learners.train import train

        against = against if was_typed("against") else "self"
        train(choice, against, count, until_unbeatable, seed, as_json)
        return
    check_saveable(choice.save)
    machine = choice.open(seed)
    opponent = open_opponent(against, choice, machine.game)
    if isinstance(opponent, TablePlayer):
        opponent.check(machine.game)
    if count is None and not until_unbeatable:
        if not mend:
            raise MatchwitsError(_("Say how long to train: add --games 100 or --until-unbeatable."))
        count = 0
    mended = machine.mend() if mend else 0
    if mended:
        mark_edited(machine)
    run = _train(machine, opponent, count, until_unbeatable)
    hopeless = machine.status.state not in (State.LEARNING, State.UNBEATABLE)
    ways = report.things_to_try(machine, machine.status.state if hopeless else run.stopped, choice)
    if as_json:
        this_run = {"wins": run.wins, "draws": run.draws, "losses": run.losses, "mended": mended}
        why = {"against": opponent_name(opponent), "stopped": run.stopped, "ways_on": ways}
        click.echo(json.dumps(this_run | why | report.facts(machine)))
    else:
        _tell(machine, opponent, run, mended if mend else None)
        report.offer(ways)
    report.keep(machine, choice.save, changed=bool(run.games or mended))
    if run.stopped is Stopped.INTERRUPTED:
        raise click.exceptions.Exit(INTERRUPTED)


def _train(machine: Machine, opponent: Opponent, games: int | None, until: bool) -> Training:
    """Ctrl-C waits for the end of a game, so that the beads are never half changed."""
    before = machine.log.score
    with progress(_("Games played"), games) as show, ctrl_c_held() as pressed:

        def between_games(played: int) -> None:
            if pressed.is_set():
                raise KeyboardInterrupt
            show(played)

        try:
            return machine.train(opponent, games, until_unbeatable=until, progress=between_games)
        except KeyboardInterrupt:
            wins, draws, losses = machine.log.score.since(before)
            return Training(wins, draws, losses, Stopped.INTERRUPTED, _("You pressed Ctrl-C."))


def _tell(machine: Machine, opponent: Opponent, run: Training, mended: int | None) -> None:
    report.introduce(machine, opponent)
    say()
    if mended is not None:
        put_back = ngettext(
            "{n:,} good {bead} was put back.", "{n:,} good {beads} were put back.", mended
        )
        say(put_back.format(n=mended, **machine.beads.words))
    played = ngettext(
        "It played {games:,} game: won {won:,}, drew {drawn:,}, lost {lost:,}.",
        "It played {games:,} games: won {won:,}, drew {drawn:,}, lost {lost:,}.",
        run.games,
    )
    say(played.format(games=run.games, won=run.wins, drawn=run.draws, lost=run.losses))
    if machine.games != run.games:
        say(report.record(machine))
    if run.sentence != machine.status.sentence:
        say(_("Training stopped early. {why}").format(why=run.sentence))
    elif run.stopped not in (Stopped.GAMES, State.UNBEATABLE):
        say(_("Training stopped, because more games could not make it unbeatable."))
    report.conclude(machine)
