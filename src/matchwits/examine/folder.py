"""A class's programs, found in a folder and marked side by side."""

import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from matchwits._i18n import _
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.examine.report.marks import Marked
from matchwits.examine.report.result import Report, unknown
from matchwits.examine.targets import SUFFIXES, examine_file
from matchwits.games import Nim

MOST_PROGRAMS = 500
# Probably a pupil's work too, so the teacher is told that it was left out.
NOT_RUN = {".c", ".cpp", ".cs", ".java", ".js", ".sh", ".rb", ".ipynb", ".sb3", ".txt", ".docx"}
NOT_PUPILS = {"__pycache__", "__MACOSX", "venv", "site-packages", "node_modules"}


def programs_in(folder: Path) -> tuple[list[Path], list[Path]]:
    """The programs to mark, and the files that look like programs but cannot be run."""
    found: list[Path] = []
    passed_over: list[Path] = []
    for place, inner, names in os.walk(folder):
        inner[:] = [name for name in inner if name[0] != "." and name not in NOT_PUPILS]
        paths = [Path(place, name) for name in names if name[0] != "."]
        passed_over += [path for path in paths if path.suffix.lower() in NOT_RUN]
        found += [path for path in paths if path.suffix.lower() in SUFFIXES and path.is_file()]
        if len(found) > MOST_PROGRAMS:
            problem = _("{folder} has more than {most} programs. Mark one class at a time.")
            raise TooBigError(problem.format(folder=folder, most=MOST_PROGRAMS))
    if not found:
        problem = _("{folder} has no .py, .logo or .nme files. Is it the right folder?")
        raise MatchwitsError(problem.format(folder=folder))
    return sorted(found, key=lambda path: str(path).casefold()), sorted(passed_over)


def mark(folder: Path, paths: list[Path], game: Nim, jobs: int, **options: Any) -> Iterator[Marked]:
    with ProcessPoolExecutor(min(jobs, len(paths))) as pool:
        try:
            reports = pool.map(partial(_mark_one, game=game, options=options), paths)
            for path, report in zip(paths, reports, strict=True):
                name = path.relative_to(folder).as_posix()
                yield Marked(name.encode(errors="replace").decode(), report)
        finally:
            pool.shutdown(cancel_futures=True)


def _mark_one(path: Path, game: Nim, options: dict[str, Any]) -> Report:
    try:
        return examine_file(path, game, **options)
    except MatchwitsError as error:
        return unknown(str(error))
    except Exception as error:  # a fault of ours must not cost the rest of the class their marks
        return unknown(_("The examiner itself went wrong: {error}").format(error=repr(error)))
