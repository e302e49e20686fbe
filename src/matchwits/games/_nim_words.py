"""What Nim is called in each of its pictures."""

from collections.abc import Sequence

from matchwits._i18n import _, either, ngettext

PICTURES = ("sticks", "pens", "ladder", "chilli")


def title(picture: str, piles: Sequence[int]) -> str:
    if picture == "pens" and tuple(piles) == (10,):  # the last pen needs no cup
        return _("Nine cups")
    return {"ladder": _("Ladder"), "chilli": _("Chocolate Chilli")}.get(picture, _("Nim"))


def things(picture: str, count: int) -> str:
    return {
        "sticks": ngettext("{count:,} stick", "{count:,} sticks", count),
        "pens": ngettext("{count:,} pen", "{count:,} pens", count),
        "ladder": ngettext("{count:,} step", "{count:,} steps", count),
        "chilli": ngettext("{count:,} button", "{count:,} buttons", count),
    }[picture].format(count=count)


def amounts(takes: Sequence[int]) -> str:
    if len(takes) > 5 and takes[-1] - takes[0] == len(takes) - 1:
        return _("from {low:,} to {high:,}").format(low=takes[0], high=takes[-1])
    return either([str(take) for take in takes])


def offer(picture: str, takes: Sequence[int]) -> str:
    sentence = _("You may climb {takes}.") if picture == "ladder" else _("You may take {takes}.")
    return sentence.format(takes=amounts(takes))


def rules(picture: str, takes: Sequence[int] | None, last: str, *, several: bool) -> str:
    if picture == "ladder":
        how = _("Take turns to move the counter up the ladder by {takes}.")
    elif picture == "chilli":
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
    return wins if last == "wins" else loses


def ending(picture: str, last: str, *, stuck: bool) -> str:
    goal = _goal(picture, last, stuck=stuck)
    return _("Too few are left for another move.") + " " + goal if stuck else goal


def took(picture: str, who: str, take: int, left: int, pile: str | None) -> str:
    if pile:
        sentence = _("{who} took {things} from pile {pile}, leaving {left:,}.")
    elif picture == "ladder":
        sentence = _("{who} climbed {things}, with {left:,} to go.")
    elif picture == "chilli":
        sentence = _("{who} ate {things}, leaving {left:,}.")
    else:
        sentence = _("{who} took {things}, leaving {left:,}.")
    return sentence.format(who=who, things=things(picture, take), left=left, pile=pile)
