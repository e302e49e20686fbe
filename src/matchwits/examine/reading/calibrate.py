"""Finds the pile on a program's screens: the number that falls by our move and a likely reply.

No keywords are needed. A few games are played blind, and every number or row of marks that the
program showed is tried as the pile. Most fail at once; the rest are ranked by how well they
explain the ends of the games.
"""

import re
from dataclasses import dataclass, field
from statistics import mode

from matchwits._random import Random
from matchwits.examine.reading.play import Play
from matchwits.examine.reading.text import LAST, VAGUE, Tag, TextPage
from matchwits.examine.rules import Rules

TOOK = re.compile(r"\b(took|tak|remov|pick|choo?s|add|grab|eat|at|mov)(ed|ing|en)?\b")


class BlindGame(Play):
    """A game played without knowing the pile. `pages` has the opening, then one for each move."""

    def play_out(self, number: int, rules: Rules, dice: Random) -> None:
        """Each `number` of game begins with another move."""
        takes = rules.takes[:3] if rules.most * 2 > rules.pile else rules.takes
        self.pages, self.moves = [self.first_page], list[int]()
        self.ended = False  # a menu may offer a new game
        for turn in range(rules.pile + 4):
            if not self.waiting:
                break
            move = takes[dice.below(len(takes)) if turn else number % len(takes)]
            if sum(self.moves) + turn * rules.most > rules.pile * (0.5 + number % 2):
                move = rules.least  # small moves stay legal to the end
            self.moves.append(move)
            self.pages.append(self.send(move))
            if self._program.spent >= 1 or (turn > 3 and self.pages[-5:].count(self.page) == 5):
                break

    @property
    def going(self) -> list[TextPage]:
        """The pages that asked for another move."""
        return self.pages if self.waiting else self.pages[:-1]


@dataclass(frozen=True)
class Exchange:
    pile: int
    move: int
    now: int
    page: TextPage

    @property
    def reply(self) -> int:
        return self.pile - self.move - self.now


@dataclass
class Fit:
    """How well one tag serves as the pile (or, with `tallied`, as the computer's move)."""

    tag: Tag
    up: bool
    tallied: bool
    times: int  # how often a turn usually shows it
    piles: dict[BlindGame, list[int | None]] = field(default_factory=dict)
    exchanges: list[Exchange] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)  # the pile we left when a game ended
    unread: int = 0
    refused: int = 0

    @property
    def computer_plays(self) -> bool:
        return any(exchange.reply for exchange in self.exchanges)

    @property
    def openings(self) -> set[int | None]:
        return {piles[0] for piles in self.piles.values()}


def best_fit(games: list[BlindGame], rules: Rules, *, only_pattern: bool) -> Fit | None:
    places = {
        tag: place / len(page.tags)
        for game in games
        for page in game.going[1:4]
        for place, tag in enumerate(page.tags)
        if tag == ("pattern",) or not only_pattern
    }
    followed = []
    for tag, place in places.items():
        times = mode(len(p.tags[tag]) for g in games for p in g.going[1:4] if tag in p.tags)
        for up, tallied in ((False, False), (True, False), (False, True)):
            fit = Fit(tag, up, tallied, times)
            if (not tallied or _stands_alone(tag)) and all(
                _follow(fit, game, rules) for game in games
            ):
                followed.append((fit, place))
    ranked = [
        ((*rank, place), fit)
        for fit, place in followed
        if (rank := _rank(fit, rules))
        and not any(_is_pile_before_reply(fit, other) for other, _place in followed)
    ]
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _piles(fit: Fit, game: BlindGame, rules: Rules) -> list[int | None]:
    values = [page.tags.get(fit.tag) for page in game.pages]
    if not fit.tallied:
        if fit.tag[0] in VAGUE:
            values[0] = None  # it could be a number in the rules
        # Shown after both moves but here only once, it is the pile from before the reply.
        values[1:] = [v if v and len(v) >= fit.times else None for v in values[1:]]
        return [(rules.pile - v[-1] if fit.up else v[-1]) if v else None for v in values]
    piles: list[int | None] = []
    pile = rules.pile
    for move, shown in zip([0, *game.moves], values, strict=True):
        pile -= move + sum(shown or ())
        piles.append(pile)
    return piles


def _follow(fit: Fit, game: BlindGame, rules: Rules) -> bool:
    """False if the tag does something that a pile cannot."""
    piles = fit.piles[game] = _piles(fit, game, rules)
    for turn, move in enumerate(game.moves):
        pile, now = piles[turn], piles[turn + 1]
        if pile is not None and move > pile:
            break
        if turn + 1 == len(game.going):
            if game.ended and pile is not None:
                if fit.tallied and now not in (0, int(rules.last_loses)):
                    return False
                fit.ends.append(pile - move)
            break
        near_end = pile is not None and pile - move <= rules.most + rules.least
        if now is None or (fit.tallied and fit.tag not in game.pages[turn + 1].tags):
            if near_end:
                break
            fit.unread += 1
        elif now == pile:
            fit.refused += 1
        elif pile is not None:
            if now > pile - move:
                return near_end and now > pile  # then it has begun another game
            if rules.over(pile - move):
                break
            fit.exchanges.append(Exchange(pile, move, now, game.pages[turn + 1]))
    return True


def announces(tag: Tag) -> bool:
    """Could this be "the computer takes #"?"""
    return _stands_alone(tag) and bool(TOOK.search(" ".join(tag[1:])))


def _stands_alone(tag: Tag) -> bool:
    """A number that is not part of a question, or of a list of moves."""
    others = {"you", "your", "how", "can", "ma", "must", "last", "or", "to", "max"}
    return tag[0] == "number" and tag.count("#") == 1 and not others & set(tag)


def _rank(fit: Fit, rules: Rules) -> tuple[float, ...] | None:
    exchanges, count = fit.exchanges, len(fit.exchanges)
    if not count or fit.unread * 2 > count * (not fit.tallied) or fit.refused > count:
        return None
    varied = len({exchange.move for exchange in exchanges}) >= min(2, len(rules.takes))
    if (count < 3 or not varied) and not _is_short_game(fit, rules):
        return None
    biggest = max(exchange.pile for exchange in exchanges)
    if biggest <= rules.most < rules.pile:
        return None  # such as "take up to 3"
    if biggest > 2000 or (biggest < rules.pile / 2 and (biggest <= 2 * rules.most or not fit.ends)):
        return None
    firsts = [(g.moves[0], piles[0], piles[1]) for g, piles in fit.piles.items() if g.going[1:]]
    if sum(now is None for _move, _pile, now in firsts) * 3 > len(firsts):
        return None  # our first answer was not a move
    legal = sum(exchange.reply in rules.takes for exchange in exchanges) / count
    wild = any(exchange.reply > 3 * rules.most + 1 for exchange in exchanges)
    # It may show the pile after our move, and not after the reply.
    lags = all((rules.pile if pile is None else pile) - move == now for move, pile, now in firsts)
    if fit.computer_plays and (legal < 0.3 or wild or lags):
        return None
    reach = rules.most if fit.computer_plays else 0
    neat = all(left < rules.least + reach + rules.last_loses for left in fit.ends)
    if sum(left > reach + 2 * rules.least for left in fit.ends) * 4 > len(fit.ends):
        return None
    anchored = not fit.tallied and not fit.up and rules.pile in fit.openings
    sort = fit.tag[0]
    # These readings can be out by a constant, so something must tie them to the real pile.
    if fit.up or fit.tallied or sort in ("marks", "block"):
        stated = any(
            v[0] == rules.pile for game in fit.piles for v in game.first_page.tags.values()
        )
        from_nought = fit.up and stated and fit.openings == {rules.pile}
        if not (neat and (anchored or from_nought or len(fit.ends) > 1 + fit.tallied)):
            return None
    return (
        neat,
        not fit.tallied,
        not fit.unread,
        fit.tag != LAST,
        legal == 1 or not fit.computer_plays,
        count,
        not fit.up,
        sort not in ("marks", "block"),
        anchored,
        sort in ("number", "marks"),
    )


def _is_short_game(fit: Fit, rules: Rules) -> bool:
    """Over too soon to show much, so all that it does show must be just as the rules say."""
    return (
        rules.short
        and fit.tag[0] in ("number", "marks", "pattern")
        and not (fit.tallied or fit.unread or fit.refused)
        and fit.openings == {rules.pile}
        and all(exchange.reply in rules.takes for exchange in fit.exchanges)
        and len(fit.ends) == len(fit.piles)
    )


def _is_pile_before_reply(fit: Fit, other: Fit) -> bool:
    """Is `fit` always just `other` less our move? Then it is the pile from before the reply."""
    if (
        fit.tallied
        or other.tallied
        or fit.up != other.up
        or not (fit.computer_plays and other.computer_plays)
    ):
        return False
    agreed = [
        pile - move == left and now < left
        for game, piles in other.piles.items()
        for move, pile, now, left in zip(
            game.moves, piles, piles[1 : len(game.going)], fit.piles[game][1:], strict=False
        )
        if pile is not None and now is not None and left is not None
    ]
    return len(agreed) > 1 and all(agreed)
