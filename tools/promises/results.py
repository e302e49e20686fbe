"""Surveys what a seed gives, and the numbers and colours that printed kits depend on."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from matchwits import Machine, Match, MatchwitsError, Nim, load, preset, solve
from matchwits.analysis import experiment, forecast
from matchwits.learning import BeadDrawn
from matchwits.players import Referee

# Written out, so that a new preset, rule or opponent does not change the old cases.
PRESETS = ("ladder", "chilli", "cups", "hexapawn", "menace", "nim")
OPPONENTS = ("random", "perfect", "coach", "self", "finisher", "semi-smart", "smart", "remainder")
GAMES = (
    *PRESETS,
    "nim pile=3,4,5",
    "nim pile=2,2,3 take=1,2 last=loses",
    "nim pile=12 take=1,3,4",
    "ladder pile=15 last=loses",
    "ladder board=river",
    "ladder board=castle last=loses",
    "ladder board=volcano",
    "hexapawn size=4x3",
    "hexapawn size=3x4",
)
PLACINGS = ("", "seat=first", "seat=second", "seat=first layout=all", "seat=second layout=folded")
RULES = (
    "rule=sweets",
    "rule=slips",
    "rule=reward",
    "rule=michie",
    "win=2 draw=1 loss=-2 reach=2 gain_reach=1 start_beads=3,2",
    "keep=1 loss=-3 reach=all start_beads=5",
    "empty=refill reach=all",
)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:10]


def made(words: str, seed: int = 1) -> Machine:
    name, *settings = words.split()
    return preset(name, seed=seed, **dict(each.split("=") for each in settings))


def beads(machine: Machine) -> str:
    return f"{machine.wins}-{machine.draws}-{machine.losses} {digest(machine.boxes)}"


def _placed() -> Iterator[str]:
    return (f"{game} {placing}".strip() for game in GAMES for placing in PLACINGS)


def boxes() -> dict[str, str]:
    found = {}
    for words in _placed():
        machine = made(words)
        labels = [
            [box.name, box.number, box.turn, [[bead.move, bead.colour] for bead in box.beads]]
            for box in map(machine.box, machine.boxes)
        ]
        found[words] = f"{len(labels)} boxes {digest(labels)}"
    return found


def training() -> dict[str, str]:
    cases = [(words, "random") for words in _placed()]
    cases += [(name, against) for name in PRESETS for against in OPPONENTS[1:]]
    cases += [(f"{n} {rule}", a) for n in PRESETS for rule in RULES for a in OPPONENTS[:2]]
    found = {}
    for seed, (words, against) in enumerate(cases):
        machine = made(words, seed)
        try:
            machine.train(against, 40)
        except MatchwitsError:
            continue  # this opponent cannot play this game
        found[f"{words} against {against}"] = beads(machine)
    return found


def _drawn(machine: Machine) -> list[str]:
    """The colours drawn in one game, played a move at a time by someone who follows the hints."""
    match = Match(machine)
    events = []
    while not match.outcome:
        if match.machine_to_move:
            events += match.advance()
        else:
            events += match.play((match.hint() or machine.game.legal(match.position))[0])
    return [event.bead.colour for event in events if isinstance(event, BeadDrawn)]


def others() -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name in PRESETS:
        machine = made(name, 7)
        found[f"{name}: beads drawn"] = digest([_drawn(machine) for _ in range(5)])
        machine.undo()
        machine.train("random", 10)
        with TemporaryDirectory() as folder:
            machine.save(Path(folder, "machine.json"))
            machine = load(Path(folder, "machine.json"))
        machine.train("self", 10)
        found[f"{name}: undone, saved and trained"] = beads(machine)
        machine = machine.changed(rule="reward")
        machine.reseed(2**40)
        machine.train("coach", 10)
        found[f"{name}: changed and reseeded"] = beads(machine)
        run = experiment(made(name), machines=4, games=20, seed=3, engine="plain", jobs=1)
        found[f"{name}: experiment"] = [run.wins, run.draws, run.losses]
        solution = solve(machine.game)
        found[f"{name}: solved"] = [solution.value, solution.distance, solution.best_moves]
        referee = Referee(machine.game, "random", "semi-smart", seed=5)
        while not referee.outcome:
            referee.advance()
        found[f"{name}: refereed"] = " ".join(turn.move for turn in referee.turns)
    for name in ("ladder", "hexapawn"):
        machine = made(name)
        run = machine.train("coach", until_unbeatable=True)
        found[f"{name}: until unbeatable"] = f"{run.stopped} {beads(machine)}"
    found["ladder: forecast"] = round(forecast(made("ladder"), "perfect").expected_games, 6)
    found["a big pile: solved"] = solve(Nim(1_000_000, last="loses")).distance
    return found
