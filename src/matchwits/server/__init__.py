"""Serves the page and the classroom."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from matchwits._files import FilePath

if TYPE_CHECKING:
    from starlette.applications import Starlette

__all__ = ["create_app"]


def create_app(
    *,
    data: FilePath | None = None,
    share: bool = False,
    hosts: Iterable[str] = (),
    pyodide: FilePath | None = None,
) -> "Starlette":
    """The ASGI application, to be run in one process.

    Classes are kept in the folder `data`, or in the user's data folder. `share` says that other
    devices can reach it, and `hosts` are more names that it answers to. With the folder
    `pyodide`, the workshop offers Python, which runs in the pupil's browser.
    """
    # Imported late, so that a worker process does not load the web framework.
    from matchwits.server._app import build_app
    from matchwits.server.network import read_host

    folder = None if data is None else Path(data).expanduser().absolute()
    app = build_app(data=folder, share=share, hosts=[read_host(name) for name in hosts])
    if pyodide is not None:
        from matchwits.server._python import python_routes

        app.router.routes[:0] = python_routes(pyodide)
    return app
