"""matchwits experiment: many machines, to compare rules, opponents and sizes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import click

from matchwits._i18n import _, ngettext
from matchwits.analysis import Experiment
from matchwits.analysis.experiments import Engine, check_learners_engine, read_sizes, run
from matchwits.analysis.stats import percent
from matchwits.analysis.summary import Setup
from matchwits.analysis.sweeps import combinations
from matchwits.cli import sweeping
from matchwits.cli.choice import Choice, machine_command, only_for_learners
from matchwits.cli.opponents import open_opponent
from matchwits.cli.options import (
    against_option,
    json_option,
    seed_option,
)
from matchwits.cli.terminal.screen import say, show_table
from matchwits.draw.experiments import experiment_chart
from matchwits.learning.opponents import opponent_name

HELP = _(
    "Train many machines or learners, and compare.\n\n"
    "To compare, repeat a setting (--pile 5 --pile 9) or list its names (--rule sweets,slips). "
    "Every combination is run. Note that --pile 5,9 is one game with two piles.\n\n"
    "Learners (--learner beads,table,weights,network) train against themselves, and are tested "
    "against a yardstick. Their --machines, --games and --test-games suit the size of the game."
)


@machine_command(HELP, repeatable=True, learners=True)
@against_option(default=["random"], multiple=True)
@click.option(
    "--machines", metavar="M", default="100", show_default=True, help=_("Machines to train.")
)
@click.option(
    "--games", metavar="N", default="100", show_default=True, help=_("Games for each machine.")
)
@click.option(
    "--yardstick",
    metavar="A",
    multiple=True,
    help=_("Learner: who it is tested against.  [default: random]"),
)
@click.option("--test-games", metavar="N", help=_("Learner: how many games each test has."))
@seed_option
@click.option(
    "--engine",
    type=click.Choice([each.value for each in Engine], case_sensitive=False),
    default="auto",
    metavar="NAME",
    help=_("plain, compiled, or auto to choose the quicker. The results are the same."),
)
@click.option("--jobs", metavar="J", help=_("How many processes. Big jobs use every core."))
@click.option("--scheduler", metavar="ADDRESS", help=_("Run on the Dask cluster at this address."))
@click.option(
    "--csv", "csv_file", metavar="FILE", help=_("Write the curves as CSV or .xlsx (- prints them).")
)
@click.option("--svg", "--chart", "svg_file", metavar="FILE", help=_("Draw the curves as SVG."))
@json_option
def command(
    choice: Choice,
    against: tuple[str, ...],
    machines: str,
    games: str,
    yardstick: tuple[str, ...],
    test_games: str | None,
    seed: int | None,
    engine: str,
    jobs: Any,
    scheduler: str | None,
    csv_file: str | None,
    svg_file: str | None,
    as_json: bool,
) -> None:
    outputs = sweeping.Outputs(csv_file, svg_file, as_json)
    outputs.check(choice.name)
    if choice.is_learner:
        from matchwits.cli.learners.experiment import Race

        check_learners_engine(engine)
        Race(choice, against, yardstick, machines, games, test_games).run(
            seed, jobs, scheduler, outputs
        )
        return
    only_for_learners(choice, "yardstick", "test_games")
    total, setups = read_sizes(machines, games)[0], []
    for label, chosen in combinations(sweeping.lists(choice.settings | {"against": against})):
        name = chosen.pop("against")
        machine = replace(choice, settings=chosen).open()
        setups.append(Setup(label, machine, open_opponent(name, choice, machine.game)))
    with sweeping.running(_("Machines trained"), total * len(setups), jobs, scheduler) as how:
        found = run(setups, machines, games, seed, engine, *how)
    outputs.give(found, _facts, partial(_tell, setups), experiment_chart)


def _facts(found: Sequence[Experiment]) -> dict[str, Any]:
    return sweeping.facts(found, "unbeatable", "dead")


def _tell(setups: list[Setup], found: Sequence[Experiment]) -> None:
    first = found[0]
    say(", ".join(dict.fromkeys(setup.machine.game.title for setup in setups)), "bold")
    for shared in zip(*map(_described, setups), strict=True):
        if len(set(shared)) == 1 and shared[0]:  # what differs is named in the rows
            say(shared[0])
    each_played = ngettext(
        "Each machine played {games:,} game. The seed was {seed}.",
        "Each machine played {games:,} games. The seed was {seed}.",
        first.games,
    )
    say(each_played.format(games=first.games, seed=first.seed))
    say()
    names = [_("Machines"), _("Won"), _("Drawn"), _("Lost"), _("Score"), _("Unbeatable"), _("Dead")]
    show_table([["", *names], *map(_row, found)])
    say()
    say(_("The score is a machine's wins minus its losses: the mean, with its 95% interval."))
    if any(each.dead for each in found):
        say(_("A dead machine resigns every game, because its first box is empty."))


def _described(setup: Setup) -> tuple[str, ...]:
    machine, game = setup.machine, setup.machine.game
    return (
        game.rules,
        _("The game starts from {position}.").format(position=game.name(game.start)),
        _("The machines learn by the rule “{rule}”.").format(rule=machine.rule.name),
        _("Their opponent is “{name}”.").format(name=opponent_name(setup.opponent)),
    )


def _row(found: Experiment) -> list[str]:
    played, score = found.machines * found.games, f"{found.score:+,.1f}"
    if found.score_interval:
        score += f" ± {found.score_interval[1] - found.score:,.1f}"
    return [
        "".join(c for c in found.label if c.isprintable()),
        f"{found.machines:,}",
        *(percent(count / played) for count in (found.wins, found.draws, found.losses)),
        score,
        percent(found.unbeatable),
        percent(found.dead),
    ]
