"""The ways of being stopped that uvicorn does not catch. It has Ctrl-C, Ctrl-Break and SIGTERM."""

import asyncio
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

Handler = Callable[[int, FrameType | None], None]

# Each ends a process unless it is caught. After a fault, such as SIGSEGV, nothing is safe to run.
FATAL = (
    *("SIGHUP", "SIGQUIT", "SIGABRT", "SIGALRM", "SIGUSR1", "SIGUSR2"),
    *("SIGXCPU", "SIGVTALRM", "SIGPROF", "SIGPOLL", "SIGPWR", "SIGSTKFLT"),
)

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    CTRL_CLOSE_EVENT = 2  # logging off and shutting down have higher numbers

    @contextmanager
    def catching(stop: Handler, before_pause: Callable[[], None]) -> Iterator[None]:
        """Calls `stop` when the console is closed."""
        stopped = threading.Event()

        def on_event(event: int) -> bool:
            if event < CTRL_CLOSE_EVENT:
                return False
            stop(signal.SIGTERM, None)
            return stopped.wait()  # Windows ends the process when this thread returns

        handler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(on_event)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            stopped.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)

else:

    @contextmanager
    def catching(stop: Handler, before_pause: Callable[[], None]) -> Iterator[None]:
        """Calls `stop` for a fatal signal, and `before_pause`, on the event loop, for Ctrl-Z."""
        loop = asyncio.get_running_loop()

        def quit_once(number: int, frame: FrameType | None) -> None:
            signal.signal(number, signal.SIG_DFL)  # so that a second one ends a stuck server
            stop(number, frame)

        def pause() -> None:
            before_pause()
            signal.raise_signal(signal.SIGSTOP)

        def pause_soon(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(pause)  # a signal may come in the middle of a transaction

        handlers: dict[int, Handler] = dict.fromkeys(_fatal(), stop)
        handlers |= {signal.SIGQUIT: quit_once, signal.SIGTSTP: pause_soon}
        with ExitStack() as restore:
            for number, handler in handlers.items():
                # One that is ignored, as under nohup, stays ignored.
                if _is_main_thread() and signal.getsignal(number) is signal.SIG_DFL:
                    restore.callback(signal.signal, number, signal.signal(number, handler))
            yield

    def _fatal() -> list[int]:
        named = [getattr(signal, name) for name in FATAL if hasattr(signal, name)]
        return [*named, *range(getattr(signal, "SIGRTMIN", 1), getattr(signal, "SIGRTMAX", 0) + 1)]

    def _is_main_thread() -> bool:
        return threading.current_thread() is threading.main_thread()
