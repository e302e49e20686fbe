"""Runs a pupil's Python with our keyboard, screen and dice.

The command line runs this file as a child process; a browser's worker imports it. So that the
child starts quickly it imports nothing of ours, and leaves all wording to its caller.
"""

import ast
import builtins
import contextlib
import io
import json
import os
import random
import re
import signal
import sys
import time
import types
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

FILE = "<pupil>"
MOST_OUTPUT = 100_000
MOST_DRAWS = 60
OTHER_CHANCE = re.compile(
    r"\b(secrets|numpy|urandom|SystemRandom|Random|datetime|uuid|perf_counter|monotonic|time_ns"
    r"|getpid|threading)\b|\btime\(\)"
)
TIDYING = re.compile(r"\s*(cls|clear|pause|color|title|chcp|mode|tput|reset|sleep|$)")

Message = dict[str, Any]
Typed = tuple[str, Sequence[int], bool]  # a line, the dice to follow it, and whether to peek
Ask = Callable[[Message], Typed]


class Stop(BaseException):
    """Ends the run from outside. Its arguments are the screen's state and error."""


class LetStopThrough(ast.NodeTransformer):
    """Beginners write a bare `except:` round `input`, which would swallow Stop for ever."""

    def visit_Try(self, node: ast.Try) -> ast.Try:
        self.generic_visit(node)
        if node.handlers:
            node.handlers.insert(
                0, ast.ExceptHandler(ast.Name("__stop__", ast.Load()), None, [ast.Raise()])
            )
        return node


class Paper(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() > MOST_OUTPUT:
            raise Stop("hung", "flood")
        return super().write(data)

    def close(self) -> None:
        pass

    def fileno(self) -> int:
        return 1

    def tear_off(self) -> str:
        text = self.getvalue()[:MOST_OUTPUT].decode(errors="replace")
        self.seek(0)
        self.truncate()
        return text


class Keyboard(io.RawIOBase):
    def __init__(self, read_line: Callable[[], str]) -> None:
        self.read_line = read_line
        self.typed = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.typed = self.typed or (self.read_line() + "\n").encode()
        size = min(len(buffer), len(self.typed))
        buffer[:size], self.typed = self.typed[:size], self.typed[size:]
        return size


class Peek:
    """Notes the numbers that the program's variables take, for when its screen hides the pile."""

    def __init__(self) -> None:
        self.seen: set[int] = set()
        frame: types.FrameType | None = sys._getframe()
        while frame:
            self.look(frame)
            frame = frame.f_back
        self.before, self.outer = set(self.seen), sys.getprofile()
        sys.setprofile(self.look)

    def look(self, frame: types.FrameType, event: str = "", result: object = None) -> None:
        if frame.f_code.co_filename == FILE:
            for value in (result, *frame.f_locals.values(), *frame.f_globals.values()):
                ours = type(value).__module__ == "__main__"
                inner = getattr(value, "__dict__", {}) if ours else value
                values = inner.values() if type(inner) is dict and len(inner) < 50 else [inner]
                self.seen.update(v for v in values if type(v) is int and abs(v) < 5000)

    def finish(self) -> list[int]:
        sys.setprofile(self.outer)
        return sorted(self.seen - self.before)


class Pupil:
    """`clock(True)` gives the program a fresh allowance of work; `clock(False)` stops counting."""

    def __init__(self, source: str, clock: Callable[[bool], None]) -> None:
        self.source = source
        self.clock = clock
        self.paper = Paper()
        self.dice = random.Random()
        self.script: list[int] = []
        self.draws: list[tuple[int, int]] = []
        self.opaque = self.own_seed = False
        self.other_chance = bool(OTHER_CHANCE.search(source))
        self.code: types.CodeType | None = None
        self.names: dict[str, Any] | None = None
        self.half_loaded = False
        self.peek: Peek | None = None

    def play(self, seed: int, draws: Sequence[int], ask: Ask) -> Message:
        """Run the whole program, asking `ask` for each line. Returns its last screen."""

        def read_line() -> str:
            self.clock(False)
            line, script, peek = ask(self._screen("asking"))
            self.script = list(script)
            if peek:
                self.peek = Peek()
            self.clock(True)
            return line

        def run() -> None:
            self.code = self.code or compile(self._tree(), FILE, "exec", dont_inherit=True)
            exec(self.code, names)

        self.own_seed = False
        module = self._module("__main__")
        names = vars(module)
        ours, sys.modules["__main__"] = sys.modules["__main__"], module
        try:
            return self._run(run, seed, draws, read_line)
        finally:
            sys.modules["__main__"] = ours

    def call(self, name: str, pile: int, seed: int, draws: Sequence[int]) -> Message:
        if self.names is None:
            failure = self._run(self._tree, seed, (), _no_keyboard)
            if failure["state"] != "ended":
                return failure
            self.names = self._load(seed)
        function = self.names.get(name)
        if not callable(function):
            return self._screen("odd", "missing")
        screen = self._run(lambda: function(pile), seed, draws, _no_keyboard)
        if screen["state"] == "crashed" and self.half_loaded and "NameError" in screen["error"]:
            screen["state"] = "odd"  # it needs something that the game round it would have set
        if screen["state"] == "crashed" and re.match(
            r"TypeError.*argument.*[^)]$", screen["error"]
        ):
            screen.update(state="odd", error="inputs")
        return screen

    def _load(self, seed: int) -> dict[str, Any]:
        """A statement at a time, so that a game in the same file cannot hide the function."""
        names = vars(self._module("pupil"))
        for statement in self._tree().body:

            def run(statement: ast.stmt = statement) -> None:
                exec(compile(ast.Module([statement], []), FILE, "exec", dont_inherit=True), names)

            if self._run(run, seed, (), _no_keyboard)["state"] != "ended":
                self.half_loaded = True
        return names

    def _tree(self) -> ast.Module:
        tree: ast.Module = LetStopThrough().visit(ast.parse(self.source, FILE))
        return ast.fix_missing_locations(tree)

    def _module(self, name: str) -> types.ModuleType:
        module = types.ModuleType(name)
        vars(module).update(__stop__=Stop, __file__="program.py", exit=sys.exit, quit=sys.exit)
        return module

    def _run(
        self, job: Callable[[], Any], seed: int, draws: Sequence[int], read_line: Callable[[], str]
    ) -> Message:
        self.dice.seed(seed)
        self.script = list(draws)
        state, error, value = "ended", "", None
        with self._surroundings(read_line):
            try:
                try:
                    self.clock(True)
                    value = _plain(job())
                finally:
                    self.clock(False)
            except Stop as stop:
                state, error = stop.args
            except SystemExit as leaving:
                if isinstance(leaving.code, str):
                    io.BytesIO.write(self.paper, leaving.code.encode(errors="replace") + b"\n")
            except BaseException as fault:
                ours = isinstance(fault, ImportError | OSError | EOFError) and not _misspelt(fault)
                state = "odd" if ours or type(fault).__name__ == "TclError" else "crashed"
                error = _describe(fault)
            return self._screen(state, error, value)

    def _screen(self, state: str, error: str = "", value: int | str | None = None) -> Message:
        if isinstance(getattr(sys.stdout, "buffer", None), Paper):
            with contextlib.suppress(Stop, ValueError):
                sys.stdout.flush()
        draws, self.draws = self.draws, []
        opaque, self.opaque = self.opaque or self.other_chance, False
        held, self.peek = self.peek and self.peek.finish(), None
        text = self.paper.tear_off()
        return {
            "text": text,
            "state": state,
            "error": error,
            "draws": draws,
            "opaque": opaque,
            "value": value,
            "held": held,
        }

    def _below(self, limit: int) -> int:
        if self.own_seed or len(self.draws) >= MOST_DRAWS or limit > 10**6:
            self.opaque = True
            return self.dice.randrange(limit)
        value = self.script.pop(0) % limit if self.script else self.dice.randrange(limit)
        self.draws.append((limit, value))
        return value

    def _fraction(self) -> float:
        self.opaque = True
        return self.dice.random()

    def _bits(self, count: int) -> int:
        return self._below(2**count)

    def _seed(self, a: Any = None, version: int = 2) -> None:
        if a is not None:
            self.own_seed = True
            if not self.other_chance:  # a seed from the clock would repeat one game for a second
                self.dice.seed(a)

    @contextlib.contextmanager
    def _surroundings(self, read_line: Callable[[], str]) -> Iterator[None]:
        def read(prompt: object = "", /) -> str:
            screen.write(str(prompt))
            return read_line()

        def shell(command: Any) -> int:
            return 0 if TIDYING.match(str(command)) else system(command)

        def leave(code: int = 0) -> None:
            raise Stop("ended", "")

        system, generator = os.system, vars(random)["_inst"]
        screen = io.TextIOWrapper(self.paper, "utf-8", "replace", "\n", write_through=True)
        changes: list[tuple[Any, str, Any]] = [
            (sys, "stdin", io.TextIOWrapper(io.BufferedReader(Keyboard(read_line)), "utf-8")),
            (sys, "stdout", screen),
            (sys, "stderr", screen),
            (builtins, "input", read),
            (time, "sleep", lambda seconds: None),
            (os, "system", shell),
            (os, "_exit", leave),
            (warnings, "showwarning", lambda *details, **more: None),
            (generator, "_randbelow", self._below),
            (generator, "random", self._fraction),
            (random, "random", self._fraction),
            (random, "getrandbits", self._bits),
            (random, "seed", self._seed),
        ]
        if "getpass" in self.source:
            changes.append((__import__("getpass"), "getpass", lambda prompt="": read(prompt)))
        if "subprocess" in self.source:
            library = __import__("subprocess")
            changes += [(library, n, _unless_tidying(getattr(library, n))) for n in ("run", "call")]
        before = [(owner, name, getattr(owner, name)) for owner, name, _new in changes]
        for owner, name, new in changes:
            setattr(owner, name, new)
        try:
            yield
        finally:
            for owner, name, old in before:
                setattr(owner, name, old)


def _unless_tidying(run: Callable[..., Any]) -> Callable[..., Any]:
    def maybe(args: Any, *more: Any, **options: Any) -> Any:
        tidying = TIDYING.match(args if isinstance(args, str) else str(args[0]))
        return types.SimpleNamespace(returncode=0) if tidying else run(args, *more, **options)

    return maybe


def _no_keyboard() -> str:
    raise Stop("odd", "asks")


def _plain(value: Any) -> int | str | None:
    if isinstance(value, int | float) and abs(value) < 10**9 and value == int(value):
        return int(value)
    if value is None or isinstance(value, ast.AST):
        return None
    return "a huge number" if isinstance(value, int) else str(value)[:60]


def _misspelt(fault: BaseException) -> bool:
    """Such as `import randon`, which is not just a library that this computer lacks."""
    from difflib import get_close_matches

    name = (fault.name or "").lower() if isinstance(fault, ImportError) else ""
    return name in ("time", "math") or bool(get_close_matches(name, ["random"], cutoff=0.82))


def _describe(fault: BaseException) -> str:
    line = fault.lineno if isinstance(fault, SyntaxError) else None
    trace = fault.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == FILE:
            line = trace.tb_lineno
        trace = trace.tb_next
    cause = fault.msg if isinstance(fault, SyntaxError) else str(fault)
    text = f"{type(fault).__name__}: {cause}"[:200].rstrip(": ")
    return f"{text} (line {line})" if line else text


def serve() -> None:
    """The child's side: one JSON order a line in, one JSON screen a line out."""
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    halt, parse, dump = os._exit, json.loads, json.dumps
    waiting: list[Message] = []

    def next_order() -> Message:
        order: Message = waiting.pop() if waiting else parse(orders.readline() or halt(0))
        return order

    def send(screen: Message) -> None:
        replies.write(dump({**screen, "seconds": time.process_time()}).encode() + b"\n")
        replies.flush()

    def ask(screen: Message) -> Typed:
        if not waiting:
            send(screen)
            order = next_order()
            if "line" in order:
                return order["line"], order["draws"], order["peek"]
            waiting.append(order)
        raise Stop("ended", "")

    def too_slow(number: int, frame: object) -> None:
        setup["seconds"] = min(setup["seconds"], 0.5)  # once is enough to be patient
        raise Stop("hung", "slow")

    def clock(running: bool) -> None:
        # Processor time, so that a busy computer cannot make a good program look stuck.
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, setup["seconds"] * running, 0.2)

    setup = next_order()
    if sys.platform != "win32":
        import resource

        signal.signal(signal.SIGPROF, too_slow)
        for name, most in setup["caps"].items():
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(getattr(resource, name), (most, most))
    sys.argv = ["program.py"]
    sys.path.append(setup["beside"])
    pupil, home = Pupil(setup["source"], clock), Path.cwd()
    while True:
        order = next_order()
        if "call" in order:
            send(pupil.call(order["call"], order["pile"], order["seed"], order["draws"]))
            continue
        for name, module in list(sys.modules.items()) if setup["beside"] else ():
            if os.path.dirname(getattr(module, "__file__", None) or "") == setup["beside"]:  # noqa: PTH120
                del sys.modules[name]
        for path in home.iterdir():  # such as a saved game
            with contextlib.suppress(OSError):
                path.unlink()
        screen = pupil.play(order["seed"], order["draws"], ask)
        if not waiting:
            send(screen)


if __name__ == "__main__":
    serve()
