"""The boards that the user has typed, which the settings go on offering."""

from contextlib import suppress
from typing import Any

from matchwits.app.core.page import Visit
from matchwits.catalogue import describe, rebuild
from matchwits.errors import MatchwitsError
from matchwits.games import Game


def remember(visit: Visit[Any], game: Game[Any]) -> None:
    about = describe(game)
    brief = about.short_settings()
    if about.own or all(brief[each.name] in each.examples for each in about.form if each.examples):
        return
    stored = about.stored()
    visit.state.typed = [*(each for each in visit.state.typed if each != stored), stored]


def typed_games(visit: Visit[Any]) -> list[Game[Any]]:
    """The one last played comes last."""
    games = []
    for stored in visit.state.typed:
        with suppress(MatchwitsError):
            games.append(rebuild(stored))
    return games
