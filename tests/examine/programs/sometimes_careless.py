# expect: 21 1-3 wins missed-finish threw-away-win
import random
pile = 21
while pile:
    print("Remaining:", pile)
    t = input("Your turn (1-3): ")
    if t not in ("1", "2", "3") or int(t) > pile:
        continue
    pile -= int(t)
    if pile == 0:
        print("You win")
    else:
        pile -= pile % 4 if pile % 4 and random.random() < 0.8 else 1
        if pile == 0:
            print("You lose")
