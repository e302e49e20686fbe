"""The machines of the published lessons."""

from matchwits._i18n import _
from matchwits.catalogue import presets
from matchwits.learning.design import Design
from matchwits.parsing.settings import read_word

_FIRST = ("ladder", "chilli", "cups", "hexapawn", "menace", "nim")  # programs rely on this order
PRESETS = tuple(dict.fromkeys([*_FIRST, *(p.name for p in presets().values() if p.published)]))


def preset_design(name: str) -> Design:
    return Design.of(presets()[read_word(name, _("The machine"), PRESETS)])
