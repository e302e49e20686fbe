"""A machine: a box for each position, a bead for each move, and a rule for learning."""

from collections.abc import Callable, Mapping
from typing import Any

from matchwits._files import FilePath
from matchwits._i18n import _, either, quoted
from matchwits._notebook import Drawable
from matchwits._random import Random
from matchwits.errors import MatchwitsError
from matchwits.games import Game, Seat
from matchwits.games._game import must_be_game
from matchwits.games._settings import read_number, read_seat, read_word
from matchwits.learning import _file, _opponents, _status, _training
from matchwits.learning._beads import Beads
from matchwits.learning._carry import carries_over, carry
from matchwits.learning._design import Design
from matchwits.learning._layout import LAYOUTS, Box, layout_for
from matchwits.learning._learn import FULLEST_BOX
from matchwits.learning._log import EDIT, Entry, Log
from matchwits.learning._presets import preset_design
from matchwits.learning._rule import Rule, read_rule
from matchwits.learning._strategy import Strategy, strategy
from matchwits.players import Player


class Machine(Drawable):
    """Michie's (1963) and Gardner's (1962) learning machine, for any game."""

    def __init__(
        self,
        game: Game[Any],
        *,
        seat: Seat | str = Seat.FIRST,
        layout: str = "folded",
        rule: Rule | str = "sweets",
        seed: int | None = None,
    ) -> None:
        must_be_game(game)
        layout = read_word(layout, _("The layout"), LAYOUTS)
        self._design = Design(game, read_seat(seat), layout, read_rule(rule))
        self._layout = layout_for(game, self.seat, layout)
        self._beads = Beads(self._layout, self.rule)
        self._rival: Beads | None = None
        self._random = Random(seed)
        self._log = Log()
        self._known: dict[str, tuple[int, Any]] = {}
        self._player_weights: tuple[object, dict[int, list[int]]] = (None, {})

    def __repr__(self) -> str:
        return f"<Machine: {self.game.title}, {self.games} games, {self.status.state}>"

    @property
    def game(self) -> Game[Any]:
        return self._design.game

    @property
    def seat(self) -> Seat:
        return self._design.seat

    @property
    def layout(self) -> str:
        return self._design.layout

    @property
    def rule(self) -> Rule:
        return self._design.rule

    @property
    def boxes(self) -> dict[str, dict[str, int]]:
        """A copy of the beads: {box: {move: how many}}."""
        return self._beads.by_name()

    def box(self, name: str | int) -> Box:
        """A box's label: its number, position and colours."""
        return self._layout.box(name)

    @property
    def games(self) -> int:
        return self._log.score.games

    @property
    def wins(self) -> int:
        return self._log.score.wins

    @property
    def draws(self) -> int:
        return self._log.score.draws

    @property
    def losses(self) -> int:
        return self._log.score.losses

    @property
    def status(self) -> _status.Status:
        status: _status.Status = self._remember("status", _status.status)
        return status

    @property
    def unbeatable(self) -> bool:
        """True when no opponent and no draw of beads can make it lose."""
        return self.status.unbeatable

    def strategy(self) -> Strategy:
        return strategy(self._beads)

    def train(
        self,
        against: Player | str = "random",
        games: int | None = None,
        *,
        until_unbeatable: bool = False,
        progress: Callable[[int], None] | None = None,
    ) -> _training.Training:
        """Play `games` games. With `until_unbeatable`, stop as soon as there is no point in more.

        `progress` is called now and then with the number of games played so far.
        """
        if games is None and not until_unbeatable:
            raise MatchwitsError(
                _("Say how long to train: add games=100 or until_unbeatable=True.")
            )
        most = _training.MOST_GAMES
        games = most if games is None else read_number(games, _("The number of games"), 0, most)
        opponent = _opponents.read_opponent(against)
        return _training.train(self, opponent, games, until_unbeatable, progress)

    def undo(self) -> bool:
        """Take back the last game or edit. False if there is none left to take back."""
        if not self._log.entries:
            return False
        entry = self._log.pop()
        self._beads.apply(entry.changes, -1)
        if self._rival:
            self._rival.apply(entry.rival_changes, -1)
        self._random.state = entry.random
        return True

    def set_beads(self, box: str | int, beads: Mapping[str, int | str]) -> None:
        """Change how many beads some of a box's moves have. `undo` takes it back."""
        found, counts = self.box(box), {}
        for move, count in beads.items():
            slot = self._layout.slots.get((found.name, str(move)))
            if slot is None:
                raise MatchwitsError(
                    _("Box {box} has no move {move}. Choose {moves}.").format(
                        box=found.number,
                        move=quoted(move),
                        moves=either([bead.move for bead in found.beads]),
                    )
                )
            counts[slot] = read_number(count, _("A number of beads"), 0, FULLEST_BOX)
        if sum(counts.get(b._slot, self._beads.counts[b._slot]) for b in found.beads) > FULLEST_BOX:
            raise MatchwitsError(_("A box holds at most {most:,} beads.").format(most=FULLEST_BOX))
        self._edit(counts)

    def mend(self) -> int:
        """Put back every good colour that has run out. Returns how many beads that took."""
        fresh, gone = self._beads.fresh, _status.good_beads_gone(self._beads)
        counts = {bead._slot: fresh[bead._slot] for _box, bead in gone}
        self._edit(counts)
        return sum(counts.values())

    def changed(self, **settings: Any) -> "Machine":
        """A copy with other settings: `pile=9`, `rule="slips"`, `seat="second"`...

        It keeps its beads and its record wherever they still mean the same, so a ladder can grow.
        """
        design = self._design.changed(**settings)
        machine = build(design)
        machine._random.state = self._random.state
        untouched = not self.games and self._beads.counts == self._beads.fresh
        if carries_over(self._design, design) and not untouched:
            carry(self, machine)
        return machine

    def reseed(self, seed: int) -> None:
        """Make what happens next repeatable."""
        self._random = Random(seed)

    def save(self, path: FilePath) -> None:
        """Write a machine file. An existing file is replaced only if it is a sound one itself."""
        _file.save(self, path)

    def _edit(self, counts: dict[int, int]) -> None:
        if changes := self._beads.put(counts):
            self._log.add(Entry(EDIT, "", (), tuple(changes), (), self._random.state))

    def _remember(self, question: str, answer: Callable[[Beads], Any]) -> Any:
        """Work something out from the beads, once for each change to them."""
        edition, known = self._known.get(question, (-1, None))
        if edition != self._beads.edition:
            known = answer(self._beads)
            self._known[question] = (self._beads.edition, known)
        return known

    def _loss_chances(self) -> list[float]:
        chances: list[float] = self._remember("chances", _opponents.loss_chances)
        return chances

    def _weights(self, opponent: _opponents.Opponent, node: int) -> list[int]:
        """How the coach or a rule-based player weighs the node's edges."""
        if not isinstance(opponent, Player):
            return _opponents.coach_weights(self._layout, self._loss_chances(), node)
        if self._player_weights[0] is not opponent:
            self._player_weights = (opponent, {})
        known = self._player_weights[1]
        if node not in known:
            known[node] = _opponents.player_weights(self._layout, opponent, node)
        return known[node]

    def _second_machine(self) -> Beads:
        if self._rival is None:
            self._rival = Beads(_opponents.rival_layout(self._layout), self.rule)
        return self._rival


def build(design: Design, seed: int | None = None) -> Machine:
    return Machine(design.game, seat=design.seat, layout=design.layout, rule=design.rule, seed=seed)


def preset(name: str, *, seed: int | None = None, **settings: Any) -> Machine:
    """A new machine from `PRESETS`, with any of the command line's settings: `pile=5`."""
    return build(preset_design(name).changed(**settings), seed)


def load(path: FilePath, *, game: Game[Any] | None = None) -> Machine:
    """Open a machine file. A machine for a game of your own needs that `game`."""
    return _file.load(path, build, game)


def loads(text: str, source: str = "") -> Machine:
    return _file.loads(text, source, build, None)
