"""Runs the server until Ctrl-C."""

import gc
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette

OPEN_FILES = 4096  # macOS starts with 256, which a big class would use up


def run(app: Starlette, listener: socket.socket, when_ready: Callable[[], None]) -> None:
    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started:
                gc.freeze()  # or a full collection would pause the class to look at our code
                when_ready()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await app.state.workers.close()  # first, or uvicorn would wait for their jobs
            for connection in list(self.server_state.connections):
                connection.transport.close()
            await super().shutdown(sockets)

    _allow_many_connections()
    config = uvicorn.Config(
        app,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=30,
        timeout_graceful_shutdown=2,
    )
    Server(config).run([listener])


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            with suppress(ValueError, OSError):
                most = OPEN_FILES if hard < 0 else min(OPEN_FILES, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
