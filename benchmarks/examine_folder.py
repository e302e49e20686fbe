"""How long a class of thirty Python programs takes to mark, beside merely starting each once."""

import shutil
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

PROGRAMS = Path(__file__).parents[1] / "tests" / "examine" / "programs"
PUPILS = 30


def seconds(*commands: list[str]) -> float:
    started = time.perf_counter()
    for command in commands:
        subprocess.run([sys.executable, *command], capture_output=True, check=False)
    return time.perf_counter() - started


def main() -> None:
    usual = [p for p in sorted(PROGRAMS.glob("*.py")) if b"expect: 21 1-3 wins" in p.read_bytes()]
    with tempfile.TemporaryDirectory() as folder:
        for number, path in enumerate(islice(cycle(usual), PUPILS)):
            shutil.copy(path, Path(folder, f"{number:02}-{path.name}"))
        marking = seconds(["-m", "matchwits", "examine", folder, "--jobs", "2", "--out", folder])
        rows = next(Path(folder).glob("*.csv")).read_text(encoding="utf-8").splitlines()[1:]
    starting = seconds(*[["-c", "import random"]] * PUPILS)
    print(f"Marked {len(rows)} programs in {marking:.1f} s with 2 jobs.")
    print(f"That is {marking / starting:.1f} times as long as starting Python {PUPILS} times.")


if __name__ == "__main__":
    main()
