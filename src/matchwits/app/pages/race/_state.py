"""What a race remembers: who is running, how each team did, and how much has been shown."""

from dataclasses import astuple, dataclass, field

from matchwits.analysis import Point
from matchwits.analysis.stats import spread
from matchwits.learning import RULES, Machine, Rule

LENGTHS = (30, 100, 300, 1000)
FRAMES = 34
SMALLEST_TEAM, BIGGEST_TEAM = 5, 200


@dataclass
class Lane:
    curve: list[Point] = field(default_factory=list)
    margin: float = 0.0  # half the 95% interval of the final score
    learnt: list[int] | None = None  # the games that each unbeatable machine took

    def games_to_learn(self, team: int) -> list[int]:
        """A race stored without them gives them to the next point on its curve."""
        if self.learnt is not None:
            return self.learnt
        found: list[int] = []
        for point in self.curve:
            found += [point.game] * (round(min(1, point.unbeatable) * team) - len(found))
        return found


@dataclass
class Race:
    against: str = "random"
    games: int = 100
    machine: str = ""  # the address of the machine that the race is for
    left_out: list[str] = field(default_factory=list)  # names of rules
    seed: int = 0
    team: int = 0  # machines for each rule; 0 until a race starts
    lanes: list[Lane] = field(default_factory=list)
    frame: int = 0

    @property
    def checkpoints(self) -> list[int]:
        """The number of games played at each frame."""
        return spread(self.games, FRAMES)

    @property
    def running(self) -> bool:
        return bool(self.team) and self.frame < len(self.checkpoints)

    def at_the_start(self) -> "Race":
        return Race(self.against, self.games, self.machine, self.left_out)

    def rules(self, machine: Machine) -> dict[str, Rule]:
        """Those that are in the race."""
        return {name: rule for name, rule in offered(machine).items() if name not in self.left_out}

    def is_sound(self, rules: int) -> bool:
        points = (point for lane in self.lanes for point in lane.curve)
        return (
            (not self.team or (SMALLEST_TEAM <= self.team <= BIGGEST_TEAM and rules > 1))
            and 0 <= self.frame <= len(self.checkpoints)
            and len(self.lanes) <= (rules if self.team else 0)
            and (not self.frame or len(self.lanes) == rules > 0)
            and all([p.game for p in lane.curve] == self.checkpoints for lane in self.lanes)
            and all(0 <= lane.margin <= 100 * self.games for lane in self.lanes)
            and all(len(lane.learnt or ()) <= self.team for lane in self.lanes)
            and all(0 <= n <= self.games for lane in self.lanes for n in lane.learnt or ())
            and all(abs(n) <= self.games for point in points for n in astuple(point))
        )


def offered(machine: Machine) -> dict[str, Rule]:
    return {**RULES, machine.rule.name: machine.rule}
