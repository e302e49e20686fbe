"""Options that several commands take, and the files that they name."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from matchwits._i18n import _, either
from matchwits.errors import MatchwitsError
from matchwits.learning import OPPONENTS
from matchwits.learning.opponents import Opponent, read_opponent
from matchwits.parsing.settings import read_seed
from matchwits.players import TablePlayer

INTERRUPTED = 130  # the shell's code for Ctrl-C


class Seed(click.ParamType[int]):
    name = "seed"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return read_seed(value)


seed_option = click.option("--seed", type=Seed(), metavar="S", help=_("Makes the run repeatable."))
save_option = click.option("--save", metavar="FILE", help=_("Keep the machine in this file."))
json_option = click.option("--json", "as_json", is_flag=True, help=_("Print the result as JSON."))
_GAME = _("The code of your own game, for a machine that was saved from it.")
game_option = click.option("--game", metavar="FILE.py:CLASS", help=_GAME)
_AGAINST = _("The opponent: {names}. A file with a pupil's table will do too.")
against_option = partial(
    click.option,
    "--against",
    metavar="A",
    show_default=True,
    help=_AGAINST.format(names=either([*OPPONENTS])),
)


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
