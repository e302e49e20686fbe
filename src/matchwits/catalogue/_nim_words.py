"""What Nim is called in each of its pictures."""

from collections.abc import Sequence
from functools import reduce
from operator import xor

from matchwits._i18n import N_, _, either, together
from matchwits.catalogue.description import KitWords, Supply
from matchwits.games import Nim
from matchwits.games.nim import Picture
from matchwits.parsing.settings import Last, amounts
from matchwits.scenes.piles import things
from matchwits.solver import solve

LONGEST_PERIOD = 30

LADDER_MISTAKE = N_(
    "It suggests that the cups end up showing the whole strategy. On the 9-step ladder, cup "
    "{never} is never opened and keeps its bad beads, cup {empty} ends up empty, and {left} "
    "beads remain. A machine like that is finished, not broken."
)
CUPS_MISTAKE = N_(
    "It says to train until each cup is down to one slip. That never happens, because "
    "a machine that starts from 10 pens never opens cup {never}. "
    "Stop when the cups marked ★ in the answer key are right."
)
NME_MISTAKE = N_(
    "An NME tutorial on this game makes the last stone lose, but gives its computer the plan "
    "for when the last stone wins, so from 12 it always loses. When the last one loses, leave "
    "one more than a multiple of 4."
)


def title(picture: str, piles: Sequence[int]) -> str:
    if picture == Picture.PENS and tuple(piles) == (10,):  # the last pen needs no cup
        return _("Nine cups")
    return {"ladder": _("Ladder"), "chilli": _("Chocolate Chilli")}.get(picture, _("Nim"))


def offer(picture: str, takes: Sequence[int]) -> str:
    sentence = (
        _("You may climb {takes}.") if picture == Picture.LADDER else _("You may take {takes}.")
    )
    return sentence.format(takes=amounts(takes))


def rules(picture: str, takes: Sequence[int] | None, last: str, *, several: bool) -> str:
    if picture == Picture.LADDER:
        how = _("Take turns to move the counter up the ladder by {takes}.")
    elif picture == Picture.CHILLI:
        how = _("Take turns to eat {takes} of the chocolate buttons.")
    elif several:
        how = _("Take turns to take {takes} from one of the piles.")
    else:
        how = _("Take turns to take {takes} from the pile.")
    how = how.format(takes=amounts(takes) if takes else _("any number"))
    return f"{how} {_goal(picture, last, stuck=bool(takes and takes[0] > 1))}"


def _goal(picture: str, last: str, *, stuck: bool) -> str:
    wins, loses = {
        "sticks": (
            _("Whoever takes the last stick wins."),
            _("Whoever takes the last stick loses."),
        ),
        "pens": (_("Whoever takes the last pen wins."), _("Whoever takes the last pen loses.")),
        "ladder": (_("Whoever reaches the target wins."), _("Whoever reaches the target loses.")),
        "chilli": (
            _("Whoever eats the last button wins, and the other player gets the chilli."),
            _("Whoever eats the last button loses, and gets the chilli."),
        ),
        "stuck": (_("Whoever makes the last move wins."), _("Whoever makes the last move loses.")),
    }["stuck" if stuck else picture]
    return wins if last == Last.WINS else loses


def ending(picture: str, last: str, *, stuck: bool) -> str:
    goal = _goal(picture, last, stuck=stuck)
    return _("Too few are left for another move.") + " " + goal if stuck else goal


def took(picture: str, who: str, take: int, left: int, pile: str | None) -> str:
    if pile:
        sentence = _("{who} took {things} from pile {pile}, leaving {left:,}.")
    elif picture == Picture.LADDER:
        sentence = _("{who} climbed {things}, with {left:,} to go.")
    elif picture == Picture.CHILLI:
        sentence = _("{who} ate {things}, leaving {left:,}.")
    else:
        sentence = _("{who} took {things}, leaving {left:,}.")
    return sentence.format(who=who, things=things(picture, take), left=left, pile=pile)


def kit(game: Nim, usual: KitWords, folded: bool, food: bool) -> KitWords:
    picture, total = game.picture, sum(game.piles)
    if picture == Picture.LADDER:
        steps = things(picture, total)
        return usual._replace(
            start=_("The counter starts {steps} from the target.").format(steps=steps),
            find=_("Count the steps left to the target. Find the box with that number."),
            move=_(
                "Find that colour on the label. Its number is how many steps the machine climbs."
            ),
        )
    wanted = "{buttons}"
    if picture == Picture.CHILLI and food:
        wanted = _("{buttons} of chocolate for each game")
    elif picture == Picture.CHILLI and type(game) is Nim:  # a subclass may have other rules
        how = _("Take turns to take {takes} of the buttons.")
        how = how.format(takes=amounts(game.takes) if game.takes else _("any number"))
        usual = usual._replace(rules=f"{how} {_goal(picture, game.last, stuck=True)}")
    supply = Supply(total, lambda n: wanted.format(buttons=things(picture, n)))
    if len(game.piles) == 1:
        return usual._replace(
            start=_("Start with {things}.").format(things=things(picture, total)),
            find=_("Count how many are left. Find the box with that number."),
            move=_("Find that colour on the label. Its number is how many the machine takes."),
            shopping=(supply,),
            slips=picture == Picture.PENS,
        )
    find = _("Count each pile, from left to right. Find the box with those numbers.")
    move = _("Find that bead on the label. b2 means: take 2 from the second pile (a, b, c…).")
    if folded:
        find = _("Count each pile. Find the box with those numbers, from smallest to biggest.")
        move = _("Find that bead on the label. 5→3 means: make a pile of 5 into a pile of 3.")
    start = _("Start with piles of {piles}.").format(piles=together([*map(str, game.piles)]))
    return usual._replace(start=start, find=find, move=move, mistakes=(), shopping=(supply,))


def pattern(game: Nim, leaves: list[tuple[int, ...]]) -> str | None:
    """What the piles that an unbeatable machine leaves have in common."""
    if len(game.piles) > 1:
        if any(reduce(xor, piles) for piles in leaves if max(piles) > 1 or game.last == Last.WINS):
            return None
        if game.last == Last.LOSES:
            return _(
                "Split each pile into 1s, 2s, 4s and 8s: it leaves an even number of each, "
                "until it can leave an odd number of single sticks."
            )
        return _("Split each pile into 1s, 2s, 4s and 8s: it always leaves an even number of each.")
    period = _period(game)
    if period is None:
        piles = either([str(pile) for (pile,) in sorted(set(leaves))])
        return _("It always leaves {piles}.").format(piles=piles)
    extras = sorted({pile % period for (pile,) in leaves})
    if extras == [0]:
        return _("It always leaves a multiple of {period}.").format(period=period)
    return _("It always leaves {extra} more than a multiple of {period}.").format(
        extra=either([str(extra) for extra in extras]), period=period
    )


def _period(game: Nim) -> int | None:
    """How often the winning and losing piles repeat, if they do so from the very start."""
    if game.takes is None or game.takes[-1] >= LONGEST_PERIOD:
        return None
    longer = Nim(4 * LONGEST_PERIOD, game.takes, game.last)
    values = [solve(longer, longer.at((pile,))).value for pile in range(4 * LONGEST_PERIOD)]
    return next((n for n in range(2, LONGEST_PERIOD + 1) if values[n:] == values[:-n]), None)
