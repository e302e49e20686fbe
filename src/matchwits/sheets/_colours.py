"""What a class calls its colours."""

import re
from collections.abc import Sequence

from matchwits._i18n import _, quoted
from matchwits.errors import MatchwitsError
from matchwits.learning import Machine
from matchwits.learning._colours import colour

Colours = Sequence[str] | str | None


def colour_names(machine: Machine, colours: Colours = None) -> dict[int, str]:
    """The name of each colour the machine uses. `colours` replace the usual ones, in order."""
    if isinstance(colours, str):
        colours = re.split(r"[,;]", colours) if re.search(r"[,;]", colours) else colours.split()
    chosen = [name for text in colours or () if (name := " ".join(text.split()))]
    used = sorted({bead._colour for bead in machine._layout.beads})
    names = {index: chosen[index] if index < len(chosen) else colour(index).word for index in used}
    seen = set()
    for name in names.values():
        if name.casefold() in seen:
            raise MatchwitsError(
                _("Two colours would both be {name}. Name {count} different colours.").format(
                    name=quoted(name), count=used[-1] + 1
                )
            )
        seen.add(name.casefold())
    return names
