"""What the page calls each kind of learner."""

from matchwits._i18n import N_, _

NAMES = {
    "beads": N_("Cups"),
    "table": N_("Table"),
    "weights": N_("Weights"),
    "network": N_("Network"),
}


def name_of(kind: str) -> str:
    return _(NAMES[kind])
