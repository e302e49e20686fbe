"""The `matchwits` command."""

from matchwits.cli._main import main

__all__ = ["main"]
