"""The game that `serve --game` names. The server and each worker load it for themselves."""

import hashlib
import json
import os
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from matchwits._files import read_bytes
from matchwits.catalogue.own import BIGGEST_FILE, faults_told, load_game
from matchwits.errors import MatchwitsError
from matchwits.games import Game
from matchwits.solver.table import MOST_POSITIONS


@dataclass(frozen=True)
class OwnGame:
    name: str  # FILE.py:CLASS, with the file's whole path
    game: Game[Any]
    rules: str  # a digest of how it plays, whatever its code looks like
    edition: str  # that, and a digest of its file

    @classmethod
    def load(cls, name: str) -> "OwnGame":
        """This runs the file, so `name` must never come from a request or from anything stored."""
        game = load_game(name)
        file, _colon, member = name.rpartition(":")
        with faults_told(name):
            rules = _rules_digest(game)
        source = hashlib.sha256(read_bytes(file, BIGGEST_FILE)).hexdigest()
        return cls(f"{Path(file).resolve()}:{member}", game, rules, rules + source)

    def fault(self, error: BaseException) -> str:
        """A sentence with the line, if the game's code raised this. Pupils see no folder."""
        try:
            with faults_told(self.name):
                raise error
        except MatchwitsError as told:
            return str(told).replace(f"{Path(self.name).parent}{os.sep}", "")
        except (Exception, SystemExit):
            return ""


def _rules_digest(game: Game[Any]) -> str:
    """Stored classes hold this, so the way that it is worked out must not change."""
    digest, found, numbers = hashlib.sha256(), [game.start], {game.start: 0}
    for position in islice(found, MOST_POSITIONS):  # all that a machine could have
        outcome = game.outcome(position)
        moves = {} if outcome else game.moves(position)
        for move in sorted(moves):
            if moves[move] not in numbers:
                numbers[moves[move]] = len(found)
                found.append(moves[move])
        leads = sorted((move, numbers[after]) for move, after in moves.items())
        who = outcome.winner if outcome else game.turn(position)
        box = outcome is None and game.needs_box(position) and game.name(game.canonical(position))
        digest.update(json.dumps([game.name(position), who, leads, box]).encode())
    return digest.hexdigest()
