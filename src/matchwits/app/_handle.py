"""The page's one entry point. docs/architecture.md describes the request and the reply."""

import importlib
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from matchwits._i18n import _, quoted
from matchwits.app.core.messages import Reply, Request, read_request
from matchwits.app.core.page import NoState, Page
from matchwits.app.core.render import render, render_blocks
from matchwits.app.core.state import StorageError, read_state, write_state
from matchwits.errors import MatchwitsError
from matchwits.games import Game

# Each is `page` in pages/NAME, imported only when it is visited.
PAGES = ("home", "lab", "plan", "race", "print", "audit", "festival", "referee", "workshop")


def handle(request: Mapping[str, Any], *, game: Game[Any] | None = None) -> dict[str, Any]:
    """Carry out one action. Request and reply are plain JSON; bad input is `error` in the reply.

    `game` is a game of your own, to be offered beside the built-in ones.
    """
    try:
        asked = read_request(request)
    except MatchwitsError as error:
        return {"error": str(error)}
    try:
        return dict(_visit(asked, game))
    except MatchwitsError as error:
        if asked.action != "open":
            return {"error": str(error)}
        stored = error.part if isinstance(error, StorageError) else ""
        trouble = render("trouble.html", message=str(error), stored=stored)
        return {"page": "trouble", "title": "Matchwits", "regions": {"page": trouble}}


def shell(
    *,
    first_screen: bool = True,
    classroom: bool = False,
    transport: str = "http",
    game: Game[Any] | None = None,
) -> str:
    """The HTML document around every page, with the first screen already drawn."""
    home = handle({"action": "open"}, game=game)["regions"]["page"] if first_screen else ""
    return render("shell.html", home=home, classroom=classroom, transport=transport)


def _visit(request: Request, own: Game[Any] | None) -> Reply:
    query = dict(parse_qsl(request.query.removeprefix("?")))
    name = query.get("page") or ("lab" if "machine" in query else "home")
    if name not in PAGES:
        raise MatchwitsError(_("There is no page called {name}.").format(name=quoted(name)))
    page: Page[Any] = importlib.import_module(f"matchwits.app.pages.{name}").page
    visit = page.visit(request, query, read_state(page.state, request.state), own)
    if visit.action not in page.actions and visit.action != "open":
        raise MatchwitsError(_("This page cannot do {action}.").format(action=quoted(visit.action)))
    for step in (page.before, page.actions.get(visit.action), page.after):
        if step:
            step(visit)
    reply, template = visit.reply, f"{name}.html"
    context = {"visit": visit, **vars(page.view(visit))}
    if visit.action == "open":
        reply["regions"] = {"page": render(template, **context)}
        title = f"{_(page.title)} · Matchwits" if page.title else "Matchwits"
        styles = (f"{page.name}.css",) if page.styles is None else page.styles
        reply |= {"page": name, "title": title, "styles": styles, "scripts": page.scripts}
    else:
        names = page.regions if visit.regions is None else visit.regions
        reply["regions"] = render_blocks(template, names, context)
    if page.state is not NoState:
        reply["state"] = write_state(visit.state)
    if "slot" in vars(visit):
        slot = visit.slot
        visit.query = slot.query(name)
        # A second reset must not push out the trained machine that the first one kept.
        if slot.previous and (slot.had_learned or not request.previous):
            reply["previous"] = slot.previous
        if (text := slot.put_away()) != request.machine:
            reply["machine"] = text
    reply["query"] = urlencode(visit.query, safe=",")
    return reply
