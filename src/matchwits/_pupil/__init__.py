"""Runs and examines a pupil's Python, in a browser worker that is kept for nothing else.

The pupil's code can do whatever this process can, so no other part of Matchwits may import this.
Jobs come from app/pages/_workshop_python.py, and results go back to it, as JSON.
"""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from matchwits._i18n import _
from matchwits._pupil._faults import explain
from matchwits._pupil._rewrite import FILE
from matchwits._pupil._run import Replay
from matchwits.errors import MatchwitsError
from matchwits.games import Nim

LONGEST_TRANSCRIPT = 6000


def work(job_text: str, progress: Callable[[str], object]) -> str:
    """Do one job. `progress` is given what there is to see so far, while a run goes on."""
    job = json.loads(job_text)
    if job["kind"] == "run":
        return json.dumps(Replay(job, lambda seen: progress(json.dumps(seen))).run())
    try:
        compile(job["source"], FILE, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as fault:
        return json.dumps({"fault": explain(fault, job["source"])[0]})
    game = Nim(job["rules"]["pile"], job["rules"]["take"], job["rules"]["last"])
    try:
        return json.dumps((_check if job["kind"] == "check" else _tabulate)(job, game))
    except MatchwitsError as error:
        return json.dumps({"fault": str(error)})


def _check(job: dict[str, Any], game: Nim) -> dict[str, Any]:
    from matchwits._pupil._check import PythonHere, examine_python
    from matchwits.examine.judging.frills import missing_frill

    report = asdict(examine_python(job["source"], game))
    for finding in report["findings"]:
        most = LONGEST_TRANSCRIPT // max(1, len(finding["parts"]))
        if sum(map(len, finding["parts"])) > LONGEST_TRANSCRIPT:
            finding["parts"] = [part[-max(most, 100) :] for part in finding["parts"]]
    lacking = missing_frill(PythonHere(job["source"])) if job["frills"] else ""
    return {"report": report, "lacking": lacking}


def _tabulate(job: dict[str, Any], game: Nim) -> dict[str, Any]:
    from matchwits._pupil._check import tabulate_python
    from matchwits._pupil._rewrite import Program
    from matchwits.examine.judging.function import lone_function

    source = job["source"]
    name = "choose" if "choose" in Program(source).functions else lone_function(source)
    if name is None:
        raise MatchwitsError(
            _("Your program has no player yet. Write def choose(pile), to return how many to take.")
        )
    weights = tabulate_python(source, game, function=name)
    return {"player": name, "takes": {pile: list(takes) for pile, takes in weights.items()}}
