"""What `train`, `show` and `play` say about a learner."""

from dataclasses import dataclass
from typing import Any

from matchwits._i18n import N_, _, ngettext, one_line, together
from matchwits.analysis import is_unbeatable, measure
from matchwits.analysis.lanes import seats_to_prove, work_in
from matchwits.analysis.stats import percent
from matchwits.catalogue import describe
from matchwits.cli.learners.mind import weights_of
from matchwits.cli.terminal.screen import say
from matchwits.games import Game, Seat
from matchwits.learners import LEARNERS, Matchboxes, Trainee
from matchwits.learning.events import HUMAN
from matchwits.learning.log import Score
from matchwits.learning.opponents import Opponent, Trainer, about_opponent, opponent_name

TEST_GAMES = 200
TEST_WORK = 150_000  # moves scored; a huge game gets fewer tests
SETTINGS = {
    "step_size": N_("step size {value:g}"),
    "discount": N_("discount {value:g}"),
    "exploration": N_("exploration {value:g}"),
    "trace": N_("trace {value:g}"),
    "hidden": N_("hidden units {value}"),
}


def title_of(game: Game[Any]) -> str:
    """With its size, since a learner may try many. A board's own name says enough."""
    return game.title if "board" in describe(game).settings() else describe(game).in_full


def introduce(learner: Trainee, opponent: Opponent | None = None) -> None:
    say(title_of(learner.game), "bold")
    if learner.game.rules:
        say(learner.game.rules)
    say(_("The learner is “{name}”. {about}").format(name=learner.name, about=learner.about))
    if isinstance(learner, Matchboxes):
        rule = _("It learns by the rule “{rule}”. {about}")
        say(rule.format(rule=learner.rule.name, about=learner.rule_told))
    else:
        settings = learner.settings
        told = [_(SETTINGS[key]).format(value=settings[key]) for key in SETTINGS if key in settings]
        say(_("Settings: {settings}.").format(settings=", ".join(told)))
    if opponent not in (None, Trainer.SELF):
        about = about_opponent(opponent)
        if opponent is Trainer.COACH:
            about = _("Looks for a way to beat it, and plays that.")
        sentence = _("Its opponent is “{name}”. {about}")
        say(sentence.format(name=opponent_name(opponent), about=about))


def whom(against: str) -> str:
    return {Trainer.SELF: _("itself"), HUMAN: _("people")}.get(against, f"“{one_line(against)}”")


def record(learner: Trainee) -> str:
    if not learner.games:
        return _("It has played no games yet.")
    parts = [
        _("{games:,} against {whom}").format(games=score.games, whom=whom(against))
        for against, score in learner.record.items()
    ]
    sentence = ngettext(
        "It has learned from {games:,} game: {parts}.",
        "It has learned from {games:,} games: {parts}.",
        learner.games,
    )
    if len(parts) == 1:
        parts = [whom(against) for against in learner.record]
        sentence = ngettext(
            "It has learned from {games:,} game against {parts}.",
            "It has learned from {games:,} games against {parts}.",
            learner.games,
        )
    return sentence.format(games=learner.games, parts=together(parts))


def seats_told(game: Game[Any], seat: Seat | None) -> str:
    if seat is None:
        return _("first and second by turns")
    return _("as {side}").format(side=game.seat_name(seat))


@dataclass(frozen=True)
class Standing:
    """How well it plays now."""

    game: Game[Any]
    seat: Seat | None
    tests: Score  # at its best, against random
    proofs: dict[Seat, bool | None]  # for each seat where a proof was worth looking for

    @classmethod
    def of(cls, learner: Trainee, seat: Seat | None) -> "Standing":
        game = learner.game
        games = min(TEST_GAMES, max(10, TEST_WORK // work_in(game) // 10 * 10))
        proofs = {each: is_unbeatable(learner, each) for each in seats_to_prove(game, seat)}
        return cls(game, seat, measure(learner, "random", games, seat=seat), proofs)

    def facts(self) -> dict[str, Any]:
        tests = self.tests
        rate = {"games": tests.games, "win_rate": tests.wins / tests.games}
        return {
            "seat": self.seat,
            "at_best": {"against": "random", **tests._asdict(), **rate},
            "unbeatable": bool(self.proofs) and all(self.proofs.values()),
            "unbeatable_as": [seat for seat, proved in self.proofs.items() if proved],
        }

    def tell(self) -> None:
        tests = self.tests
        headline = _("At its best, it won {rate} of its test games against “random”.")
        say(headline.format(rate=percent(tests.wins / tests.games)), "bold")
        detail = _("It played {games}, {seats}: won {wins}, drew {draws}, lost {losses}.")
        seats = seats_told(self.game, self.seat)
        say(detail.format(games=tests.games, seats=seats, **tests._asdict()))
        if proved := self._sides(True):
            sentence = _("It is unbeatable as {sides}: every reply has been tried.")
            say(sentence.format(sides=proved), "bold green")
            say(_("That is true only for now. More training can undo it."))
        if beaten := self._sides(False):
            say(_("As {sides}, it can still be beaten.").format(sides=beaten))

    def _sides(self, proof: bool) -> str:
        return together([self.game.seat_name(s) for s, p in self.proofs.items() if p is proof])


def facts(learner: Trainee) -> dict[str, Any]:
    """The JSON that `train`, `show` and `play` share."""
    scores = learner.record.values()
    return {
        "learner": learner.name,
        "own": type(learner) not in LEARNERS.values(),
        "game": describe(learner.game).stored(),
        "settings": learner.settings,
        "games": learner.games,
        "record": Score(*map(sum, zip(*scores, strict=True)))._asdict(),
        "record_against": {against: each._asdict() for against, each in learner.record.items()},
        "size": len(learner.memory),
        "weights": weights_of(learner),
    }
