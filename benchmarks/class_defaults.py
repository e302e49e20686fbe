"""What becomes of each machine in a class that leaves the settings alone. Seeded, so repeatable.

python benchmarks/class_defaults.py [SETTING=VALUE ...]
"""

import json
import random
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

from matchwits.catalogue import presets
from matchwits.learning import Match
from matchwits.learning.machine import loads
from matchwits.server.classroom.jobs import prepare
from matchwits.server.classroom.school import School

GAMES, SEEDS = 120, 10  # for each machine


def lesson(choice: dict[str, str], way: str, size: int, coached: bool, seed: int) -> list[tuple]:
    """How each machine ended, and after how many games."""
    machine = loads(json.loads(prepare(json.dumps(choice).encode(), None))["machine"])
    chance, fates = random.Random(seed), {}
    with tempfile.TemporaryDirectory() as folder:
        school = School(Path(folder), seed=seed)
        room = school.open(machine, way, "s" * 32)
        pupils = [school.join(room.code, f"{n:032}")[1] for n in range(size)]
        while pupils:
            pupil = chance.choice(pupils)
            its, asked = room.mode.learner(pupil), {"action": "start"}
            if pupil.desk.phase == "on":
                match = Match(its).resume(pupil.desk.moves)
                moves = (coached and match.hint()) or [step.move for step in match.steps()]
                asked = {"action": "move", "move": chance.choice(moves)}
            school.play(room, pupil, asked | {"step": str(pupil.desk.step)})
            if pupil.desk.phase == "over" and (
                its.status.state in ("dead", "unbeatable") or its.games >= GAMES
            ):
                fates[id(its)] = str(its.status.state), its.games
                pupils = [each for each in pupils if room.mode.machine(each) is not its]
        school.store.close()
    return list(fates.values())


def main(settings: dict[str, str]) -> None:
    names = [settings["machine"]] if "machine" in settings else presets(None)
    sizes = [("together", 2), ("together", 6), ("together", 30), ("pairs", 2), ("pairs", 15)]
    for name, (way, size), coached in product(names, sizes, (True, False)):
        seeds = range(SEEDS if way == "together" else max(1, SEEDS // size))
        choice = {"machine": name, "way": way} | settings
        fates = [fate for seed in seeds for fate in lesson(choice, way, size, coached, seed)]
        deaths = [games for state, games in fates if state == "dead"]
        when = f"died in {min(deaths)} to {max(deaths)} games" if deaths else ""
        counts = dict(Counter(state for state, _games in fates))
        print(name, way, size, "coach" if coached else "random", counts, when, flush=True)


if __name__ == "__main__":
    main(dict(each.split("=", 1) for each in sys.argv[1:]))
