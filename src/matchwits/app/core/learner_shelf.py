"""The learners that a browser keeps: one of each kind for each game, and those put away.

Each is two stored texts, a small card and its packed file. The one in use has its place as its key.
"""

import hashlib
import json
import time
from dataclasses import dataclass, field
from typing import Any

from matchwits._i18n import _
from matchwits.app.core.kept import Kept
from matchwits.app.core.shelf import pack, unpack
from matchwits.app.core.state import StorageError, read_state, write_state
from matchwits.catalogue import describe
from matchwits.errors import MachineFileError, TooBigError
from matchwits.games import Game
from matchwits.learners import Trainee
from matchwits.learners.file import dumps, loads

CARDS, FILES = "learner:card:", "learner:file:"
# In letters. A browser stores 2,500,000 or more, and the rest is for the user's other work.
ROOM_FOR_ONE, ROOM_FOR_ALL = 400_000, 1_200_000


@dataclass
class Tested:
    """How a learner did against random, at its best, after so many games of training."""

    after: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float:
        return self.wins / max(1, self.games)

    @property
    def is_sound(self) -> bool:
        return self.games > 0 and all(0 <= count < 2**53 for count in vars(self).values())


@dataclass
class LearnerCard:
    place: str = ""  # empty if the card is damaged, or from a newer Matchwits
    kind: str = ""
    game: dict[str, str] = field(default_factory=dict)  # as in the learner file
    games: int = 0
    size: int = 0  # of its packed file
    when: int = 0  # milliseconds since 1970
    curve: list[Tested] = field(default_factory=list)


def packed(learner: Trainee) -> str:
    return pack(dumps(learner))


def unpacked(text: str, own: Game[Any] | None) -> Trainee:
    return loads(unpack(text), _("The stored learner"), own)


def place_of(game: Game[Any], kind: str) -> str:
    return _key(json.dumps([describe(game).stored(), kind], sort_keys=True))


def _key(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


class LearnerShelf:
    def __init__(self, kept: Kept) -> None:
        self._kept = kept

    def cards(self) -> dict[str, LearnerCard]:
        """Newest first."""
        found = {key: _read_card(text) for key, text in self._kept.read(CARDS).items()}
        return dict(sorted(found.items(), key=lambda each: -each[1].when))

    def file(self, key: str) -> str:
        """Packed. Empty if there is none."""
        self._kept.fetch(CARDS, FILES + key)  # in one trip
        return self._kept.read(FILES + key).get("", "")

    def download(self, key: str) -> bytes:
        """Its file. One that cannot be unpacked is given as it is."""
        try:
            return unpack(self.file(key)).encode()
        except MachineFileError:
            return self.file(key).encode(errors="replace")

    def store(self, learner: Trainee, curve: list[Tested]) -> None:
        """In its place, over whatever is there."""
        place, text = place_of(learner.game, learner.name), packed(learner)
        before = len(self.file(place))
        others = sum(card.size for key, card in self.cards().items() if key != place)
        if len(text) > max(before, ROOM_FOR_ONE):
            problem = _(
                "A learner may fill {room} KB of this browser, and this one needs more. "
                "The command line can train and play a bigger one from its file."
            )
            raise TooBigError(problem.format(room=ROOM_FOR_ONE // 1000))
        if len(text) > max(before, ROOM_FOR_ALL - others):
            problem = _(
                "Your learners have filled their share of this browser. "
                "To make room, delete one in My machines."
            )
            raise TooBigError(problem)
        game, now = describe(learner.game).stored(), time.time_ns() // 1_000_000
        card = LearnerCard(place, learner.name, game, learner.games, len(text), now, curve)
        self._write(place, write_state(card), text)

    def replace(self, learner: Trainee, curve: list[Tested]) -> bool:
        """Store it, and say whether another was put away for it."""
        place = place_of(learner.game, learner.name)
        if self.file(place) == packed(learner):
            return False
        displaced = self.put_away(place)
        self.store(learner, curve)
        return displaced

    def put_away(self, place: str) -> bool:
        """Its texts are moved unread, so a damaged one is safe too. False if it had not played."""
        text, card = self.file(place), self._kept.read(CARDS).get(place, "")
        known = _read_card(card)
        worth_keeping = bool(text) and bool(known.games or not known.place)
        if worth_keeping:
            self._write(_key(text), card or write_state(known), text)
        self.remove(place)
        return worth_keeping

    def keep_copy(self, place: str) -> None:
        """Put a copy away, unless one with as many games is there already."""
        cards, text = self.cards(), self.file(place)
        if text and cards[place].games not in [
            0,
            *(cards[key].games for key in self.earlier(place)),
        ]:
            self._write(_key(text), write_state(cards[place]), text)

    def earlier(self, place: str) -> list[str]:
        """The keys of those put away from this place, newest first."""
        return [key for key, card in self.cards().items() if card.place == place != key]

    def bring_back(self, key: str) -> bool:
        """It changes places with the one in use. Says whether that one was put away."""
        text, card = self.file(key), self.cards()[key]
        self.remove(key)
        displaced = self.put_away(card.place)
        self._write(card.place, write_state(card), text)
        return displaced

    def remove(self, key: str) -> None:
        self._write(key, None, None)

    def _write(self, key: str, card: str | None, text: str | None) -> None:
        self._kept.write(CARDS + key, card)
        self._kept.write(FILES + key, text)


def _read_card(text: str) -> LearnerCard:
    try:
        card = read_state(LearnerCard, text)
    except StorageError:
        return LearnerCard()
    card.curve = [tested for tested in card.curve if tested.is_sound]
    return card
