"""The classroom's templates, laid over the page's so that they share `ui`."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader

from matchwits._i18n import _
from matchwits.app.core import render as page
from matchwits.scenes.svg import Svg, svg, tag

STATIC = Path(__file__).with_name("static")
QUIET_ZONE = 4


@cache
def environment() -> Environment:
    shared = page.environment()
    assert shared.loader
    own = FileSystemLoader(Path(__file__).with_name("templates"))
    return shared.overlay(loader=ChoiceLoader([own, shared.loader]))


def render(template: str, /, **context: Any) -> str:
    return environment().get_template(template).render(context)


def regions(template: str, context: dict[str, Any], *names: str) -> dict[str, str]:
    """The named blocks, or all of them. Each fills the element whose id is its name."""
    found = environment().get_template(template)
    shared = found.new_context(context)
    return {name: "".join(found.blocks[name](shared)).strip() for name in names or found.blocks}


@lru_cache(maxsize=32)
def qr_code(link: str) -> Svg:
    import segno

    rows = segno.make_qr(link, error="m").matrix
    size = len(rows) + 2 * QUIET_ZONE
    squares = "".join(
        f"M{x} {y}h1v1h-1z"
        for y, row in enumerate(rows, QUIET_ZONE)
        for x, dark in enumerate(row, QUIET_ZONE)
        if dark
    )
    body = tag("rect", width=size, height=size, fill="#fff") + tag("path", d=squares)
    return svg(body, size, size, _("QR code"), class_="qr", shape_rendering="crispEdges")
