"""Boards, beads and sentences in the terminal. Text is never read as markup."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from string import ascii_lowercase as LETTERS
from typing import Any

import click
from rich.console import Console
from rich.text import Text

from matchwits._i18n import _
from matchwits.games import BranchingBoard, Game, Nim
from matchwits.games.grid import GridGame
from matchwits.learning import Bead, BeadDrawn, BeadsChanged, BoxOpened, Event, GameOver
from matchwits.learning.colours import colour
from matchwits.scenes.piles import things

LONGEST_ROW = 70  # of sticks
LONGEST_LADDER = 30
MOST_BEADS_DRAWN = 4  # of one colour; more are shown as a number
SECONDS_BETWEEN_REPORTS = 3
PIECES = dict.fromkeys("WX", "bold #ffffff") | dict.fromkeys("BO", "bold #000000")
SQUARES = ("#8a6240", "#a67c52")  # dark enough for white pieces and light enough for black


def say(text: Text | str = "", style: str = "") -> None:
    """Sentences wrap between words on a screen. Drawings, and anything piped, never do."""
    console = Console()
    wrap = isinstance(text, str) and console.is_terminal
    console.print(Text.assemble(text, style=style), soft_wrap=not wrap)


def beads(bead: Bead, count: int = 1) -> Text:
    """Each bead is its colour's initial as well as its colour."""
    shade = colour(bead.colour_index)
    red, green, blue = bytes.fromhex(shade.rgb[1:])
    ink = "#000000" if 3 * red + 6 * green + blue > 1400 else "#ffffff"
    letter = shade.word[0].upper() + shade.name.partition(" ")[2]
    style = f"bold {ink} on {shade.rgb}"
    if not count:
        return Text("-", "dim")
    if count > MOST_BEADS_DRAWN:
        return Text.assemble((f"({letter})", style), f"x{count:,}")
    return Text.assemble((f"({letter})" * count, style))


def board(game: Game[Any], position: Any) -> list[Text]:
    if isinstance(game, GridGame):
        return _grid(game, position)
    if isinstance(game, Nim):
        return _piles(game, position.board)
    if isinstance(game, BranchingBoard):
        return _paths(game, position.board)
    return [Text(game.name(position))]


def show_board(game: Game[Any], position: Any) -> None:
    say(Text("\n").join([Text(), *(Text("  ") + row for row in board(game, position)), Text()]))


def narrate(event: Event) -> None:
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


def _grid(game: GridGame, position: Any) -> list[Text]:
    width, rows = len(str(game.rows)), []
    for down, cells in enumerate(game.lines(position)):
        row = Text.assemble((f"{game.rows - down:>{width}} ", "dim"))
        for across, cell in enumerate(cells):
            square = SQUARES[(down + across) % 2]
            row.append(f" {cell} ", f"{PIECES.get(cell, square)} on {square}")
        rows.append(row)
    files = "".join(f" {letter} " for letter in LETTERS[: game.columns])
    return [*rows, Text.assemble((" " * (width + 1) + files, "dim"))]


def _piles(game: Nim, piles: tuple[int, ...]) -> list[Text]:
    rows = []
    for letter, pile in zip(LETTERS, piles, strict=False):
        row = Text(f"{letter}: " if len(piles) > 1 else "")
        climbed = game.piles[0] - pile
        if game.picture == "ladder" and 0 <= climbed <= game.piles[0] <= LONGEST_LADDER:
            squares = ["_"] * game.piles[0] + ["*"]
            squares[climbed] = "X"
            row.append(" ".join(squares))
            row.highlight_words(["X"], "bold reverse cyan")
            row.highlight_words(["*"], "bold yellow")
        else:
            mark = "o" if game.picture == "chilli" else "|"
            row.append(mark * min(pile, LONGEST_ROW) + "…" * (pile > LONGEST_ROW), "bold yellow")
            if game.picture == "chilli":
                row.append(" ~", "bold red")
        left = _("{things} to go") if game.picture == "ladder" else _("{things} left")
        rows.append(row + ("  " if row else "") + left.format(things=things(game.picture, pile)))
    return rows


def _paths(game: BranchingBoard, here: str) -> list[Text]:
    """Only the paths that the counter can still take."""
    ahead = [here]
    for place in ahead:
        ahead.extend(to for to in game.arrows[place] if to not in ahead)
    width = max(map(len, ahead))
    rows = [Text(_("The counter is on {place}.").format(place=here), "bold cyan")]
    for place in ahead:
        if game.arrows[place]:
            line = f"{'X' if place == here else ' '} {place:<{width}} -> "
            rows.append(Text(line + ", ".join(game.arrows[place]), "bold" * (place == here)))
    return rows
