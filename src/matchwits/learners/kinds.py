"""The learners by name, and a student's own, named as mine.py:Mine."""

import inspect
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from matchwits._i18n import _, either, quoted
from matchwits.catalogue.own import load_class, names_python
from matchwits.errors import LearnerError, MatchwitsError
from matchwits.games import Game
from matchwits.learners._faults import BAD_INIT, check_built, fault_in
from matchwits.learners.beads import Matchboxes
from matchwits.learners.learner import Learner
from matchwits.learners.network import Network
from matchwits.learners.table import ValueTable
from matchwits.learners.trainee import Trainee
from matchwits.learners.weights import FeatureWeights

LEARNERS: Mapping[str, type[Trainee]] = MappingProxyType(
    {kind.name: kind for kind in (Matchboxes, ValueTable, FeatureWeights, Network)}
)


def read_kind(name: object) -> type[Trainee]:
    """One of `LEARNERS`, as "table", "value-table" or "ValueTable"."""
    word = "".join(filter(str.isalnum, str(name))).lower()
    for kind in LEARNERS.values():
        if word in (kind.name, kind.__name__.lower(), kind.title.replace(" ", "").lower()):
            return kind
    problem = _("The learner must be {names}, not {name}.")
    raise MatchwitsError(problem.format(names=either([*LEARNERS]), name=quoted(name)))


def open_kind(text: str) -> type[Trainee]:
    """A name, or FILE.py:CLASS. This runs the file, so only the command line may call it."""
    if names_python(text):
        return load_class(text, Learner, "matchwits.learners.Learner")  # type: ignore[type-abstract]
    try:
        return read_kind(text)
    except MatchwitsError as error:
        raise MatchwitsError(f"{error} " + _("Name your own like mine.py:Mine.")) from None


def make(kind: type[Trainee], game: Game[Any], seed: int | None, **settings: Any) -> Trainee:
    """A student's `__init__` need take only the game and the seed."""
    try:
        inspect.signature(kind).bind(game, seed=seed)
    except TypeError:
        raise LearnerError(_(BAD_INIT).format(name=kind.__name__)) from None
    try:
        learner = kind(game, seed=seed)
    except MatchwitsError:
        raise
    except (Exception, SystemExit) as error:
        raise fault_in(kind, "__init__", error) from error
    check_built(learner)
    if seed is not None and learner.seed != seed:  # its __init__ did not pass the seed on
        learner.seed = seed
        learner.reseed(seed)
    learner.adjust(**settings)
    return learner
