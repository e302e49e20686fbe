"""Collects mistakes, keeps the shortest example of each sort, and puts them kindly."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from matchwits._i18n import N_, _, either, quoted
from matchwits.examine.report.result import Finding
from matchwits.examine.rules import Rules
from matchwits.examine.runners.program import Screen

# What the pupil is told of each sort of mistake, by its kind of finding. The worst come first.
MESSAGES = {
    "crash": {
        "start": N_("Your program stopped with an error before the game began: {error}"),
        "crash": N_(
            "Your program stopped with an error, although nobody had broken a rule: {error}"
        ),
        "crash-on-answer": N_(
            "Your program stopped with an error when I typed {moves}. Check each answer before you "
            "use it, and ask again if it is no good. The error was: {error}"
        ),
        "crash-later": N_(
            "Your program noticed my bad answer, but stopped with an error on the next one. Ask in "
            "a loop until the answer is good, and use that answer. The error was: {error}"
        ),
    },
    "hang": {
        "hang": N_("Your program went on and on here. Look for a loop that has no way to end."),
        "hang-on-answer": N_(
            "Your program went on and on when I typed {moves}. After a bad answer, does your loop "
            "read a new one?"
        ),
        "hang-later": N_(
            "After one bad answer, your program never got going again, whatever I typed. Does the "
            "new answer go into the variable that your loop checks?"
        ),
        "endless": N_(
            "There was nothing left to take, but your program kept asking for a move. Check "
            "whether the game is over after every move, by either player."
        ),
    },
    "slip-by": {
        "slip-by": N_(
            "The pile slipped past zero. Make sure that nobody can take more than there are, and "
            "that the game stops when none are left."
        ),
    },
    "accepts-illegal": {
        "out-of-range": N_(
            "Your program let me take {moves}. Only {takes} is allowed, so check and ask again."
        ),
        "asks-once": N_(
            "Your program refused {move} the first time, but took it when I typed it again. Keep "
            "asking until the answer is good: use a loop, not a single check."
        ),
        "keeps-bad": N_(
            "Your program refused {move} and asked again, but then it took {move} anyway. Make "
            "sure that the new answer replaces the old one."
        ),
        "too-many": N_(
            "Your program let me take {move} when the pile was only {pile}. Compare each move with "
            "the pile before you take it away."
        ),
    },
    "wrong-winner": {
        "wrong-winner": N_(
            "Your program named the wrong winner in this game. {ending} Check whose turn it was "
            "when the pile ran out."
        ),
        "two-winners": N_(
            "Your program said that both players won this game. Once one of them has won, stop the "
            "game straight away."
        ),
    },
    "illegal-move": {
        "bad-take": N_(
            "With {pile} left, your program took {move}, but only {legal} is allowed. Its own "
            "moves need checking too."
        ),
        "after-end": N_(
            "The game was over, but your program still took {move}. Check for the end before the "
            "computer moves."
        ),
        "no-take": N_(
            "With {pile} left, your program gave back {move} instead of a number to take. Make "
            "sure that every way through it gives a move."
        ),
    },
    "missed-finish": {
        "missed-finish": N_(
            "With {pile} left, your program took {move}. Taking {best} would have won there and "
            "then. Make it look for a finishing move first."
        ),
    },
    "threw-away-win": {
        "threw-away-win": N_(
            "With {pile} left, your program took {move}, which gives the other player a way to "
            "win. Taking {best} leaves {leaves}, and then it need never lose. Can you see why?"
        ),
        "resigns": N_(
            "With {pile} left it gives up, although taking {best} would win. Put that bead back."
        ),
    },
}
KIND_OF = {sort: kind for kind, sorts in MESSAGES.items() for sort in sorts}
ERRORS = {
    "died": N_("it was stopped by the computer."),
    "inputs": N_("it needs other inputs than just the pile."),
    "asks": N_("it asks a question instead of giving a move."),
    "missing": N_("there is nothing with that name in the file."),
    "unrepeatable": N_("it does something different each time it is run."),
}
LONGEST_PART = 1500


@dataclass(frozen=True)
class Example:
    parts: tuple[str, ...]
    pile: int | None
    move: int | str | None
    error: str


class Mistakes:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.examples: dict[str, Example] = {}
        self.piles: dict[str, set[int]] = defaultdict(set)
        self.moves: dict[str, dict[int | str | None, None]] = defaultdict(dict)
        self.choices: dict[int, set[int]] = defaultdict(set)  # what it took from each pile

    def add(
        self,
        sort: str,
        parts: list[str],
        pile: int | None = None,
        move: int | str | None = None,
        error: str = "",
    ) -> None:
        if pile is not None:
            self.piles[sort].add(pile)
        self.moves[sort][move] = None
        if sort not in self.examples or len(parts) < len(self.examples[sort].parts):
            self.examples[sort] = Example(tuple(map(_trimmed, parts)), pile, move, error)

    def stopped(
        self, screen: Screen, parts: list[str], pile: int | None = None, answer: str | None = None
    ) -> bool:
        """Note a crash or a hang, if there was one. `answer` is the bad answer that caused it."""
        sort = {"crashed": "crash", "hung": "hang"}.get(screen.state)
        if sort:
            self.add(sort + "-on-answer" * (answer is not None), parts, pile, answer, screen.error)
        return sort is not None

    def judge(self, pile: int, take: int, parts: list[str]) -> None:
        """One of the program's own moves."""
        rules = self.rules
        if rules.over(pile):
            self.add("after-end", parts, pile, take)
            return
        self.choices[pile].add(take)
        if take not in rules.legal(pile):
            self.add("bad-take", parts, pile, take)
        elif rules.mover_wins(pile) and rules.mover_wins(pile - take):
            sort = "missed-finish" if rules.turns_to_win(pile) == 1 else "threw-away-win"
            self.add(sort, parts, pile, take)

    def withdraw(self, sort: str) -> None:
        self.examples.pop(sort, None)
        self.piles.pop(sort, None)

    def has(self, *sorts: str) -> bool:
        return any(sort in self.examples for sort in sorts)

    def findings(self) -> tuple[Finding, ...]:
        return tuple(self._finding(sort) for sort in KIND_OF if sort in self.examples)

    def _finding(self, sort: str) -> Finding:
        rules, example = self.rules, self.examples[sort]
        pile = example.pile or 0
        best = sorted(rules.winning(pile), reverse=True)[:1] or [0]
        kind = KIND_OF[sort]
        text = _(MESSAGES[kind][sort]).format(
            pile=pile,
            move=_spoken(example.move),
            moves=spoken(self.moves[sort]),
            takes=_listed(rules.takes),
            legal=_listed(rules.legal(pile)),
            best=best[0],
            leaves=pile - best[0],
            error=explained(example.error),
            ending=_("Whoever takes the last one loses.")
            if rules.last_loses
            else _("Whoever takes the last one wins."),
        )
        piles = sorted(self.piles[sort])
        others = [str(other) for other in piles if other != pile]
        if others and kind in ("missed-finish", "threw-away-win", "illegal-move"):
            shown = either([*others[:8], _("some bigger numbers")] if len(others) > 9 else others)
            text += " " + _("It also goes wrong when the pile is {piles}.").format(piles=shown)
        return Finding(kind, text, example.parts, example.pile, example.move, tuple(piles))


def explained(error: str) -> str:
    return _(ERRORS[error]) if error in ERRORS else error


def cannot_run(screen: Screen) -> str:
    return _("It could not be run here: {error}").format(error=explained(screen.error))


def _listed(takes: Sequence[int]) -> str:
    if len(takes) > 5 and takes[-1] - takes[0] == len(takes) - 1:
        return _("{least} to {most}").format(least=takes[0], most=takes[-1])
    return either([str(take) for take in takes])


def spoken(moves: Iterable[int | str | None]) -> str:
    return either([_spoken(move) for move in moves])


def _spoken(move: int | str | None) -> str:
    if move is None:
        return _("nothing")
    if move == "":
        return _("an empty line")
    return str(move) if str(move).lstrip("-").replace(".", "").isdigit() else quoted(move)


def _trimmed(part: str) -> str:
    return part if len(part) <= LONGEST_PART else f"{part[:600]}\n…\n{part[-300:]}"
