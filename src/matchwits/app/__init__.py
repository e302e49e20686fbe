"""What the page does. It holds all the logic, and runs on a server or in the browser alike."""

from matchwits.app._handle import handle, shell

__all__ = ["handle", "shell"]
