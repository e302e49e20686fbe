"""What a class calls its colours. The kit, the sheets and the audit all read them here."""

import re
from collections.abc import Sequence

from matchwits._i18n import _, one_line, quoted
from matchwits.errors import MatchwitsError
from matchwits.learning import Machine
from matchwits.learning.colours import colour

Colours = Sequence[str] | str | None

LONGEST_NAME = 20
MOST_COLOURS = 100


def read_colours(colours: Colours, machine: Machine) -> list[str]:
    """A teacher's colours, which replace the usual ones in order. Empty if none are given."""
    needed = max((bead.colour_index + 1 for bead in machine.beads.layout.beads), default=0)
    if isinstance(colours, str):
        colours = re.split(r"[,;]", colours) if re.search(r"[,;]", colours) else colours.split()
    names = [name for name in map(one_line, colours or ()) if name]
    if len(names) > MOST_COLOURS:
        raise MatchwitsError(_("Give at most {most} colours.").format(most=MOST_COLOURS))
    for index, name in enumerate(names):
        if len(name) > LONGEST_NAME:
            problem = _("The colour {name} is too long. Use at most {most} letters.")
            raise MatchwitsError(problem.format(name=quoted(name), most=LONGEST_NAME))
        if name.casefold() in (earlier.casefold() for earlier in names[:index]):
            problem = _("The colour {name} is there twice. Each move needs a different colour.")
            raise MatchwitsError(problem.format(name=quoted(name)))
    if 0 < len(names) < needed:
        raise MatchwitsError(
            _(
                "This machine needs {needed} colours, and you gave {given}. "
                "Add {more} more, with commas between them."
            ).format(needed=needed, given=len(names), more=needed - len(names))
        )
    return names[:needed]


def colour_names(machine: Machine, colours: Colours = None) -> dict[int, str]:
    """The name of each colour the machine uses."""
    chosen = read_colours(colours, machine)
    used = sorted({bead.colour_index for bead in machine.beads.layout.beads})
    return {index: chosen[index] if chosen else colour(index).word for index in used}
