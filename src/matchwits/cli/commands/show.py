"""matchwits show: a machine's boxes and beads, or a learner's mind."""

import json
from dataclasses import replace

import click

from matchwits._i18n import _
from matchwits.cli.choice import Choice, machine_command, only_for_learners
from matchwits.cli.options import json_option, seed_option
from matchwits.cli.terminal import report
from matchwits.cli.terminal.boxes import show_boxes
from matchwits.cli.terminal.screen import say
from matchwits.errors import MatchwitsError


@machine_command(_("Show a machine's boxes and beads, or a learner's mind."), learners=True)
@click.option("--out", metavar="FILE", help=_("Also write the counts to a .csv or .xlsx file."))
@click.option("--position", metavar="P", help=_("Learner: score the moves here: 7, BBB/W../.WW"))
@click.option("--turn", metavar="first|second", help=_("Learner: who is to move in that position."))
@json_option
@seed_option
def command(
    choice: Choice,
    out: str | None,
    position: str | None,
    turn: str | None,
    as_json: bool,
    seed: int | None,
) -> None:
    if choice.is_learner:
        from matchwits.cli.learners.show import show

        show(choice, position, turn, seed, as_json)
        return
    only_for_learners(choice, "position", "turn")
    if out is not None and not out.lower().endswith((".csv", ".xlsx")):
        raise MatchwitsError(_("The name after --out must end in .csv or .xlsx."))
    shown = choice.open(seed)
    if out:
        from matchwits.sheets import write_counts

        write_counts(shown, out)
        click.echo(_("Wrote the counts to {path}.").format(path=out), err=True)
    if as_json:
        click.echo(json.dumps(report.facts(shown)))
        return
    report.introduce(shown)
    say()
    show_boxes(shown)
    say(report.record(shown))
    report.conclude(shown)
    if not choice.is_new and not any(choice.settings.values()):
        choice = replace(choice, save=choice.name)
    report.offer(report.things_to_try(shown, shown.status.state, choice))
