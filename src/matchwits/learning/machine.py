"""A machine: a box for each position, a bead for each move, and a rule for learning."""

from collections.abc import Callable
from typing import Any

from matchwits._files import FilePath, read_text, write_atomically
from matchwits._i18n import _
from matchwits.errors import MatchwitsError
from matchwits.games import Game
from matchwits.learning._carry import carry
from matchwits.learning.colours import Colours
from matchwits.learning.design import Design
from matchwits.learning.opponents import read_opponent
from matchwits.learning.presets import preset_design
from matchwits.learning.state import MachineState
from matchwits.learning.store import file
from matchwits.learning.strategy import Strategy, strategy
from matchwits.learning.training import MOST_GAMES, Training, train
from matchwits.parsing.settings import read_number
from matchwits.players import Player


class Machine(MachineState):
    """Michie's (1963) and Gardner's (1962) learning machine, for any game."""

    def strategy(self) -> Strategy:
        return strategy(self.beads)

    def train(
        self,
        against: Player | str = "random",
        games: int | None = None,
        *,
        until_unbeatable: bool = False,
        progress: Callable[[int], None] | None = None,
    ) -> Training:
        """Play `games` games. With `until_unbeatable`, stop as soon as there is no point in more.

        `progress` is called now and then with the number of games played so far.
        The result is the same as playing each `Match` in turn. Ctrl-C leaves only whole games.
        """
        if games is None and not until_unbeatable:
            raise MatchwitsError(
                _("Say how long to train: add games=100 or until_unbeatable=True.")
            )
        most = MOST_GAMES
        games = most if games is None else read_number(games, _("The number of games"), 0, most)
        return train(self, read_opponent(against), games, until_unbeatable, progress)

    def changed(self, **settings: Any) -> "Machine":
        """A copy with other settings: `pile=9`, `rule="slips"`, `seat="second"`...

        It keeps its beads and its record wherever they still mean the same, so a ladder can grow.
        """
        design = self.design.changed(**settings)
        machine = build(design)
        machine.random.state = self.random.state
        if self.design.carries_over(design.game, design.seat) and not self.is_fresh:
            carry(self, machine)
        return machine

    def save(self, path: FilePath) -> None:
        """Write a machine file. An existing file is replaced only if it is a sound one itself.

        If the file would be too big to open, its oldest games cannot be undone.
        """
        file.check_replaceable(path)
        write_atomically(path, file.pretty(self).encode())


def build(design: Design, seed: int | None = None) -> Machine:
    game, seat = design.game, design.seat
    machine = Machine(game, seat=seat, layout=design.layout, rule=design.rule, seed=seed)
    machine._use(design.kit)
    return machine


def with_kit(machine: Machine, colours: Colours, counters: bool | None = None) -> Machine:
    """`set_kit`, on a copy."""
    twin = machine.copy()
    twin.set_kit(colours, counters=counters)
    return twin


def learned_boxes_lost(old: Machine, new: Machine) -> int:
    """How many boxes that had learned something have no place in the changed machine."""
    places = {new.game.name(new.game.canonical(box.position)) for box in new.beads.layout.boxes}
    counts, fresh = old.beads.counts, old.beads.fresh
    return sum(
        any(counts[bead.slot] != fresh[bead.slot] for bead in box.beads)
        for box in old.beads.layout.boxes
        if old.game.name(old.game.canonical(box.position)) not in places
    )


def preset(name: str, *, seed: int | None = None, **settings: Any) -> Machine:
    """A new machine from `PRESETS`, with any of the command line's settings: `pile=5`."""
    return build(preset_design(name).changed(**settings), seed)


def load(path: FilePath, *, game: Game[Any] | None = None) -> Machine:
    """Open a machine file. A machine for a game of your own needs that `game`."""
    return loads(read_text(path, file.BIGGEST_FILE), str(path), game)


def loads(text: str, source: str = "", game: Game[Any] | None = None) -> Machine:
    """`source` names the text in messages. `game` is used only if the text is for a user's game."""
    return file.loads(text, source, Machine, game)
