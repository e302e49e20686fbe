"""The one refereed game loop (`contest`), who may sit at it (`seating`) and its `narration`.

A page picks a game up from its stored moves on each request:

    contest = Contest.against(machine, moves)  # or Contest.between(game, "Ada", "Ben", moves)
    events = contest.play("b1-b2") + contest.reply()  # the machine learns if the game ends

If undoing the game is to put its draws back too, store `contest.match.random_before` when the game
begins, and set it again each time. The machine's turn may be spread over three requests:
`contest.match.open_box()`, `contest.match.draw()` and `contest.follow(bead)`.
"""

__all__: list[str] = []
