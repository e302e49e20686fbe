"""What is in a learner's memory, and what it thinks of a position, drawn in the terminal."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from matchwits._i18n import _, ngettext, one_line
from matchwits.analysis.trials import features_in_use
from matchwits.catalogue import describe
from matchwits.cli.terminal.screen import board, say
from matchwits.learners import FeatureWeights, Matchboxes, Network, Trainee, ValueTable

LONGEST_BAR = 18  # characters, on each side of the line
MOST_BARS = 12
MOST_WEIGHTS = 40
STRONG = 0.05  # a square that matters less than this is left dim


def show_bars(
    amounts: Mapping[str, float], *, most: int = MOST_BARS, scale: float = 0, form: str = "+z.2f"
) -> None:
    """From the highest down. A full bar stands for `scale`, or for the biggest if that is more."""
    console, ranked = Console(), sorted(amounts.items(), key=lambda each: -each[1])
    block, line = ("#", "|") if console.options.ascii_only else ("█", "│")
    if len(ranked) > most:  # the middle ones say least
        ranked = ranked[: most - 3] + ranked[-3:]
    rows = [(one_line(name), format(amount, form), amount) for name, amount in ranked]
    names = max((cell_len(name) for name, _number, _amount in rows), default=0)
    numbers = max((len(number) for _name, number, _amount in rows), default=0)
    room = max(4, min(LONGEST_BAR, (console.width - names - numbers - 7) // 2))
    top = max(scale, 1e-9, *map(abs, amounts.values()))
    lengths = [round(room * amount / top) for _name, _number, amount in rows]
    left = max([0, *(-length for length in lengths)])
    for index, ((name, number, _amount), length) in enumerate(zip(rows, lengths, strict=True)):
        if len(amounts) > most and index == most - 3:
            say("  " + _("… {n:,} more …").format(n=len(amounts) - most), "dim")
        label = f"  {name}{' ' * (names - cell_len(name))}  {number:>{numbers}} "
        bar = ((block * -length).rjust(left), "red"), (line, "dim"), (block * length, "green")
        say(Text.assemble(label, *bar))


def weights_of(learner: Trainee) -> dict[str, float] | None:
    """With those that are still 0, if the learner has named weights."""
    if not isinstance(learner, FeatureWeights):
        return None
    names = features_in_use(learner)
    weights = {name: each for name, each in learner.memory.items() if isinstance(each, int | float)}
    return dict.fromkeys(names, 0.0) | weights


def show_memory(learner: Trainee) -> None:
    size = len(learner.memory)
    if isinstance(learner, FeatureWeights):
        weights, used = weights_of(learner) or {}, features_in_use(learner)
        say(_("Its weights"), "bold")
        say(_("“I” have just moved, and “you” move next. It likes + and dislikes -."))
        show_bars({_(name): weights[name] for name in used}, most=MOST_WEIGHTS, scale=0.5)
        if rest := [
            f"{one_line(name)} {weights[name]:+z.2f}" for name in weights if name not in used
        ]:
            unmet = _("It also has weights for features that did not turn up just now: {names}.")
            say(unmet.format(names=", ".join(rest[:MOST_BARS]) + ", …" * (len(rest) > MOST_BARS)))
    elif isinstance(learner, Matchboxes):
        boxes = ngettext("It has made {n:,} box so far.", "It has made {n:,} boxes so far.", size)
        say(boxes.format(n=size))
    elif isinstance(learner, ValueTable):
        scored = ngettext(
            "Its table has a score for {n:,} position.",
            "Its table has scores for {n:,} positions.",
            size,
        )
        say(scored.format(n=size))
    elif isinstance(learner, Network):
        tuned = _("It has tuned {n:,} weights, none of which has a name.")
        say(tuned.format(n=size * learner.hidden))
    else:
        kept = ngettext("Its memory has {n:,} entry.", "Its memory has {n:,} entries.", size)
        say(kept.format(n=size))
    if learner.full:
        say(_("Its memory is full, so it can learn nothing about a new position."), "yellow")


def show_scores(learner: Trainee, scores: Mapping[str, float], seen: bool | None) -> None:
    """What it thinks of each move in a position."""
    known = {
        True: _("It has seen this position before."),
        False: _("It has never seen this position."),
        None: "",
    }[seen]
    if isinstance(learner, Matchboxes):
        say(f"{known} {_('Its beads for each move:')}".strip())
        show_bars(scores, scale=LONGEST_BAR, form=",")
    else:
        say(f"{known} {_('Its scores, from -1 (lose) to +1 (win):')}".strip())
        show_bars(scores, scale=1)


def show_view(
    learner: Network, position: Any, inputs: Mapping[str, str], influence: Mapping[str, float]
) -> None:
    """The board, and beside it how much each piece adds to the network's score."""
    game, squares = learner.game, dict[str, float]()
    for name, square in inputs.items():
        if square:
            squares[square] = squares.get(square, 0.0) + influence[name]
    scene: Any = describe(game).scene() if squares else None
    if scene:
        names, grid = iter(scene.names), []
        for row in scene.rows_of(position):
            grid.append(Text.assemble(*(_cell(squares.get(next(names))) for _square in row)))
        drawn = board(game, position)
        width = max(line.cell_len for line in drawn) + 2
        if width + grid[0].cell_len + 2 <= Console().width:
            both = zip_longest(drawn, grid, fillvalue=Text())
            grid = [left + " " * (width - left.cell_len) + right for left, right in both]
        else:
            grid = [*drawn, Text(), *grid]
        for line in (Text(), *grid, Text()):
            (line := Text("  ") + line).rstrip()
            say(line)
    else:
        show_bars(influence, scale=0.5)


def _cell(amount: float | None) -> tuple[str, str]:
    if amount is None:
        return f"{'.':>4}  ", "dim"
    return f" {amount:+z.2f}", "dim" if abs(amount) < STRONG else "green" if amount > 0 else "red"
