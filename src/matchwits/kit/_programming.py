"""The pages for Papert and Solomon's lesson, in which pupils program a Nim player."""

from matchwits._i18n import _
from matchwits.catalogue import presets
from matchwits.games import Nim
from matchwits.kit import _blocks as b
from matchwits.lessons import step
from matchwits.players import chance_of_winning
from matchwits.solver import solve

WEEKS = (
    ("score-keeper", "referee"),
    ("random", "slip-by", "finisher"),
    ("semi-smart", "smart", "wrong-rule", "frills"),
)
PLAYERS = ("random", "finisher", "semi-smart", "smart")
# The game that pupils trace: each round's number, sticks, player, waiting player and move.
ROUNDS = (
    ("1", "11", "ADA", "BEN", "2"),
    ("2", "9", "BEN", "ADA", "3"),
    ("3", "6", "ADA", "BEN", "1"),
    ("4", "5", "BEN", "ADA", "2"),
    ("5", "3", "ADA", "BEN", "3"),
)
JUDGED = ((3, 1), (6, 2), (7, 1), (2, 3), (8, 2), (14, 1))  # a pile, and what a player took
SPARE_ROWS = 11


def plan() -> b.SheetBlock:
    aims = {  # each week's, and how to begin
        _("A program that knows the rules"): _(
            "Play with real sticks first. Then act out the computer’s part, and fill in “Names, "
            "round by round”."
        ),
        _("A program that plays"): _(
            "Once the random player works, pairs play it and fill in “Sort the mistakes”. Each "
            "kind of mistake is a job to do."
        ),
        _("A program that wins"): _(
            "Collect the numbers that are good to leave, and let the class find the pattern. End "
            "with a tournament."
        ),
    }
    about = _(
        "Pupils write a string of small programs, each a little cleverer than the last, until "
        "one plays Nim perfectly. The real lesson is how to split a big job into steps."
    )
    blocks: list[b.Content] = [f"{about} {Nim().rules}"]
    for week, (ids, aim) in enumerate(zip(WEEKS, aims, strict=True), 1):
        rows = [(b.TICK_BOX, b.bold(each.title), each.goal) for each in map(step, ids)]
        title = _("Week {n}: {aim}").format(n=week, aim=aim)
        blocks += [b.heading(title), aims[aim], b.table([], rows, (0, 1, 3))]
    credit = _("After Seymour Papert and Cynthia Solomon, MIT AI Memo 254 (1970).")
    note = _("Each step is in Matchwits, in LOGO and Python.")
    return b.sheet(_("The plan over three weeks"), *blocks, b.small(credit), note=note, largest=12)


def guide() -> b.SheetBlock:
    chances = [f"{chance_of_winning(Nim(), name, 'random'):.0%}" for name in PLAYERS]
    judged = [[str(pile), str(take), _kinds()[kind_of(pile, take)][0]] for pile, take in JUDGED]
    return b.sheet(
        _("Teacher’s guide"),
        b.heading(_("How to coach")),
        b.bullets(
            _(
                "Any step that works is a success. Quick pairs can add frills, so that no two "
                "programs are alike."
            ),
            _(
                "Get ordinary answers working before silly ones. Let the class find the game that "
                "never ends for itself."
            ),
            _(
                "Ask “what would you do here?” before “what should the program do?”. Treat bugs "
                "as clues, not faults."
            ),
        ),
        b.heading(_("Answer key")),
        b.beside(
            [b.table(_round_heads(), ROUNDS, (1, 1, 1, 1.2, 1))],
            [b.table([_("Sticks"), _("Took"), _("Kind of move")], judged, (0, 0, 1))],
            72,
        ),
        _(
            "The winning plan is to leave a multiple of 4. Going first from 21 sticks, each "
            "player beats a random one this often:"
        ),
        b.table([step(name).title for name in PLAYERS], [chances], (1, 1, 1.2, 1)),
        b.heading(_("Questions to discuss")),
        b.steps(
            _("Did you learn this game in the same order as your program did?"),
            _(
                "Is the smart player clever, or is its programmer? How much do you know without "
                "having been told?"
            ),
            _("What changes if a move can be up to 5 sticks, or if the last stick loses?"),
        ),
        b.heading(_("Mistakes in the published lessons")),
        b.bullets(
            _(
                "The memo’s first referee lets the pile slip below 0. That is on purpose, for "
                "pupils to find."
            ),
            _(
                "Scans of the memo lose zeros and ENDs and misspell names, so do not type its "
                "listings in as they stand."
            ),
            _(
                "One of the memo’s names for a kind of mistake is offensive today. Use the names "
                "on our sheet."
            ),
            *map(_, presets()["nim"].mistakes),
        ),
        largest=12.5,
    )


def _round_heads() -> list[str]:
    return [_("Round"), "STICKS", "PLAYER", "WAITING", "MOVE"]


def names_sheet() -> b.SheetBlock:
    script = []
    for _number, pile, player, _waiting, move in ROUNDS:
        script.append(_("STICKS LEFT: {pile}").format(pile=pile))
        script.append(_("{player}, HOW MANY? {move}").format(player=player, move=move))
    script.append(_("{player} WINS").format(player=ROUNDS[-1][2]))
    # Fewer and fewer cells are filled in for the pupil.
    given = ((0, 1, 2, 3, 4), (0, 1, 3), (0, 4), (0,), (0,))
    rows = [
        [cell if column in shown else "" for column, cell in enumerate(each)]
        for each, shown in zip(ROUNDS, given, strict=True)
    ]
    shares = (1, 1.2, 1.2, 1.3, 1)
    return b.sheet(
        _("Names, round by round"),
        b.beside(
            [
                Nim().rules,
                _("A program that keeps the score has four things to remember. Each needs a name."),
                b.bullets(
                    [b.bold("STICKS"), _("is how many are left when the round starts.")],
                    [b.bold("PLAYER"), _("is whose turn it is.")],
                    [b.bold("WAITING"), _("is the other person.")],
                    [b.bold("MOVE"), _("is how many the player takes.")],
                ),
                _(
                    "Read the game in the box. Then fill in what each name stands for in each "
                    "round."
                ),
            ],
            [b.panel(b.code(*script))],
            56,
        ),
        b.table(_round_heads(), rows, shares, tall=8),
        b.heading(_("Now play a game of your own, from 10 sticks")),
        b.table(_round_heads(), [[str(n), "", "", "", ""] for n in range(1, 9)], shares, tall=8),
        _("How do you get the next round’s STICKS? What happens to PLAYER and WAITING?"),
        b.WRITING_LINES,
        note=_("Be the computer before you program it."),
    )


def kind_of(pile: int, take: int) -> int:
    """Its place in `_kinds`."""
    game = Nim(pile)
    if str(take) not in game.legal(game.start):
        return 0
    best = solve(game)
    if best.value < 0 or str(take) in best.best_moves:
        return 4
    return min(3, ((best.distance or 0) + 1) // 2)


def _kinds() -> list[tuple[str, str]]:
    return [
        (_("Broke a rule"), _("It took too many or too few.")),
        (_("Missed the finish"), _("It could have taken them all and won.")),
        (_("Missed the trap"), _("It could have left 4, and won next turn.")),
        (_("Missed the plan"), _("A win was there, but further ahead.")),
        (_("No mistake"), _("No other move was any better.")),
    ]


def mistakes_sheet() -> b.SheetBlock:
    kinds = _kinds()
    seen = [[str(pile), str(take)] for pile, take in JUDGED] + [["", ""]] * SPARE_ROWS
    return b.sheet(
        _("Sort the mistakes"),
        _(
            "Here are six moves that a program made. Tick the kind of each. Then play your own "
            "program, and add its moves."
        ),
        b.table([], [[b.bold(name), meaning] for name, meaning in kinds], (1, 2.6)),
        b.table(
            [_("Sticks left"), _("It took"), *(name for name, _meaning in kinds)],
            [row + [""] * len(kinds) for row in seen],
            (0.8, 0.8, *[1] * len(kinds)),
            tall=7.4,
        ),
        _("Which kind will you cure first? Write the rule: “If there are … sticks, take …”"),
        b.WRITING_LINES,
        note=_("A move is 1, 2 or 3 sticks. The last stick wins."),
    )
