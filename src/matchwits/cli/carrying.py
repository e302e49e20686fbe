"""Says what a saved machine loses, or does not yet gain, when its settings change."""

import click

from matchwits._i18n import _, ngettext
from matchwits.learning import Machine
from matchwits.learning.machine import learned_boxes_lost


def tell_what_carried(old: Machine, new: Machine) -> None:
    if old is new or old.is_fresh:
        return
    if lost := learned_boxes_lost(old, new):
        note = ngettext(
            "The changed machine has no place for {n:,} box that had learned something, "
            "so it forgets what was in that box. The rest keep their {beads}.",
            "The changed machine has no place for {n:,} boxes that had learned something, "
            "so it forgets what was in them. The rest keep their {beads}.",
            lost,
        )
        click.echo(note.format(n=lost, **new.beads.words), err=True)
    if old.rule.start_beads != new.rule.start_beads:
        note = _(
            "The new starting {beads} do not change the boxes that this machine has already. "
            "They are only for a box that is new, refilled or mended. "
            "To begin with them, name a preset in place of the saved file."
        )
        click.echo(note.format(**new.beads.words), err=True)
