"""The machine that a game's pages share.

The browser keeps one machine for each picture on the first screen, in the format of the machine
file, and the one before it so that a reset can be undone.
"""

from collections import OrderedDict
from collections.abc import Collection, Mapping
from typing import Any
from urllib.parse import urlencode

from matchwits._i18n import _, quoted
from matchwits.app.core.state import StoredMachineError
from matchwits.catalogue import GAME_SETTINGS, describe, presets
from matchwits.catalogue.description import Preset
from matchwits.errors import MachineFileError, MatchwitsError
from matchwits.games import Game
from matchwits.learning import Machine
from matchwits.learning.design import SETTINGS, Design
from matchwits.learning.machine import build, loads
from matchwits.learning.rule import RULE_FIELDS
from matchwits.learning.store.file import dumps
from matchwits.parsing.settings import read_seed, read_word

MOST_WARM = 16

# Machines just sent to a browser, by their text and the user's own game.
# Taking one back is quicker than reading it.
_warm: OrderedDict[tuple[str, object], Machine | None] = OrderedDict()


def address(preset: Preset, design: Design) -> dict[str, str]:
    """The shortest query that describes this design."""
    query, now = describe(design.game).short_settings(), design.settings()
    for group in (GAME_SETTINGS, ("seat",), ("layout",), ("rule",), RULE_FIELDS):
        so_far = Design.of(preset).changed(**query)
        if (implied := so_far.settings()) == now:
            break
        if group == ("rule",) and design.rule.name not in ("custom", so_far.rule.name):
            query["rule"] = design.rule.name
        query |= {k: now[k] for k in group if k in now and k not in query and now[k] != implied[k]}
    return {"machine": preset.name} | query


def _read_name(name: str, offered: Collection[str]) -> str:
    if name.startswith("own-") and name.lower() not in offered:
        problem = _(
            "Matchwits was started without your game {name}. Its machine is safe in this browser. "
            "To open it, run: matchwits serve --game FILE.py:CLASS"
        )
        raise MatchwitsError(problem.format(name=quoted(name.removeprefix("own-"))))
    return read_word(name, _("The machine"), offered)


class Slot:
    """`own` is the game of the user's own that the server was started with, if any."""

    def __init__(
        self, query: Mapping[str, str], stored: str | None, own: Game[Any] | None, *, opening: bool
    ) -> None:
        self.presets = presets(own)
        self.name = _read_name(query.get("machine", "hexapawn"), self.presets)
        self.preset = self.presets[self.name]
        self.previous: str | None = None  # set when the machine is replaced
        self.had_learned = False  # did that one have anything to lose?
        self._text, self._own = stored, own
        self._address: tuple[Design | None, dict[str, str]] = (None, {})
        settings = {key: query[key] for key in SETTINGS if key in query}
        seed = read_seed(query["seed"]) if "seed" in query else None
        if not stored:
            self.machine = build(Design.of(self.preset).changed(**settings), seed)
            self._mark: object = None
            return
        try:
            warm = _warm.pop((stored, own), None)
            self.machine = warm or loads(stored, _("The stored machine"), own)
        except MachineFileError as error:
            raise StoredMachineError(str(error)) from None
        self._mark = self._fingerprint()
        # An address with no settings means "the machine I had".
        if opening and (settings or seed is not None):
            wanted = Design.of(self.preset).changed(**settings)
            if seed is not None or wanted.settings() != self.machine.design.settings():
                self.replace(build(wanted, seed))

    @property
    def title(self) -> str:
        return describe(self.machine.game).machine_title

    def replace(self, machine: Machine) -> None:
        """Put another machine in the slot. The lab's Undo brings this one back."""
        self.previous, self.had_learned = self.text(), not self.machine.is_fresh
        self.machine = machine

    def link(self, page: str, **more: str) -> str:
        """The address of one of this machine's pages."""
        return "?" + urlencode(self.query(page) | more, safe=",")

    def query(self, page: str) -> dict[str, str]:
        design = self.machine.design
        if self._address[0] is not design:
            self._address = (design, address(self.preset, design))
        return self._address[1] | ({} if page == "lab" else {"page": page})

    def text(self) -> str:
        if self._text is None or self._mark != self._fingerprint():
            self._text, self._mark = dumps(self.machine), self._fingerprint()
        return self._text

    def put_away(self) -> str:
        """The text for the browser to keep. The machine must not be used after this."""
        text = self.text()
        _warm[text, self._own] = self.machine
        if len(_warm) > MOST_WARM:
            _warm.popitem(last=False)
        return text

    def _fingerprint(self) -> object:
        machine = self.machine
        return machine, machine.beads.edition, machine.random.state, machine.games
