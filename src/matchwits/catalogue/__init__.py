"""One description for each game: its settings, presets, scene and words."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from matchwits._i18n import _
from matchwits.catalogue import board, hexapawn, nim, noughts
from matchwits.catalogue._grid import MarksDescription
from matchwits.catalogue.description import Description, Preset
from matchwits.errors import MatchwitsError
from matchwits.games import Game
from matchwits.games.check import has_marks
from matchwits.games.game import describers
from matchwits.parsing.stored import bad_part, read_part
from matchwits.scenes.scene import Scene

__all__: list[str] = []

# The built-in games, in the order of the first screen.
DESCRIPTIONS: tuple[type[Description[Any]], ...] = (
    hexapawn.HexapawnDescription,
    nim.NimDescription,
    noughts.NoughtsDescription,
    board.BoardDescription,
)
GAME_SETTINGS = {setting.name: setting for each in DESCRIPTIONS for setting in each.form}


def describe(game: Game[Any]) -> Description[Any]:
    for each in DESCRIPTIONS:
        if each.game_class in type(game).__mro__:
            return each(game)
    return describe_plainly(game)


def describe_plainly(game: Game[Any]) -> Description[Any]:
    """From its own members alone, whatever it inherits from."""
    return MarksDescription(game) if has_marks(game) else Description(game)


describers.append(describe)


@lru_cache(maxsize=32)
def scene_for(game: Game[Any]) -> Scene:
    return describe(game).scene()


def presets(own: Game[Any] | None = None) -> dict[str, Preset]:
    """All that the first screen offers, by name. A game of the user's own comes first."""
    built_in = {preset.name: preset for each in DESCRIPTIONS for preset in each.presets}
    if own is None or not describe(own).own:
        return built_in
    preset = describe(own).preset
    return {preset.name: preset} | built_in


def changed_game(game: Game[Any], settings: Mapping[str, Any]) -> Game[Any]:
    """`settings` are some of `GAME_SETTINGS`, as they would be typed."""
    if all(describe(game).settings().get(key) == value for key, value in settings.items()):
        return game
    for each in DESCRIPTIONS:
        game = each.named_by(settings) or game
    description = describe(game)
    now = description.settings()
    if misfits := [key for key in settings if key not in now]:
        problem = _("{game} has no “{setting}” to change. Leave that setting out.")
        raise MatchwitsError(problem.format(game=game.title, setting=misfits[0]))
    try:
        return description.changed(now | dict(settings))
    except TypeError:
        if not description.own:
            raise
        if not description.changes_rules:  # so the built-in game will do as well
            return changed_game(description.rebuild(description.stored()), settings)
        problem = _("{game} has an __init__ of its own, so change its settings in its code.")
        raise MatchwitsError(problem.format(game=type(game).__name__)) from None


def rebuild(stored: Mapping[str, Any], own: Game[Any] | None = None) -> Game[Any]:
    """The game that `Description.stored` gave. A file never names code, so `own` is handed in."""
    kind = read_part(stored, "kind", str)
    for each in DESCRIPTIONS:
        if each.kind == kind:
            return each.rebuild(stored)
    if kind != Description.kind:
        raise bad_part("game")
    if own is None:
        raise MatchwitsError(_("It is for a game of your own, so pass that as game=..."))
    # One that inherits from ours has our settings, which may have been changed.
    now = describe(own).stored()
    settings = {key: stored[key] for key in describe(own).settings() if key in stored}
    return own if settings.items() <= now.items() else changed_game(own, settings)
