"""The field for a kit's colours, which Print and Check share. They are kept in the machine."""

from typing import Any

from matchwits._i18n import _
from matchwits.app.core.page import Visit
from matchwits.errors import MatchwitsError
from matchwits.learning import Machine
from matchwits.learning.machine import with_kit


def typed_colours(machine: Machine) -> str:
    return ", ".join(machine.design.kit.colours)


def adopt(visit: Visit[Any], colours: str) -> str:
    """Move colours from a page's state to its machine. Returns them if they do not fit it."""
    if not colours:
        return ""
    try:
        wanted, own = typed_colours(with_kit(visit.machine, colours)), typed_colours(visit.machine)
    except MatchwitsError:
        return colours
    if not own:
        visit.machine.set_kit(colours)
    elif not own.startswith(wanted):
        differ = _("This page had the colours {old}. The machine’s are {own}, so those are used.")
        visit.notice = differ.format(old=wanted, own=own)
    return ""
