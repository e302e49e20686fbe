"""`serve --pyodide`: hands browsers what they need to run a pupil's Python themselves."""

from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from matchwits._files import FilePath
from matchwits.app.core.render import static_files
from matchwits.site import python_files

WORKER = "static/workshop-worker.js"
# A worker obeys the policy that came with its own script. This one can reach no other host.
WORKER_POLICY = (
    "default-src 'none'; script-src 'self' blob: 'wasm-unsafe-eval'; connect-src 'self'; "
    "worker-src 'none'"
)


def python_routes(pyodide: FilePath) -> list[Route]:
    """They go before the static files, some of which they stand in for."""
    files = python_files(pyodide) | {
        WORKER: static_files()[WORKER.removeprefix("static/")].read_bytes(),
        "static/workshop-offer.js": b"export default true;\n",
    }
    return [Route(f"/{address}", _sender(address, data)) for address, data in files.items()]


def _sender(address: str, data: bytes) -> Callable[[Request], Awaitable[Response]]:
    kind, headers = "text/javascript", {}
    if address == WORKER:
        headers["Content-Security-Policy"] = WORKER_POLICY
    elif not address.endswith(".js"):  # its name holds its digest, and it is compressed already
        kind = "application/octet-stream"
        headers = {"Cache-Control": "max-age=31536000, immutable", "Content-Encoding": "identity"}

    async def send(request: Request) -> Response:
        return Response(data, headers=headers, media_type=kind)

    return send
