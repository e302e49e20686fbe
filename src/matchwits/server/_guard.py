"""What every request must pass, and what every reply carries."""

import asyncio
import ipaddress
import re
import secrets
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from matchwits._i18n import _
from matchwits.server._refusal import Refusal
from matchwits.server.network import LOOPBACK, host_name

# A route that needs another policy sets its own header, which is then left alone.
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
COOKIE = "matchwits-visitor"
SMALL_BODY = 64_000
MOST_BYTES_HELD = 200_000_000
UPLOAD_SECONDS = 60


class Guard:
    """Host stops another site from borrowing our address, and Origin from posting to it."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self.app, self.hosts = app, {*LOOPBACK, *hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        problem = self._problem(scope)
        app = refuse(scope["path"], 403, problem) if problem else self.app
        return await app(scope, receive, send_with_headers)

    def _problem(self, scope: Scope) -> str:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        arrived_at = scope["server"][0] if scope.get("server") else None
        if host_name(host) not in self.hosts and host_name(host) != arrived_at:
            return _(
                "Matchwits does not go by that name. Use the address it printed, "
                "or start it with --allow-host and the name."
            )
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return _("That request came from another site, so it was refused.")
        return ""


def refuse(path: str, status: int, sentence: str) -> Response:
    if path == "/api" or path.startswith("/api/"):
        return JSONResponse({"error": sentence}, status)
    return PlainTextResponse(sentence, status)


class Bodies:
    """Reads requests, within a limit for each and a limit for all the big ones together."""

    def __init__(self) -> None:
        self._held = 0

    @asynccontextmanager
    async def read(self, request: Request, most: int) -> AsyncIterator[bytes]:
        too_big = Refusal(413, _("That is too big to send. The limit for a file is 5 MB."))
        if int(request.headers.get("content-length", 0)) > most:
            raise too_big
        body = bytearray()
        try:
            try:
                async with asyncio.timeout(UPLOAD_SECONDS):
                    async for chunk in request.stream():
                        body += chunk
                        self._held += len(chunk)
                        if len(body) > most:
                            raise too_big
                        if len(body) > SMALL_BODY and self._held > MOST_BYTES_HELD:
                            raise Refusal(503, _("Too many files are arriving. Try again soon."))
            except (TimeoutError, ClientDisconnect):
                raise Refusal(408, _("That did not arrive whole. Try again.")) from None
            yield bytes(body)
        finally:
            self._held -= len(body)


def peer(request: Request) -> str:
    return request.client.host if request.client else ""


def visitor(request: Request) -> str:
    """Tells browsers apart, since a whole school may share one address. It is never stored."""
    cookie = request.cookies.get(COOKIE, "")
    return cookie if re.fullmatch(r"[0-9a-f]{16}", cookie) else str(request.client)


def welcome(request: Request, response: Response) -> Response:
    if COOKIE not in request.cookies:
        response.set_cookie(COOKIE, secrets.token_hex(8), httponly=True, samesite="lax")
    return response


def is_guest(request: Request) -> bool:
    """Is it from another device?"""
    try:
        address = ipaddress.ip_address(peer(request))
    except ValueError:
        return True
    return not address.is_loopback and str(address) != (request.scope.get("server") or [""])[0]
