"""Matchwits beside its peers, on one core and in one run. Exits 1 if a target is missed.

    python -m venv build/peers
    build/peers/bin/pip install -r benchmarks/requirements.txt ".[fast]"
    build/peers/bin/python benchmarks/speed.py

Times are CPU time. Against a peer, the jobs take turns and each one's best round counts.
"""

import argparse
import platform
import statistics
import sys
import time

import peers

from matchwits import Hexapawn, preset, solve
from matchwits.analysis import experiment
from matchwits.solver._solve import solver_for


def cpu_time(job, times=1):
    start = time.process_time()
    for _ in range(times):
        job()
    return time.process_time() - start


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


def learning(rounds):
    games = 5000  # for each machine, ours and theirs
    machines = {"OpenSpiel": 1, "matchbox-rl": 1, "plain": 40, "compiled": 1500}
    jobs = {
        "OpenSpiel": lambda: peers.open_spiel(games),
        "matchbox-rl": lambda: peers.matchbox_rl(games),
        "plain": menace("plain", machines["plain"], games),
        "compiled": menace("compiled", machines["compiled"], games),
    }
    speed = {name: machines[name] * games / took for name, took in best_times(jobs, rounds).items()}
    for name, rate in speed.items():
        print(f"{name:12}{rate:14,.0f} games/s")
    for engine, target in (("plain", 15), ("compiled", 1000)):
        print(f"{engine} / matchbox-rl: {speed[engine] / speed['matchbox-rl']:,.1f}")
        yield check(f"{engine} / OpenSpiel", speed[engine] / speed["OpenSpiel"], least=target)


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
    print(f"{name}: {ratio:,.1f} times (target {target}) {'met' if met else 'MISSED'}", flush=True)
    return met


def main():
    parts = {part.__name__: part for part in (learning, solving, scaling)}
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
