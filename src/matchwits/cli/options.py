"""The argument and options that say which machine a command is about."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import click

from matchwits._i18n import _, either, quoted
from matchwits.catalogue import GAME_SETTINGS, describe
from matchwits.catalogue.own import faults_told, load_game, names_a_game
from matchwits.errors import MatchwitsError
from matchwits.games import BOARDS, BranchingBoard, Game
from matchwits.learning import OPPONENTS, PRESETS, RULES, Machine, load
from matchwits.learning.design import Design
from matchwits.learning.machine import build
from matchwits.learning.opponents import Opponent, read_opponent
from matchwits.learning.presets import preset_design
from matchwits.parsing.settings import read_seed
from matchwits.players import TablePlayer

F = TypeVar("F", bound=Callable[..., Any])

_SETTINGS = (
    *(
        (f"--{each.name}", each.metavar, _(each.help).format(examples=either([*each.examples])))
        for each in GAME_SETTINGS.values()
    ),
    ("--seat", "first|second", _("When the machine moves.")),
    ("--layout", "gardner|folded|all", _("Which boxes the machine has.")),
    ("--rule", "NAME", _("How it learns: {names}.").format(names=either([*RULES]))),
    ("--win", "N", _("Rule: beads added for a win (below 0 removes them).")),
    ("--draw", "N", _("Rule: beads added for a draw.")),
    ("--loss", "N", _("Rule: beads added for a loss, such as -1.")),
    ("--reach", "N|all", _("Rule: how many moves back beads are removed.")),
    ("--gain-reach", "N|all", _("Rule: how many moves back beads are added.")),
    ("--keep", "N", _("Rule: the fewest beads a box keeps.")),
    ("--start-beads", "N,N...", _("Rule: starting beads of each colour, move by move: 4,3,2,1.")),
    ("--empty", "resign|refill", _("Rule: what happens at an empty box.")),
)

MACHINE_HELP = _(
    "MACHINE is a saved file, a game of your own such as chomp.py:Chomp, or a preset: {names}."
).format(names=either([*PRESETS]))


class Seed(click.ParamType[int]):
    name = "seed"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return read_seed(value)


seed_option = click.option("--seed", type=Seed(), metavar="S", help=_("Makes the run repeatable."))
save_option = click.option("--save", metavar="FILE", help=_("Keep the machine in this file."))
json_option = click.option("--json", "as_json", is_flag=True, help=_("Print the result as JSON."))


class MachineName(click.types.StringParamType):
    name = "machine"

    def get_missing_message(self, param: click.Parameter, ctx: click.Context | None) -> str:
        return MACHINE_HELP


def against_option(*, multiple: bool = False) -> Callable[[F], F]:
    text = _("The opponent: {names}. A file with a pupil's table will do too.")
    return click.option(
        "--against",
        metavar="A",
        multiple=multiple,
        default=["random"] if multiple else "random",
        show_default=True,
        help=text.format(names=either([*OPPONENTS])),
    )


def machine_options(command: F) -> F:
    """Adds the argument `machine`, and the settings, which the command takes as **settings."""
    # Click has no flag that may also take a value, so --no-pass-back leaves a note for its twin.
    command = click.option(
        "--no-pass-back",
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=lambda context, _option, given: context.meta.update(no_pass_back=given),
        help=_("Rule: no box pays for another."),
    )(command)
    command = click.option(
        "--pass-back",
        is_flag=False,
        flag_value="yes",
        callback=lambda context, _option, given: (
            "no" if context.meta.get("no_pass_back") else given
        ),
        metavar="[yes|no]",
        help=_("Rule: if a box has none to spare, the one before pays."),
    )(command)
    for flag, metavar, text in reversed(_SETTINGS):
        command = click.option(flag, metavar=metavar, help=text)(command)
    command = click.option(
        "--game",
        metavar="FILE.py:CLASS",
        expose_value=False,
        callback=lambda context, _option, given: context.meta.update(game=given),
        help=_("The code of your own game, for a machine that was saved from it."),
    )(command)
    return click.argument("machine", type=MachineName())(command)


def game_option() -> str | None:
    """What was typed after --game."""
    typed: str | None = click.get_current_context().meta.get("game")
    return typed


def own_game(machine: str = "") -> Game[Any] | None:
    """The game of the user's own that MACHINE names or, failing that, --game does."""
    named = machine if names_a_game(machine) else game_option()
    if named is None:
        return None
    # Its code runs all through the command, and may fail where the check did not look.
    click.get_current_context().with_resource(faults_told(named))
    return load_game(named)


def is_new(machine: str) -> bool:
    """Does MACHINE name a new machine, and not a saved one?"""
    return machine.strip().lower() in PRESETS or names_a_game(machine)


def open_design(machine: str, settings: dict[str, Any]) -> Design:
    """The game and rule alone. A new machine's boxes are not built, so the game may be huge."""
    if not is_new(machine):
        design = _load(machine).design
    elif game := own_game(machine):
        if not names_a_game(machine):
            problem = _("{preset} has a game already. To play yours, give {game} as the MACHINE.")
            raise MatchwitsError(problem.format(preset=machine, game=game_option()))
        design = Design.of(replace(describe(game).preset, game=game, layout="folded"))
    else:
        design = preset_design(machine)
    return design.changed(**with_board(settings))


def open_machine(
    machine: str, settings: dict[str, Any], seed: int | None = None, *, save: str | None = None
) -> Machine:
    """`save` is where the command means to write it."""
    if is_new(machine):
        return build(open_design(machine, settings), seed)
    saved = _load(machine)
    opened = saved.changed(**with_board(settings)) if any(settings.values()) else saved
    if not saved.design.carries_over(opened.game, opened.seat):
        if save and is_file(save) and Path(save).samefile(machine):
            problem = _(
                "The beads in {path} do not fit this game, and saving there would lose them. "
                "Save under another name."
            )
            raise MatchwitsError(problem.format(path=machine))
        click.echo(
            _("The saved beads do not fit this game, so the machine starts afresh."), err=True
        )
    if seed is not None:
        opened.reseed(seed)
    return opened


def open_opponent(name: str) -> Opponent:
    """One of OPPONENTS, or the file of a pupil's table."""
    if name.strip().lower() not in OPPONENTS and is_file(name):
        return TablePlayer.read(name)
    return read_opponent(name)


def is_file(name: str) -> bool:
    """Is there something to read here? A pipe will do, and a folder will not."""
    try:
        return Path(name).exists() and not Path(name).is_dir()
    except (OSError, ValueError):
        return False


def check_target(name: str, ending: str) -> None:
    """A slip of the keyboard must not put a PDF or a chart in place of a saved machine."""
    try:
        taken = Path(name).is_file() and Path(name).stat().st_size > 0
    except (OSError, ValueError):
        return  # writing will say what is wrong
    if taken and Path(name).suffix.lower() != ending:
        problem = _("{path} is there already. Choose a name that ends in {ending}.")
        raise MatchwitsError(problem.format(path=name, ending=ending))


def _load(name: str) -> Machine:
    if not is_file(name):
        raise MatchwitsError(
            _("There is no preset or file called {name}. The presets are {names}.").format(
                name=quoted(name, 200), names=either([*PRESETS])
            )
        )
    return load(name, game=own_game())


def with_board(settings: dict[str, Any]) -> dict[str, Any]:
    board = settings.get("board")
    if board is None or board.lower() in BOARDS:
        return settings
    return settings | {"board": BranchingBoard.read(board)}
