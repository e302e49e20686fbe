"""Matchwits beside its peers, on one core and in one run. Exits 1 if a target is missed.

    python -m venv build/peers
    build/peers/bin/pip install -r benchmarks/requirements.txt ".[fast]"
    build/peers/bin/python benchmarks/speed.py

Times are CPU time. Against a peer, the jobs take turns and each one's best round counts.
"""

import argparse
import platform
import resource
import statistics
import subprocess
import sys
import tempfile
import time

import peers

from matchwits import Hexapawn, preset, solve
from matchwits.analysis import experiment
from matchwits.solver._solve import solver_for

# In a new process, so that the time includes working out every position that it meets.
VALUE_TABLE = """
import sys, time
from matchwits import NoughtsAndCrosses
from matchwits.learners import ValueTable
from matchwits.players import PLAYERS, chance_of_winning

began = time.process_time()
table = ValueTable(NoughtsAndCrosses(), seed=int(sys.argv[2]))
table.train("random", int(sys.argv[1]), seat="first")
took = time.process_time() - began
print(took, float(chance_of_winning(table.game, table, PLAYERS["random"])))
"""


def cpu_clock():
    """This process and its finished children."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def cpu_time(job, times=1):
    start = cpu_clock()
    for _ in range(times):
        job()
    return cpu_clock() - start


def python(*args):
    command = [sys.executable, *map(str, args)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def best_times(jobs, rounds):
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds):
        for name, job in jobs.items():
            best[name] = min(best[name], cpu_time(job))
    return best


def menace(engine, machines, games):
    """The whole call is timed: tables, seeds, curves and checks for being unbeatable."""
    return lambda: experiment(
        preset("menace"), "random", machines=machines, games=games, seed=1, engine=engine, jobs=1
    )


def train(games, *, save=False):
    """The whole command is timed, from starting Python to its exit. It never uses Numba."""

    def job():
        with tempfile.TemporaryDirectory() as folder:
            more = ("--json", "--save", f"{folder}/menace.json") if save else ()
            python("-m", "matchwits", "train", "menace", "--games", games, "--seed", 1, *more)

    return job


def learning(rounds):
    """matchbox-rl is the same algorithm as ours, in plain Python. OpenSpiel's is another."""
    short, long = 5000, 300_000  # games for one machine
    jobs = {  # how many games, the job, and its target against OpenSpiel
        "OpenSpiel": (short, lambda: peers.open_spiel(short), None),
        "matchbox-rl": (long, lambda: peers.matchbox_rl(long), None),
        "train": (long, train(long), 25),
        "train --json --save": (long, train(long, save=True), 25),
        "experiment, plain": (40 * short, menace("plain", 40, short), 15),
        "experiment, compiled": (1500 * short, menace("compiled", 1500, short), 1000),
    }
    took = best_times({name: job for name, (_games, job, _target) in jobs.items()}, rounds)
    speed = {name: games / took[name] for name, (games, _job, _target) in jobs.items()}
    for name, rate in speed.items():
        print(f"{name:22}{rate:12,.0f} games/s{rate / speed['matchbox-rl']:9,.2f} x matchbox-rl")
    for name, (_games, _job, target) in jobs.items():
        if target:
            yield check(f"{name} / OpenSpiel", speed[name] / speed["OpenSpiel"], least=target)


def values(rounds, games=20_000):
    """Each learns a table of scores, against `random`. Win rates are exact, and means of seeds."""
    ours, theirs = [], []
    for seed in range(1, rounds + 1):
        ours.append([float(word) for word in python("-c", VALUE_TABLE, games, seed).split()])
        began = cpu_clock()
        learner = peers.open_spiel(games, seed)
        theirs.append([cpu_clock() - began, peers.open_spiel_win_rate(learner)])
    speed, wins = {}, {}
    for name, runs in (("ValueTable", ours), ("OpenSpiel", theirs)):
        times, rates = zip(*runs, strict=True)
        speed[name], wins[name] = games / min(times), statistics.mean(rates)
        print(f"{name:22}{speed[name]:12,.0f} games/s, and then wins {wins[name]:.1%}")
    yield check("ValueTable / OpenSpiel", speed["ValueTable"] / speed["OpenSpiel"], least=20)
    yield check("its win rate / OpenSpiel's", wins["ValueTable"] / wins["OpenSpiel"], least=1)


def solving(rounds):
    winners = set()

    def ours():
        solver_for.cache_clear()
        solution = solve(Hexapawn(5, 5))
        assert solution.best_moves
        winners.add(solution.winner.value)

    took = best_times({"solve": ours}, rounds)
    took |= best_times({"easyAI": lambda: winners.add(peers.easyai(5, 5))}, 1)
    assert len(winners) == 1, "the two solvers disagree"
    print(f"5x5 Hexapawn: solve {took['solve']:.3f} s, easyAI {took['easyAI']:.1f} s")
    yield check("easyAI / solve", took["easyAI"] / took["solve"], least=50)


def scaling(rounds):
    """The margin here is 10%, less than the noise, so each ratio is the median of many."""
    for engine, machines in (("plain", 20), ("compiled", 500)):
        small = menace(engine, machines, 1000)
        bigger = {
            "games": menace(engine, machines, 10_000),
            "machines": menace(engine, 10 * machines, 1000),
        }
        for what, big in bigger.items():
            ratios = []
            for _ in range(3 * rounds):
                before, between, after = cpu_time(small, 5), cpu_time(big), cpu_time(small, 5)
                ratios.append(10 * between / (before + after))
            yield check(f"{engine}, 10 times the {what}", statistics.median(ratios), most=11)


def check(name, ratio, *, least=0, most=float("inf")):
    met = least <= ratio <= most
    target = f"at least {least:,}" if least else f"at most {most}"
    print(f"{name}: {ratio:,.2f} times (target {target}) {'met' if met else 'MISSED'}", flush=True)
    return met


def main():
    parts = {part.__name__: part for part in (learning, values, solving, scaling)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}")
    menace("compiled", 1, 1)()  # Numba starts once, outside the timings
    chosen = [options.only] if options.only else parts
    results = [met for name in chosen for met in parts[name](options.rounds)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
