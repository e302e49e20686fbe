"""The examiner's child process: one JSON order a line in, one JSON screen a line out."""

import contextlib
import json
import os
import signal
import sys
from pathlib import Path
from time import monotonic, process_time
from types import ModuleType
from typing import Any

if __name__ == "__main__":
    # With this package already in place, Python does not import the rest of Matchwits above it.
    package = sys.modules["matchwits.languages.python"] = ModuleType("matchwits.languages.python")
    package.__path__ = [str(Path(__file__).parent)]

from matchwits.languages.python.examined import Examined, Shown, Typed
from matchwits.languages.python.harness import StopReason


class Child(Examined):
    """Counting lines is slow, so a timer measures the program's work."""

    def __init__(self) -> None:
        self._orders, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)
        self._halt, self._turn_began = os._exit, monotonic()
        self._waiting: Any = None  # an order to start afresh, that came in place of an answer
        setup = self._next_order()
        self._seconds, self._beside = setup["seconds"], setup["beside"]
        if sys.platform != "win32":
            import resource

            signal.signal(signal.SIGPROF, self._too_slow)
            for name, most in setup["caps"].items():
                with contextlib.suppress(ValueError, OSError):
                    resource.setrlimit(getattr(resource, name), (most, most))
        super().__init__(setup["source"], Path(setup["folder"]))

    def serve(self) -> None:
        sys.path.append(self._beside)
        while True:
            order, self._waiting = self._waiting or self._next_order(), None
            if "name" in order:
                self._send(self.call_function(**order))
                continue
            for name, module in list(sys.modules.items()):  # reload the pupil's own modules
                if (getattr(module, "__file__", "") or "").rpartition(os.sep)[0] == self._beside:
                    del sys.modules[name]
            screen = self.play(**order)
            if not self._waiting:
                self._send(screen)

    def reply_to(self, screen: Shown) -> Typed:
        self._send(screen)
        order = self._next_order()
        if "line" not in order:
            self._waiting = order
            self.stop(StopReason.ASKS)
        return order["line"], order["draws"], order["peek"]

    def measure(self, working: bool) -> None:
        if working:
            self._turn_began = monotonic()
        # Processor time, so that a busy computer cannot make a good program look stuck.
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, self._seconds * working, 0.2)

    def seconds_worked(self) -> float:
        """Real waits, such as asyncio's, must count. Rounded down, so that quick turns repeat."""
        return (monotonic() - self._turn_began) // 0.25 * 0.25

    def _too_slow(self, number: int, frame: object) -> None:
        self._seconds = min(self._seconds, 0.5)  # after one hang, wait less for the next
        self.stop(StopReason.SLOW)

    def _next_order(self) -> Any:
        return json.loads(self._orders.readline() or self._halt(0))

    def _send(self, screen: Shown) -> None:
        self._replies.write(json.dumps([screen, process_time()]).encode() + b"\n")
        self._replies.flush()


if __name__ == "__main__":
    Child().serve()
