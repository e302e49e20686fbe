"""Reads a program's screens, once calibration has shown where the pile is."""

import re
from collections.abc import Callable, Iterable
from statistics import mode

from matchwits.examine.reading import winner
from matchwits.examine.reading.calibrate import BlindGame, Exchange, Fit, announces
from matchwits.examine.reading.questions import NAMES
from matchwits.examine.reading.text import LAST, VAGUE, Tag, TextPage
from matchwits.examine.rules import Rules

SURE = ("number", "pattern")  # tags of these sorts seldom match by accident
TAKER = re.compile(r"\W*(?:the )?([^\W\d]\w+) (?:takes|took|removes|removed|picks)\b")
TAKES_NONE = re.compile(r"\b(take|pick|remove|choose)s? 0\b")
MOVES_FIRST = re.compile(r"\b(i|computer)\W+(\w+ ){0,3}(first|starts?|begins?)\b")


class Reader:
    def __init__(self, fit: Fit, rules: Rules, pattern: re.Pattern[str] | None) -> None:
        self.pattern = pattern
        self.rules, self.computer_plays, self.up = rules, fit.computer_plays, fit.up
        self._exchanges = exchanges = fit.exchanges
        games = list(fit.piles)
        piles = self._tags(lambda e, shown: self._pile(shown[-1]) == e.now)
        self._piles = list(dict.fromkeys([*[fit.tag] * (not fit.tallied), *piles]))
        self.vague = fit.tag[0] in VAGUE
        self._times = {
            tag: mode(len(e.page.tags[tag]) for e in exchanges if tag in e.page.tags)
            for tag in self._piles
        }
        self._lefts = self._tags(lambda e, shown: self._pile(shown[0]) == e.pile - e.move)
        self._echoes = self._tags(lambda e, shown: shown[0] == e.move)
        self._replies = [
            tag
            for tag in self._tags(lambda e, shown: shown == [e.reply], constant=announces)
            if self.computer_plays
            and tag not in self._echoes
            and "last" not in tag
            and tag[0] == "number"
        ]
        if fit.tallied and fit.tag not in self._replies:
            self._replies.append(fit.tag)
        self.usual: set[Tag] = set()  # the shapes of lines seen while a game is going
        self.prompts: set[Tag] = set()
        for page in [*(game.pages[0] for game in games), *(e.page for e in exchanges if e.now > 0)]:
            self.learn(page)
        self.opening = self._find_opening(fit)
        self.first_answers_count = all(
            self.opening(game.pages[0]) is not None for game in games
        ) and (len({game.pages[1].lines for game in games if game.moves}) > 1)
        self.sides = self._find_sides(games)

    def learn(self, page: TextPage) -> None:
        self.usual.update(page.shapes)
        self.prompts.add(page.prompt_shape)

    def news(self, page: TextPage) -> list[str]:
        """The lines that are not part of an ordinary turn."""
        shaped = zip(page.lines, page.shapes, strict=True)
        return [line for line, shape in shaped if shape not in self.usual]

    def is_turn(self, page: TextPage) -> bool:
        """Does it show the pile and ask for a move, just as later turns do?"""
        tail = page.shapes[-2:]
        pages = [exchange.page for exchange in self._exchanges]
        if len(tail) == 2 and "#" in tail[0] and any(later.shapes[-2:] == tail for later in pages):
            return True
        shows_pile = any(tag in page.tags for tag in self._piles + self._lefts if tag[0] in SURE)
        return shows_pile and any(later.prompt_shape == page.prompt_shape for later in pages)

    def shown(self, page: TextPage) -> int | None:
        """The last pile on the page, whoever's move it followed."""
        return next((self._pile(page.tags[s][-1]) for s in self._piles if s in page.tags), None)

    def now(self, page: TextPage, *, final: bool = False) -> int | None:
        """The pile after the reply. A last page is unlike the others, so it needs a sure tag."""
        for tag in self._piles:
            shown = page.tags.get(tag, [])
            if len(shown) >= self._times[tag] and (not final or tag[0] in SURE):
                return self._pile(shown[-1])
        return None

    def reply(self, page: TextPage) -> int | None:
        reply = self._first(page, self._replies)
        return None if reply is None or reply > 3 * self.rules.most + 1 else reply

    def echo(self, page: TextPage) -> int | None:
        """Our move, as the program repeated it."""
        return self._first(page, [tag for tag in self._echoes if tag[0] == "number"])

    def left(self, page: TextPage) -> int | None:
        value = self._first(page, self._lefts)
        return None if value is None else self._pile(value)

    def below_zero(self, page: TextPage) -> bool:
        sure = SURE if self.up else (*SURE, "before", "after")
        tags = [tag for tag in self._piles + self._lefts if tag[0] in sure]
        return any(self._pile(value) < 0 for tag in tags for value in page.tags.get(tag, ()))

    def first_move(self, page: TextPage, now: int) -> int | None:
        """What the computer took before our first turn, if it plainly did."""
        if not self.computer_plays:
            return None
        reply = self.reply(page)
        # "Took: 0" may only be a score board before the game.
        if reply or (reply == 0 and any(TAKES_NONE.search(line) for line in page.lines)):
            return reply
        for tag in self._piles:
            shown = page.tags.get(tag, ())
            if len(shown) > 1 and self._times[tag] > 1 and self._pile(shown[-2]) > now:
                return self._pile(shown[-2]) - now
        stated = any(self.rules.pile in shown for s, shown in page.tags.items() if s[0] == "number")
        said = any(MOVES_FIRST.search(line) and "?" not in line for line in page.lines)
        take = self.rules.pile - now
        return take if stated and said and take in self.rules.takes else None

    def _pile(self, value: int) -> int:
        return self.rules.pile - value if self.up else value

    def _first(self, page: TextPage, tags: Iterable[Tag]) -> int | None:
        return next((page.tags[tag][0] for tag in tags if tag in page.tags), None)

    def _tags(
        self,
        agrees: Callable[[Exchange, list[int]], bool],
        constant: Callable[[Tag], bool] = lambda tag: False,
    ) -> list[Tag]:
        """The tags that always agree with the arithmetic, too often for it to be luck."""
        seen: dict[Tag, list[tuple[Exchange, list[int]]]] = {}
        for exchange in self._exchanges:
            for tag, shown in exchange.page.tags.items():
                if tag[0] == "number" or (tag[0] in ("marks", "block") and exchange.now > 0):
                    seen.setdefault(tag, []).append((exchange, shown))
        found = [
            tag
            for tag, cases in seen.items()
            if all(agrees(exchange, shown) for exchange, shown in cases)
            and (constant(tag) or (len(cases) > 2 and len({c[1][-1] for c in cases}) > 1))
            and (tag[0] == "number" or len(cases) * 2 > len(self._exchanges))
        ]
        return sorted(found, key=lambda tag: tag[0] != "number")

    def _find_opening(self, fit: Fit) -> Callable[[TextPage], int | None]:
        """Some way to know the pile at our first turn that agrees with every second turn."""
        if not fit.tallied and None not in fit.openings:
            return self.shown
        rules = self.rules
        likely = {e.reply for e in self._exchanges} | (
            set(rules.takes) if self.computer_plays else set()
        )
        firsts = []
        for game, piles in fit.piles.items():
            if len(game.going) > 1 and (now := piles[1]) is not None:
                reply, left = self.reply(game.pages[1]), self.left(game.pages[1])
                replies = likely if reply is None else {reply}
                lefts = {now + take for take in replies} if left is None else {left}
                firsts.append((game.pages[0], {left + game.moves[0] for left in lefts}))

        def tagged(tag: Tag) -> Callable[[TextPage], int | None]:
            return lambda page: page.tags[tag][-1] if tag in page.tags else None

        def bare(page: TextPage) -> int | None:
            """With no prompt, the pile may be the last line."""
            alone = page.lines and re.fullmatch("[0-9]{1,4}", page.lines[-1])
            return self._pile(int(alone[0])) if alone else None

        def stated(page: TextPage) -> int | None:
            shown = self.shown(page)
            return rules.pile - (self.reply(page) or 0) if shown is None else shown

        varying = [
            tag
            for tag in next(iter(fit.piles)).first_page.tags
            if tag[0] == "number" and len({tagged(tag)(page) for page, _piles in firsts}) > 1
        ]
        certain = set.intersection(*(piles for _page, piles in firsts)) if firsts else set()
        ways = [*map(tagged, varying), bare, tagged(LAST), stated]
        if len(certain) == 1 and all(len(piles) == 1 for _page, piles in firsts):
            ways.append(lambda page: min(certain))
        fitting = (way for way in ways if all(way(page) in piles for page, piles in firsts))
        return next(fitting, lambda page: None)

    def _find_sides(self, games: list[BlindGame]) -> tuple[set[str], set[str]]:
        """Names for the first side (the person, or whoever of two began), and for the other."""
        if not self.computer_plays:
            long = [game.going for game in games if len(game.going) > 2]
            found = {winner.two_names([page.lines for page in pages]) for pages in long}
            names = found.pop() if len(found) == 1 else None
            return ({names[0]}, {names[1]}) if names else (set(), set())
        person, computer = set(winner.PERSON), set(winner.COMPUTER)
        typed = games[0].parts[1::2]
        called = {winner.addressed(e.page) for e in self._exchanges if e.now > 0}
        if len(called) == 1 and (name := called.pop()):
            person.add(name)
        # A name that was typed is the person's, unless the question was what to call the computer.
        if NAMES[0] in typed and not re.search(
            r"(?i)\b(my|me|computer's|opponent|robot)\b|(call|name|of|for) the computer",
            games[0].parts[2 * typed.index(NAMES[0])].strip().rpartition("\n")[2],
        ):
            person.add(NAMES[0].lower())
        starts = tuple(word for tag in self._replies for word in tag[1:2] if len(word) > 1)
        for line in self._exchanges[0].page.lines:
            if (named := TAKER.match(line)) and named[1].startswith(starts):
                computer.add(named[1])
        return person, computer
