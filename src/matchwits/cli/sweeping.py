"""What experiments on machines and on learners share: their lists, workers and files."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from matchwits._files import write_atomically
from matchwits._i18n import _
from matchwits.analysis import Experiment, workers
from matchwits.analysis.experiments import Progress
from matchwits.cli.options import INTERRUPTED, check_target, is_file
from matchwits.cli.terminal.screen import progress
from matchwits.errors import MatchwitsError
from matchwits.learning.design import SETTINGS

if TYPE_CHECKING:
    from matchwits.analysis import LearnerExperiment

OWN_COMMAS = ("pile", "take", "start_beads")  # a comma in these is part of one value

Found = TypeVar("Found", Experiment, "LearnerExperiment")


def lists(settings: dict[str, Any]) -> dict[str, list[str]]:
    """The values of each setting that was given, whether repeated or listed with commas."""
    found = {}
    for name in dict.fromkeys([*SETTINGS, *settings]):
        given = settings.get(name) or ()
        values = [
            part.strip()
            for text in ([given] if isinstance(given, str) else given)
            for part in ([text] if name in OWN_COMMAS or is_file(text) else text.split(","))
        ]
        if values:
            found[name] = list(dict.fromkeys(values))
    return found


@contextmanager
def running(
    what: str, total: int, jobs: object, scheduler: str | None
) -> Iterator[tuple[object, Executor | None, Progress]]:
    """Gives the jobs, the executor and a way to show progress."""
    try:
        with ExitStack() as stack:
            executor = None
            if scheduler is not None:
                executor, threads = stack.enter_context(workers.cluster(scheduler))
                jobs = jobs or threads
            show = stack.enter_context(progress(what, total))
            yield jobs, executor, lambda done, _all: show(done)
    except KeyboardInterrupt:
        click.echo(_("Stopped before any machine had finished."), err=True)
        raise click.exceptions.Exit(INTERRUPTED) from None


@dataclass(frozen=True)
class Outputs:
    """What --csv, --svg and --json ask for."""

    sheet: str | None
    chart: str | None
    as_json: bool

    @property
    def _workbook(self) -> bool:
        return str(self.sheet).lower().endswith(".xlsx")

    def check(self, machine: str) -> None:
        """Refuse a bad file name before the work is done."""
        if self.sheet == "-" and self.as_json:
            problem = _("Only one of JSON and CSV can be printed. Give --csv a file name.")
            raise MatchwitsError(problem)
        taken = {Path(machine).resolve()} if is_file(machine) else set()
        sheet = None if self.sheet == "-" else self.sheet, ".xlsx" if self._workbook else ".csv"
        for name, ending in (sheet, (self.chart, ".svg")):
            if name is None:
                continue
            check_target(name, ending)
            path = Path(name).resolve()
            if path.is_dir() or not path.parent.is_dir() or path in taken:
                problem = _("Cannot write {path}. Choose a new file name, in a folder that exists.")
                raise MatchwitsError(problem.format(path=name))
            taken.add(path)

    def give(
        self,
        found: Sequence[Found],
        as_dict: Callable[[Sequence[Found]], dict[str, Any]],
        tell: Callable[[Sequence[Found]], None],
        draw: Callable[[Sequence[Found]], str],
    ) -> None:
        if self.as_json:
            click.echo(json.dumps(as_dict(found)))
        elif self.sheet == "-":
            click.echo(_as_csv(found), nl=False)
        else:
            tell(found)
        if self.sheet and self._workbook:
            from matchwits.sheets.write import table_bytes

            _write(self.sheet, table_bytes(_rows(found), "xlsx"))
        elif self.sheet is not None and self.sheet != "-":
            _write(self.sheet, _as_csv(found).encode(errors="replace"))
        if self.chart is not None:
            _write(self.chart, draw(found).encode(errors="replace"))
        if found[0].interrupted:
            kept = _(
                "Stopped early. These results are from the {done:,} machines that had finished."
            )
            click.echo(kept.format(done=sum(each.machines for each in found)), err=True)
            raise click.exceptions.Exit(INTERRUPTED)


def facts(found: Sequence[Found], *shares: str) -> dict[str, Any]:
    """The JSON. Each of the `shares` is of all the machines, or None if any row lacks it."""
    machines = sum(each.machines for each in found)

    def share(name: str) -> float | None:
        if any(getattr(each, name) is None for each in found):
            return None
        return sum(round(float(getattr(each, name)) * each.machines) for each in found) / machines

    return {
        "wins": sum(each.wins for each in found),
        "draws": sum(each.draws for each in found),
        "losses": sum(each.losses for each in found),
        "machines": machines,
        "games": found[0].games,
        "seed": found[0].seed,
        **{name: share(name) for name in shares},
        "interrupted": found[0].interrupted,
        "results": [each.as_dict() for each in found],
    }


def _write(path: str, data: bytes) -> None:
    write_atomically(path, data)
    click.echo(_("Wrote {path}.").format(path=path), err=True)


def _rows(found: Sequence[Any]) -> Iterator[list[Any]]:
    yield ["experiment", "machines", *(field.name for field in fields(found[0].curve[0]))]
    for each in found:
        for point in each.curve:
            yield [each.label, each.machines, *(round(n, 6) for n in astuple(point))]


def _as_csv(found: Sequence[Found]) -> str:
    from matchwits.sheets.write import defused  # a student's learner may have any name

    page = io.StringIO()
    rows = ([defused(cell) for cell in row] for row in _rows(found))
    csv.writer(page, lineterminator="\n").writerows(rows)
    return page.getvalue()
