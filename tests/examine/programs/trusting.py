# expect: 21 1-3 wins crash slip-by accepts-illegal illegal-move missed-finish threw-away-win
import random
sticks = 21
while sticks != 0:
    print("sticks:", sticks)
    sticks = sticks - int(input("take 1, 2 or 3: "))
    if sticks == 0:
        print("you won")
        break
    sticks = sticks - random.randint(1, 3)
    if sticks == 0:
        print("computer won")
