"""Loads a game or learner of the user's own, named as chomp.py:Chomp.

This runs the file. Only the command line may call it: never a request, and never a machine file.
"""

import hashlib
import inspect
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from matchwits._files import read_text, starts_as_json
from matchwits._i18n import _, either, one_line, quoted, together
from matchwits.catalogue import describe
from matchwits.errors import MatchwitsError
from matchwits.games import Game, Seat
from matchwits.games.check import BAD_MARKS, check_within, has_marks
from matchwits.solver.table import MOST_MOVES, MOST_POSITIONS

BIGGEST_FILE = 1_000_000
T = TypeVar("T")


def names_a_game(text: str) -> bool:
    """Is it meant as FILE.py:NAME? The name may have been forgotten."""
    file, name = _split(text)
    # A machine can be saved under any name.
    return file.lower().endswith(".py") and bool(name or not starts_as_json(file))


def names_python(text: str) -> bool:
    return _split(text)[0].lower().endswith(".py")


def is_game_class(text: str) -> bool:
    """For `examine`, where FILE.py:NAME is usually a pupil's function. The file is not run."""
    file, name = _split(text)
    source = read_text(file, BIGGEST_FILE) if name else ""
    wanted = (r"^(from|import) matchwits\b", rf"^class {re.escape(name)}\(")
    return all(re.search(line, source, re.MULTILINE) for line in wanted)


def _split(text: str) -> tuple[str, str]:
    file, _colon, name = text.rpartition(":")
    return (file, name.strip()) if file.lower().endswith(".py") else (text, "")


def load_game(text: str, *, briefly: bool = False) -> Game[Any]:
    """The game, checked. NAME is its class, or a variable that holds one ready made.

    A learner lists no positions and its game may be huge, so that is checked `briefly`.
    """
    file = _split(text)[0]
    if not names_a_game(text):
        problem = _("Name the game’s file and class, like chomp.py:Chomp, not {text}.")
        raise MatchwitsError(problem.format(text=quoted(text, 200)))
    return _checked(read_text(file, BIGGEST_FILE), Path(file).resolve(), text, 20 if briefly else 1)


def load_class(text: str, base: type[T], base_name: str) -> type[T]:
    """The class that FILE.py:NAME names. NAME may be left out if the file has only one."""
    file, name = _split(text)
    with faults_told(text), redirect_stdout(sys.stderr):
        module = _run(read_text(file, BIGGEST_FILE), Path(file).resolve())
    classes = _classes(module, base)
    found = vars(module).get(name) if name or len(classes) != 1 else vars(module)[classes[0]]
    if isinstance(found, type) and issubclass(found, base):
        _check_finished(found, file)
        return found
    if found is not None:
        problem = _("{name} in {file} must be a class that inherits {base}.")
    elif not classes:
        problem = _("{file} has no class that inherits {base}.")
    elif name:
        problem = _("{file} has nothing called {name}. Try {classes}.")
    else:
        problem = _("Say which class in {file}: {classes}.")
    choices = either([f"{file}:{each}" for each in classes])
    raise MatchwitsError(
        problem.format(file=file, name=quoted(name), base=base_name, classes=choices)
    )


def _classes(module: ModuleType, base: type) -> list[str]:
    return [
        key
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, base)
        if value.__module__ == module.__name__
    ]


def _check_finished(found: type, file: str) -> None:
    if missing := sorted(getattr(found, "__abstractmethods__", ())):
        problem = _("{name} in {file} still needs {members}.")
        words = {"name": found.__name__, "file": file, "members": together(missing)}
        raise MatchwitsError(problem.format(**words))


@cache
def _checked(source: str, path: Path, text: str, share: int) -> Game[Any]:
    file, name = _split(text)
    # What the file prints must not get into a command's result.
    with faults_told(text), redirect_stdout(sys.stderr):
        game = _made(_run(source, path), file, name)
        try:
            _check_methods(game)
            # The whole of these is all that a machine could use.
            check_within(game, MOST_POSITIONS // share, MOST_MOVES // share)
            _check_marks(game)
        except MatchwitsError as error:
            raise MatchwitsError(f"{text}: {error}") from error
        _check_words(game, text)
    return game


@contextmanager
def faults_told(text: str) -> Iterator[None]:
    """An exception from the game's own code becomes an error that gives its line."""
    file = _split(text)[0]
    try:
        yield
    except MatchwitsError:
        raise
    except (Exception, SystemExit) as error:
        path = str(Path(file).resolve())
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == path]
        what, notes = str(error), getattr(error, "__notes__", [])
        if isinstance(error, SyntaxError) and error.filename == path:
            lines, what = [error.lineno or 1], error.msg
        if not lines and not notes:
            raise  # the fault is ours
        where = _("{file}, line {line}").format(file=file, line=lines[-1]) if lines else file
        fault = f"{type(error).__name__}: {what}" if what else type(error).__name__
        raise MatchwitsError(one_line(" ".join([f"{where}: {fault}.", *notes]))) from None


@cache  # run twice, a file would make two classes, whose games are never equal
def _run(source: str, path: Path) -> ModuleType:
    # Dataclasses look a module up by its name, which must not hide a real one.
    module = ModuleType(f"{path.stem}_{hashlib.sha256(bytes(path)).hexdigest()[:8]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    sys.path.append(str(path.parent))  # it may import the files beside it
    try:
        code = compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        error.add_note(_("Python cannot read the file."))
        raise
    exec(code, vars(module))
    return module


def _made(module: ModuleType, file: str, name: str) -> Game[Any]:
    found = vars(module).get(name)
    if isinstance(found, type) and issubclass(found, Game):
        _check_finished(found, file)
        try:
            inspect.signature(found).bind()
        except TypeError as error:
            problem = _("{name} in {file} needs a default for each of its settings: {cause}.")
            raise MatchwitsError(problem.format(name=name, file=file, cause=error)) from None
        found = found()
    if isinstance(found, Game):
        return found
    if found is not None:
        problem = _("{name} in {file} is not a game. Its class must inherit matchwits.games.Game.")
        raise MatchwitsError(problem.format(name=name, file=file))
    games = [f"{file}:{key}" for key in _classes(module, Game)]
    if not games:
        problem = _("{file} has no class that inherits matchwits.games.Game.")
    elif name:
        problem = _("{file} has nothing called {name}. Try {games}.")
    else:
        problem = _("Say which game in {file}: {games}.")
    raise MatchwitsError(problem.format(file=file, name=quoted(name), games=either(games)))


def _check_methods(game: Game[Any]) -> None:
    """A call with the wrong arguments fails in our code, and so would have no line of theirs."""
    for name, ours in inspect.getmembers(Game, inspect.isfunction):
        wanted = [*inspect.signature(ours).parameters]
        try:
            if not name.startswith("_"):
                inspect.signature(getattr(game, name)).bind(*wanted[1:])
        except TypeError:
            problem = _("{name} must be a method like this: def {name}({arguments})")
            raise MatchwitsError(problem.format(name=name, arguments=", ".join(wanted))) from None


def _check_marks(game: Game[Any]) -> None:
    """`check_game` ignores a `marks` that it cannot use, but its author would want to know."""
    if callable(marks := getattr(game, "marks", None)) and not has_marks(game):
        try:
            marks(game.start)  # to show its fault, if it has one
        except Exception as error:
            error.add_note(f"At the position {game.start!r}.")
            raise
        raise MatchwitsError(f"At {game.name(game.start)}: {BAD_MARKS}.")


def _check_words(game: Game[Any], text: str) -> None:
    start = game.start
    if not game.choices(start):
        raise MatchwitsError(_("{game} is over before it starts.").format(game=text))
    words = {
        "title": game.title,
        "rules": game.rules,
        "seat_name()": game.seat_name(Seat.FIRST),
        "tell()": game.tell(start, game.choices(start)[0], ""),
    }
    for member, value in words.items():
        if not isinstance(value, str):
            problem = _("{game}: {member} must give a string.")
            raise MatchwitsError(problem.format(game=text, member=member))
    describe(game).scene()
