"""What a tab remembers of its race of learners, and what a visit reads from the address."""

from dataclasses import dataclass, field
from typing import Any

from matchwits.app.core.page import Visit
from matchwits.app.widgets.learner_race import LearnerRace
from matchwits.games import Game
from matchwits.learners import Trainee


@dataclass
class Racing:
    address: str = ""  # that the race is for
    race: LearnerRace = field(default_factory=LearnerRace)
    paused: bool = False


class RaceVisit(Visit[Racing]):
    game: Game[Any]
    kinds: list[str]
    games: int
    against: str
    learners: dict[str, Trainee]  # those in the race, or new ones before it starts
