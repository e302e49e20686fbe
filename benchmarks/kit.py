"""How long `matchwits kit` takes from cold, beside typst setting a page of one word.

    python benchmarks/kit.py

Times are CPU time, and the best round counts. Exits 1 if a preset's kit takes 3 seconds.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from matchwits import PRESETS

TARGET = 3.0
ONE_WORD = "import typst; typst.compile(b'Hello', ignore_system_fonts=True)"


def seconds(args, rounds):
    def once():
        before = os.times()
        subprocess.run([sys.executable, *args], check=True, stdout=subprocess.DEVNULL)
        after = os.times()
        spent = after.children_user + after.children_system
        # Windows does not count a child's time.
        return spent - before.children_user - before.children_system or after[4] - before[4]

    return min(once() for _ in range(rounds))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    rounds = parser.parse_args().rounds
    peer, slowest = seconds(["-c", ONE_WORD], rounds), 0
    print(f"{'typst, one word':20}{peer:6.2f} s")
    with TemporaryDirectory() as folder:
        out = Path(folder, "kit.pdf")
        for name in PRESETS:
            for pairs in ("1", "15"):
                args = ["-m", "matchwits", "kit", name, "--pairs", pairs, "--out", out]
                out.unlink(missing_ok=True)  # or the command would keep it, and say so
                took = seconds(args, rounds)
                slowest, size = max(slowest, took), out.stat().st_size / 1000
                print(f"{name + ', ' + pairs:20}{took:6.2f} s {took / peer:5.1f}x {size:6.0f} KB")
    return int(slowest >= TARGET)


if __name__ == "__main__":
    sys.exit(main())
