"""matchwits audit: check the beads in a real machine."""

import json
from typing import Any

import click

from matchwits._i18n import _
from matchwits.audit import Audit, Plan, Spot, audit
from matchwits.audit.words import Words
from matchwits.cli.choice import Choice, machine_command
from matchwits.cli.options import json_option, save_option, seed_option
from matchwits.cli.terminal.report import keep
from matchwits.cli.terminal.screen import say
from matchwits.errors import MatchwitsError
from matchwits.sheets.read import open_sheet

MOST_LISTED = 40
MOST_PLANS = 12  # without --all
MOST_MOVES = 100_000  # in all the plans together

HELP = _(
    "Check the beads in a real machine.\n\n"
    "COUNTS is a .csv or .xlsx sheet with the columns box, move and beads. For one to fill in, "
    "use: matchwits show MACHINE --out counts.xlsx\n\n"
    "The exit code is 1 if good beads must be put back. A machine that is still learning is fine."
)


@machine_command(HELP)
@json_option
@save_option
@click.option("--mend", is_flag=True, help=_("With --save: put the good beads back first."))
@click.option("--all", "everything", is_flag=True, help=_("List every bead, however many."))
@click.option(
    "--colours",
    "--colors",
    metavar="A,B,...",
    help=_("The kit's colours, if neither the machine file nor the sheet has them."),
)
@seed_option
@click.argument("counts")
def command(
    choice: Choice,
    counts: str,
    as_json: bool,
    mend: bool,
    everything: bool,
    colours: str | None,
    seed: int | None,
) -> None:
    if mend and not choice.save:
        raise MatchwitsError(_("Add --save FILE, to say where the mended machine goes."))
    sheet = open_sheet(choice.open(seed), counts, colours)
    if sheet.remark:
        click.echo(f"{counts}: {sheet.remark}", err=True)
    report = audit(sheet.machine, sheet.counts)
    keep(report.mended() if mend else report.machine, choice.save, changed=False)
    if as_json:
        click.echo(json.dumps(_facts(report)))
    else:
        _tell(report, everything)
    if report.faulty:
        raise click.exceptions.Exit(1)


def _plans(report: Audit, most: int | None = None) -> dict[Spot, Plan]:
    plans, moves = {}, 0
    for spot in report.losing[:most]:
        plans[spot] = report.plan(spot)
        moves += len(plans[spot].turns)
        if moves > MOST_MOVES:
            break
    return plans


def _facts(report: Audit) -> dict[str, Any]:
    def named(spot: Spot) -> dict[str, Any]:
        return {"box": spot.box.name, "move": spot.bead.move}

    def described(spot: Spot) -> dict[str, Any]:
        colour = spot.bead.token.word
        return named(spot) | {"label": spot.box.number, "colour": colour, "beads": spot.beads}

    def planned(plan: Plan | None) -> dict[str, Any]:
        return {
            "play": plan and plan.moves,
            "chance": plan and plan.chance,
            "removes": plan and [named(Spot(box, bead, 1)) for box, bead in plan.removes],
        }

    plans = _plans(report)
    return {
        "unbeatable": report.unbeatable,
        "state": report.machine.status.state,
        "missing": [named(spot) for spot in report.missing],
        "needed": [named(spot) for spot in report.needed],
        "mend": [described(spot) for spot in report.missing + report.needed],
        "losing": [described(spot) | planned(plans.get(spot)) for spot in report.losing],
        "harmless": [described(spot) for spot in report.harmless],
        "notes": report.notes,
        "boxes": report.machine.boxes,
    }


def _tell(report: Audit, everything: bool) -> None:
    words = Words(report)
    say(words.standing(), "bold green" if report.unbeatable else "bold")
    say(words.headline(), "bold red" if report.faulty else "")
    if report.faulty:
        spots = report.missing + report.needed
        shown = spots if everything else spots[:MOST_LISTED]
        say("\n".join("  " + words.put_back(spot) for spot in shown))
        _more(len(spots) - len(shown))
        say(words.after_mending())
    if report.losing:
        say("\n" + words.say(_("The losing {beads}, and a game that draws each one out:")), "bold")
        plans = _plans(report, None if everything else MOST_PLANS)
        for spot, plan in plans.items():
            say(words.losing(spot), "bold")
            turns = " ".join(map(words.turn, plan.turns))
            say(f"  {turns}\n  {words.ending(spot, plan)} {words.chance(plan)}")
        if everything and (rest := report.losing[len(plans) :]):
            say("\n".join(map(words.losing, rest)))
        else:
            _more(len(report.losing) - len(plans))
    if remarks := [remark for remark in (words.harmless(), *report.notes) if remark]:
        say("\n" + "\n".join(remarks))


def _more(count: int) -> None:
    if count:
        say(_("Add --all to see {n:,} more.").format(n=count))
