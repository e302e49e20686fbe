# expect: 20 1-3 wins illegal-move
pile = 20
while pile > 0:
    print("I take", pile % 4)
    pile -= pile % 4
    if pile == 0:
        print("I win")
        break
    go = ""
    while go not in ("1", "2", "3"):
        go = input(f"{pile} to go. You take? ")
    pile -= int(go)
