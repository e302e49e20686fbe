"""Add a release to tests/fixtures/promised.json: `python -m tools.promises 0.2.0`.

It surveys whichever Matchwits Python imports, so PYTHONPATH can name the release's src/.
"""

import json
import sys

from tools.promises.compare import PROMISED, SECTIONS


def lines(value: object, depth: int = 0) -> str:
    """JSON with one promise to a line, so that a diff can be read."""
    if depth == 3 or not isinstance(value, dict):
        return json.dumps(value)
    rows = [f"{' ' * depth} {json.dumps(k)}: {lines(v, depth + 1)}" for k, v in value.items()]
    return "{\n" + ",\n".join(rows) + f"\n{' ' * depth}}}"


if len(sys.argv) != 2:
    sys.exit(__doc__)
release = sys.argv[1]
releases = json.loads(PROMISED.read_text()) if PROMISED.exists() else {}
if release in releases:
    sys.exit(f"{release} is already recorded, and a promise cannot be changed.")
releases[release] = {name: section.survey() for name, section in SECTIONS.items()}
PROMISED.write_text(lines(releases) + "\n")
