"""Reading what the user types."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import click


def ask(prompt: str) -> str | None:
    """A line, or None when the input has ended. Piped input is echoed, as a screen would."""
    if sys.stdin.isatty():
        try:
            return input(prompt)
        except EOFError:
            click.echo()
            return None
    click.echo(prompt, nl=False)
    line = sys.stdin.readline()
    typed = line.lstrip("\ufeff").rstrip("\r\n")
    click.echo(typed)
    return typed if line else None


@contextmanager
def ctrl_c_held(*, once: bool = False) -> Iterator[threading.Event]:
    """Ctrl-C only sets the event. With `once`, a second press interrupts as usual."""
    pressed = threading.Event()

    def press(*_details: object) -> None:
        if once and pressed.is_set():
            raise KeyboardInterrupt
        pressed.set()

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, press))
        yield pressed
