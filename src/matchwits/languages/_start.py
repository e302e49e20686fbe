"""The two ways to begin: run a whole program, or only learn its procedures."""

from typing import Literal, overload

from matchwits.languages._chance import Below, seeded
from matchwits.languages._run import Language, Run
from matchwits.languages.logo.reader import Definition, read
from matchwits.languages.logo.run import LogoRun
from matchwits.languages.nme.run import NmeRun


@overload
def start(
    source: str, language: Literal["logo"], *, seed: int | None = None, below: Below | None = None
) -> LogoRun: ...
@overload
def start(
    source: str, language: Language, *, seed: int | None = None, below: Below | None = None
) -> Run: ...
def start(
    source: str, language: Language, *, seed: int | None = None, below: Below | None = None
) -> Run:
    """A program, ready for its first step. Raises ProgramError if it cannot be read.

    `below(n)`, if given, is asked for every random choice and answers from 0 to n - 1.
    """
    if language == "logo":
        return LogoRun(read(source), below or seeded(seed))
    if language == "nme":
        return NmeRun(source, below or seeded(seed))
    raise ValueError(f"the language must be 'logo' or 'nme', not {language!r}")


def load(source: str, *, seed: int | None = None, below: Below | None = None) -> LogoRun:
    """A finished LOGO run that knows the source's procedures, but has run none of its other lines.

    Go on with `call` or `enter`.
    """
    run = LogoRun(
        [item for item in read(source) if isinstance(item, Definition)], below or seeded(seed)
    )
    while run.state == "running":
        run.step()
    if run.error:
        raise run.error
    return run
