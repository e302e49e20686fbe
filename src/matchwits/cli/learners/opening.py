"""Makes the learner that MACHINE and the flags describe."""

from dataclasses import dataclass, replace
from typing import Any

import click

from matchwits._files import real_path
from matchwits._i18n import _, together
from matchwits._random import fresh_seed
from matchwits.analysis.lanes import adjust, seeded, settings_of
from matchwits.catalogue import GAME_SETTINGS, changed_game
from matchwits.cli.choice import Choice, with_board
from matchwits.cli.learners.files import Saver, open_file
from matchwits.cli.learners.own import aside, kind_named, rehearse
from matchwits.cli.options import flag_for, was_typed
from matchwits.cli.saving import check_saveable, contents
from matchwits.errors import MatchwitsError
from matchwits.games import Seat
from matchwits.games.game import read_seat
from matchwits.learners import Matchboxes, Trainee
from matchwits.learners.file import check_replaceable
from matchwits.learners.kinds import make

FOR_MACHINES = ("layout", "mend", "out")


@dataclass(frozen=True)
class Opened:
    learner: Trainee
    seat: Seat | None  # as --seat gave it
    saver: Saver


def open_learner(choice: Choice, seed: int | None, *, compared: bool = False) -> Opened:
    for key in filter(was_typed, FOR_MACHINES):
        problem = _("{flag} is for a machine of boxes, not a learner. Leave it out.")
        raise MatchwitsError(problem.format(flag=flag_for(key)))
    check_saveable(choice.save, check_replaceable)
    given = {k: v for k, v in (choice.settings | choice.learning).items() if v is not None}
    code, seat = given.pop("learner", None), given.pop("seat", None)
    sizes = {key: given.pop(key) for key in GAME_SETTINGS if key in given}
    saver = Saver(choice.save)
    with aside():
        if choice.is_new:
            learner = _new(replace(choice, settings=sizes), code, seed)
            _adjust(learner, given)
        else:
            choice.check_exists()
            saved = open_file(choice.name, code, choice)
            game, before = changed_game(saved.game, with_board(sizes)), saved.settings
            learner = saved if game == saved.game else saved.copy(game)
            _adjust(learner, given)
            same_place = choice.save and real_path(choice.save) == real_path(choice.name)
            if same_place and learner is saved and learner.settings == before:
                saver.earlier = contents(choice.name)
            if seed is not None:
                learner.reseed(seed)
    if choice.save or compared:
        rehearse(type(learner), learner.game, saving=bool(choice.save))
    luck = learner.random.state if learner.games else learner.seed
    click.get_current_context().with_resource(seeded(type(learner), luck))
    return Opened(learner, None if seat is None else read_seat(seat), saver)


def _new(choice: Choice, code: str, seed: int | None) -> Trainee:
    kind, design = kind_named(code), choice.design()
    seed = fresh_seed() if seed is None else seed
    with seeded(kind, seed):
        return make(kind, design.game, seed, rule=design.rule if kind is Matchboxes else None)


def _adjust(learner: Trainee, given: dict[str, Any]) -> None:
    if misfits := [key for key in given if key not in settings_of(learner)]:
        problem = _("{flag} does not apply to the learner “{name}”. It takes {flags}.")
        flags = together([flag_for(key) for key in learner.settings])
        if isinstance(learner, Matchboxes):
            flags = _("--rule and the other flags of a bead rule")
        flag = flag_for(misfits[0])
        raise MatchwitsError(problem.format(flag=flag, name=learner.name, flags=flags))
    adjust(learner, given)
