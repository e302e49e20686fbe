"""The lessons that the kits follow, and where their text would mislead a class."""

from typing import Any

from matchwits._i18n import _, together
from matchwits.games import Game, Hexapawn, Nim, NoughtsAndCrosses
from matchwits.games.nim import is_one_pile
from matchwits.learning import Machine, preset
from matchwits.learning.layout import NEVER


def credit(game: Game[Any]) -> str:
    if isinstance(game, Hexapawn):
        return _("Martin Gardner invented Hexapawn and its machine (Scientific American, 1962).")
    if isinstance(game, Nim) and game.picture in ("ladder", "chilli"):
        return _(
            "After the lesson by cs4fn and Teaching London Computing, and Donald Michie (1963)."
        )
    return _(
        "Machines of boxes and beads go back to Donald Michie’s MENACE (The Computer Journal, "
        "1963)."
    )


def published_mistakes(game: Game[Any]) -> list[str]:
    """The figures are for each lesson's own machine, whatever has been changed in this one."""
    if isinstance(game, Hexapawn):
        return [
            _("It speaks of a 9 × 9 grid. The board is 3 × 3, which makes nine squares."),
            _(
                "It never says what to do at an empty box. The machine resigns, and the bead that "
                "led it there is taken away."
            ),
            _("It allows a quarter of an hour, which is seldom enough unless pupils coach."),
        ]
    if isinstance(game, NoughtsAndCrosses):
        return [
            _(
                "Michie’s paper counts 287 boxes. Going first, with turned and mirrored boards "
                "sharing a box, {boxes} are needed."
            ).format(boxes=len(preset("menace").boxes))
        ]
    if not is_one_pile(game):
        return []
    if game.picture == "pens":
        return [
            _(
                "It says to train until each cup is down to one slip. That never happens, because "
                "a machine that starts from 10 pens never opens cup {never}. "
                "Stop when the cups marked ★ in the answer key are right."
            ).format(never=_never_opened(preset("cups")))
        ]
    return [wrong_rule()] if game.picture == "sticks" else [_ladder_ending()]


def wrong_rule() -> str:
    return _(
        "An NME tutorial on this game makes the last stone lose, but gives its computer the plan "
        "for when the last stone wins, so from 12 it always loses. When the last one loses, leave "
        "one more than a multiple of 4."
    )


def _ladder_ending() -> str:
    machine = preset("ladder", seed=0)
    machine.train("coach", until_unbeatable=True)
    held = {name: sum(beads.values()) for name, beads in machine.boxes.items()}
    return _(
        "It suggests that the cups end up showing the whole strategy. On the 9-step ladder, cup "
        "{never} is never opened and keeps its bad beads, cup {empty} ends up empty, and {left} "
        "beads remain. A machine like that is finished, not broken."
    ).format(
        never=_never_opened(machine),
        empty=together([name for name, n in held.items() if not n]),
        left=sum(held.values()),
    )


def _never_opened(machine: Machine) -> str:
    return together([box.name for box in machine.beads.layout.boxes if box.turn == NEVER])
