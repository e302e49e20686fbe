"""One run of a console game, with the questions that are not moves answered on the way."""

import re
from collections.abc import Sequence
from dataclasses import replace

from matchwits.examine.reading.text import page_of, plain
from matchwits.examine.runners.program import Console, Screen

AGAIN = re.compile(
    r"play (\w+ )?again|another (game|round|go|match|one)|rematch|replay|new game|restart"
    r"|^\W*(go )?again\b|once more|one more (game|round|time)|keep playing"
)
PAUSE = re.compile(
    r"(press|hit|tap|push)\W+(the )?(enter|return|any key|a key|space)"
    r"|enter to (cont|start|begin|see)|[(<\[](enter|return)[)>\]]"
)
WANTS_MORE = re.compile(r"how many|number|name|type|(then|and) (press|hit)|\bor\b|\b[0-9]\W+[0-9]")
CONFIRM = re.compile(r"are you sure|confirm|is that (right|ok|correct)")


class Play:
    """`parts` is the transcript so far: shown and typed, turn about."""

    def __init__(
        self, program: Console, answers: Sequence[str], seed: int, draws: Sequence[int] = ()
    ) -> None:
        self._program = program
        self.parts: list[str] = []
        screen = self.latest = self._settled(program.begin(seed, draws), draws)
        self.ready = True
        for answer in answers:
            if screen.state != "asking":
                self.ready = False
                break
            screen = _joined(screen, self.send(answer, draws[len(screen.draws) :]))
        self.opening = screen

    def send(self, line: str, draws: Sequence[int] = (), *, peek: bool = False) -> Screen:
        self.parts.append(line)
        self.latest = self._settled(self._program.answer(line, draws, peek=peek), draws)
        return self.latest

    def _settled(self, screen: Screen, draws: Sequence[int]) -> Screen:
        whole = screen
        self.parts.append(plain(screen.text))
        for _pause in range(8):
            line = _interjection(screen)
            if line is None:
                break
            screen = self._program.answer(line, draws[len(whole.draws) :])
            self.parts += [line, plain(screen.text)]
            whole = _joined(whole, screen)
        return whole


def offers_another(screen: Screen) -> bool:
    return screen.state == "asking" and _is_offer(page_of(screen.text).prompt)


def _is_offer(prompt: str) -> bool:
    return bool(AGAIN.search(prompt)) and not re.search(r"how many|\b1\W+(to )?[2-9]\b", prompt)


def _interjection(screen: Screen) -> str | None:
    prompt = page_of(screen.text).prompt
    if screen.state != "asking" or _is_offer(prompt):
        return None
    if CONFIRM.search(prompt):
        return "yes" if "yes" in prompt else "y"
    return "" if PAUSE.search(prompt) and not WANTS_MORE.search(prompt) else None


def _joined(first: Screen, second: Screen) -> Screen:
    return replace(
        second,
        text=f"{first.text}\n{second.text}",
        draws=first.draws + second.draws,
        held=first.held,
        hidden_luck=first.hidden_luck or second.hidden_luck,
    )
