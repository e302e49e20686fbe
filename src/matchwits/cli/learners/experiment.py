"""matchwits experiment, for learners: a race, judged by tests against a yardstick."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from matchwits._i18n import _
from matchwits.analysis import LearnerExperiment
from matchwits.analysis.lanes import Lane, lane_for, settings_of, work_in
from matchwits.analysis.learner_runs import read_learners, run_learners
from matchwits.analysis.sweeps import learner_combinations
from matchwits.catalogue import GAME_SETTINGS
from matchwits.catalogue.own import names_a_game
from matchwits.cli import sweeping
from matchwits.cli.choice import Choice
from matchwits.cli.learners.opening import open_learner
from matchwits.cli.learners.own import aside, code_in_use, loaded
from matchwits.cli.learners.results import tell
from matchwits.cli.opponents import open_opponent
from matchwits.cli.options import was_typed
from matchwits.draw.learner_experiments import learners_chart
from matchwits.errors import MatchwitsError
from matchwits.learning.design import SETTINGS

# Up to this much work in a game: how many learners, training games and test games there are.
SIZES = ((50, (10, 500, 100)), (150, (10, 200, 50)), (600, (5, 100, 20)))
FOR_HUGE_GAMES = (3, 20, 20)


@dataclass(frozen=True)
class Race:
    """What was typed."""

    choice: Choice
    against: tuple[str, ...]
    yardsticks: tuple[str, ...]
    machines: str
    games: str
    test_games: str | None

    def run(
        self, seed: int | None, jobs: object, scheduler: str | None, outputs: sweeping.Outputs
    ) -> None:
        with aside():
            lanes = self._lanes()
        work = max(work_in(lane.game) for lane in lanes)
        usual = next((sizes for most, sizes in SIZES if work <= most), FOR_HUGE_GAMES)
        count = read_learners(self.machines if was_typed("machines") else usual[0])
        games = self.games if was_typed("games") else usual[1]
        if self.test_games is None:
            lanes = [replace(lane, test_games=usual[2]) for lane in lanes]
        game = self.choice.name if names_a_game(self.choice.name) else self.choice.game
        if scheduler and (game or code_in_use()):
            problem = _(
                "A cluster is never sent your own code. Use --jobs in place of --scheduler."
            )
            raise MatchwitsError(problem)
        prepare = partial(loaded, game, code_in_use()) if scheduler is None else nullcontext
        total = count * len(lanes)
        with sweeping.running(_("Learners trained"), total, jobs, scheduler) as how, aside():
            found = run_learners(lanes, count, games, seed, *how, prepare)
        outputs.give(found, _facts, partial(tell, lanes), learners_chart)

    def _lanes(self) -> list[Lane]:
        opponents = {
            "against": self.against if was_typed("against") else "self",
            "yardstick": self.yardsticks or "random",
        }
        vary: dict[str, Any] = sweeping.lists(
            self.choice.settings | self.choice.learning | opponents
        )
        # A saved opponent may need any of the classes after --learner.
        named = replace(self.choice, learning={"learner": vary.get("learner", [])})
        sizes = {key: vary[key][0] for key in GAME_SETTINGS if key in vary}

        def about(code: str | None) -> tuple[str, tuple[str, ...]]:
            example = replace(self.choice, settings=sizes, learning={"learner": code})
            learner = open_learner(example, 0, compared=True).learner
            return learner.name, settings_of(learner)

        lanes = []
        for label, chosen in learner_combinations({"learner": [None]} | vary, about):
            names = {key: chosen.pop(key) for key in opponents}
            settings = {key: chosen.pop(key) for key in SETTINGS if key in chosen}
            opened = open_learner(replace(self.choice, settings=settings, learning=chosen), 0)
            game = opened.learner.game
            testing: dict[str, Any] = {k: open_opponent(v, named, game) for k, v in names.items()}
            testing |= {"seat": opened.seat}
            if self.test_games is not None:
                testing["test_games"] = self.test_games
            lanes.append(lane_for(label, opened.learner, testing))
        return lanes


def _facts(found: Sequence[LearnerExperiment]) -> dict[str, Any]:
    return sweeping.facts(found, "unbeatable")
