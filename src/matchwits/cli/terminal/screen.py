"""Boards, beads and sentences in the terminal. Text is never read as markup."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click
from rich.console import Console
from rich.text import Text

from matchwits.catalogue import describe
from matchwits.games import Game
from matchwits.learning import Bead, BeadDrawn, BeadsChanged, BoxOpened, Event, GameOver

MOST_BEADS_DRAWN = 4  # of one colour; more are shown as a number
SECONDS_BETWEEN_REPORTS = 3


def say(text: Text | str = "", style: str = "") -> None:
    """Sentences wrap between words on a screen. Drawings, and anything piped, never do."""
    console = Console()
    wrap = isinstance(text, str) and console.is_terminal
    console.print(Text.assemble(text, style=style), soft_wrap=not wrap)


def beads(bead: Bead, count: int = 1) -> Text:
    """Each bead is its kit's letter or number as well as its colour."""
    shade = bead.token
    red, green, blue = bytes.fromhex(shade.rgb[1:])
    ink = "#000000" if 3 * red + 6 * green + blue > 1400 else "#ffffff"
    letter = shade.letter
    style = f"bold {ink} on {shade.rgb}"
    if not count:
        return Text("-", "dim")
    if count > MOST_BEADS_DRAWN:
        return Text.assemble((f"({letter})", style), f"x{count:,}")
    return Text.assemble((f"({letter})" * count, style))


def board(game: Game[Any], position: Any) -> list[Text]:
    return [Text.assemble(*row) for row in describe(game).as_text(position)]


def show_board(game: Game[Any], position: Any) -> None:
    say(Text("\n").join([Text(), *(Text("  ") + row for row in board(game, position)), Text()]))


def show_rules(game: Game[Any]) -> None:
    say(game.title, "bold")
    if game.rules:
        say(game.rules)


def show_table(rows: Sequence[Sequence[str]]) -> None:
    """The first row is the heading. The first column is set to the left, the rest to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [cell.rjust(width) for cell, width in zip(row, widths, strict=True)]
        say("  ".join([row[0].ljust(widths[0]), *cells[1:]]), "bold" if row is rows[0] else "")


def show_event(event: Event) -> None:
    if isinstance(event, BoxOpened):
        inside = zip(event.box.beads, event.counts, strict=True)
        kinds = [Text.assemble(beads(bead, n), f" {bead.move}") for bead, n in inside if n]
        shown = Text("  ").join(kinds[:12]) + ("  …" if kinds[12:] else "")
        say(Text.assemble(event.sentence, "  ", shown) if kinds else event.sentence)
    elif isinstance(event, BeadDrawn | BeadsChanged):
        say(Text.assemble(event.sentence, "  ", beads(event.bead)))
    else:
        say(event.sentence, "bold" if isinstance(event, GameOver) else "")


@contextmanager
def progress(what: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal, or else a line now and then. Both go to standard error."""
    console = Console(stderr=True)
    if console.is_terminal:
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(what, total=total)
            yield lambda done: bar.update(task, completed=done)
        return
    reported = time.monotonic()

    def report(done: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            click.echo(f"{what}: {done:,}", err=True)

    yield report
