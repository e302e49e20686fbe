"""Reading what the user types."""

import sys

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
