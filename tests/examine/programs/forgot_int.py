# expect: 21 1-3 wins crash
sticks = 21
while sticks > 0:
    print(sticks)
    take = input("How many will you take? ")
    sticks = sticks - take
