"""A game's settings as a form. `widgets.settings` draws it."""

from typing import Any, NamedTuple

from matchwits._i18n import _
from matchwits.catalogue import changed_game, describe
from matchwits.catalogue.description import Setting
from matchwits.games import Game


class Field(NamedTuple):
    setting: Setting
    value: str
    options: list[tuple[str, str]]  # each choice, and its words
    examples: dict[str, str]  # the title of each, by its name


def form(game: Game[Any]) -> list[Field]:
    description = describe(game)
    return [
        Field(
            setting,
            description.settings()[setting.name],
            [(choice, _(choice)) for choice in setting.choices],
            {name: changed_game(game, {setting.name: name}).title for name in setting.examples},
        )
        for setting in description.form
    ]
