"""Bead colours. Printed kits depend on this order, so it never changes."""

from typing import NamedTuple

from matchwits._i18n import N_, _


class Colour(NamedTuple):
    name: str
    rgb: str

    @property
    def word(self) -> str:
        """The name in the reader's language."""
        plain, _space, lap = self.name.partition(" ")
        return f"{_(plain)} {lap}".strip()


# No two share an initial, so a letter can stand for a colour on a black-and-white copy.
PALETTE = (
    Colour(N_("purple"), "#8347c4"),
    Colour(N_("red"), "#d62f39"),
    Colour(N_("green"), "#1d8646"),
    Colour(N_("orange"), "#f28c18"),
    Colour(N_("blue"), "#1f6fd0"),
    Colour(N_("yellow"), "#f5cf1d"),
    Colour(N_("white"), "#fbfbf7"),
    Colour(N_("chocolate"), "#6f4324"),
    Colour(N_("silver"), "#aab2bb"),
    Colour(N_("magenta"), "#c9218c"),
    Colour(N_("teal"), "#0b7f83"),
    Colour(N_("lime"), "#a5d627"),
)


def colour(index: int) -> Colour:
    """After the twelfth, the colours come round again as "purple 2", "red 2"..."""
    lap, place = divmod(index, len(PALETTE))
    name, rgb = PALETTE[place]
    return Colour(f"{name} {lap + 1}" if lap else name, rgb)
