# expect: 21 1-3 wins hang crash
pile = 21
while pile > 0:
    print("Left:", pile)
    move = int(input("Your move: "))
    while move < 1 or move > 3 or move > pile:
        print("Invalid!")
    pile -= move
    if pile == 0:
        print("You win")
    else:
        pile -= pile % 4 or 1
        if pile == 0:
            print("You lose")
