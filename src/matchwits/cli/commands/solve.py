"""matchwits solve: who wins, and how. To start quickly, it builds no boxes and avoids rich."""

import json
from typing import Any

import click

from matchwits._i18n import _, listed, ngettext
from matchwits.catalogue.description import Description
from matchwits.cli.choice import Choice, machine_command
from matchwits.cli.options import json_option, named_position
from matchwits.games import Game
from matchwits.solver import Solution, solve


@machine_command(_("Find who wins with best play, and how."))
@click.option("--position", metavar="P", help=_("Start from here: 7, BBB/W../.WW or X../.O./..."))
@click.option("--turn", metavar="first|second", help=_("Who is to move in that position."))
@json_option
def command(choice: Choice, position: str | None, turn: str | None, as_json: bool) -> None:
    design = choice.design()
    game, start = named_position(design.game, design.seat, position, turn)
    solution = solve(game, start)
    if not as_json:
        _tell(game, start, solution)
        return
    answer = {
        "position": game.name(start),
        "turn": game.turn(start),
        "winner": solution.winner or "draw",
        "value": solution.value,
        "distance": solution.distance,
        "best_moves": solution.best_moves,
    }
    click.echo(json.dumps(answer))


def _tell(game: Game[Any], position: Any, solution: Solution) -> None:
    click.secho(game.title, bold=True)
    if game.rules:
        click.echo(game.rules)
    where = {"position": game.name(position), "side": game.seat_name(game.turn(position))}
    click.echo(_("From {position}, with {side} to move:").format(**where))
    if solution.winner is None:
        click.secho(_("With best play, it is a draw."), bold=True, fg="yellow")
    else:
        winner = game.seat_name(solution.winner)
        if winner != (plain := Description(game).seat_name(solution.winner)):
            winner = f"{winner} ({plain})"
        click.secho(
            _("With best play, {winner} wins.").format(winner=winner), bold=True, fg="green"
        )
    if outcome := game.outcome(position):
        click.echo(_("The game is already over. {reason}").format(reason=outcome.reason))
        return
    if solution.value < 0:
        click.echo(_("Every move loses, unless the other player makes a mistake."))
    else:
        moves = solution.best_moves
        best = ngettext("The best move is {moves}.", "The best moves are {moves}.", len(moves))
        click.echo(best.format(moves=listed(moves)))
    if solution.distance is None:
        click.echo(_("This game is too big to find out how long that takes."))
    else:
        lasts = ngettext(
            "It takes {n:,} move.",
            "It takes {n:,} moves, counting both players'.",
            solution.distance,
        )
        click.echo(lasts.format(n=solution.distance))
