"""Answers to the questions that come before the first move. A wrong guess accuses nobody."""

import re

from matchwits.examine.reading.text import TextPage
from matchwits.examine.rules import Rules

NAMES = ("Sam", "Alex")
TAKE = re.compile(
    r"\b(take|remove|pick|move|grab|eat|add|subtract|draw|turn|go\b(?! first| second))"
    r"|\b1\W+(2\W+)?(or |to )?[2-9]\b"
)
NAME = re.compile(
    r"\bname|who are you|call you|called|who is (playing|player|the)|who (goes|plays|is) second"
)
SEAT = re.compile(
    r"\b(first|second|1st|2nd)\b(?! move:| player)"
    r"|who (should |will )?(start|begin|goes)|heads|you .*\b(start|begin)\b"
)
YES_NO = re.compile(r"\by(es)?\W+(or\W+)?no?\b|^\W*(do|would|are|shall|should|will|want|ready)\b")
BIGGEST = re.compile(r"\b(max|maximum|most|biggest|largest|limit)\b")
START = re.compile(
    r"\b(start|starting|begin|initial|size|total|target|play with|up to)\b"
    r"|are there|in the (pile|heap|game)\W*(\(|$)"
)
LEVEL = re.compile(r"difficult|level|\beasy\b|\bhard\b")
ONE = re.compile(
    r"how many (human )?(players|people|games|rounds)|number of (players|games|rounds)"
)
BEST = (
    re.compile(r"impossible|unbeatable|perfect|expert|master|insane"),
    re.compile(r"hard|smart|clever|difficult\b"),
    re.compile(r"computer|\bcpu\b|\bai\b|\bbot\b|robot|single|one player|1 player"),
    re.compile(r"\bplay\b|start|new game"),
)
OPTION = re.compile(
    r"(?:^|[\s,(\[])([0-9]|[a-z](?=[)\]=:]))\s*(?:[).\]=:-]|for\b|to\b)\s*([a-z][a-z .'-]*?)"
    r"(?=\s*(?:$|[,;/()\[?:>]|\bor\b|\b\w[).\]=:]|[0-9]))"
)
KEY_LAST = re.compile(r"([a-z][a-z ]+?)\s*[(\[=:-]\s*([0-9])\W*")


def is_question(prompt: str) -> bool:
    """Does it read like something other than a request for a move?"""
    if any(kind.search(prompt) for kind in (NAME, YES_NO, LEVEL, ONE, SEAT)):
        return not re.search(r"how many.*\b(take|remove)\b", prompt)
    if BIGGEST.search(prompt) and not re.search("[0-9]", prompt):
        return True
    return bool(START.search(prompt) or BIGGEST.search(prompt)) and not TAKE.search(prompt)


def is_plainly_no_move(prompt: str) -> bool:
    return bool(re.search(r"\bname\b|\by(es)?\W+(or\W+)?no?\b", prompt)) and not TAKE.search(prompt)


def asks_for_move(prompt: str) -> bool:
    return bool(TAKE.search(prompt) or "how many" in prompt) and not is_question(prompt)


def asks_seat(page: TextPage) -> bool:
    if re.search(r"\bfirst\b.*\bname\b.*\bcomputer", page.prompt):
        return True
    return any(
        SEAT.search(line) and not NAME.search(line) and (line == page.lines[-1] or "?" in line)
        for line in page.lines[-4:]
    )


def guesses(page: TextPage, given: list[str], rules: Rules, source: str) -> list[str]:
    """Likely answers, the best first."""
    prompt, pile = page.prompt, str(rules.pile)
    options = [(m[1], m[2]) for line in page.lines[-8:] for m in OPTION.finditer(line)]
    options += [(m[2], m[1]) for line in page.lines[-8:] if (m := KEY_LAST.fullmatch(line))]
    words = alternatives(page)
    options += [(word, word.lower()) for word in words]
    chosen = [key for wanted in BEST for key, label in options if wanted.search(label)]
    keys = [key for key, _label in options]
    yes, no = ("yes", "no") if "yes" in prompt else ("y", "n")
    if re.search(r"\blast\b.*\b(win|los)", prompt) and not TAKE.search(prompt[-15:]):
        ending = "los" if rules.last_loses else "win"
        named = [key for key, label in options if ending in label]
        return named or [yes if ending in prompt else no]
    if NAME.search(prompt) or re.fullmatch(r"player \w+\W*", prompt):
        opponent = re.search(r"""(?i)["'](computer)["']""", page.text + source)
        opponent = opponent or re.search(r"(?i)\b(?:or|type) (computer)\b", page.text)
        if NAMES[0] not in given:
            return [NAMES[0], opponent[1]] if opponent and asks_seat(page) else [NAMES[0]]
        return [opponent[1] if opponent else NAMES[1]]
    if ONE.search(prompt):
        return ["1", "2"]
    if asks_seat(page):
        return _distinct(*words, *keys, yes, no, "1", "2")
    if LEVEL.search(prompt):
        levels = sorted(re.findall(r"[0-9]+", prompt), key=int)
        return _distinct(*chosen, *levels[::-1], "hard", "3", "2")
    if YES_NO.search(prompt):
        both = [word for word in words if word.lower() in ("y", "yes", "n", "no")] or [yes, no]
        return _distinct(
            *both[::-1] if re.search("hint|help|advice", prompt) else both, "yes", "no"
        )
    if BIGGEST.search(prompt) and not START.search(prompt):
        return [str(rules.most), pile]
    if START.search(prompt) or re.search("how many|number of", prompt):
        return _distinct(*chosen, pile, *re.findall(r"[0-9]{2,3}", prompt))
    return _distinct(*chosen, *keys[:2], NAMES[NAMES[0] in given], pile, "y", "1", "2")


def alternatives(page: TextPage) -> list[str]:
    """The words in "(me/you)" or "[first or second]", spelt as they were shown."""
    tail = " ".join(page.text.strip().splitlines()[-2:])[-300:]
    word = r"""['"]?\w+['"]?"""
    lists = re.findall(rf"{word}(?:(?:\s*/\s*|, ){word})*(?:\s*/\s*|,? (?:or|OR) ){word}", tail)
    return [w for w in re.findall(r"\w+", lists[-1]) if w.lower() != "or"] if lists else []


def _distinct(*answers: str) -> list[str]:
    return list(dict.fromkeys(answers))
