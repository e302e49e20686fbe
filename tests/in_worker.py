"""The examiner as the browser's worker runs it, with the program in this process."""

from pathlib import Path
from tempfile import TemporaryDirectory

from matchwits._pupil._check import PythonHere
from matchwits.examine.judging.function import lone_function, weights_of
from matchwits.examine.rules import Rules
from matchwits.examine.targets import examine_program


def examine_python(source, game, function=None):
    with TemporaryDirectory() as folder:
        program = PythonHere(source, Path(folder))
        return examine_program(program, Rules(game), function or lone_function(source))


def tabulate_python(source, game):
    with TemporaryDirectory() as folder:
        return weights_of(PythonHere(source, Path(folder)), "choose", Rules(game), seed=0)
