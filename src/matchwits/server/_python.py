"""`serve --pyodide`: hands browsers what they need to run a pupil's Python themselves."""

from functools import partial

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
    return [Route(f"/{address}", partial(_send, address, data)) for address, data in files.items()]


async def _send(address: str, data: bytes, request: Request) -> Response:
    if address.endswith(".js"):
        policy = {"Content-Security-Policy": WORKER_POLICY} if address == WORKER else {}
        return Response(data, headers=policy, media_type="text/javascript")
    # Its name holds its digest, and it is compressed already.
    headers = {"Cache-Control": "max-age=31536000, immutable", "Content-Encoding": "identity"}
    return Response(data, headers=headers, media_type="application/octet-stream")
