"""The one refereed game loop (`contest`), who may sit at it (`seating`) and its `narration`.

A person against a bead machine, picked up from stored moves on each request:

    contest = Contest.against(machine, moves)
    events = contest.play("b1-b2") + contest.reply()  # the machine learns if the game ends
    moves, result = contest.moves, contest.match.result  # the machine's result, or None
    said = narrate(learned(events) if result else machines_part(events))

If undoing the game is to put its draws back too, store `contest.match.random_before` when the game
begins, and set it again each time. The machine's turn in three beats, which may be three requests:

    opened = contest.match.open_box()  # None where there is nothing to decide
    events, bead = contest.match.draw()  # keep bead.slot; with no bead it will resign
    events = contest.follow(bead)

Two people:

    contest = Contest.between(game, "Ada", "Ben", moves)
    contest.play("2")  # or contest.resign()
    said = contest.referee.tell(contest.referee.turns[-1])
    result = contest.result(Seat.FIRST)

Any two sides, with handicaps or a clock: `Contest(Referee(...), {seat: machine})`.
"""

__all__: list[str] = []
