"""matchwits experiment: many machines, to compare rules, opponents and sizes."""

import csv
import io
import json
from contextlib import ExitStack
from dataclasses import astuple, fields, replace
from pathlib import Path
from typing import Any

import click

from matchwits._files import write_atomically
from matchwits._i18n import _, ngettext
from matchwits.analysis import Experiment, Point, workers
from matchwits.analysis.experiments import Engine, combinations, read_sizes, run
from matchwits.analysis.stats import percent
from matchwits.analysis.summary import Setup
from matchwits.cli.choice import Choice, machine_command
from matchwits.cli.options import (
    INTERRUPTED,
    against_option,
    check_target,
    is_file,
    json_option,
    open_opponent,
    seed_option,
)
from matchwits.cli.terminal.screen import progress, say
from matchwits.draw.experiments import experiment_chart
from matchwits.errors import MatchwitsError
from matchwits.learning.design import SETTINGS
from matchwits.learning.opponents import opponent_name

OWN_COMMAS = ("pile", "take", "start_beads")  # a comma in these is part of one value

HELP = _(
    "Train many machines, and compare.\n\n"
    "To compare, repeat a setting (--pile 5 --pile 9) or list its names (--rule sweets,slips). "
    "Every combination is run. Note that --pile 5,9 is one game with two piles."
)


@machine_command(HELP, repeatable=True)
@against_option(default=["random"], multiple=True)
@click.option(
    "--machines", metavar="M", default="100", show_default=True, help=_("Machines to train.")
)
@click.option(
    "--games", metavar="N", default="100", show_default=True, help=_("Games for each machine.")
)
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
    "--csv", "csv_file", metavar="FILE", help=_("Write the curves as CSV (- prints them).")
)
@click.option("--svg", "--chart", "svg_file", metavar="FILE", help=_("Draw the curves as SVG."))
@json_option
def command(
    choice: Choice,
    against: tuple[str, ...],
    machines: str,
    games: str,
    seed: int | None,
    engine: str,
    jobs: Any,
    scheduler: str | None,
    csv_file: str | None,
    svg_file: str | None,
    as_json: bool,
) -> None:
    total = read_sizes(machines, games)[0]
    _check_files(choice.name, csv_file, svg_file, as_json)
    setups = []
    for label, chosen in combinations(_lists(choice.settings | {"against": against})):
        opponent = open_opponent(chosen.pop("against"))
        setups.append(Setup(label, replace(choice, settings=chosen).open(), opponent))
    with ExitStack() as stack:
        executor = None
        if scheduler is not None:
            executor, threads = stack.enter_context(workers.cluster(scheduler))
            jobs = jobs or threads
        show = stack.enter_context(progress(_("Machines trained"), total * len(setups)))
        try:
            found = run(
                setups, machines, games, seed, engine, jobs, executor, lambda done, _all: show(done)
            )
        except KeyboardInterrupt:
            found = []
    if not found:
        click.echo(_("Stopped before any machine had finished."), err=True)
        raise click.exceptions.Exit(INTERRUPTED)
    if as_json:
        click.echo(json.dumps(_facts(found)))
    elif csv_file == "-":
        click.echo(_as_csv(found), nl=False)
    else:
        _tell(setups, found)
    if csv_file is not None and csv_file != "-":
        _write(csv_file, _as_csv(found))
    if svg_file is not None:
        _write(svg_file, experiment_chart(found))
    if found[0].interrupted:
        kept = _("Stopped early. These results are from the {done:,} machines that had finished.")
        click.echo(kept.format(done=sum(each.machines for each in found)), err=True)
        raise click.exceptions.Exit(INTERRUPTED)


def _lists(settings: dict[str, Any]) -> dict[str, list[str]]:
    lists = {}
    for name in (*SETTINGS, "against"):
        given = settings[name] or ()
        values = [
            part.strip()
            for text in ([given] if isinstance(given, str) else given)
            for part in ([text] if name in OWN_COMMAS or is_file(text) else text.split(","))
        ]
        if values:
            lists[name] = list(dict.fromkeys(values))
    return lists


def _check_files(machine: str, csv_file: str | None, svg_file: str | None, as_json: bool) -> None:
    """Refuse a bad file name before the work is done."""
    if csv_file == "-" and as_json:
        raise MatchwitsError(_("Only one of JSON and CSV can be printed. Give --csv a file name."))
    taken = {Path(machine).resolve()} if is_file(machine) else set()
    for name, ending in ((None if csv_file == "-" else csv_file, ".csv"), (svg_file, ".svg")):
        if name is None:
            continue
        check_target(name, ending)
        path = Path(name).resolve()
        if path.is_dir() or not path.parent.is_dir() or path in taken:
            problem = _("Cannot write {path}. Choose a new file name, in a folder that exists.")
            raise MatchwitsError(problem.format(path=name))
        taken.add(path)


def _write(path: str, text: str) -> None:
    write_atomically(path, text.encode(errors="replace"))
    click.echo(_("Wrote {path}.").format(path=path), err=True)


def _facts(found: list[Experiment]) -> dict[str, Any]:
    machines = sum(each.machines for each in found)

    def share(name: str) -> float:
        return sum(round(getattr(each, name) * each.machines) for each in found) / machines

    return {
        "wins": sum(each.wins for each in found),
        "draws": sum(each.draws for each in found),
        "losses": sum(each.losses for each in found),
        "machines": machines,
        "games": found[0].games,
        "seed": found[0].seed,
        "unbeatable": share("unbeatable"),
        "dead": share("dead"),
        "interrupted": found[0].interrupted,
        "results": [each.as_dict() for each in found],
    }


def _as_csv(found: list[Experiment]) -> str:
    """A label begins with a setting's name, so no spreadsheet can take it for a formula."""
    page = io.StringIO()
    writer = csv.writer(page, lineterminator="\n")
    writer.writerow(["experiment", "machines", *(field.name for field in fields(Point))])
    for each in found:
        rounded = ([round(n, 6) for n in astuple(point)] for point in each.curve)
        writer.writerows([each.label, each.machines, *row] for row in rounded)
    return page.getvalue()


def _tell(setups: list[Setup], found: list[Experiment]) -> None:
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
    rows = [["", *names], *map(_row, found)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [cell.rjust(width) for cell, width in zip(row, widths, strict=True)]
        say("  ".join([row[0].ljust(widths[0]), *cells[1:]]), "bold" if row is rows[0] else "")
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
