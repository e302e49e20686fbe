"""The game that `serve --game` names. The server and each worker load it for themselves."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from matchwits._files import read_bytes
from matchwits._i18n import _
from matchwits.catalogue import describe
from matchwits.catalogue.own import BIGGEST_FILE, faults_told, load_game
from matchwits.errors import MatchwitsError
from matchwits.games import Game

MOST_COMPARED = 100_000  # positions, which is more than a machine can have


@dataclass(frozen=True)
class OwnGame:
    name: str  # FILE.py:CLASS, with the file's whole path
    game: Game[Any]
    rules: str  # a digest of how it plays, whatever its code looks like
    source: str  # a digest of its file

    @classmethod
    def load(cls, name: str) -> "OwnGame":
        """This runs the file, so `name` must never come from a request or from anything stored."""
        game = load_game(name)
        if not describe(game).own:
            problem = _("{game} is built in. Leave out --game, and use Change in the lab.")
            raise MatchwitsError(problem.format(game=game.title))
        file, _colon, member = name.rpartition(":")
        with faults_told(name):
            rules = _rules_digest(game)
        return cls(f"{Path(file).resolve()}:{member}", game, rules, _source_digest(name))

    @classmethod
    def load_again(cls, name: str, rules: str, source: str) -> "OwnGame | None":
        """None if its file has been edited or deleted, or one that it imports changes its rules."""
        with suppress(MatchwitsError):
            if _source_digest(name) == source and (own := cls.load(name)).rules == rules:
                return own
        return None

    def fault(self, error: BaseException) -> str:
        """A sentence with the line, if the game's code raised this. Pupils see no folder."""
        try:
            with faults_told(self.name):
                raise error
        except MatchwitsError as told:
            return str(told).replace(f"{Path(self.name).parent}{os.sep}", "")
        except (Exception, SystemExit):
            return ""


def _source_digest(name: str) -> str:
    return hashlib.sha256(read_bytes(name.rpartition(":")[0], BIGGEST_FILE)).hexdigest()


def _rules_digest(game: Game[Any]) -> str:
    """Stored classes hold this, so the way that it is worked out must not change."""
    digest, found, numbers = hashlib.sha256(), [game.start], {game.start: 0}
    for position in found:
        if len(found) > MOST_COMPARED:
            break
        outcome = game.outcome(position)
        moves = {} if outcome else game.moves(position)
        for move in sorted(moves):
            if moves[move] not in numbers:
                numbers[moves[move]] = len(found)
                found.append(moves[move])
        leads = sorted((move, numbers[after]) for move, after in moves.items())
        who = outcome.winner if outcome else game.turn(position)
        box = outcome is None and game.needs_box(position) and game.name(game.canonical(position))
        digest.update(json.dumps([game.name(position), who, leads, box], default=str).encode())
    return digest.hexdigest()
