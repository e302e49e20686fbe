# expect: 21 1-3 wins slip-by illegal-move wrong-winner
sticks = 21
while sticks > 0:
    go = input("Take 1, 2 or 3: ")
    if go not in ("1", "2", "3") or int(go) > sticks:
        print("Invalid")
        continue
    sticks -= int(go)
    comp = sticks % 4
    if comp == 0:
        comp = 1
    sticks -= comp
    print("Computer takes", comp)
    print("Sticks left:", sticks)
print("Computer wins")
