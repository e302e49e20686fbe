"""The results of an experiment on learners, as tables that say what they measure."""

from collections.abc import Sequence
from math import ceil, floor

from rich.console import Console

from matchwits._i18n import _, either, ngettext, one_line, together
from matchwits.analysis import LearnerExperiment
from matchwits.analysis.lanes import Lane, seats_to_prove
from matchwits.analysis.stats import percent
from matchwits.cli.learners.report import seats_told, title_of, whom
from matchwits.cli.terminal.screen import say, show_table


def tell(lanes: Sequence[Lane], found: Sequence[LearnerExperiment]) -> None:
    _introduce(lanes, found)
    say()
    # Where nothing can win, as against perfect play in a drawn game, not losing is the skill.
    winning = any(point.win_rate for each in found for point in each.curve)
    heading = _("Test games won, after this many games of training")
    say(heading if winning else _("Test games drawn, after this many games of training"), "bold")
    rate = "win_rate" if winning else "draw_rate"
    curves = [[percent(getattr(point, rate)) for point in each.curve] for each in found]
    _table(found, [f"{point.game:,}" for point in found[0].curve], curves)
    say()
    say(_("The last test"), "bold")
    proofs = any(each.unbeatable is not None for each in found)
    names = [_("Won"), _("Drawn"), _("Lost"), _("Score"), _("95% interval"), _("Unbeatable")]
    _table(found, names[: 5 + proofs], [_row(each)[: 5 + proofs] for each in found])
    say()
    say(_("The score is wins minus losses, for every 100 test games."))
    if proofs:
        sides = {
            together([lane.game.seat_name(seat) for seat in seats]): None
            for lane in lanes
            if (seats := seats_to_prove(lane.game, lane.seat))
        }
        note = _("Unbeatable means proved so as {sides}. More training can undo it.")
        if len(sides) > 1:
            note = _("Unbeatable means proved so, in each of its seats where any player can be.")
        say(note.format(sides=next(iter(sides))))
    if verdict := _verdict(found):
        say(verdict, "bold")


def _introduce(lanes: Sequence[Lane], found: Sequence[LearnerExperiment]) -> None:
    """What differs between the rows is named in them."""
    first = found[0]
    say(", ".join(dict.fromkeys(title_of(lane.game) for lane in lanes)), "bold")
    if len({lane.game.rules for lane in lanes}) == 1 and lanes[0].game.rules:
        say(lanes[0].game.rules)

    def shared(words: set[str], otherwise: str) -> str:
        return words.pop() if len(words) == 1 else otherwise

    fewest = min(each.machines for each in found)  # after Ctrl-C, some have one more
    rows = ngettext(
        "Each row is {n} learner. The seed was {seed}.",
        "Each row is the mean of {n} learners. The seed was {seed}.",
        first.machines,
    )
    counts = either([f"{n:,}" for n in sorted({fewest, first.machines})])
    say(rows.format(n=counts, seed=first.seed))
    trained = ngettext(
        "Each learner trained for {games:,} game against {whom}.",
        "Each learner trained for {games:,} games against {whom}.",
        first.games,
    )
    against = shared({whom(each.against) for each in found}, _("its opponent"))
    say(trained.format(games=first.games, whom=against))
    tested = ngettext(
        "On the way it took tests: {games:,} game against {whom}, {seats}.",
        "On the way it took tests: {games:,} games against {whom}, {seats}.",
        first.test_games,
    )
    yardstick = shared({whom(each.yardstick) for each in found}, _("its yardstick"))
    seats = shared({seats_told(lane.game, lane.seat) for lane in lanes}, _("in its seat"))
    say(tested.format(games=first.test_games, whom=yardstick, seats=seats))
    say(_("In a test it plays its best, with no exploring, and learns nothing."))


def _table(found: Sequence[LearnerExperiment], names: list[str], rows: list[list[str]]) -> None:
    """A label that would push a row off the screen gets a line of its own."""
    labels = [one_line(each.label) for each in found]
    widths = [max(map(len, column)) + 2 for column in zip(names, *rows, strict=True)]
    if max(map(len, labels)) + sum(widths) <= Console().width:
        show_table(
            [["", *names], *([label, *row] for label, row in zip(labels, rows, strict=True))]
        )
        return
    for label, row in zip(["", *labels], [names, *rows], strict=True):
        if label:
            say(label)
        cells = (cell.rjust(width) for cell, width in zip(row, widths, strict=True))
        say("    " + "".join(cells), "" if label else "bold")


def _row(found: LearnerExperiment) -> list[str]:
    interval = "-"
    if found.score_interval:
        low, high = found.score_interval
        interval = _("{low:+} to {high:+}").format(low=floor(low), high=ceil(high))
    rates = map(percent, (found.win_rate, found.draw_rate, found.loss_rate))
    unbeatable = "-" if found.unbeatable is None else percent(found.unbeatable)
    return [*rates, f"{found.score:+z.0f}", interval, unbeatable]


def _verdict(found: Sequence[LearnerExperiment]) -> str:
    """Only rows that took the same test can be ranked."""
    if len(found) < 2 or len({(str(e.game), e.yardstick, e.seat) for e in found}) > 1:
        return ""
    best, *others = sorted(found, key=lambda each: -each.score)
    if not all(each.score_interval for each in found):
        return _("One run is mostly luck. Use more --machines to compare them.")
    low = (best.score_interval or (0, 0))[0]
    close = [each for each in others if (each.score_interval or (0, 0))[1] >= low]
    if not close:
        return _("The winner is “{label}”.").format(label=one_line(best.label))
    if len(close) == len(others):
        return _("It is too close to call.")
    labels = together([f"“{one_line(each.label)}”" for each in (best, *close)])
    return _("It is too close to call between {labels}.").format(labels=labels)
