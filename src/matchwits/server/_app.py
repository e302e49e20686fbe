"""The routes: the document, its files, and the one endpoint that carries actions."""

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from matchwits.app import handle, shell
from matchwits.app._render import STATIC

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def _document(request: Request) -> Response:
    html = shell(first_screen=not request.url.query, classroom=True)
    return HTMLResponse(html, headers={"Content-Security-Policy": POLICY})


async def _action(request: Request) -> Response:
    try:
        asked = await request.json()
    except ValueError:
        asked = None
    return JSONResponse(await run_in_threadpool(handle, asked))


def create_app() -> Starlette:
    return Starlette(
        routes=[
            Route("/", _document),
            Route("/api", _action, methods=["POST"]),
            Mount("/static", StaticFiles(directory=STATIC)),
        ]
    )
