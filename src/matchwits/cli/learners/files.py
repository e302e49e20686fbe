"""Opens and saves a command's learners, and knows when a save would lose one."""

import json
from contextlib import suppress
from dataclasses import dataclass

import click

from matchwits._files import as_text, real_path, write_atomically
from matchwits._i18n import _
from matchwits._keeping import keeper
from matchwits.cli.choice import Choice
from matchwits.cli.learners.own import aside, kind_named
from matchwits.cli.saving import contents
from matchwits.errors import MatchwitsError
from matchwits.learners import Trainee
from matchwits.learners.file import OWN, check_replaceable, dumps, loads


def open_file(path: str, code: str | None, choice: Choice) -> Trainee:
    """`code` is what --learner says, if anything."""
    kind, game = None if code is None else kind_named(code), choice.own_game()
    with aside():
        return loads(as_text(contents(path), path), path, game, kind)


def open_guest(path: str, code: str | None, choice: Choice) -> Trainee:
    """One that is not MACHINE. If it is a student's, --learner may have its class."""
    document = None
    with suppress(ValueError, RecursionError):  # opening it will say what is wrong
        document = json.loads(as_text(contents(path), path))
    if code is None and isinstance(document, dict) and document.get("learner") == OWN:
        named = choice.learning.get("learner", ())
        texts = [named] if isinstance(named, str) else named
        code = next((t for t in texts if kind_named(t).__name__ == document.get("class")), None)
        if code is None:
            problem = _(
                "{file} is for a learner of your own. Name its code too, like {file}@mine.py:Mine."
            )
            raise MatchwitsError(problem.format(file=path))
    return open_file(path, code, choice)


@dataclass
class Saver:
    """Saves where --save says. The old file is kept, unless it is this same learner, younger."""

    path: str | None
    earlier: bytes | None = None  # the file there, if it holds just that

    def save(self, learner: Trainee) -> None:
        if self.path is None:
            return
        with aside():
            data = dumps(learner).encode()
        if self.earlier and (keeping := keeper.get()):
            keeping.release(real_path(self.path), self.earlier)
        check_replaceable(self.path)
        write_atomically(self.path, data)
        self.earlier = None

    def tell(self, *, changed: bool) -> None:
        if self.path:
            click.echo(_("Saved the learner in {path}.").format(path=self.path), err=True)
        elif changed:
            note = _("The learner was not saved. Add --save FILE to keep what it learns.")
            click.echo(note, err=True)
