"""What a machine is before it has any beads, and the settings that change that."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from matchwits._i18n import _, quoted
from matchwits.errors import MatchwitsError
from matchwits.games import BOARDS, BranchingBoard, Game, Hexapawn, Nim, Seat
from matchwits.games._described import game_settings as game_settings
from matchwits.games._settings import read_seat, read_size, read_word
from matchwits.learning._layout import LAYOUTS, has_gardner
from matchwits.learning._rule import RULE_FIELDS, Rule, read_rule

GAME_SETTINGS = ("pile", "take", "last", "size", "board")
SETTINGS = (*GAME_SETTINGS, "seat", "layout", "rule", *RULE_FIELDS)


@dataclass(frozen=True)
class Design:
    game: Game[Any]
    seat: Seat
    layout: str
    rule: Rule

    def __post_init__(self) -> None:
        if self.layout == "gardner" and not has_gardner(self.game, self.seat):
            raise MatchwitsError(
                _("The layout “gardner” is only for Black in 3x3 Hexapawn. Use “folded” or “all”.")
            )

    def changed(self, **settings: Any) -> "Design":
        """Each setting may be given as it would be typed. None means no change."""
        given = {key: value for key, value in settings.items() if value is not None}
        if unknown := [key for key in given if key not in SETTINGS]:
            raise MatchwitsError(
                _("There is no setting called {name}. The settings are: {names}.").format(
                    name=quoted(unknown[0]), names=", ".join(SETTINGS)
                )
            )
        game = _changed_game(self.game, {key: given[key] for key in GAME_SETTINGS if key in given})
        seat = read_seat(given.get("seat", self.seat))
        layout = (
            "folded" if self.layout == "gardner" and not has_gardner(game, seat) else self.layout
        )
        rule = read_rule(given.get("rule", self.rule))
        return Design(
            game,
            seat,
            read_word(given.get("layout", layout), _("The layout"), LAYOUTS),
            replace(rule, **{key: given[key] for key in RULE_FIELDS if key in given}),
        )

    def settings(self) -> dict[str, str]:
        """Every setting as text, such that `changed(**settings)` gives this design."""
        rule = {key: _as_text(value) for key, value in asdict(self.rule).items()}
        return game_settings(self.game) | {"seat": self.seat.value, "layout": self.layout} | rule


def same_rules(old: Game[Any], new: Game[Any]) -> bool:
    """Is a good move in one a good move in the other?"""
    if isinstance(old, Nim) and isinstance(new, Nim):
        return (old.takes, old.last, len(old.piles)) == (new.takes, new.last, len(new.piles))
    return old == new


def _as_text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()


def _changed_game(game: Game[Any], given: dict[str, Any]) -> Game[Any]:
    if "board" in given:
        game = _read_board(given["board"])
    allowed = game_settings(game)
    if misfits := [key for key in given if key not in allowed]:
        raise MatchwitsError(
            _("{game} has no “{setting}” to change. Leave that setting out.").format(
                game=game.title, setting=misfits[0]
            )
        )
    now = allowed | given
    if isinstance(game, Nim):
        return Nim(now["pile"], now["take"], now["last"], picture=game.picture) if given else game
    if isinstance(game, BranchingBoard):
        return BranchingBoard(game.text, take=now["take"], last=now["last"])
    size: tuple[Any, Any] | None = read_size(given["size"]) if given else None
    return Hexapawn(*size) if size else game


def _read_board(value: object) -> BranchingBoard:
    """A board, a shipped board's name, or a board's text. Never a path: the page sends these."""
    if isinstance(value, BranchingBoard):
        return value
    text = str(value)
    return BranchingBoard.shipped(text) if text.strip().lower() in BOARDS else BranchingBoard(text)
