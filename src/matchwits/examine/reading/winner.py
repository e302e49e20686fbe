"""Who a program says has won. Anything doubtful counts as not said."""

import re
from collections.abc import Iterable, Sequence

from matchwits.examine.reading.text import TextPage, labelled

COMPUTER = {"i", "me", "computer", "cpu", "ai", "bot", "robot", "machine", "pc", "comp", "program"}
PERSON = {"you", "u", "human", "user", "player"}
FILLER = r"(?:(?:have|has|are|is|am|was|the|ve|re|m|s|r|a|our|just|finally|really|now|big) )*"
WIN = (
    r"wins?|won|winner|victorious|victor|champion"
    r"|(?:beats?|beaten|defeated|outsmarted)(?= (?:me|you|the)\b)"
)
LOSE = r"loo?ses?|lost|loo?ser"
DOUBT = re.compile(
    r"\b(not|t|never|no|if|unless|next|maybe|will|ll|would|could|should|might|can|cannot|whoever"
    r"|who|always|usually|nearly|almost|let|think|thought|hope|score|scores|total|far|times|when"
    r"|dont|didnt|cant|wont|games|rounds|some)\b"
)
GREETING = "(?:congratulations|congrats|well|done|sorry|bad|hard|luck|unlucky|game|over)"
LABEL = re.compile(r"\b(player[12ab]|sam|alex)\b")
NUMBERED = re.compile(r"player\d")
TALLY = re.compile(r"\b(wins?|won|lost|losses)\W+[0-9]|[0-9]\W+(wins?|won|lost|loss)")
JOKE = re.compile(r"kidding|\bjok(e|ing)|\bjk\b|\bpsych|\bsike\b|\W\s*not\s*(!|$)|you wish")
# Whole clauses in French, Spanish, German, Italian, Portuguese and Dutch.
ABROAD = {
    "you win": "(tu as|vous avez) gagné|tu gagnes|vous gagnez|has ganado|(tú )?(ganaste|ganas)"
    "|(du hast|sie haben) gewonnen|du gewinnst|hai vinto|você (ganhou|venceu)"
    "|(je|jij) (hebt gewonnen|wint)",
    "you lose": "(tu as|vous avez) perdu|tu perds|vous perdez|has perdido|(tú )?(perdiste|pierdes)"
    "|(du hast|sie haben) verloren|du verlierst|hai perso|você perdeu"
    "|(je|jij) (hebt verloren|verliest)",
    "i win": "j['’]ai gagné|je gagne|l['’]ordinateur (a gagné|gagne)|he ganado( yo)?"
    "|yo gano|gano yo|ho vinto( io)?"
    "|(ich habe|(der )?computer hat) gewonnen|ich gewinne|(der )?computer gewinnt"
    "|eu (ganhei|venci)|ik (heb gewonnen|win)",
    "i lose": "j['’]ai perdu|je perds|l['’]ordinateur (a perdu|perd)|he perdido( yo)?|yo pierdo"
    "|(ich habe|(der )?computer hat) verloren|ich verliere|ho perso( io)?|eu perdi"
    "|ik (heb verloren|verlies)",
}


def claims(lines: Iterable[str]) -> set[tuple[str, bool]]:
    """Each (who, whether they won) in these lines."""
    found: set[tuple[str, bool]] = set()
    text = labelled("\n".join(lines))
    if JOKE.search(text):
        return found
    for english, clause in ABROAD.items():
        text = re.sub(
            rf"(?m)(?:^\W*|(?<=[.!,¡]) ?)(?:{clause})(?= ?[.!]|[^\w?]*$)", f" {english}", text
        )
    text = re.sub(r"((?:winner|loser)(?: is|:)\W*)\n", r"\1 ", text)  # the name on the next line
    text = re.sub(r"(?<=\bis)\.{2,}", " ", text)
    for sentence in re.findall(r"[^.!?\n]+[.!?]?", text):
        words = " ".join(re.findall(r"[^\W_]+", sentence))
        if (
            sentence.endswith("?")
            or DOUBT.search(words)
            or TALLY.search(NUMBERED.sub("", sentence))
        ):
            continue
        for verbs, won in ((WIN, True), (LOSE, False)):
            found |= {(who, won) for who in _subjects(words, verbs, sentence)}
    return found


def _subjects(words: str, verbs: str, sentence: str) -> list[str]:
    role = "winner|champion" if verbs == WIN else "loser"
    link = r"(?: of \w+ \w+)?(?: is| was|\s*[:=-]+>?)\W*(?:the )?"
    named = re.search(rf"\b(?:{role}){link}(\w+)", sentence)
    if named and not re.search(rf"\b(are|is|am|re|m|s) (the|a) ({role})", words):
        return [named[1]]
    if verbs == WIN and (
        named := re.search(r"\b(?:victory|win) (?:goes )?(?:for|to) (?:the )?(\w+)$", words)
    ):
        return [named[1]]
    subjects = []
    for match in re.finditer(rf"\b(\w+) {FILLER}(?:{verbs})\b", words):
        who = match[1]
        if who in ("and", "so"):  # "The computer takes the last one and wins"
            first, *others = words[: match.start()].removeprefix("the ").split() or [""]
            who = "" if set(others) & (COMPUTER | PERSON) else first
        elif re.search(rf"\b{who}\s*[,:;-]", sentence) and not re.search(rf"\b{who} \w", sentence):
            who = ""  # "I beat you, loser"
        elif who == "player" and not re.search(r"(^|\bthe |human |over )$", words[: match.start()]):
            who = ""  # "The other player wins"
        elif who == "you":  # "Well done Sam, you win"
            called = re.fullmatch(rf"(?:{GREETING} )*(\w+) ", words[: match.start()])
            called = called or re.fullmatch(r" (\w+)", words[match.end() :])
            subjects += [called[1]] if called else []
        subjects.append(who)
    return [who for who in subjects if who]


def first_wins(lines: Iterable[str], first: set[str], second: set[str]) -> bool | None:
    """Do these lines say that the side called `first` won? None unless they agree."""
    verdicts = {
        won == (who in first) for who, won in claims(lines) if (who in first) != (who in second)
    }
    return verdicts.pop() if len(verdicts) == 1 else None


def both_win(lines: Sequence[str], first: set[str], second: set[str]) -> bool:
    """Two plain announcements that disagree, as when both `if`s after the loop are true."""
    if re.search(r"\b(wait|oops|but|actually|mean|score|overall|match)\b", " ".join(lines)):
        return False
    plain = [line for line in lines if not any(map(str.isdigit, NUMBERED.sub("", labelled(line))))]
    said = {first_wins([line], first, second) for line in plain if len(words_of(line)) <= 4}
    return {True, False} <= said and bool(claims(lines))


def two_names(screens: Sequence[Sequence[str]]) -> tuple[str, str] | None:
    """What a two-player game calls its players: the word that alternates in its prompts."""
    if len(screens) < 3:
        return None
    first, second, third = ([words_of(line) for line in lines] for lines in screens[:3])
    for line in reversed(first):
        for other in reversed(second) if line in third and line not in second else ():
            if len(other) == len(line) and other not in first and other not in third:
                changed = [(a, b) for a, b in zip(line, other, strict=True) if a != b]
                if len(changed) == 1 and not re.search("wait|next|last|previous", " ".join(line)):
                    return changed[0]
    # Otherwise the prompts are worded apart, or each move is reported after it is made.
    asked = [LABEL.findall(labelled(" ".join(lines[-1:]))) for lines in screens[:3]]
    told = [
        re.findall(rf"{LABEL.pattern} (?:took|takes|removed)", labelled(" ".join(lines)))
        for lines in screens[1:3]
    ]
    for one, other in (told, asked[:2]):
        if len(one) == len(other) == 1 and one != other:
            return one[0], other[0]
    return None


def addressed(page: TextPage) -> str | None:
    """What a game against the computer calls the person, if its prompt makes that plain."""
    text, prompt = labelled("\n".join(page.lines)), labelled(page.prompt)
    called = re.findall(r"(\w+)(?:'s turn|'s go| to play| to move)", text)
    if len(set(called)) == 2:
        return str(called[-1])
    named = re.match(r"\W*(player[12ab]\b|\w+(?=,|'s| is next| to play| to move))", prompt)
    return named[1] if named else None


def words_of(line: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", labelled(line)) if not word.isdigit()]
