"""The machine on the bench, which all of its pages share.

The browser keeps one machine for each picture on the first screen, in the format of the machine
file, and the one before it so that a reset can be undone.
"""

from collections import OrderedDict
from collections.abc import Mapping
from functools import cache
from urllib.parse import urlencode

from matchwits._i18n import _
from matchwits.app._state import StoredMachineError
from matchwits.catalogue import GAME_SETTINGS
from matchwits.errors import MachineFileError
from matchwits.games import BOARDS, BranchingBoard, Hexapawn, Nim
from matchwits.learning import PRESETS, Machine
from matchwits.learning.design import SETTINGS, Design
from matchwits.learning.machine import build, loads
from matchwits.learning.presets import preset_design
from matchwits.learning.rule import RULE_FIELDS
from matchwits.learning.store.file import dumps
from matchwits.parsing.settings import read_number, read_word

SLOTS = (*PRESETS, "board")
MOST_WARM = 16

# Machines just sent to a browser, by their text. Taking one back is quicker than reading it.
_warm: OrderedDict[str, Machine | None] = OrderedDict()


@cache
def base_design(slot: str) -> Design:
    if slot == "board":
        return preset_design("nim").changed(board=BOARDS[0])
    return preset_design(slot)


def slot_for(design: Design) -> str:
    game = design.game
    if isinstance(game, Nim):
        return {"pens": "cups", "sticks": "nim"}.get(game.picture, game.picture)
    if isinstance(game, BranchingBoard):
        return "board"
    return "hexapawn" if isinstance(game, Hexapawn) else "menace"


def address(slot: str, design: Design) -> dict[str, str]:
    """The shortest query that describes this design."""
    query, game, now = {"machine": slot}, design.game, design.settings()
    if isinstance(game, BranchingBoard):
        shipped = (name for name in BOARDS if BranchingBoard.shipped(name).text == game.text)
        query["board"] = now["board"] = next(shipped, game.text)
    for group in (GAME_SETTINGS, ("seat",), ("layout",), ("rule",), RULE_FIELDS):
        so_far = base_design(slot).changed(**{k: v for k, v in query.items() if k != "machine"})
        if group == ("rule",) and design.rule.name not in ("custom", so_far.rule.name):
            query["rule"] = design.rule.name
        implied = so_far.settings()
        query |= {k: now[k] for k in group if k in now and k not in query and now[k] != implied[k]}
    return query


class Bench:
    def __init__(self, query: Mapping[str, str], stored: str | None, *, opening: bool) -> None:
        self.slot = read_word(query.get("machine", "hexapawn"), _("The machine"), SLOTS)
        self.previous: str | None = None  # set when the machine is replaced
        self.had_learned = False  # did that one have anything to lose?
        self._text = stored
        self._address: tuple[Design | None, dict[str, str]] = (None, {})
        settings = {key: query[key] for key in SETTINGS if key in query}
        seed = read_number(query["seed"], _("The seed"), 0, 10**18) if "seed" in query else None
        if not stored:
            self.machine = build(base_design(self.slot).changed(**settings), seed)
            self._mark: object = None
            return
        try:
            self.machine = _warm.pop(stored, None) or loads(stored, _("The stored machine"))
        except MachineFileError as error:
            raise StoredMachineError(str(error)) from None
        self._mark = self._fingerprint()
        # An address with no settings means "the machine I had".
        if opening and (settings or seed is not None):
            wanted = base_design(self.slot).changed(**settings)
            if seed is not None or wanted.settings() != self.machine.design.settings():
                self.replace(build(wanted, seed))

    @staticmethod
    def names() -> dict[str, str]:
        """What each slot is called."""
        return {
            "hexapawn": _("Hexapawn"),
            "ladder": _("Ladder"),
            "chilli": _("Chocolate Chilli"),
            "cups": _("Nine cups"),
            "nim": _("Nim"),
            "menace": _("MENACE"),
            "board": _("Your own board"),
        }

    @property
    def title(self) -> str:
        design = self.machine.design
        return self.names()["menace"] if slot_for(design) == "menace" else design.game.title

    def replace(self, machine: Machine) -> None:
        """Put another machine on the bench. The lab's Undo brings this one back."""
        self.remember()
        self.machine = machine

    def remember(self) -> None:
        """Keep the machine as it is now, for Undo."""
        machine = self.machine
        self.previous = self.text()
        self.had_learned = bool(machine.games or machine.beads.counts != machine.beads.fresh)

    def link(self, page: str = "lab", **more: str) -> str:
        """The address of one of this machine's pages."""
        return "?" + urlencode(self.query(page) | more, safe=",")

    def query(self, page: str) -> dict[str, str]:
        design = self.machine.design
        if self._address[0] is not design:
            self._address = (design, address(self.slot, design))
        return self._address[1] | ({} if page == "lab" else {"page": page})

    def text(self) -> str:
        if self._text is None or self._mark != self._fingerprint():
            self._text, self._mark = dumps(self.machine), self._fingerprint()
        return self._text

    def put_away(self) -> str:
        """The text for the browser to keep. The machine must not be used after this."""
        text = self.text()
        _warm[text] = self.machine
        if len(_warm) > MOST_WARM:
            _warm.popitem(last=False)
        return text

    def _fingerprint(self) -> object:
        machine = self.machine
        return machine, machine.beads.edition, machine.random.state, machine.games
